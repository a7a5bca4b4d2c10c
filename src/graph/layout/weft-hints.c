/* Carries the previous layout over to the vertices, and guesses where the new ones belong. */

#include "config.h"

#include "graph/layout/weft-hints.h"

/* Returns: (transfer full): for each layer, a y within the boxes that it had before, if any */
static int *
hint_boxes (WeftLayers *self)
{
  int *former_y = g_new (int, self->n_layers);

  for (guint32 i = 0; i < self->n_layers; i++)
    former_y[i] = WEFT_NO_HINT;

  for (guint32 box = 0; box < self->input->n_boxes; box++)
    {
      const WeftLayoutRect *hint = weft_layout_input_find_hint (self->input, box);

      if (hint != NULL)
        {
          self->vertices[box].hint = hint->x + (hint->width - self->input->boxes[box].width) / 2;
          former_y[self->vertices[box].layer] = hint->y + 1;
        }
    }

  return former_y;
}

/* Follows the former route of the trunk's longest surviving edge, from its end. */
static void
hint_trunk (WeftLayers *self, const WeftTrunk *trunk, const int *former_y)
{
  const WeftLayout *previous = self->input->previous;
  const WeftLayoutEdge *edge = NULL;
  const WeftRoutePoint *point;
  int span;

  for (guint32 i = 0; i < trunk->n_edges; i++)
    if (self->input->edges[trunk->edges[i]].previous != WEFT_NONE)
      edge = &self->input->edges[trunk->edges[i]];
  if (edge == NULL)
    return;

  point = &previous->points[previous->routes[edge->previous].end];
  span = ABS ((int) self->vertices[edge->to].layer - (int) self->vertices[edge->from].layer);
  for (int i = span - 2; i >= 0; i--)
    {
      WeftVertex *waypoint = &self->vertices[trunk->first_waypoint + i];
      int y = former_y[waypoint->layer];

      if (y == WEFT_NO_HINT)
        continue;

      while (point->parent != WEFT_NONE
             && (previous->points[point->parent].y - y) * (gint64) trunk->direction >= 0)
        point = &previous->points[point->parent];
      if (point->parent != WEFT_NONE && (point->y - y) * (gint64) trunk->direction >= 0)
        waypoint->hint = point->x;
    }
}

/* Puts a vertex where its placed neighbours want it. */
static gboolean
guess_place (WeftLayers *self, guint32 vertex, const guint8 *is_placed)
{
  gint64 sum = 0, count = 0;

  for (int side = WEFT_UPPER; side <= WEFT_LOWER; side++)
    WEFT_FOR_BUCKET (row, &self->incident[side], vertex)
      {
        const WeftSegment *segment = &self->segments[row];

        if (is_placed[segment->ends[!side]])
          {
            sum += self->vertices[segment->ends[!side]].x + segment->offsets[!side]
                   - segment->offsets[side];
            count++;
          }
      }

  if (count > 0)
    self->vertices[vertex].x = sum / count;
  return count > 0;
}

/* Sets the hint of what survives, and a first x for all. */
void
weft_layers_take_hints (WeftLayers *self)
{
  g_autofree int *former_y = hint_boxes (self);
  g_autofree guint8 *is_placed = g_new (guint8, self->n_vertices);
  const WeftLayoutRect *bounds = &self->input->previous->bounds;

  for (guint32 i = 0; i < self->n_trunks; i++)
    hint_trunk (self, &self->trunks[i], former_y);

  for (guint32 i = 0; i < self->n_vertices; i++)
    {
      is_placed[i] = self->vertices[i].hint != WEFT_NO_HINT;
      self->vertices[i].x = is_placed[i] ? self->vertices[i].hint : bounds->x + bounds->width / 2;
    }

  for (guint pass = 0; pass < 4; pass++)
    for (guint32 i = 0; i < self->n_vertices; i++)
      {
        guint32 vertex = self->rows.rows[pass % 2 == 0 ? i : self->n_vertices - 1 - i];

        if (self->vertices[vertex].hint == WEFT_NO_HINT)
          is_placed[vertex] |= guess_place (self, vertex, is_placed);
      }
}
