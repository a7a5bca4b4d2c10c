#include "config.h"

#include "graph/layout/weft-layers.h"

#include <glib/gi18n-lib.h>

#include "util/weft-error.h"

/* In layers. A break in the control flow is harder to read than one in a value's way, and
 * a small graph has room for more. */
#define MAX_SPAN 12
#define MAX_SPINE_SPAN 60
#define SMALL_GRAPH_BONUS 2400

#define MAX_WAYPOINTS 20000000

/* Lanes come closer together once there are more than fit at full spacing. */
#define LANE_MARGIN 10
#define LANE_SPACING 8
#define LANE_RISE 5
#define MAX_SPACED_LANES 6

static int
get_span (const WeftLayers *self, guint32 edge)
{
  const WeftLayoutEdge *ends = &self->input->edges[edge];

  return (int) self->vertices[ends->to].layer - (int) self->vertices[ends->from].layer;
}

static gboolean
is_cut (const WeftLayers *self, guint32 edge)
{
  int limit = self->input->edges[edge].pull == WEFT_PULL_SPINE ? MAX_SPINE_SPAN : MAX_SPAN;

  return self->input->cut_long_edges
         && ABS (get_span (self, edge)) > limit + SMALL_GRAPH_BONUS / (int) self->input->n_boxes;
}

static int
spread_lane (const WeftLayers *self, guint32 box, guint32 lane, int spacing)
{
  return (gint64) lane * spacing * MAX_SPACED_LANES / MAX (self->n_lanes[box], MAX_SPACED_LANES);
}

/* From the left side of @box. */
int
weft_layers_get_lane_x (const WeftLayers *self, guint32 box, guint32 lane)
{
  return self->input->boxes[box].width + LANE_MARGIN + spread_lane (self, box, lane, LANE_SPACING);
}

/* How far above or below @box an edge turns into the lane. */
int
weft_layers_get_lane_rise (const WeftLayers *self, guint32 box, guint32 lane)
{
  return WEFT_TURN_RADIUS + 1 + spread_lane (self, box, lane, LANE_RISE);
}

/* Ports from right to left, which makes the lanes nest; then by direction and length. */
static int
compare_outputs (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const WeftLayers *self = user_data;
  guint32 p = *(const guint32 *) a, q = *(const guint32 *) b;
  int p_span = get_span (self, p), q_span = get_span (self, q);

  if (self->input->edges[p].from_x != self->input->edges[q].from_x)
    return self->input->edges[q].from_x - self->input->edges[p].from_x;
  if ((p_span > 0) != (q_span > 0))
    return q_span - p_span;
  if (p_span != q_span)
    return ABS (p_span) - ABS (q_span);
  return p < q ? -1 : 1;
}

static void
find_trunks (WeftLayers *self)
{
  const WeftLayoutInput *input = self->input;
  g_auto (WeftBuckets) outputs = { 0 };

  weft_buckets_init_by (&outputs, input->n_boxes, input->edges, from, input->n_edges);
  for (guint32 box = 0; box < input->n_boxes; box++)
    {
      guint32 *edges = weft_buckets_get (&outputs, box);
      guint32 count = weft_buckets_count (&outputs, box), n_kept = 0;
      WeftTrunk *trunk = NULL;

      for (guint32 i = 0; i < count; i++)
        if (is_cut (self, edges[i]))
          self->cut[self->n_cut++] = edges[i];
        else
          edges[n_kept++] = edges[i];
      weft_rows_sort (edges, n_kept, compare_outputs, self);

      for (guint32 i = 0; i < n_kept; i++)
        {
          int direction = get_span (self, edges[i]) > 0 ? 1 : -1;

          if (trunk == NULL || trunk->direction != direction
              || input->edges[edges[i]].from_x != input->edges[trunk->edges[0]].from_x)
            {
              trunk = &self->trunks[self->n_trunks++];
              *trunk = (WeftTrunk){ .edges = &edges[i], .direction = direction };
              if (direction < 0)
                trunk->lane = self->n_lanes[box]++;
            }
          trunk->n_edges++;
          trunk->n_waypoints = MAX (ABS (get_span (self, edges[i])), 1) - 1;
        }
    }

  self->sorted_edges = g_steal_pointer (&outputs.rows);
}

static int
compare_inputs (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const WeftLayoutEdge *edges = user_data;
  guint32 p = *(const guint32 *) a, q = *(const guint32 *) b;

  if (edges[p].to_x != edges[q].to_x)
    return edges[q].to_x - edges[p].to_x;
  return p < q ? -1 : 1;
}

static void
assign_lanes (WeftLayers *self)
{
  const WeftLayoutInput *input = self->input;
  g_autofree guint32 *rising = g_new (guint32, input->n_edges);
  guint32 n_rising = 0;

  for (guint32 i = 0; i < input->n_edges; i++)
    if (get_span (self, i) <= 0 && !is_cut (self, i))
      rising[n_rising++] = i;
  weft_rows_sort (rising, n_rising, compare_inputs, (gpointer) input->edges);

  for (guint32 i = 0; i < n_rising; i++)
    {
      const WeftLayoutEdge *edge = &input->edges[rising[i]];

      if (edge->from != edge->to)
        self->lanes[rising[i]] = self->n_lanes[edge->to]++;
    }

  for (guint32 box = 0; box < input->n_boxes; box++)
    if (self->n_lanes[box] > 0)
      self->vertices[box].width = weft_layers_get_lane_x (self, box, self->n_lanes[box] - 1);
}

static void
add_segment (WeftLayers *self, int direction, WeftSegment segment)
{
  if (direction < 0)
    segment = (WeftSegment){ { segment.ends[1], segment.ends[0] },
                             { segment.offsets[1], segment.offsets[0] },
                             WEFT_PULL_NORMAL,
                             segment.is_spine };

  self->segments[self->n_segments++] = segment;
}

static void
add_trunk (WeftLayers *self, WeftTrunk *trunk)
{
  const WeftLayoutEdge *edges = self->input->edges;
  guint32 at = edges[trunk->edges[0]].from;
  int offset = trunk->direction > 0 ? edges[trunk->edges[0]].from_x
                                    : weft_layers_get_lane_x (self, at, trunk->lane);
  int reached = 1;

  if (trunk->direction > 0 && self->input->boxes[at].has_loose_outputs)
    offset = self->input->boxes[at].width / 2;

  trunk->first_waypoint = self->n_vertices;
  for (guint32 i = 0; i < trunk->n_edges; i++)
    {
      guint32 row = trunk->edges[i];
      const WeftLayoutEdge *edge = &edges[row];
      int to_x = trunk->direction > 0 ? edge->to_x
                                      : weft_layers_get_lane_x (self, edge->to, self->lanes[row]);

      for (; reached < ABS (get_span (self, row)); reached++)
        {
          guint32 next = self->n_vertices++;

          self->vertices[next] =
              (WeftVertex){ self->vertices[at].layer + trunk->direction, 0, 0, WEFT_NO_HINT };
          add_segment (
              self, trunk->direction,
              (WeftSegment){
                  { at, next }, { offset, 0 }, edge->pull, edge->pull == WEFT_PULL_SPINE });
          at = next;
          offset = 0;
        }

      if (get_span (self, row) != 0)
        add_segment (
            self, trunk->direction,
            (WeftSegment){
                { at, edge->to }, { offset, to_x }, edge->pull, edge->pull == WEFT_PULL_SPINE });
    }
}

typedef struct
{
  const WeftSegment *segments;
  int side;
} SegmentSide;

static int
compare_offsets (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const SegmentSide *by = user_data;
  guint32 p = *(const guint32 *) a, q = *(const guint32 *) b;

  return by->segments[p].offsets[by->side] - by->segments[q].offsets[by->side];
}

static void
index_segments (WeftLayers *self)
{
  weft_buckets_init_by (&self->rows, self->n_layers, self->vertices, layer, self->n_vertices);
  for (int side = WEFT_UPPER; side <= WEFT_LOWER; side++)
    {
      WeftBuckets *incident = &self->incident[side];
      SegmentSide by = { self->segments, side };

      weft_buckets_init_by (incident, self->n_vertices, self->segments, ends[side],
                            self->n_segments);
      for (guint32 box = 0; box < self->input->n_boxes; box++)
        weft_rows_sort (weft_buckets_get (incident, box), weft_buckets_count (incident, box),
                        compare_offsets, &by);
    }
}

/**
 * weft_layers_init:
 * @self: all zeroes; to be cleared even if this fails
 * @layers: of each box
 */
gboolean
weft_layers_init (WeftLayers *self,
                  const WeftLayoutInput *input,
                  const guint32 *layers,
                  guint32 n_layers,
                  GError **error)
{
  guint64 n_waypoints = 0;

  self->input = input;
  self->n_layers = n_layers;
  self->n_vertices = input->n_boxes;
  self->vertices = g_new (WeftVertex, input->n_boxes);
  self->trunks = g_new (WeftTrunk, input->n_edges);
  self->cut = g_new (guint32, input->n_edges);
  self->lanes = g_new0 (guint32, input->n_edges);
  self->n_lanes = g_new0 (guint32, input->n_boxes);
  for (guint32 i = 0; i < input->n_boxes; i++)
    self->vertices[i] = (WeftVertex){ layers[i], input->boxes[i].width, 0, WEFT_NO_HINT };

  find_trunks (self);
  assign_lanes (self);

  for (guint32 i = 0; i < self->n_trunks; i++)
    n_waypoints += self->trunks[i].n_waypoints;
  if (n_waypoints > MAX_WAYPOINTS)
    return weft_fail (error, WEFT_ERROR_LIMIT,
                      _ ("The edges of this graph pass through layers more than 20 million times. "
                         "Cut the long edges, or show a part of it."));

  self->vertices = g_renew (WeftVertex, self->vertices, input->n_boxes + n_waypoints);
  self->segments = g_new (WeftSegment, input->n_edges + n_waypoints);
  for (guint32 i = 0; i < self->n_trunks; i++)
    add_trunk (self, &self->trunks[i]);
  index_segments (self);

  return TRUE;
}

void
weft_layers_clear (WeftLayers *self)
{
  g_free (self->vertices);
  g_free (self->segments);
  g_free (self->trunks);
  g_free (self->cut);
  g_free (self->lanes);
  g_free (self->n_lanes);
  g_free (self->sorted_edges);
  weft_buckets_clear (&self->rows);
  weft_buckets_clear (&self->incident[WEFT_UPPER]);
  weft_buckets_clear (&self->incident[WEFT_LOWER]);
}
