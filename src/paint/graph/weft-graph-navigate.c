/* Getting from one thing in a scene to another, and from one scene to the next. */

#include "config.h"

#include "paint/graph/weft-graph-navigate.h"

#include <math.h>

#include "util/weft-vector.h"

/* A graph opens whole if its small print can then be read, and otherwise at its start. */
#define LEAST_WHOLE_SCALE 0.7
#define OPENING_SCALE 0.9
#define OPENING_MARGIN 24

static WeftRef
get_part (const WeftGraphScene *scene, WeftRefKind kind, guint32 row)
{
  return scene->diff != NULL ? weft_graph_diff_get_ref (scene->diff, kind, row)
                             : (WeftRef){ kind, scene->graph->id, 0, row };
}

/* A block that the input does not have stands for its first node. A jump stands for nothing. */
WeftRef
weft_graph_item_to_ref (const WeftGraphScene *scene, WeftGraphItem item)
{
  if (item.kind == WEFT_ITEM_NODE)
    return get_part (scene, WEFT_REF_NODE, item.index);
  if (item.kind == WEFT_ITEM_ARROW && scene->arrows[item.index].edge != WEFT_NONE)
    return get_part (scene, WEFT_REF_EDGE, scene->arrows[item.index].edge);
  if (item.kind == WEFT_ITEM_BLOCK && item.index < scene->graph->n_blocks)
    return (WeftRef){ WEFT_REF_BLOCK, scene->graph->id, 0, item.index };
  if (item.kind == WEFT_ITEM_BLOCK)
    return get_part (scene, WEFT_REF_NODE, *weft_buckets_get (&scene->schedule->nodes, item.index));

  return (WeftRef){ 0 };
}

/* The row of a node or an edge in the scene's graph, which in a comparison has removed ones too. */
static guint32
find_row (const WeftGraphScene *scene, WeftRef ref)
{
  const WeftGraphDiff *diff = scene->diff;
  gboolean is_node = ref.kind == WEFT_REF_NODE;

  if (ref.owner == scene->graph->id)
    return ref.index;
  if (diff == NULL || ref.owner != diff->before->id)
    return WEFT_NONE;

  for (guint32 row = is_node ? diff->after->n_nodes : diff->after->n_edges;
       row < (is_node ? diff->merged.n_nodes : diff->merged.n_edges); row++)
    if (weft_ref_equal (weft_graph_diff_get_ref (diff, ref.kind, row), ref))
      return row;

  return WEFT_NONE;
}

/* A node is found even if it is hidden. */
WeftGraphItem
weft_graph_item_from_ref (const WeftGraphScene *scene, WeftRef ref)
{
  guint32 row =
      ref.kind == WEFT_REF_NODE || ref.kind == WEFT_REF_EDGE ? find_row (scene, ref) : WEFT_NONE;

  if (ref.kind == WEFT_REF_BLOCK && ref.owner == scene->graph->id && scene->schedule != NULL)
    return (WeftGraphItem){ WEFT_ITEM_BLOCK, ref.index };
  if (ref.kind == WEFT_REF_NODE && row != WEFT_NONE)
    return (WeftGraphItem){ WEFT_ITEM_NODE, row };

  for (guint32 i = 0; row != WEFT_NONE && i < scene->n_arrows; i++)
    if (scene->arrows[i].edge == row)
      return (WeftGraphItem){ WEFT_ITEM_ARROW, i };

  return (WeftGraphItem){ WEFT_ITEM_NONE, 0 };
}

/* The node nearest to a point, among those that lie at least a little way along (@dx, @dy). */
static WeftGraphItem
find_nearest (const WeftGraphScene *scene, double x, double y, int dx, int dy)
{
  WeftGraphItem nearest = { WEFT_ITEM_NONE, 0 };
  double least = G_MAXDOUBLE;

  for (guint32 i = 0; i < scene->graph->n_nodes; i++)
    {
      WeftLayoutRect area;
      double across, down, along, distance;

      if (scene->places[i].box == WEFT_NONE)
        continue;

      area = weft_graph_scene_get_area (scene, scene->places[i]);
      across = area.x + area.width / 2.0 - x;
      down = area.y - y;
      along = across * dx + down * dy;
      distance =
          dx == 0 && dy == 0 ? hypot (across, down) : along + 4 * fabs (across * dy + down * dx);
      if ((along >= 1 || (dx == 0 && dy == 0)) && distance < least)
        {
          least = distance;
          nearest = (WeftGraphItem){ WEFT_ITEM_NODE, i };
        }
    }

  return nearest;
}

WeftGraphItem
weft_graph_find_central (const WeftGraphScene *scene, const WeftGraphViewport *viewport)
{
  return find_nearest (scene, viewport->x + viewport->width / 2 / viewport->scale,
                       viewport->y + viewport->height / 2 / viewport->scale, 0, 0);
}

/* The node that is drawn next to @item. */
WeftGraphItem
weft_graph_find_neighbour (const WeftGraphScene *scene, WeftGraphItem item, WeftDirection direction)
{
  WeftLayoutRect area;

  if (!weft_graph_item_get_area (scene, item, &area))
    return (WeftGraphItem){ WEFT_ITEM_NONE, 0 };

  return find_nearest (scene, area.x + area.width / 2.0, area.y,
                       (direction == WEFT_DIRECTION_RIGHT) - (direction == WEFT_DIRECTION_LEFT),
                       (direction == WEFT_DIRECTION_DOWN) - (direction == WEFT_DIRECTION_UP));
}

/* To a use or an input that is shown: along the control flow if there is any. */
WeftGraphItem
weft_graph_follow_edge (const WeftGraphScene *scene, WeftGraphItem item, gboolean forwards)
{
  WeftGraphItem found = { WEFT_ITEM_NONE, 0 };

  if (item.kind == WEFT_ITEM_ARROW)
    return weft_graph_item_for_box (scene, forwards ? scene->links[item.index].to
                                                    : scene->links[item.index].from);

  for (guint32 i = 0; item.kind == WEFT_ITEM_NODE && i < scene->graph->n_edges; i++)
    {
      const WeftEdge *edge = &scene->graph->edges[i];
      guint32 ends[] = { edge->from, scene->reduction.edges[i].to };
      gboolean side = forwards != (edge->flow == WEFT_FLOW_CONTROL_REVERSED);

      if (ends[!side] != item.index || ends[side] == item.index
          || scene->places[ends[side]].box == WEFT_NONE)
        continue;
      if (weft_edge_is_control (edge))
        return (WeftGraphItem){ WEFT_ITEM_NODE, ends[side] };
      if (found.kind == WEFT_ITEM_NONE)
        found = (WeftGraphItem){ WEFT_ITEM_NODE, ends[side] };
    }

  return found;
}

/* The highest box that control flow leaves, or else the highest. */
static WeftLayoutRect
find_start (const WeftGraphScene *scene)
{
  const WeftLayoutRect *boxes = scene->layout->boxes;
  guint32 start = WEFT_NONE, highest = 0;

  for (const WeftLayoutEdge *link = scene->links; link < scene->links + scene->n_arrows; link++)
    if (link->pull == WEFT_PULL_SPINE
        && (start == WEFT_NONE || boxes[link->from].y < boxes[start].y))
      start = link->from;
  for (guint32 i = 0; i < scene->n_boxes; i++)
    highest = boxes[i].y < boxes[highest].y ? i : highest;

  return boxes[start != WEFT_NONE ? start : highest];
}

/* The first look at a graph, which is always at a scale that can be read. */
void
weft_graph_viewport_open (WeftGraphViewport *self, const WeftGraphScene *scene)
{
  WeftLayoutRect bounds = scene->layout->bounds, start;
  double margin = OPENING_MARGIN / OPENING_SCALE, slack;

  weft_graph_viewport_fit (self, bounds, 1);
  if (self->scale >= LEAST_WHOLE_SCALE || scene->n_boxes == 0)
    return;

  start = find_start (scene);
  self->scale = OPENING_SCALE;
  weft_graph_viewport_centre (self, start.x + start.width / 2.0, 0);
  self->y = MAX (bounds.y - margin, start.y - self->height / 4 / self->scale);

  slack = bounds.width + 2 * margin - self->width / self->scale;
  self->x =
      bounds.x - margin + (slack < 0 ? slack / 2 : CLAMP (self->x - bounds.x + margin, 0, slack));
}

static gboolean
find_node_area (const WeftGraphScene *scene, WeftStringId id, WeftLayoutRect *area)
{
  guint32 row = id != 0 ? weft_graph_find_node (scene->graph, id) : WEFT_NONE;

  return row != WEFT_NONE
         && weft_graph_item_get_area (scene, (WeftGraphItem){ WEFT_ITEM_NODE, row }, area);
}

static gboolean
keep_node_in_place (WeftGraphViewport *self,
                    const WeftGraphScene *from,
                    const WeftGraphScene *to,
                    WeftStringId id)
{
  WeftLayoutRect before, after;

  if (!find_node_area (from, id, &before) || !weft_graph_viewport_shows (self, before)
      || !find_node_area (to, id, &after))
    return FALSE;

  self->x += after.x - before.x + (after.width - before.width) / 2.0;
  self->y += after.y - before.y;
  return TRUE;
}

static int
compare_ints (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (*(const int *) a, *(const int *) b);
}

static int
find_median (WeftVector *values)
{
  qsort (values->data, values->length, sizeof (int), compare_ints);

  return weft_vector_index (values, int, values->length / 2);
}

/**
 * weft_graph_viewport_carry:
 * @anchor: the id of a node, or 0
 *
 * Moves the viewport from one scene to the next, so that @anchor keeps its place on the screen if
 * it has one. Otherwise it follows most of what is in sight.
 *
 * Returns: %FALSE if nothing that is in sight is in both scenes
 */
gboolean
weft_graph_viewport_carry (WeftGraphViewport *self,
                           const WeftGraphScene *from,
                           const WeftGraphScene *to,
                           WeftStringId anchor)
{
  g_autofree guint32 *matches = NULL;
  g_auto (WeftVector) across = { 0 };
  g_auto (WeftVector) down = { 0 };
  WeftGraphItem central;

  if (keep_node_in_place (self, from, to, anchor))
    return TRUE;

  matches = weft_graph_scene_match_boxes (from, to);
  for (guint32 i = 0; from->mode == to->mode && i < from->n_boxes; i++)
    if (matches[i] != WEFT_NONE && weft_graph_viewport_shows (self, from->layout->boxes[i]))
      {
        *weft_vector_push (&across, int) =
            to->layout->boxes[matches[i]].x - from->layout->boxes[i].x;
        *weft_vector_push (&down, int) = to->layout->boxes[matches[i]].y - from->layout->boxes[i].y;
      }

  if (across.length > 0)
    {
      self->x += find_median (&across);
      self->y += find_median (&down);
      return TRUE;
    }

  central = weft_graph_find_central (from, self);
  return central.kind == WEFT_ITEM_NODE
         && keep_node_in_place (self, from, to, from->graph->nodes[central.index].id);
}
