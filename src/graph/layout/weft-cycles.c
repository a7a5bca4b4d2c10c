#include "config.h"

#include "graph/layout/weft-cycles.h"

#include "graph/algorithms/weft-buckets.h"
#include "graph/algorithms/weft-depth-first.h"

typedef struct
{
  const WeftLayoutInput *input;
  WeftBuckets inputs;
  WeftBuckets outputs;
  guint8 *is_back;

  /* Of the topological sort. */
  guint32 *waiting;
  guint8 *is_done;
  guint32 *queue;
  guint32 n_queued;
} Search;

static guint32 *
number_in_reverse_postorder (const Search *search, gboolean spine_only)
{
  const WeftLayoutInput *input = search->input;
  g_autofree WeftArc *arcs = g_new (WeftArc, input->n_edges);
  guint32 n_arcs = 0;

  for (guint32 i = 0; i < input->n_edges; i++)
    if (!search->is_back[i] && (!spine_only || input->edges[i].pull == WEFT_PULL_SPINE))
      arcs[n_arcs++] = (WeftArc){ input->edges[i].from, input->edges[i].to };

  return weft_number_depth_first (input->n_boxes, arcs, n_arcs);
}

static void
break_spine_cycles (Search *search)
{
  g_autofree guint32 *numbers = number_in_reverse_postorder (search, TRUE);
  const WeftLayoutEdge *edges = search->input->edges;

  for (guint32 i = 0; i < search->input->n_edges; i++)
    if (edges[i].pull == WEFT_PULL_SPINE && numbers[edges[i].from] > numbers[edges[i].to])
      search->is_back[i] = TRUE;
}

static void
satisfy (Search *search, guint32 box)
{
  if (--search->waiting[box] == 0)
    search->queue[search->n_queued++] = box;
}

/* Turns back the inputs that @box still waits for, except from boxes anchored to @spared. */
static void
force (Search *search, guint32 box, const guint32 *anchors, guint32 spared)
{
  WEFT_FOR_BUCKET (edge, &search->inputs, box)
    {
      guint32 from = search->input->edges[edge].from;

      if (search->is_back[edge] || search->is_done[from]
          || (anchors != NULL && anchors[from] == spared))
        continue;

      search->is_back[edge] = TRUE;
      satisfy (search, box);
    }
}

static gboolean
is_loop_header (const Search *search, guint32 box)
{
  WEFT_FOR_BUCKET (edge, &search->inputs, box)
    if (search->is_back[edge] && search->input->edges[edge].pull == WEFT_PULL_SPINE
        && search->input->edges[edge].from != box)
      return TRUE;

  return FALSE;
}

static gboolean
has_initial_value (const Search *search, guint32 box)
{
  WEFT_FOR_BUCKET (edge, &search->inputs, box)
    if (search->input->edges[edge].pull != WEFT_PULL_ANCHOR
        && search->is_done[search->input->edges[edge].from])
      return TRUE;

  return FALSE;
}

/* Values go round a loop through the phis that are anchored to its header. */
static void
force_phis (Search *search, guint32 header, guint32 *anchors)
{
  const WeftLayoutEdge *edges = search->input->edges;

  WEFT_FOR_BUCKET (edge, &search->outputs, header)
    if (edges[edge].pull == WEFT_PULL_ANCHOR)
      anchors[edges[edge].to] = header;

  WEFT_FOR_BUCKET (edge, &search->outputs, header)
    if (edges[edge].pull == WEFT_PULL_ANCHOR && search->waiting[edges[edge].to] > 0
        && has_initial_value (search, edges[edge].to))
      force (search, edges[edge].to, anchors, header);
}

/* Sorts topologically. When that sticks, it forces the phis of the earliest loop, or else the
 * earliest box in reverse postorder, all of whose missing inputs lie on cycles. */
static void
break_other_cycles (Search *search)
{
  const WeftLayoutInput *input = search->input;
  g_autofree guint32 *numbers = number_in_reverse_postorder (search, FALSE);
  g_autofree guint32 *by_number = weft_rows_invert (numbers, input->n_boxes);
  g_autofree guint32 *anchors = weft_rows_new_none (input->n_boxes);
  guint32 n_done = 0, n_headers_tried = 0, n_numbers_tried = 0;

  for (guint32 i = 0; i < input->n_edges; i++)
    search->waiting[input->edges[i].to] += !search->is_back[i];
  for (guint32 box = 0; box < input->n_boxes; box++)
    if (search->waiting[box] == 0)
      search->queue[search->n_queued++] = box;

  while (n_done < input->n_boxes)
    if (n_done < search->n_queued)
      {
        guint32 box = search->queue[n_done++];

        search->is_done[box] = TRUE;
        WEFT_FOR_BUCKET (edge, &search->outputs, box)
          if (!search->is_back[edge])
            satisfy (search, input->edges[edge].to);
      }
    else if (n_headers_tried < n_done)
      {
        guint32 box = search->queue[n_headers_tried++];

        if (is_loop_header (search, box))
          force_phis (search, box, anchors);
      }
    else
      force (search, by_number[n_numbers_tried++], NULL, WEFT_NONE);
}

/**
 * weft_layout_find_back_edges:
 *
 * Chooses the edges that run upwards or to their own box, so that the others form no cycle.
 *
 * Returns: (transfer full): a truth value for each edge
 */
guint8 *
weft_layout_find_back_edges (const WeftLayoutInput *input)
{
  g_autofree guint32 *waiting = g_new0 (guint32, input->n_boxes);
  g_autofree guint8 *is_done = g_new0 (guint8, input->n_boxes);
  g_autofree guint32 *queue = g_new (guint32, input->n_boxes);
  Search search = { .input = input, .waiting = waiting, .is_done = is_done, .queue = queue };

  search.is_back = g_new (guint8, input->n_edges);
  for (guint32 i = 0; i < input->n_edges; i++)
    search.is_back[i] = input->edges[i].closes_loop || input->edges[i].from == input->edges[i].to;

  weft_buckets_init_by (&search.inputs, input->n_boxes, input->edges, to, input->n_edges);
  weft_buckets_init_by (&search.outputs, input->n_boxes, input->edges, from, input->n_edges);
  break_spine_cycles (&search);
  break_other_cycles (&search);
  weft_buckets_clear (&search.inputs);
  weft_buckets_clear (&search.outputs);

  return search.is_back;
}
