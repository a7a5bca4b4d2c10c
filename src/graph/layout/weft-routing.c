/*
 * Gives each layer its y, and each edge its route. Within a layer an edge is vertical, and it goes
 * sideways only in the gaps between layers, where there are no boxes.
 */

#include "config.h"

#include "graph/layout/weft-layers.h"
#include "graph/layout/weft-solver.h"

#define MIN_GAP 30
#define MAX_GAP 110
#define STUB_LENGTH 11

/* The boxes of a layer start at @y; the band around them also holds the turns into lanes. */
typedef struct
{
  int y;
  int above;
  int below;
} Band;

typedef struct
{
  const WeftLayers *layers;
  WeftLayout *layout;
  Band *bands;
  WeftVector points;
} Routing;

static void
measure_bands (Routing *self)
{
  const WeftLayers *layers = self->layers;

  for (guint32 box = 0; box < layers->input->n_boxes; box++)
    {
      Band *band = &self->bands[layers->vertices[box].layer];
      int rise = 0;

      if (layers->n_lanes[box] > 0)
        rise = weft_layers_get_lane_rise (layers, box, layers->n_lanes[box] - 1);
      band->above = MAX (band->above, rise);
      band->below = MAX (band->below, layers->input->boxes[box].height + rise);
    }
}

/* Wider where edges go far sideways, so that they stay apart. */
static int
measure_gap_below (const WeftLayers *layers, guint32 layer)
{
  gint64 widest = 0, total = 0;

  WEFT_FOR_BUCKET (vertex, &layers->rows, layer)
    WEFT_FOR_BUCKET (row, &layers->incident[WEFT_UPPER], vertex)
      {
        const WeftSegment *segment = &layers->segments[row];
        int width =
            ABS (layers->vertices[vertex].x + segment->offsets[WEFT_UPPER]
                 - layers->vertices[segment->ends[WEFT_LOWER]].x - segment->offsets[WEFT_LOWER]);

        widest = MAX (widest, width);
        total += width;
      }

  return MIN (MIN_GAP + widest / 24 + total / 160, MAX_GAP);
}

static void
place_bands (Routing *self)
{
  const WeftLayers *layers = self->layers;
  const WeftLayoutInput *input = layers->input;
  g_auto (WeftSolver) solver = { .n_variables = layers->n_layers + 1 };
  g_autofree int *y = g_new0 (int, solver.n_variables);

  for (guint32 i = 0; i + 1 < layers->n_layers; i++)
    {
      int gap = measure_gap_below (layers, i);
      int wanted = self->bands[i].below + gap + self->bands[i + 1].above;

      y[i + 1] = y[i] + wanted;
      weft_solver_keep_apart (&solver, i, i + 1, wanted - (gap - MIN_GAP) / 3, 0);
      weft_solver_attract (&solver, i, i + 1, wanted, 3);
    }

  for (guint32 box = 0; box < input->n_boxes; box++)
    {
      const WeftLayoutRect *hint = weft_layout_input_find_hint (input, box);

      if (hint != NULL)
        weft_solver_attract (&solver, layers->n_layers, layers->vertices[box].layer, hint->y, 2);
    }
  if (input->previous != NULL)
    weft_solver_solve (&solver, y, 6);

  for (guint32 i = 0; i < layers->n_layers; i++)
    self->bands[i].y = y[i] - y[layers->n_layers];
}

static WeftRoutePoint *
get_point (const Routing *self, guint32 point)
{
  return &weft_vector_index (&self->points, WeftRoutePoint, point);
}

static guint32
start_at (Routing *self, guint32 edge, int x, int y)
{
  *weft_vector_push (&self->points, WeftRoutePoint) =
      (WeftRoutePoint){ x, y, WEFT_NONE, edge, WEFT_STEP_BEND };

  return self->points.length - 1;
}

static guint32
step_to (Routing *self, guint32 parent, guint32 edge, int x, int y, WeftRouteStep step)
{
  guint32 point;

  if (get_point (self, parent)->x == x && get_point (self, parent)->y == y)
    return parent;

  point = start_at (self, edge, x, y);
  get_point (self, point)->parent = parent;
  get_point (self, point)->step = step;

  return point;
}

static guint32
go_vertically (Routing *self, guint32 parent, guint32 edge, int y)
{
  return step_to (self, parent, edge, get_point (self, parent)->x, y, WEFT_STEP_BEND);
}

/* The side of @layer that an edge going in @direction leaves by. */
static int
get_exit_y (const Routing *self, guint32 layer, int direction)
{
  const Band *band = &self->bands[layer];

  return direction > 0 ? band->y + band->below : band->y - band->above;
}

/* Crosses the gap before @layer, unless the way is straight anyway. */
static guint32
enter_layer (Routing *self, guint32 at, guint32 edge, guint32 layer, int direction, int x)
{
  if (get_point (self, at)->x == x)
    return at;

  at = go_vertically (self, at, edge, get_exit_y (self, layer - direction, direction));
  return step_to (self, at, edge, x, get_exit_y (self, layer, -direction), WEFT_STEP_BEND);
}

/* Where an edge turns between a port of @box and a lane. */
static int
get_turn_y (const Routing *self, guint32 box, guint32 lane, gboolean is_above)
{
  const WeftLayoutRect *rect = &self->layout->boxes[box];
  int rise = weft_layers_get_lane_rise (self->layers, box, lane) - WEFT_TURN_RADIUS + 3;

  return is_above ? rect->y - rise - 3 : rect->y + rect->height + rise;
}

static int
get_lane_x (const Routing *self, guint32 box, guint32 lane)
{
  return self->layout->boxes[box].x + weft_layers_get_lane_x (self->layers, box, lane);
}

static guint32
start_at_source (Routing *self, guint32 row)
{
  const WeftLayoutEdge *edge = &self->layers->input->edges[row];
  const WeftLayoutRect *source = &self->layout->boxes[edge->from];

  return start_at (self, row, source->x + edge->from_x, source->y + source->height);
}

/* From @at, which is in the layer before the target or in the same one. */
static guint32
finish_edge (Routing *self, const WeftTrunk *trunk, guint32 at, guint32 row)
{
  const WeftLayers *layers = self->layers;
  const WeftLayoutEdge *edge = &layers->input->edges[row];
  const WeftLayoutRect *target = &self->layout->boxes[edge->to];
  guint32 layer = layers->vertices[edge->to].layer;
  guint32 lane = edge->from == edge->to ? trunk->lane : layers->lanes[row];
  int x = target->x + edge->to_x;

  if (trunk->direction > 0)
    at = enter_layer (self, at, row, layer, 1, x);
  else
    {
      int y = get_turn_y (self, edge->to, lane, TRUE);

      if (layer != layers->vertices[edge->from].layer)
        at = enter_layer (self, at, row, layer, -1, get_lane_x (self, edge->to, lane));
      else if (edge->from != edge->to)
        {
          /* Over the top of the layer, clear of the boxes between the two. */
          y = get_exit_y (self, layer, -1);
        }
      at = step_to (self, go_vertically (self, at, row, y), row, x, y, WEFT_STEP_TURN_OVER);
    }

  return go_vertically (self, at, row, target->y);
}

static void
route_trunk (Routing *self, const WeftTrunk *trunk)
{
  const WeftLayers *layers = self->layers;
  guint32 row = trunk->edges[0], source = layers->input->edges[row].from;
  guint32 layer = layers->vertices[source].layer, waypoint = trunk->first_waypoint;
  guint32 at = start_at_source (self, row);

  if (trunk->direction < 0)
    {
      int y = get_turn_y (self, source, trunk->lane, FALSE);

      at = step_to (self, go_vertically (self, at, row, y), row,
                    get_lane_x (self, source, trunk->lane), y, WEFT_STEP_TURN_UNDER);
    }

  for (guint32 i = 0; i < trunk->n_edges; i++)
    {
      guint32 last = layers->vertices[layers->input->edges[trunk->edges[i]].to].layer;

      row = trunk->edges[i];
      while (layer != last && layer + trunk->direction != last)
        {
          layer += trunk->direction;
          at = enter_layer (self, at, row, layer, trunk->direction, layers->vertices[waypoint++].x);
        }

      /* A point of the trunk itself, so that the edges which go on share the way to here. */
      if (layer != last && i + 1 < trunk->n_edges)
        at = go_vertically (self, at, row, get_exit_y (self, layer, trunk->direction));
      self->layout->routes[row] = (WeftRoute){ finish_edge (self, trunk, at, row), WEFT_NONE };
    }
}

static void
route_stubs (Routing *self)
{
  const WeftLayers *layers = self->layers;
  const WeftLayoutEdge *before = NULL;
  guint32 stub = WEFT_NONE;

  for (guint32 i = 0; i < layers->n_cut; i++)
    {
      guint32 row = layers->cut[i], at;
      const WeftLayoutEdge *edge = &layers->input->edges[row];
      const WeftLayoutRect *target = &self->layout->boxes[edge->to];

      if (before == NULL || before->from != edge->from || before->from_x != edge->from_x)
        {
          at = start_at_source (self, row);
          stub = go_vertically (self, at, row, get_point (self, at)->y + STUB_LENGTH);
        }
      before = edge;

      at = start_at (self, row, target->x + edge->to_x, target->y - STUB_LENGTH);
      self->layout->routes[row] = (WeftRoute){ go_vertically (self, at, row, target->y), stub };
    }
}

/**
 * weft_layers_route:
 * @layout: gets its boxes, routes and points
 */
void
weft_layers_route (const WeftLayers *layers, WeftLayout *layout)
{
  const WeftLayoutInput *input = layers->input;
  g_autofree Band *bands = g_new0 (Band, layers->n_layers);
  Routing self = { layers, layout, bands, { 0 } };

  measure_bands (&self);
  place_bands (&self);
  for (guint32 i = 0; i < input->n_boxes; i++)
    layout->boxes[i] = (WeftLayoutRect){ layers->vertices[i].x, bands[layers->vertices[i].layer].y,
                                         input->boxes[i].width, input->boxes[i].height };

  for (guint32 i = 0; i < layers->n_trunks; i++)
    route_trunk (&self, &layers->trunks[i]);
  route_stubs (&self);

  layout->points = self.points.data;
  layout->n_points = self.points.length;
}
