#include "config.h"

#include "graph/weft-graph-scene.h"

#include <glib/gi18n-lib.h>

#include "graph/weft-port-order.h"
#include "graph/weft-scene-draft.h"
#include "util/weft-format.h"
#include "util/weft-id-map.h"
#include "util/weft-spill.h"

/* Hints from a scene that has little in common with this one would only scatter it. */
#define MIN_SURVIVING_PERCENT 25

static void
clear (gpointer data)
{
  WeftGraphScene *self = data;

  weft_reduction_clear (&self->reduction);
  g_clear_pointer (&self->schedule, weft_schedule_free);
  weft_spill_free (self->boxes);
  weft_spill_free (self->cells);
  weft_spill_free (self->arrows);
  weft_spill_free (self->bars);
  weft_spill_free (self->links);
  g_free (self->places);
  g_free (self->cluster_blocks);
  weft_buckets_clear (&self->inputs);
  weft_buckets_clear (&self->outputs);
  g_string_chunk_free (self->texts);
  g_clear_pointer (&self->layout, weft_layout_free);
  g_clear_pointer (&self->diff, weft_graph_diff_unref);
  weft_graph_set_unref (self->set);
}

/* Boxes and arrows both start with their key. */
static guint32 *
match_keys (gconstpointer items, guint32 count, gconstpointer others, guint32 n_others, gsize size)
{
  g_auto (WeftIdMap) rows = { 0 };
  guint32 *matches = g_new (guint32, count);

  for (guint32 i = 0; i < n_others; i++)
    weft_id_map_insert (&rows, G_STRUCT_MEMBER (guint64, others, i * size), i);
  for (guint32 i = 0; i < count; i++)
    matches[i] = weft_id_map_lookup (&rows, G_STRUCT_MEMBER (guint64, items, i * size));

  return matches;
}

/**
 * weft_graph_scene_match_boxes:
 *
 * Returns: (transfer full): for each box, the same box in @other, or %WEFT_NONE
 */
guint32 *
weft_graph_scene_match_boxes (const WeftGraphScene *self, const WeftGraphScene *other)
{
  return match_keys (self->boxes, self->n_boxes, other->boxes, other->n_boxes,
                     sizeof (WeftSceneBox));
}

static gboolean
is_nudged (const WeftSceneNudge *nudge, guint32 box)
{
  return nudge->box == box && (nudge->dx != 0 || nudge->dy != 0);
}

static const WeftLayout *
link_to_previous (WeftGraphScene *self, WeftLayoutBox *sizes, const WeftSceneOptions *options)
{
  const WeftGraphScene *previous = options->previous;
  g_autofree guint32 *boxes = weft_graph_scene_match_boxes (self, previous);
  g_autofree guint32 *arrows = match_keys (self->arrows, self->n_arrows, previous->arrows,
                                           previous->n_arrows, sizeof (WeftSceneArrow));
  guint64 n_surviving = 0;

  for (guint32 i = 0; i < self->n_boxes; i++)
    {
      sizes[i].previous = boxes[i];
      if (boxes[i] == WEFT_NONE)
        continue;

      n_surviving++;
      sizes[i].is_held = self->boxes[i].is_held =
          previous->boxes[boxes[i]].is_held || is_nudged (&options->nudge, boxes[i]);
    }
  for (guint32 i = 0; i < self->n_arrows; i++)
    self->links[i].previous = arrows[i];

  if (n_surviving * 100 <= (guint64) MAX (self->n_boxes, previous->n_boxes) * MIN_SURVIVING_PERCENT)
    return NULL;
  return previous->layout;
}

/* Only blocks with something to show get a frame. A copy is in the block of its use. */
static guint32
assign_clusters (WeftGraphScene *self, WeftLayoutBox *sizes)
{
  g_autofree guint32 *clusters = weft_rows_new_none (self->schedule->n_blocks);
  guint32 n_clusters = 0;

  self->cluster_blocks = g_new (guint32, self->schedule->n_blocks);
  for (guint32 i = 0; i < self->n_boxes; i++)
    {
      guint32 box = i, block;

      if (self->boxes[i].kind == WEFT_BOX_COPY)
        box = self->links[*weft_buckets_get (&self->outputs, i)].to;

      block = self->schedule->node_blocks[self->boxes[box].row];
      if (clusters[block] == WEFT_NONE)
        self->cluster_blocks[clusters[block] = n_clusters++] = block;
      sizes[i].cluster = clusters[block];
    }

  return n_clusters;
}

static int
compare_ports (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const WeftLayoutEdge *links = user_data;

  return links[*(const guint32 *) a].to_x - links[*(const guint32 *) b].to_x;
}

/* Returns: (transfer full) (element-type WeftLayoutBox): the sizes of the boxes */
static WeftVector
draft (WeftGraphScene *self)
{
  WeftSceneDraft draft = { .scene = self };

  if (self->mode == WEFT_GRAPH_MODE_BLOCKS)
    weft_scene_draft_blocks (&draft);
  else
    weft_scene_draft_nodes (&draft);

  self->n_boxes = draft.boxes.length;
  self->n_arrows = draft.arrows.length;
  self->boxes = draft.boxes.data;
  self->cells = draft.cells.data;
  self->arrows = draft.arrows.data;
  self->links = draft.links.data;
  self->bars = draft.bars.data;
  self->n_bars = draft.bars.length;

  weft_buckets_init_by (&self->inputs, self->n_boxes, self->links, to, self->n_arrows);
  weft_buckets_init_by (&self->outputs, self->n_boxes, self->links, from, self->n_arrows);
  for (guint32 i = 0; i < self->n_boxes; i++)
    weft_rows_sort (weft_buckets_get (&self->inputs, i), weft_buckets_count (&self->inputs, i),
                    compare_ports, self->links);

  return draft.sizes;
}

/**
 * weft_graph_scene_new:
 * @graph: one of @set
 *
 * Any thread may call it.
 *
 * Returns: (transfer full) (nullable)
 */
WeftGraphScene *
weft_graph_scene_new (WeftGraphSet *set,
                      const WeftGraph *graph,
                      const WeftSceneOptions *options,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (WeftGraphScene) self = g_atomic_rc_box_new0 (WeftGraphScene);
  g_auto (WeftVector) sizes = { 0 };
  g_autoptr (WeftLayout) nudged = NULL;
  WeftLayoutInput input = { .cut_long_edges = !options->keeps_long_edges };

  self->set = weft_graph_set_ref (set);
  self->catalog = weft_graph_set_get_catalog (set);
  self->graph = graph;
  self->diff = options->diff != NULL ? weft_graph_diff_ref (options->diff) : NULL;
  self->mode = options->mode;
  self->texts = g_string_chunk_new (4096);
  self->places = (WeftScenePlace *) weft_rows_new_none (2 * (gsize) graph->n_nodes);
  if (!weft_reduction_init (&self->reduction, self->catalog, graph, &options->filters, error))
    return NULL;
  if (self->mode != WEFT_GRAPH_MODE_NODES)
    self->schedule = weft_schedule_new (self->catalog, graph);

  sizes = draft (self);
  input.boxes = sizes.data;
  input.edges = self->links;
  input.n_boxes = self->n_boxes;
  input.n_edges = self->n_arrows;
  if (self->mode == WEFT_GRAPH_MODE_CLUSTERS)
    input.n_clusters = assign_clusters (self, sizes.data);
  if (options->previous != NULL && options->previous->mode == self->mode)
    input.previous = link_to_previous (self, sizes.data, options);
  if (input.previous != NULL && is_nudged (&options->nudge, options->nudge.box))
    input.previous = nudged = weft_layout_dup_nudged (input.previous, options->nudge.box,
                                                      options->nudge.dx, options->nudge.dy);

  weft_graph_scene_order_ports (self, &input, options->previous, cancellable);
  self->layout = weft_layout_new (&input, cancellable, error);
  return self->layout != NULL ? g_steal_pointer (&self) : NULL;
}

WeftGraphScene *
weft_graph_scene_ref (WeftGraphScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
weft_graph_scene_unref (WeftGraphScene *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* The rectangle of a box or of a cell, in the coordinates of the layout. */
WeftLayoutRect
weft_graph_scene_get_area (const WeftGraphScene *self, WeftScenePlace place)
{
  WeftLayoutRect box = self->layout->boxes[place.box], cell;

  if (place.cell == WEFT_NONE)
    return box;

  cell = self->cells[place.cell].area;
  return (WeftLayoutRect){ box.x + cell.x, box.y + cell.y, cell.width, cell.height };
}

/**
 * weft_graph_scene_dup_block_name:
 * @block: of the schedule
 *
 * Returns: (transfer full): such as "B3"
 */
char *
weft_graph_scene_dup_block_name (const WeftGraphScene *self, guint32 block)
{
  if (block == self->schedule->leftover)
    return g_strdup (_ ("No block"));
  if (self->schedule->is_estimated)
    return g_strdup_printf ("~B%u", block);

  return weft_graph_dup_part_label (self->graph, self->catalog,
                                    (WeftRef){ .kind = WEFT_REF_BLOCK, .index = block });
}

/**
 * weft_graph_scene_dup_summary:
 *
 * Returns: (transfer full): says how much is shown, and whether the blocks are a guess
 */
char *
weft_graph_scene_dup_summary (const WeftGraphScene *self)
{
  guint32 n_nodes = self->graph->n_nodes, n_hidden = 0;
  g_autofree char *total = weft_format_count (n_nodes);
  g_autofree char *hidden = NULL;
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < n_nodes; i++)
    n_hidden += self->places[i].box == WEFT_NONE;
  hidden = weft_format_count (n_hidden);

  /* First, since a narrow window cuts the end off. */
  if (self->schedule != NULL && self->schedule->is_estimated)
    g_string_printf (text, "%s · ", _ ("Estimated schedule"));
  if (n_hidden == 0)
    g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%s node", "%s nodes", n_nodes),
                            total);
  else
    g_string_append_printf (
        text,
        g_dngettext (GETTEXT_PACKAGE, "%s of %s node hidden", "%s of %s nodes hidden", n_nodes),
        hidden, total);
  if (self->diff != NULL && !self->diff->is_by_id)
    g_string_append_printf (text, " · %s", _ ("paired by name and neighbours"));

  return g_string_free (text, FALSE);
}
