/* A box for each block, with its nodes as rows, and an arrow for each jump. */

#include "config.h"

#include "graph/weft-scene-draft.h"

#include "util/weft-hash.h"

#define MIN_WIDTH 130
#define MAX_ID_WIDTH 84
#define MAX_LABEL_WIDTH 280
#define MAX_TEXT_WIDTH 380
#define MAX_LISTED_INPUTS 12
#define PORT_SPACING 12

/* Lists the values that a node takes, unless its detail is the instruction as the compiler prints
 * it. */
static const char *
describe_operands (const WeftGraphScene *scene,
                   const WeftBuckets *inputs,
                   guint32 row,
                   GString *text)
{
  const WeftGraph *graph = scene->graph;
  guint n_listed = 0;

  if (graph->dialect->prefers_blocks)
    return weft_catalog_get_string (scene->catalog, graph->nodes[row].detail);

  g_string_truncate (text, 0);
  WEFT_FOR_BUCKET (edge, inputs, row)
    {
      guint32 from = graph->edges[edge].from;

      if (graph->edges[edge].flow != WEFT_FLOW_DATA || from == row
          || scene->reduction.nodes[from].fate == WEFT_FATE_HIDDEN)
        continue;
      if (n_listed++ == MAX_LISTED_INPUTS)
        {
          g_string_append (text, " …");
          break;
        }
      g_string_append (text, n_listed == 1 ? "← " : ", ");
      g_string_append (text, weft_catalog_get_string (scene->catalog, graph->nodes[from].shown_id));
    }

  return g_string_chunk_insert_len (scene->texts, text->str, text->len);
}

/* Blocks are numbered anew in each phase, but the node that starts one tends to stay. */
static guint64
get_block_key (const WeftSceneDraft *self, guint32 block)
{
  const WeftSchedule *schedule = self->scene->schedule;

  if (weft_buckets_count (&schedule->nodes, block) == 0 || block == schedule->leftover)
    return weft_hash_mix (2, block == schedule->leftover ? WEFT_NONE : block);

  return weft_scene_draft_get_node_key (self, *weft_buckets_get (&schedule->nodes, block));
}

static gboolean
is_listed (const WeftGraphScene *scene, guint32 node)
{
  return scene->reduction.nodes[node].fate < WEFT_FATE_BYPASSED;
}

static gboolean
has_rows (const WeftGraphScene *scene, guint32 block)
{
  WEFT_FOR_BUCKET (node, &scene->schedule->nodes, block)
    if (is_listed (scene, node))
      return TRUE;

  return FALSE;
}

static void
add_block (WeftSceneDraft *self, const WeftBuckets *inputs, guint32 block, GString *text)
{
  WeftGraphScene *scene = self->scene;
  WeftSceneBox box = { .key = get_block_key (self, block), .kind = WEFT_BOX_BLOCK, .row = block };
  guint32 row = weft_scene_draft_add_box (self, box, 0, 0);
  int id_width = 0, width = 0, y = WEFT_BOX_TITLE_HEIGHT;

  WEFT_FOR_BUCKET (node, &scene->schedule->nodes, block)
    {
      const char *id = weft_catalog_get_string (scene->catalog, scene->graph->nodes[node].shown_id);
      const char *label = weft_catalog_get_string (scene->catalog, scene->graph->nodes[node].label);
      WeftSceneCell cell = { { 0, y, 0, WEFT_BOX_ROW_HEIGHT }, node, NULL };
      int row_width;

      if (!is_listed (scene, node))
        continue;

      cell.text = describe_operands (scene, inputs, node, text);
      row_width = weft_estimate_text_width (label, WEFT_BOX_FONT_SIZE, MAX_LABEL_WIDTH)
                  + weft_estimate_text_width (cell.text, WEFT_BOX_SMALL_FONT_SIZE, MAX_TEXT_WIDTH);
      width = MAX (width, row_width);
      row_width = weft_estimate_text_width (id, WEFT_BOX_SMALL_FONT_SIZE, MAX_ID_WIDTH);
      id_width = MAX (id_width, row_width);
      y += WEFT_BOX_ROW_HEIGHT;
      weft_scene_draft_add_cell (self, row, cell);
    }

  weft_scene_draft_get_box (self, row)->indent =
      WEFT_BOX_PADDING + id_width + 2 * WEFT_BOX_WORD_GAP;
  width += id_width + 2 * WEFT_BOX_PADDING + 4 * WEFT_BOX_WORD_GAP;
  width = MAX (width, MIN_WIDTH);
  weft_scene_draft_get_box (self, row)->text_width = weft_scene_draft_get_size (self, row)->width =
      width;
  weft_scene_draft_get_size (self, row)->height = y + (y > WEFT_BOX_TITLE_HEIGHT ? 3 : 0);
}

/* A jump is left out if a filter hid an edge between its blocks, and left none. */
static gboolean
is_jump_hidden (const WeftGraphScene *scene, const WeftBuckets *inputs, const WeftArc *jump)
{
  const WeftSchedule *schedule = scene->schedule;
  gboolean is_hidden = FALSE;
  guint32 head;

  if (jump->to >= jump->from || weft_buckets_count (&schedule->nodes, jump->to) == 0)
    return FALSE;

  head = *weft_buckets_get (&schedule->nodes, jump->to);
  WEFT_FOR_BUCKET (edge, inputs, head)
    {
      guint32 from = scene->graph->edges[edge].from;

      if (scene->reduction.edges[edge].from != WEFT_NONE)
        return FALSE;
      is_hidden |= schedule->node_blocks[from] == jump->from
                   && scene->reduction.nodes[from].fate == WEFT_FATE_SHOWN
                   && scene->reduction.nodes[head].fate == WEFT_FATE_SHOWN;
    }

  return is_hidden;
}

static void
add_jumps (WeftSceneDraft *self, const WeftBuckets *inputs)
{
  const WeftSchedule *schedule = self->scene->schedule;
  g_autofree guint32 *counts = g_new0 (guint32, 4 * (gsize) schedule->n_blocks + 1);
  guint32 *n_exits = counts, *n_entries = n_exits + schedule->n_blocks;
  guint32 *exits = n_entries + schedule->n_blocks, *entries = exits + schedule->n_blocks;

  for (const WeftArc *jump = schedule->jumps; jump < schedule->jumps + schedule->n_jumps; jump++)
    if (!is_jump_hidden (self->scene, inputs, jump))
      {
        n_exits[jump->from]++;
        n_entries[jump->to]++;
        weft_scene_draft_add_arrow (
            self, (WeftSceneArrow){ .edge = WEFT_NONE },
            (WeftLayoutEdge){ jump->from, jump->to, .pull = WEFT_PULL_SPINE });
      }

  for (guint32 block = 0; block < schedule->n_blocks && block != schedule->leftover; block++)
    {
      WeftLayoutBox *size = weft_scene_draft_get_size (self, block);

      size->width = MAX (size->width, (int) MAX (n_exits[block], n_entries[block]) * PORT_SPACING);
    }

  for (guint32 i = 0; i < self->links.length; i++)
    {
      WeftLayoutEdge *link = &weft_vector_index (&self->links, WeftLayoutEdge, i);
      gint64 from_width = weft_scene_draft_get_size (self, link->from)->width;
      gint64 to_width = weft_scene_draft_get_size (self, link->to)->width;

      link->from_x = from_width * ++exits[link->from] / (n_exits[link->from] + 1);
      link->to_x = to_width * ++entries[link->to] / (n_entries[link->to] + 1);
    }
}

void
weft_scene_draft_blocks (WeftSceneDraft *self)
{
  const WeftGraph *graph = self->scene->graph;
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (WeftBuckets) inputs = { 0 };

  weft_buckets_init_inputs (&inputs, graph);
  for (guint32 block = 0; block < self->scene->schedule->n_blocks; block++)
    if (block != self->scene->schedule->leftover || has_rows (self->scene, block))
      add_block (self, &inputs, block, text);
  weft_scene_draft_live_ranges (self, &inputs);
  add_jumps (self, &inputs);

  for (guint32 i = 0; i < self->cells.length; i++)
    {
      WeftSceneCell *cell = weft_scene_draft_get_cell (self, i);

      cell->area.width =
          weft_scene_draft_get_size (self, self->scene->places[cell->node].box)->width;
    }
}
