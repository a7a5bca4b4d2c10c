/* Which links and collectives get lines, and how those look. */

#include "config.h"

#include "paint/lanes/weft-arrows.h"

#include "paint/lanes/weft-plot-private.h"
#include "util/weft-id-map.h"

/* Past either budget, lines would hide the lanes. */
#define MAX_ENDPOINTS 6000

/* Of the endpoints of one lane that are out of view. */
#define MOST_WALKED_BESIDE 512
#define MAX_INK 0.36

/* With more lanes in view, even counting their endpoints would take a frame. */
#define MAX_LANES 8192

/* In endpoints of a lane. */
#define NEAR 64

/* Lines end this far outside of the view, so that no head shows where they were cut. */
#define OVERSHOOT 16

/* Lines whose ends fall in the same cells are one line to the eye, and only the first is drawn. */
#define CELL 3

/* Crowding is measured in columns of this width. */
#define COLUMN 12

typedef struct
{
  const WeftScene *scene;
  GArray *arrows;
  WeftRange view;
  double ink;
  double most_ink;
  GTimeSpan patience;
  gboolean is_draft;
  WeftIdMap last_members; /* by collective, the last of its arrows */
} Collector;

/* An endpoint in a hidden lane has no y. One that is scrolled under the pinned rows stays below
 * them. */
void
weft_scene_get_endpoint_place (const WeftScene *scene,
                               WeftEndpointRef endpoint,
                               double *x,
                               double *y)
{
  guint32 row = scene->rows->row_of_lane[endpoint.lane];

  *x = weft_scene_get_x (scene, endpoint.lane,
                         weft_scene_get_endpoint_positions (scene, endpoint.lane)[endpoint.row]);
  *y = row == WEFT_NONE ? (double) NAN : weft_scene_get_row_middle (scene, row);
  if (row != WEFT_NONE && row >= scene->rows->n_pinned && scene->rows->n_pinned > 0)
    *y = MAX (*y, weft_scene_get_pinned_height (scene));
}

static gboolean
make_arrow (const WeftScene *scene,
            WeftEndpointRef endpoint,
            double x0,
            double y0,
            double x1,
            double y1,
            WeftArrow *arrow)
{
  const cairo_rectangle_t box = { -OVERSHOOT, -OVERSHOOT, scene->viewport.width + 2 * OVERSHOOT,
                                  scene->viewport.height + 2 * OVERSHOOT };

  if (isnan (y0) || isnan (y1) || !weft_clip_line (&x0, &y0, &x1, &y1, &box))
    return FALSE;

  *arrow = (WeftArrow){ endpoint, x0, y0, x1, y1 };

  return TRUE;
}

static WeftRole
get_role (const WeftScene *scene, WeftEndpointRef endpoint)
{
  return weft_endpoints_get_channel (&weft_trace_get_lane (scene->trace, endpoint.lane)->endpoints,
                                     endpoint.row)
      ->role;
}

/**
 * weft_arrow_for_link:
 * @arrow: (out caller-allocates): from the send to the receive; a point if there is only one end
 *
 * Returns: whether any of it is in view
 */
gboolean
weft_arrow_for_link (const WeftScene *scene, WeftEndpointRef endpoint, WeftArrow *arrow)
{
  WeftEndpointRef other = weft_trace_get_partner (scene->trace, endpoint);
  gboolean is_reversed = other.lane != WEFT_NONE && get_role (scene, endpoint) == WEFT_ROLE_RECEIVE;
  double x[2], y[2];

  weft_scene_get_endpoint_place (scene, endpoint, &x[is_reversed], &y[is_reversed]);
  weft_scene_get_endpoint_place (scene, other.lane != WEFT_NONE ? other : endpoint,
                                 &x[!is_reversed], &y[!is_reversed]);

  return make_arrow (scene, is_reversed ? other : endpoint, x[0], y[0], x[1], y[1], arrow);
}

static double
get_length (const WeftArrow *arrow)
{
  return hypotf (arrow->x1 - arrow->x0, arrow->y1 - arrow->y0);
}

void
weft_arrow_get_head (const WeftArrow *self, double size, WeftArrowHead *head)
{
  double length = get_length (self);
  double dx = length > 0 ? (double) (self->x1 - self->x0) / length * size : 0;
  double dy = length > 0 ? (double) (self->y1 - self->y0) / length * size : 0;

  *head = (WeftArrowHead){
    { (double) self->x1 - dx - 0.4 * dy, (double) self->x1 - dx + 0.4 * dy },
    { (double) self->y1 - dy + 0.4 * dx, (double) self->y1 - dy - 0.4 * dx },
  };
}

double
weft_arrow_get_distance (const WeftArrow *self, double x, double y)
{
  double dx = self->x1 - self->x0, dy = self->y1 - self->y0;
  double along = dx == 0 && dy == 0 ? 0
                                    : ((x - (double) self->x0) * dx + (y - (double) self->y0) * dy)
                                          / (dx * dx + dy * dy);

  along = CLAMP (along, 0, 1);

  return hypot ((double) self->x0 + along * dx - x, (double) self->y0 + along * dy - y);
}

static void
add_arrow (Collector *self, const WeftArrow *arrow)
{
  self->ink += get_length (arrow);
  g_array_append_vals (self->arrows, arrow, 1);
}

/* A thread runs through the members of a collective from row to row, so it costs no more than they
 * do. */
static void
add_member (Collector *self, WeftEndpointRef member, guint32 collective)
{
  guint32 previous = weft_id_map_lookup (&self->last_members, collective);
  WeftArrow arrow;
  double x, y;

  weft_scene_get_endpoint_place (self->scene, member, &x, &y);
  arrow = (WeftArrow){ member, x, y, x, y };
  if (previous != WEFT_ID_MAP_MISSING)
    {
      arrow.x0 = g_array_index (self->arrows, WeftArrow, previous).x1;
      arrow.y0 = g_array_index (self->arrows, WeftArrow, previous).y1;
    }

  weft_id_map_insert (&self->last_members, collective, self->arrows->len);
  add_arrow (self, &arrow);
}

/* A folded cluster has too many to draw, and would use up the budget of the one that is expanded.
 */
static gboolean
shows_links (const WeftScene *scene, guint32 row)
{
  return weft_scene_is_row_visible (scene, row) && scene->rows->rows[row].kind != WEFT_ROW_CLUSTER;
}

/* A link between two rows that show links is drawn for its send. */
static void
add_link (Collector *self, WeftEndpointRef own, WeftEndpointRef other)
{
  WeftArrow arrow;

  if (other.lane != WEFT_NONE && get_role (self->scene, own) == WEFT_ROLE_RECEIVE
      && shows_links (self->scene, self->scene->rows->row_of_lane[other.lane]))
    return;
  if (weft_arrow_for_link (self->scene, own, &arrow))
    add_arrow (self, &arrow);
}

static WeftRowRange
get_endpoints_in (const WeftScene *scene,
                  WeftLaneId lane,
                  const WeftTime *positions,
                  guint32 count,
                  WeftRange drawn)
{
  WeftRange range = weft_scene_get_lane_range (scene, lane, drawn);
  const WeftGrid *grid = weft_scene_get_grid (scene, lane, positions);

  return (WeftRowRange){ weft_grid_count_before (grid, positions, count, range.begin),
                         weft_grid_count_before (grid, positions, count, range.end) };
}

static gboolean
is_within_budget (const Collector *self)
{
  return self->arrows->len <= MAX_ENDPOINTS && self->ink <= self->most_ink;
}

/* How many endpoints from @first on have no link that could be in view. Of those whose reach is not
 * known yet, only the nearest are looked at. */
static guint32
count_out_of_reach (const Collector *self,
                    const WeftReaches *reaches,
                    WeftRowRange in_view,
                    guint32 first)
{
  const guint32 strides[] = { WEFT_WIDE_REACH_STRIDE, WEFT_REACH_STRIDE };
  const WeftRange *const ranges[] = { reaches->wide, reaches->narrow };

  if (first >= reaches->n_measured && first >= (guint64) in_view.end + NEAR)
    return G_MAXUINT32;
  if (first >= reaches->n_measured)
    return (MAX (in_view.first, (guint64) first + NEAR) - NEAR - first) / WEFT_REACH_STRIDE
           * WEFT_REACH_STRIDE;

  for (gsize i = 0; i < G_N_ELEMENTS (strides); i++)
    if (first % strides[i] == 0
        && (((guint64) first + strides[i] <= in_view.first
             && ranges[i][first / strides[i]].end < self->view.begin)
            || (first >= in_view.end && ranges[i][first / strides[i]].begin > self->view.end)))
      return strides[i];

  return 0;
}

/* The endpoints that are near enough to the view for their links to cross it. */
static WeftRowRange
get_endpoints_in_reach (const Collector *self, WeftLaneId lane)
{
  const WeftScene *scene = self->scene;
  guint32 count = weft_trace_get_lane (scene->trace, lane)->endpoints.count;
  WeftTime reach = weft_trace_get_link_reach (scene->trace);

  if (scene->chart != NULL || reach >= weft_trace_get_duration (scene->trace))
    return (WeftRowRange){ 0, count };

  return get_endpoints_in (scene, lane, weft_scene_get_endpoint_positions (scene, lane), count,
                           (WeftRange){ self->view.begin - reach, self->view.end + reach + 1 });
}

/* Reaches let it skip the rest, but take a look at all of the lane to make. */
static void
add_lane (Collector *self, WeftPlotCache *cache, WeftLaneId lane)
{
  guint32 count = weft_trace_get_lane (self->scene->trace, lane)->endpoints.count;
  const WeftEndpointRef *partners = weft_trace_get_partners (self->scene->trace, lane);
  WeftRange view = self->view;
  WeftRowRange in_view = get_endpoints_in (
      self->scene, lane, weft_scene_get_endpoint_positions (self->scene, lane), count, view);
  WeftRowRange near = get_endpoints_in_reach (self, lane);
  const WeftReaches *reaches =
      near.end - near.first > in_view.end - in_view.first + MOST_WALKED_BESIDE
          ? weft_plot_cache_get_reaches (cache, self->scene, lane, &self->patience)
          : NULL;
  const WeftCriteria *filter = weft_scene_get_filter (self->scene);

  self->is_draft |= reaches != NULL && reaches->n_measured < count;
  for (guint32 first = near.first - near.first % WEFT_REACH_STRIDE, end;
       first < near.end && is_within_budget (self); first = end)
    {
      guint32 n_skipped = reaches != NULL ? count_out_of_reach (self, reaches, in_view, first) : 0;

      end = first + MIN (MAX (n_skipped, WEFT_REACH_STRIDE), count - first);
      if (n_skipped > 0)
        continue;

      for (guint32 row = first; row < end; row++)
        {
          WeftEndpointRef other = partners[row];
          gboolean is_in_view = row >= in_view.first && row < in_view.end;

          if (!weft_criteria_accepts_endpoint (filter, (WeftEndpointRef){ lane, row }))
            continue;

          if (other.lane == WEFT_PARTNER_COLLECTIVE)
            {
              if (is_in_view
                  && weft_trace_get_collective (self->scene->trace, other.row).n_members > 1)
                add_member (self, (WeftEndpointRef){ lane, row }, other.row);
            }
          else if (other.lane == WEFT_NONE)
            {
              if (is_in_view)
                add_link (self, (WeftEndpointRef){ lane, row }, other);
            }
          else
            {
              WeftTime time = weft_clock_to_drawn (
                  weft_scene_get_clock (self->scene, other.lane),
                  weft_scene_get_endpoint_positions (self->scene, other.lane)[other.row]);

              if (is_in_view || (row < in_view.first ? time >= view.begin : time <= view.end))
                add_link (self, (WeftEndpointRef){ lane, row }, other);
            }
        }
    }
}

static guint
count_visible_lanes (const WeftScene *scene)
{
  WeftRowRange visible[2];
  guint count = 0;

  weft_scene_get_visible_rows (scene, visible);
  for (int run = 0; run < 2; run++)
    for (guint32 row = visible[run].first; row < visible[run].end && count <= MAX_LANES; row++)
      count +=
          scene->rows->rows[row].kind != WEFT_ROW_CLUSTER ? scene->rows->rows[row].n_members : 0;

  return count;
}

GArray *
_weft_scene_list_visible_lanes (const WeftScene *scene)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (WeftLaneId));
  WeftRowRange visible[2];

  weft_scene_get_visible_rows (scene, visible);
  for (int run = 1; run >= 0; run--)
    for (guint32 row = visible[run].first; row < visible[run].end; row++)
      if (scene->rows->rows[row].n_members > 0 && shows_links (scene, row))
        g_array_append_vals (lanes, scene->rows->members + scene->rows->rows[row].first_member,
                             scene->rows->rows[row].n_members);

  return lanes;
}

/* Returns %FALSE, and no arrows, if there would be too many. After @patience it makes a draft,
 * which may lack long links that have neither end in view. */
gboolean
_weft_collect_arrows (const WeftScene *scene,
                      WeftPlotCache *cache,
                      GTimeSpan patience,
                      WeftPlot *plot)
{
  g_autoptr (GArray) lanes = NULL;
  Collector self = {
    .scene = scene,
    .arrows = plot->arrows,
    .patience = patience,
    .view = weft_viewport_get_range (&scene->viewport),
    .most_ink = MAX_INK * scene->viewport.width
                * MIN (scene->viewport.height, scene->rows->height * scene->viewport.row_height),
  };
  guint64 n_in_all = weft_trace_get_counts (scene->trace)->endpoints;
  guint64 n_endpoints = 0;

  if (!weft_trace_is_final (scene->trace) || n_in_all == 0)
    return TRUE;

  plot->is_crowded = n_in_all > MAX_ENDPOINTS && count_visible_lanes (scene) > MAX_LANES;
  if (plot->is_crowded)
    return FALSE;

  lanes = _weft_scene_list_visible_lanes (scene);
  for (guint i = 0; i < lanes->len; i++)
    {
      WeftLaneId lane = g_array_index (lanes, WeftLaneId, i);
      guint32 count;
      const WeftTime *positions = weft_scene_get_shown_endpoints (scene, lane, &count);
      WeftRowRange in_view = get_endpoints_in (scene, lane, positions, count, self.view);

      n_endpoints += in_view.end - in_view.first;
    }

  for (guint i = 0; n_endpoints <= MAX_ENDPOINTS && is_within_budget (&self) && i < lanes->len; i++)
    add_lane (&self, cache, g_array_index (lanes, WeftLaneId, i));
  weft_id_map_clear (&self.last_members);

  if (n_endpoints <= MAX_ENDPOINTS && is_within_budget (&self))
    {
      plot->is_draft = self.is_draft;
      return TRUE;
    }

  plot->is_crowded = TRUE;
  plot->n_endpoints = MAX (n_endpoints, plot->arrows->len);
  g_array_set_size (plot->arrows, 0);

  return FALSE;
}

static void
paint_unmatched (const WeftScene *scene, WeftRaster *raster, const WeftArrow *arrow, double size)
{
  const WeftChannel *channel = weft_endpoints_get_channel (
      &weft_trace_get_lane (scene->trace, arrow->endpoint.lane)->endpoints, arrow->endpoint.row);
  gboolean is_lost =
      channel->peer != WEFT_PEER_NOBODY
      && weft_catalog_get_scope (weft_trace_get_catalog (scene->trace), channel->scope)->kind
             == WEFT_LINK_MESSAGE;
  double x = (double) arrow->x0 * raster->scale, y = (double) arrow->y0 * raster->scale;
  double radius = size * 0.55 * raster->scale;

  if (!is_lost)
    {
      weft_raster_mark (raster, WEFT_MARK_DOT, x, y, radius / 2,
                        weft_colour_fade (scene->palette->link, 0.5));
      return;
    }

  weft_raster_line (raster, x - radius, y - radius, x + radius, y + radius, 1.5 * raster->scale,
                    scene->palette->categories[WEFT_CATEGORY_PROBLEM]);
  weft_raster_line (raster, x - radius, y + radius, x + radius, y - radius, 1.5 * raster->scale,
                    scene->palette->categories[WEFT_CATEGORY_PROBLEM]);
}

/* From the rim of one dot to the rim of the other. */
WeftArrow
weft_arrow_shorten (WeftArrow arrow, double radius)
{
  double length = get_length (&arrow);
  float part = length > 2 * radius ? radius / length : 0;
  float dx = (arrow.x1 - arrow.x0) * part, dy = (arrow.y1 - arrow.y0) * part;

  return (WeftArrow){ arrow.endpoint, arrow.x0 + dx, arrow.y0 + dy, arrow.x1 - dx, arrow.y1 - dy };
}

static void
paint_arrow (const WeftScene *scene,
             WeftRaster *raster,
             const WeftArrow *arrow,
             double size,
             WeftColour colour)
{
  const double scale = raster->scale;
  const double x0 = (double) arrow->x0 * scale, y0 = (double) arrow->y0 * scale,
               x1 = (double) arrow->x1 * scale, y1 = (double) arrow->y1 * scale;
  WeftEndpointRef partner =
      weft_trace_get_partners (scene->trace, arrow->endpoint.lane)[arrow->endpoint.row];
  WeftArrowHead head;

  if (partner.lane == WEFT_NONE)
    {
      paint_unmatched (scene, raster, arrow, size);
    }
  else if (partner.lane == WEFT_PARTNER_COLLECTIVE)
    {
      WeftCollective collective = weft_trace_get_collective (scene->trace, partner.row);
      gboolean is_root = collective.root != WEFT_NONE
                         && collective.members[collective.root].lane == arrow->endpoint.lane;

      weft_raster_line (raster, x0, y0, x1, y1, scale, weft_colour_fade (colour, 0.55));
      if (scene->chart == NULL)
        weft_raster_mark (raster, is_root ? WEFT_MARK_DIAMOND : WEFT_MARK_DOT, x1, y1,
                          size * (is_root ? 0.8 : 0.36) * scale, colour);
    }
  else
    {
      weft_raster_line (raster, x0, y0, x1, y1, scale, colour);
      weft_arrow_get_head (arrow, size, &head);
      for (guint i = 0; i < 2; i++)
        weft_raster_line (raster, head.x[i] * scale, head.y[i] * scale, x1, y1, 1.2 * scale,
                          colour);
      if (scene->chart == NULL)
        weft_raster_mark (raster, WEFT_MARK_DOT, x0, y0, size * 0.26 * scale, colour);
    }
}

static guint
get_column (const WeftScene *scene, float x)
{
  return CLAMP (x, 0, scene->viewport.width) / COLUMN;
}

/* For each column, the length of line in it, as a part of its area. */
static float *
measure_crowding (const WeftScene *scene, const GArray *arrows)
{
  float *crowding = g_new0 (float, get_column (scene, scene->viewport.width) + 1);
  double area =
      COLUMN * MIN (scene->viewport.height, scene->rows->height * scene->viewport.row_height);

  for (guint i = 0; i < arrows->len; i++)
    {
      const WeftArrow *arrow = &g_array_index (arrows, WeftArrow, i);
      guint first = get_column (scene, MIN (arrow->x0, arrow->x1));
      guint last = get_column (scene, MAX (arrow->x0, arrow->x1));

      for (guint column = first; column <= last; column++)
        crowding[column] += get_length (arrow) / (last - first + 1) / area;
    }

  return crowding;
}

static guint64
get_cells (const WeftArrow *arrow)
{
  const float ends[] = { arrow->x0, arrow->y0, arrow->x1, arrow->y1 };
  guint64 cells = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++)
    cells = cells << 16 | (guint16) (int) (ends[i] / CELL);

  return cells;
}

/* The more lines there are in one place, the fainter each is. */
void
_weft_paint_arrows (const WeftScene *scene, WeftRaster *raster, const GArray *arrows)
{
  g_autofree float *crowding = measure_crowding (scene, arrows);
  g_auto (WeftIdMap) drawn = { 0 };
  double size = CLAMP (scene->viewport.row_height * 0.4, 2.5, 7);

  for (guint i = 0; i < arrows->len; i++)
    {
      WeftArrow arrow = weft_arrow_shorten (g_array_index (arrows, WeftArrow, i),
                                            weft_scene_get_dot_radius (scene));
      double opacity =
          0.85 / sqrtf (1 + 14 * crowding[get_column (scene, (arrow.x0 + arrow.x1) / 2)]);

      if (weft_id_map_lookup (&drawn, get_cells (&arrow)) != WEFT_ID_MAP_MISSING)
        continue;
      if (scene->cone != NULL && !weft_cone_holds_link (scene->cone, scene->trace, arrow.endpoint))
        opacity *= 0.2;

      weft_id_map_insert (&drawn, get_cells (&arrow), i);
      paint_arrow (scene, raster, &arrow, size,
                   weft_colour_fade (scene->palette->link, MAX (opacity, 0.06)));
    }
}
