#include "config.h"

#include "paint/graph/weft-graph-painter.h"

#include "paint/graph/weft-graph-colours.h"
#include "paint/graph/weft-graph-curve.h"
#include "paint/graph/weft-graph-pen.h"

#define END_SCALE 0.35
#define INPUT_HUE 0x26a269
#define USE_HUE 0xc061cb
#define MARK_HUE 0xf5c211

static double
get_width (const WeftGraphPen *pen, guint32 arrow)
{
  return pen->scene->links[arrow].pull == WEFT_PULL_SPINE ? 2 : 1.1;
}

static WeftColour
get_colour (const WeftGraphPen *pen, guint32 arrow)
{
  return weft_graph_shade_line (pen->palette, weft_graph_get_arrow_hue (pen->scene, arrow));
}

static gboolean
is_box_moving (const WeftGraphPen *pen, guint32 box)
{
  WeftLayoutRect now = weft_graph_pen_locate (pen, box), goal = pen->scene->layout->boxes[box];

  return now.x != goal.x || now.y != goal.y;
}

static gboolean
is_moving (const WeftGraphPen *pen, guint32 arrow)
{
  const WeftLayoutEdge *link = &pen->scene->links[arrow];

  return pen->frame->origins != NULL
         && (is_box_moving (pen, link->from) || is_box_moving (pen, link->to));
}

static gboolean
is_step_shown (const WeftGraphPen *pen, const WeftRoutePoint *from, const WeftRoutePoint *to)
{
  WeftLayoutRect extent = weft_route_get_extent (from, to);

  return (pen->raster.is_vector || extent.width * pen->scale_x + extent.height * pen->scale_y > 0.7)
         && weft_graph_viewport_shows (&pen->frame->viewport, extent);
}

static gboolean
is_point_shown (const WeftGraphPen *pen, const WeftRoutePoint *point)
{
  return weft_graph_viewport_shows (&pen->frame->viewport,
                                    (WeftLayoutRect){ point->x, point->y, 0, 0 });
}

static void
paint_ring (WeftGraphPen *pen, const WeftRoutePoint *point, WeftColour colour)
{
  if (!is_point_shown (pen, point))
    return;

  weft_graph_pen_dot (pen, point->x, point->y, 3.4, colour);
  weft_graph_pen_dot (pen, point->x, point->y, 2, pen->palette->background);
}

/* The head of an arrow, and the rings on the loose ends of a cut one. */
static void
paint_ends (WeftGraphPen *pen, guint32 arrow, double width, WeftColour colour)
{
  const WeftLayout *layout = pen->scene->layout;
  const WeftRoute *route = &layout->routes[arrow];

  if (is_point_shown (pen, &layout->points[route->end]))
    weft_graph_pen_arrowhead (pen, &layout->points[route->end], 3.5 + 1.6 * MIN (width, 2.5),
                              colour);
  if (route->stub != WEFT_NONE)
    {
      paint_ring (pen, &layout->points[route->stub], colour);
      paint_ring (pen, &layout->points[weft_layout_find_route_start (layout, route->end)], colour);
    }
}

/* Among clusters, a loose end can be far from the box that it leads to. */
static gboolean
may_show_ends (const WeftGraphPen *pen, const WeftRoute *route)
{
  const WeftLayout *layout = pen->scene->layout;
  const WeftRoutePoint *end = &layout->points[route->end];

  if (route->stub == WEFT_NONE)
    return is_point_shown (pen, end);

  return layout->n_clusters > 0 || is_point_shown (pen, end)
         || is_point_shown (pen, &layout->points[end->parent])
         || is_point_shown (pen, &layout->points[route->stub]);
}

/* Its route does not fit boxes that are on their way, so it goes straight from one to the other. */
static void
paint_moving_arrow (WeftGraphPen *pen, guint32 arrow)
{
  const WeftLayoutEdge *link = &pen->scene->links[arrow];
  WeftLayoutRect source = weft_graph_pen_locate (pen, link->from);
  WeftLayoutRect target = weft_graph_pen_locate (pen, link->to);
  WeftRoutePoint from = { .x = source.x + link->from_x, .y = source.y + source.height };
  WeftRoutePoint to = { .x = target.x + link->to_x, .y = target.y };

  if (pen->scene->layout->routes[arrow].stub == WEFT_NONE && is_step_shown (pen, &from, &to))
    weft_graph_pen_step (pen, &from, &to, get_width (pen, arrow), get_colour (pen, arrow));
}

static void
paint_arrows (WeftGraphPen *pen)
{
  const WeftLayout *layout = pen->scene->layout;

  for (const WeftRoutePoint *to = layout->points; to < layout->points + layout->n_points; to++)
    if (to->parent != WEFT_NONE && is_step_shown (pen, &layout->points[to->parent], to)
        && !is_moving (pen, to->edge))
      weft_graph_pen_step (pen, &layout->points[to->parent], to, get_width (pen, to->edge),
                           get_colour (pen, to->edge));

  for (guint32 i = 0; i < layout->n_edges; i++)
    if (is_moving (pen, i))
      paint_moving_arrow (pen, i);
    else if (pen->detail >= END_SCALE && may_show_ends (pen, &layout->routes[i]))
      paint_ends (pen, i, get_width (pen, i), get_colour (pen, i));
}

/* What the selection and the pointer bring out. */
typedef struct
{
  WeftGraphPen *pen;
  WeftColour *nodes;
  guint8 *points;
} Lighting;

static void
light_route (Lighting *self, guint32 point, double width, WeftColour colour)
{
  const WeftRoutePoint *points = self->pen->scene->layout->points;

  for (; points[point].parent != WEFT_NONE && !self->points[point]; point = points[point].parent)
    {
      self->points[point] = TRUE;
      if (is_step_shown (self->pen, &points[points[point].parent], &points[point]))
        weft_graph_pen_step (self->pen, &points[points[point].parent], &points[point], width,
                             colour);
    }
}

static void
light_arrow (Lighting *self, guint32 arrow, WeftColour colour)
{
  const WeftRoute *route = &self->pen->scene->layout->routes[arrow];
  double width = MAX (3, 2 / self->pen->frame->viewport.scale);

  if (is_moving (self->pen, arrow))
    return;

  light_route (self, route->end, width, colour);
  if (route->stub != WEFT_NONE)
    light_route (self, route->stub, width, colour);
  if (self->pen->detail >= END_SCALE)
    paint_ends (self->pen, arrow, width, colour);
}

static void
light_neighbours (Lighting *self, guint32 node)
{
  const WeftGraphScene *scene = self->pen->scene;
  WeftColour input = weft_graph_shade_line (self->pen->palette, INPUT_HUE);
  WeftColour use = weft_graph_shade_line (self->pen->palette, USE_HUE);

  for (guint32 i = 0; i < scene->graph->n_edges; i++)
    {
      const WeftReducedEdge *edge = &scene->reduction.edges[i];
      guint32 from = edge->from != WEFT_NONE ? edge->from : scene->graph->edges[i].from;

      if (edge->to == node)
        self->nodes[from] = input;
      else if (from == node)
        self->nodes[edge->to] = use;
    }

  for (guint32 box = 0; box < scene->n_boxes && scene->mode != WEFT_GRAPH_MODE_BLOCKS; box++)
    {
      gboolean is_own = scene->boxes[box].row == node;

      if (!is_own && box != scene->places[node].box)
        continue;

      WEFT_FOR_BUCKET (arrow, &scene->inputs, box)
        if (is_own)
          light_arrow (self, arrow, input);
      WEFT_FOR_BUCKET (arrow, &scene->outputs, box)
        if (is_own || scene->reduction.edges[scene->arrows[arrow].edge].from == node)
          light_arrow (self, arrow, use);
    }
}

static void
light_item (Lighting *self, WeftGraphItem item, WeftColour colour, gboolean with_neighbours)
{
  const WeftGraphScene *scene = self->pen->scene;

  if (item.kind == WEFT_ITEM_NODE)
    {
      if (with_neighbours)
        light_neighbours (self, item.index);
      self->nodes[item.index] = colour;
    }
  else if (item.kind == WEFT_ITEM_ARROW)
    {
      guint32 edge = scene->arrows[item.index].edge;

      light_arrow (self, item.index, self->pen->palette->accent);
      if (edge != WEFT_NONE)
        self->nodes[scene->reduction.edges[edge].from] =
            self->nodes[scene->reduction.edges[edge].to] = colour;
    }
}

static void
paint_scene (WeftGraphPen *pen)
{
  const WeftGraphFrame *frame = pen->frame;
  const WeftGraphScene *scene = frame->scene;
  g_autofree WeftColour *lights = g_new0 (WeftColour, scene->graph->n_nodes);
  g_autofree guint8 *lit_points = g_new0 (guint8, scene->layout->n_points);
  Lighting lighting = { pen, lights, lit_points };

  weft_raster_fill (&pen->raster, 0, 0, pen->raster.width, pen->raster.height,
                    frame->palette->background);
  weft_raster_flush (&pen->raster);
  for (guint32 i = 0; i < scene->layout->n_clusters; i++)
    weft_graph_pen_paint_cluster (pen, i);
  paint_arrows (pen);

  for (guint32 i = 0; frame->marked != NULL && i < scene->graph->n_nodes; i++)
    if (frame->marked[i])
      lights[i] = 0xff000000 | MARK_HUE;
  light_item (&lighting, frame->hovered, frame->palette->dim_text, TRUE);
  light_item (&lighting, frame->selected, frame->palette->accent,
              frame->hovered.kind != WEFT_ITEM_NODE);

  for (guint32 i = 0; i < scene->n_boxes; i++)
    weft_graph_pen_paint_box (pen, i, lights);
  for (guint32 i = 0; i < scene->n_bars; i++)
    weft_graph_pen_paint_bar (pen, &scene->bars[i]);
  weft_graph_pen_end (pen);
}

/* Covers the viewport's size, at the origin of @cr. */
void
weft_paint_graph (cairo_t *cr, const WeftGraphFrame *frame)
{
  WeftGraphPen pen;

  weft_graph_pen_begin (&pen, cr, frame);
  paint_scene (&pen);
}

/* Paints the whole graph without text, stretched to the size given. The viewport is not used. */
void
weft_paint_graph_map (cairo_t *cr, const WeftGraphFrame *frame, double width, double height)
{
  WeftLayoutRect bounds = frame->scene->layout->bounds;
  double across = width / MAX (bounds.width, 1), down = height / MAX (bounds.height, 1);
  WeftGraphFrame map = { .scene = frame->scene,
                         .palette = frame->palette,
                         .marked = frame->marked };
  WeftGraphPen pen;

  map.viewport = (WeftGraphViewport){ bounds.x, bounds.y, MIN (across, down), width, height };
  weft_graph_pen_begin (&pen, cr, &map);
  pen.scale_x = across * pen.raster.scale;
  pen.scale_y = down * pen.raster.scale;
  pen.origin_x = bounds.x * pen.scale_x;
  pen.origin_y = bounds.y * pen.scale_y;
  pen.detail = MIN (pen.detail, 0.1);
  paint_scene (&pen);
}
