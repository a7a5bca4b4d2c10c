/*
 * Inputs are told apart by their order, but nodes that are folded into outputs have none. So they
 * are put on the side that their edges go to, which a trial layout shows.
 */

#include "config.h"

#include "graph/weft-port-order.h"

#include "util/weft-vector.h"

#define MAX_TRIAL_ARROWS 500
#define MAX_ORDERED_PORTS 16

typedef struct
{
  WeftSceneCell cell;
  double sum;
  guint32 count;
  int old_x;
} Port;

/* The cases of a long switch are easier to find in the order of the graph. */
static gboolean
is_loose (const WeftGraphScene *self, guint32 row)
{
  const WeftSceneBox *box = &self->boxes[row];

  return box->n_cells > 1 && box->n_cells <= MAX_ORDERED_PORTS
         && self->cells[box->first_cell].node != WEFT_NONE;
}

static int
get_middle (const WeftSceneCell *cell)
{
  return cell->area.x + cell->area.width / 2;
}

/* Where the route of @arrow first goes sideways to, from the left side of its box. */
static int
find_heading (const WeftGraphScene *self, const WeftLayout *trial, guint32 arrow)
{
  const WeftLayoutEdge *link = &self->links[arrow];
  const WeftLayoutRect *box = &trial->boxes[link->from];
  int x = box->x + link->from_x;

  for (guint32 at = trial->routes[arrow].end;
       at != WEFT_NONE && trial->routes[arrow].stub == WEFT_NONE; at = trial->points[at].parent)
    if (trial->points[at].x != box->x + link->from_x)
      x = trial->points[at].x;

  return x - box->x;
}

static int
compare_ports (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Port *p = a, *q = b;

  return WEFT_COMPARE (p->count > 0 ? p->sum / p->count : p->old_x,
                       q->count > 0 ? q->sum / q->count : q->old_x);
}

static Port *
find_port (Port *ports, guint32 count, int x)
{
  while (count > 1 && ports->old_x != x)
    {
      ports++;
      count--;
    }

  return ports;
}

/* @wishes has an x for each arrow, or %G_MININT. */
static void
order_box (WeftGraphScene *self, guint32 row, const int *wishes)
{
  const WeftSceneBox *box = &self->boxes[row];
  WeftSceneCell *cells = &self->cells[box->first_cell];
  g_autofree Port *ports = g_new (Port, box->n_cells);
  int x = 0;

  for (guint32 i = 0; i < box->n_cells; i++)
    ports[i] = (Port){ cells[i], 0, 0, get_middle (&cells[i]) };
  WEFT_FOR_BUCKET (arrow, &self->outputs, row)
    if (wishes[arrow] != G_MININT)
      {
        Port *port = find_port (ports, box->n_cells, self->links[arrow].from_x);

        port->sum += wishes[arrow];
        port->count++;
      }

  g_qsort_with_data (ports, box->n_cells, sizeof *ports, compare_ports, NULL);
  for (guint32 i = 0; i < box->n_cells; i++)
    {
      ports[i].cell.area.x = x;
      x += ports[i].cell.area.width;
      cells[i] = ports[i].cell;
      if (cells[i].node != WEFT_NONE)
        self->places[cells[i].node].cell = box->first_cell + i;
    }

  WEFT_FOR_BUCKET (arrow, &self->outputs, row)
    self->links[arrow].from_x =
        get_middle (&find_port (ports, box->n_cells, self->links[arrow].from_x)->cell);
}

static WeftLayout *
try_loose_ports (const WeftGraphScene *self,
                 const WeftLayoutInput *input,
                 GCancellable *cancellable)
{
  g_autofree WeftLayoutBox *boxes = g_memdup2 (input->boxes, input->n_boxes * sizeof *boxes);
  WeftLayoutInput trial = *input;
  gboolean has_any = FALSE;

  for (guint32 i = 0; i < self->n_boxes; i++)
    has_any |= boxes[i].has_loose_outputs = is_loose (self, i);
  trial.boxes = boxes;

  return has_any && self->n_arrows <= MAX_TRIAL_ARROWS ? weft_layout_new (&trial, cancellable, NULL)
                                                       : NULL;
}

/**
 * weft_graph_scene_order_ports:
 * @input: describes @self, whose links it shares
 * @previous: (nullable): if @input has its layout, ports keep the order that they had in it
 */
void
weft_graph_scene_order_ports (WeftGraphScene *self,
                              const WeftLayoutInput *input,
                              const WeftGraphScene *previous,
                              GCancellable *cancellable)
{
  g_autoptr (WeftLayout) trial = NULL;
  g_autofree int *wishes = NULL;

  if (self->mode != WEFT_GRAPH_MODE_NODES
      || (input->previous == NULL && (trial = try_loose_ports (self, input, cancellable)) == NULL))
    return;

  wishes = g_new (int, self->n_arrows + 1);
  for (guint32 i = 0; i < self->n_arrows; i++)
    if (trial != NULL)
      wishes[i] = find_heading (self, trial, i);
    else
      wishes[i] = self->links[i].previous != WEFT_NONE
                      ? previous->links[self->links[i].previous].from_x
                      : G_MININT;

  for (guint32 i = 0; i < self->n_boxes; i++)
    if (is_loose (self, i))
      order_box (self, i, wishes);
}
