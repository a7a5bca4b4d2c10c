/* A pass over all boxes and routes takes well under a millisecond at 30,000 nodes: no index. */

#include "config.h"

#include "paint/graph/weft-graph-hit.h"

#include <math.h>

#include "paint/graph/weft-graph-curve.h"
#include "paint/graph/weft-graph-viewport.h"

#define STUB_REACH 5

static gboolean
is_within (WeftLayoutRect area, double x, double y, double reach)
{
  return y >= area.y - reach && y < area.y + area.height + reach && x >= area.x - reach
         && x < area.x + area.width + reach;
}

WeftGraphItem
weft_graph_item_for_box (const WeftGraphScene *scene, guint32 box)
{
  return (WeftGraphItem){ scene->boxes[box].kind == WEFT_BOX_BLOCK ? WEFT_ITEM_BLOCK
                                                                   : WEFT_ITEM_NODE,
                          scene->boxes[box].row };
}

static WeftGraphItem
find_in_box (const WeftGraphScene *scene, guint32 row, double x, double y)
{
  const WeftSceneBox *box = &scene->boxes[row];

  for (guint32 cell = box->first_cell; cell < box->first_cell + box->n_cells; cell++)
    if (scene->cells[cell].node != WEFT_NONE
        && is_within (weft_graph_scene_get_area (scene, (WeftScenePlace){ row, cell }), x, y, 0))
      return (WeftGraphItem){ WEFT_ITEM_NODE, scene->cells[cell].node };

  return weft_graph_item_for_box (scene, row);
}

static double
measure_distance (const WeftRoutePoint *from, const WeftRoutePoint *to, double x, double y)
{
  WeftCurvePoint points[WEFT_CURVE_MAX_PIECES + 1];
  guint count = weft_route_flatten (from, to, 1, points);
  double least = G_MAXDOUBLE;

  for (const WeftCurvePoint *a = points, *b = a + 1; b < points + count; a++, b++)
    {
      double dx = b->x - a->x, dy = b->y - a->y;
      double t = ((x - a->x) * dx + (y - a->y) * dy) / (dx * dx + dy * dy + 1e-9);

      t = CLAMP (t, 0, 1);
      least = fmin (least, hypot (a->x + t * dx - x, a->y + t * dy - y));
    }

  return least;
}

static guint32
find_arrow (const WeftLayout *layout, double x, double y, double reach)
{
  guint32 nearest = WEFT_NONE;

  for (const WeftRoutePoint *to = layout->points; to < layout->points + layout->n_points; to++)
    if (to->parent != WEFT_NONE
        && is_within (weft_route_get_extent (&layout->points[to->parent], to), x, y, reach))
      {
        double distance = measure_distance (&layout->points[to->parent], to, x, y);

        if (distance < reach)
          {
            reach = distance;
            nearest = to->edge;
          }
      }

  return nearest;
}

static gboolean
is_at_point (const WeftLayout *layout, guint32 point, double x, double y)
{
  return fabs (layout->points[point].y - y) <= STUB_REACH
         && fabs (layout->points[point].x - x) <= STUB_REACH;
}

static gboolean
find_stub (const WeftGraphScene *scene, double x, double y, WeftGraphHit *hit)
{
  const WeftLayout *layout = scene->layout;

  for (guint32 i = 0; i < layout->n_edges; i++)
    {
      const WeftRoute *route = &layout->routes[i];

      if (route->stub == WEFT_NONE)
        continue;

      if (is_at_point (layout, route->stub, x, y))
        hit->far_box = scene->links[i].to;
      else if (is_at_point (layout, weft_layout_find_route_start (layout, route->end), x, y))
        hit->far_box = scene->links[i].from;
      else
        continue;

      hit->item = (WeftGraphItem){ WEFT_ITEM_ARROW, i };
      return TRUE;
    }

  return FALSE;
}

/**
 * weft_graph_hit_test:
 * @x: in the layout
 * @y: in the layout
 * @reach: how far from a line still counts
 */
WeftGraphHit
weft_graph_hit_test (const WeftGraphScene *scene, double x, double y, double reach)
{
  const WeftLayout *layout = scene->layout;
  WeftGraphHit hit = { { WEFT_ITEM_NONE, 0 }, WEFT_NONE, WEFT_NONE };
  guint32 arrow;

  for (guint32 i = 0; i < layout->n_boxes; i++)
    if (is_within (layout->boxes[i], x, y, 0))
      return (WeftGraphHit){ find_in_box (scene, i, x, y), i, WEFT_NONE };

  if (find_stub (scene, x, y, &hit))
    return hit;

  arrow = find_arrow (layout, x, y, reach);
  if (arrow != WEFT_NONE)
    hit.item = (WeftGraphItem){ WEFT_ITEM_ARROW, arrow };

  for (guint32 i = 0; i < layout->n_clusters && arrow == WEFT_NONE; i++)
    if (is_within (layout->clusters[i], x, y, 0))
      hit.item = (WeftGraphItem){ WEFT_ITEM_BLOCK, scene->cluster_blocks[i] };

  return hit;
}

/* Returns %FALSE if @item is not drawn. */
gboolean
weft_graph_item_get_area (const WeftGraphScene *scene, WeftGraphItem item, WeftLayoutRect *area)
{
  const WeftLayout *layout = scene->layout;

  if (item.kind == WEFT_ITEM_NODE && scene->places[item.index].box != WEFT_NONE)
    *area = weft_graph_scene_get_area (scene, scene->places[item.index]);
  else if (item.kind == WEFT_ITEM_ARROW)
    *area = weft_layout_rect_unite (layout->boxes[scene->links[item.index].from],
                                    layout->boxes[scene->links[item.index].to]);
  else if (item.kind == WEFT_ITEM_BLOCK && scene->mode == WEFT_GRAPH_MODE_BLOCKS)
    *area = layout->boxes[item.index];
  else
    {
      for (guint32 i = 0; item.kind == WEFT_ITEM_BLOCK && i < layout->n_clusters; i++)
        if (scene->cluster_blocks[i] == item.index)
          {
            *area = layout->clusters[i];
            return TRUE;
          }
      return FALSE;
    }

  return TRUE;
}
