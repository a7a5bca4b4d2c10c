/* The live ranges of a register allocator, as bars beside the rows of each block. */

#include "config.h"

#include "graph/weft-scene-draft.h"

#include "util/weft-id-map.h"

typedef struct
{
  WeftSceneDraft *draft;
  const WeftGraph *graph;
  const WeftBuckets *inputs;
  guint32 *defined;   /* by each node: a live range, or %WEFT_NONE */
  guint32 *bar_of;    /* of each live range: its latest bar, which may be of another block */
  guint32 *column_of; /* of each live range: where that bar is */
  guint32 n_columns;
} Ranges;

static guint32 *
find_definitions (const WeftGraphScene *scene)
{
  const WeftGraph *graph = scene->graph;
  guint32 *defined = weft_rows_new_none (graph->n_nodes);
  WeftStringId key = weft_catalog_add_string (scene->catalog, graph->dialect->live_range_key);
  g_auto (WeftIdMap) rows = { 0 };

  for (guint32 i = 0; i < graph->n_live_ranges; i++)
    weft_id_map_insert (&rows, graph->live_ranges[i].id, i);
  for (guint32 i = 0; i < graph->n_nodes; i++)
    {
      const WeftProperty *value =
          weft_catalog_find_property (scene->catalog, graph->nodes[i].properties, key);

      if (value != NULL && value->type == WEFT_VALUE_STRING)
        defined[i] = weft_id_map_lookup (&rows, value->number);
    }

  return defined;
}

/* The bar of @range in @box that is still open at the top; else a new one, which ends at @bottom.
 */
static WeftSceneBar *
open_bar (Ranges *self, guint32 box, guint32 range, int bottom)
{
  WeftVector *bars = &self->draft->bars;
  WeftSceneBar *bar = NULL;
  gboolean is_first;

  if (self->bar_of[range] != WEFT_NONE)
    bar = &weft_vector_index (bars, WeftSceneBar, self->bar_of[range]);
  is_first = bar == NULL || bar->box != box;
  if (is_first)
    self->column_of[range] = self->n_columns++;
  else if (!bar->is_defined)
    return bar;

  self->bar_of[range] = bars->length;
  bar = weft_vector_push (bars, WeftSceneBar);
  *bar = (WeftSceneBar){ box, range, 0, WEFT_BOX_TITLE_HEIGHT, bottom, is_first, FALSE };
  bar->x = weft_scene_draft_get_size (self->draft, box)->width
           + self->column_of[range] * WEFT_BOX_BAR_SPACING + WEFT_BOX_BAR_SPACING / 2;

  return bar;
}

/* What a phi takes is live at the end of the blocks before, and not in its own. */
static gboolean
is_phi (const Ranges *self, guint32 node)
{
  guint32 anchor = WEFT_NONE, n_entries = 0;

  WEFT_FOR_BUCKET (edge, self->inputs, node)
    if (self->graph->edges[edge].flow == WEFT_FLOW_ANCHOR)
      anchor = self->graph->edges[edge].from;
  if (anchor == WEFT_NONE)
    return FALSE;

  WEFT_FOR_BUCKET (edge, self->inputs, anchor)
    n_entries += self->graph->edges[edge].flow == WEFT_FLOW_CONTROL;

  return n_entries > 1 && weft_buckets_count (self->inputs, node) == n_entries + 1;
}

/* Goes up the block from what is live at its end. */
static void
add_block (Ranges *self, guint32 block)
{
  const WeftSceneBox *box = weft_scene_draft_get_box (self->draft, block);
  WeftLayoutBox *size = weft_scene_draft_get_size (self->draft, block);
  WeftRows live_out = self->graph->blocks[block].live_out;

  self->n_columns = 0;
  for (guint32 i = 0; i < live_out.count; i++)
    open_bar (self, block, live_out.rows[i], size->height);

  for (guint32 i = box->n_cells; i > 0; i--)
    {
      const WeftSceneCell *cell = weft_scene_draft_get_cell (self->draft, box->first_cell + i - 1);
      int y = cell->area.y + cell->area.height / 2;

      if (self->defined[cell->node] != WEFT_NONE)
        {
          WeftSceneBar *bar = open_bar (self, block, self->defined[cell->node], y);

          bar->top = y;
          bar->is_defined = TRUE;
        }

      if (is_phi (self, cell->node))
        continue;
      WEFT_FOR_BUCKET (edge, self->inputs, cell->node)
        if (self->defined[self->graph->edges[edge].from] != WEFT_NONE)
          open_bar (self, block, self->defined[self->graph->edges[edge].from], y);
    }

  size->width += self->n_columns * WEFT_BOX_BAR_SPACING;
}

/* For a draft of blocks, which it widens. */
void
weft_scene_draft_live_ranges (WeftSceneDraft *draft, const WeftBuckets *inputs)
{
  const WeftGraph *graph = draft->scene->graph;
  g_autofree guint32 *bar_of = weft_rows_new_none (graph->n_live_ranges);
  g_autofree guint32 *column_of = g_new (guint32, graph->n_live_ranges);
  g_autofree guint32 *defined = NULL;
  Ranges self = { draft, graph, inputs, NULL, bar_of, column_of, 0 };

  if (graph->n_live_ranges == 0 || graph->dialect->live_range_key == NULL)
    return;

  self.defined = defined = find_definitions (draft->scene);
  for (guint32 block = 0; block < graph->n_blocks; block++)
    add_block (&self, block);
}
