#include "config.h"

#include "graph/layout/weft-ranks.h"

#include <math.h>

#include "graph/layout/weft-cycles.h"
#include "graph/layout/weft-layers.h"
#include "graph/layout/weft-solver.h"

#define HINT_WEIGHT 60

static const int pull_weights[] = {
  [WEFT_PULL_NORMAL] = 24,
  [WEFT_PULL_ANCHOR] = 24,
  [WEFT_PULL_TIGHT] = 200,
  [WEFT_PULL_SPINE] = 64,
};

static void
add_edges (WeftSolver *solver, const WeftLayoutInput *input)
{
  g_autofree guint8 *is_back = weft_layout_find_back_edges (input);
  g_autofree guint32 *n_uses = g_new0 (guint32, input->n_boxes);

  for (guint32 i = 0; i < input->n_edges; i++)
    n_uses[input->edges[i].from] += input->edges[i].pull == WEFT_PULL_NORMAL;

  for (guint32 i = 0; i < input->n_edges; i++)
    {
      const WeftLayoutEdge *edge = &input->edges[i];
      int weight = pull_weights[edge->pull];

      /* Uses share a trunk, so each lengthens the drawing by less. */
      if (edge->pull == WEFT_PULL_NORMAL)
        weight = weight / 8 + weight / n_uses[edge->from];

      if (is_back[i])
        weft_solver_attract (solver, edge->to, edge->from, 1, weight / 3);
      else
        weft_solver_keep_apart (solver, edge->from, edge->to, 1, weight);
    }
}

/* Ties the boxes to their former layers, which count from the last variable. */
static void
add_hints (WeftSolver *solver, const WeftLayoutInput *input, int *ranks)
{
  for (guint32 i = 0; i < input->n_boxes; i++)
    if (input->boxes[i].previous != WEFT_NONE)
      {
        ranks[i] = input->previous->layers[input->boxes[i].previous];
        weft_solver_attract (solver, input->n_boxes, i, ranks[i],
                             input->boxes[i].is_held ? WEFT_HELD_WEIGHT : HINT_WEIGHT);
      }
    else
      ranks[i] = -(int) input->n_boxes;
}

/* Boxes that no edge places go into rows below the rest, and pinned ones outside all that. */
static void
place_unconnected (const WeftLayoutInput *input, int *ranks)
{
  g_autofree guint8 *is_placed = g_new0 (guint8, input->n_boxes);
  int first = G_MAXINT, last = G_MININT;
  guint32 n_loose = 0, row_length;

  for (guint32 i = 0; i < input->n_edges; i++)
    if (input->edges[i].from != input->edges[i].to)
      is_placed[input->edges[i].from] = is_placed[input->edges[i].to] = TRUE;

  for (guint32 i = 0; i < input->n_boxes; i++)
    {
      is_placed[i] |= weft_layout_input_find_hint (input, i) != NULL;
      n_loose += !is_placed[i];
      if (is_placed[i] && input->boxes[i].pin == WEFT_PIN_NONE)
        {
          first = MIN (first, ranks[i]);
          last = MAX (last, ranks[i]);
        }
    }
  if (first > last)
    first = last = 0;

  row_length = 4 + sqrt (n_loose) / 2;
  n_loose = 0;
  for (guint32 i = 0; i < input->n_boxes; i++)
    if (!is_placed[i])
      ranks[i] = last + 1 + n_loose++ / row_length;

  for (guint32 i = 0; i < input->n_boxes; i++)
    if (input->boxes[i].pin != WEFT_PIN_NONE)
      ranks[i] = input->boxes[i].pin == WEFT_PIN_TOP ? first - 1 : last + 2 + (int) n_loose;
}

/* Numbers the ranks that are in use from 0, without gaps. */
static guint32 *
number_layers (const int *ranks, guint32 n_boxes, guint32 *n_layers)
{
  guint32 *layers = g_new (guint32, n_boxes);
  g_autofree guint32 *numbers = NULL;
  int first = ranks[0], last = ranks[0];

  for (guint32 i = 0; i < n_boxes; i++)
    {
      first = MIN (first, ranks[i]);
      last = MAX (last, ranks[i]);
    }

  numbers = g_new0 (guint32, last - first + 1);
  for (guint32 i = 0; i < n_boxes; i++)
    numbers[ranks[i] - first] = 1;
  for (int i = 1; i <= last - first; i++)
    numbers[i] += numbers[i - 1];
  for (guint32 i = 0; i < n_boxes; i++)
    layers[i] = numbers[ranks[i] - first] - 1;

  *n_layers = numbers[last - first];
  return layers;
}

/**
 * weft_layout_rank:
 * @input: with at least one box
 *
 * Returns: (transfer full): the layer of each box, such that edges are short and run downwards
 */
guint32 *
weft_layout_rank (const WeftLayoutInput *input, guint32 *n_layers)
{
  g_auto (WeftSolver) solver = { .n_variables = input->n_boxes + 1 };
  g_autofree int *ranks = g_new0 (int, solver.n_variables);

  add_edges (&solver, input);
  if (input->previous != NULL)
    add_hints (&solver, input, ranks);

  weft_solver_solve (&solver, ranks, weft_layout_get_effort (input->n_edges, 3, 9));
  place_unconnected (input, ranks);

  return number_layers (ranks, input->n_boxes, n_layers);
}
