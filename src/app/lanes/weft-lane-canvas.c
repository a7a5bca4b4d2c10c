#include "config.h"

#include "app/lanes/weft-lane-canvas-private.h"

#include <math.h>

#include "app/base/weft-causality.h"
#include "app/findings/weft-diagnostician.h"
#include "app/search/weft-bookmarks.h"
#include "app/search/weft-finder.h"
#include "app/search/weft-marks.h"
#include "paint/lanes/weft-highlight.h"
#include "paint/lanes/weft-pick.h"

/* Of the 16 ms of a frame, what the plot may take. */
#define PLOT_TIME (7 * G_TIME_SPAN_MILLISECOND)

/* The first plot has fonts to find, and no earlier picture can stand in for it. */
#define FIRST_PLOT_TIME (50 * G_TIME_SPAN_MILLISECOND)

#define MANY_LANES 1024

/* Rows start fitted, unless that makes them too low to click and scrolling through them is
 * feasible. */
#define LEAST_FITTED_HEIGHT 5
#define MOST_SCROLLED_ROWS 400
#define MOST_ROW_HEIGHT 96

enum
{
  PROP_FITS_ROWS = 1,
  PROP_SHOWS_LINKS,
  PROP_SHOWS_COUNTERS
};

G_DEFINE_FINAL_TYPE (WeftLaneCanvas, weft_lane_canvas, WEFT_TYPE_CANVAS)

static WeftSession *
get_session (WeftLaneCanvas *self)
{
  return weft_canvas_get_session (WEFT_CANVAS (self));
}

gboolean
_weft_lane_canvas_is_ready (WeftLaneCanvas *self)
{
  return self->scene.viewport.row_height > 0 && self->is_logical == (self->scene.chart != NULL);
}

static void
follow_range (WeftLaneCanvas *self)
{
  WeftScene *scene = &self->scene;
  WeftRange range = weft_session_get_visible_range (get_session (self));

  self->owes_range = FALSE;
  if (range.begin <= 0 && range.end >= weft_trace_get_duration (scene->trace))
    weft_viewport_show_all (&scene->viewport, weft_scene_get_extent (scene));
  else
    weft_viewport_show (
        &scene->viewport,
        scene->chart != NULL ? weft_step_chart_from_times (scene->chart, range) : range, 0);
  weft_viewport_clamp (&scene->viewport, weft_scene_get_extent (scene));
}

static void
update_scrolling (WeftLaneCanvas *self)
{
  WeftViewport *viewport = &self->scene.viewport;
  double total = self->scene.rows->height * viewport->row_height;

  viewport->scroll = round (CLAMP (viewport->scroll, 0, MAX (total - viewport->height, 0)));
  gtk_adjustment_configure (self->adjustment, viewport->scroll, 0,
                            MAX (floor (total), viewport->height), WEFT_READABLE_ROW_HEIGHT,
                            viewport->height * 0.8, viewport->height);
}

static void
lay_out (WeftLaneCanvas *self)
{
  WeftScene *scene = &self->scene;
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  double fitting;

  if (scene->rows == NULL || width == 0)
    return;

  self->labels_width = floor (MIN (self->wanted_labels_width, width / 2.0));
  weft_figure_set_size (scene, width, gtk_widget_get_height (GTK_WIDGET (self)),
                        self->labels_width);
  fitting = weft_figure_get_fitting_row_height (scene);

  if (!self->has_chosen_row_height
      && self->fits_rows
             != (fitting >= LEAST_FITTED_HEIGHT || scene->rows->count > MOST_SCROLLED_ROWS))
    {
      self->fits_rows = !self->fits_rows;
      g_object_notify (G_OBJECT (self), "fits-rows");
    }
  if (self->fits_rows)
    scene->viewport.row_height = fitting;
  else if (!self->has_chosen_row_height || scene->viewport.row_height == 0)
    scene->viewport.row_height = WEFT_READABLE_ROW_HEIGHT;

  if (self->owes_range && _weft_lane_canvas_is_ready (self))
    follow_range (self);
  update_scrolling (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/**
 * _weft_lane_canvas_take_rows:
 * @rows: (transfer full)
 */
void
_weft_lane_canvas_take_rows (WeftLaneCanvas *self, WeftRowList *rows)
{
  double wanted;

  g_clear_pointer (&self->scene.rows, weft_row_list_unref);
  self->scene.rows = rows;
  wanted = weft_figure_measure_labels (&self->scene, weft_canvas_get_text (WEFT_CANVAS (self)),
                                       G_MAXINT);
  self->wanted_labels_width = MAX (self->wanted_labels_width, wanted);

  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "show-all")),
      self->scene.rows->n_hidden > 0);
  lay_out (self);
}

/* After the user has changed the viewport. */
void
_weft_lane_canvas_moved (WeftLaneCanvas *self)
{
  WeftScene *scene = &self->scene;
  WeftRange range;

  weft_viewport_clamp (&scene->viewport, weft_scene_get_extent (scene));
  range = weft_viewport_get_range (&scene->viewport);
  update_scrolling (self);
  weft_session_set_visible_range (
      get_session (self),
      scene->chart != NULL ? weft_step_chart_to_times (scene->chart, range) : range, self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The row at @y in the plot stays there. */
void
_weft_lane_canvas_set_row_height (WeftLaneCanvas *self, double height, double y)
{
  WeftViewport *viewport = &self->scene.viewport;
  double fitting = weft_figure_get_fitting_row_height (&self->scene);

  height = CLAMP (height, MIN (fitting, WEFT_READABLE_ROW_HEIGHT), MOST_ROW_HEIGHT);
  viewport->scroll = (viewport->scroll + y) * height / viewport->row_height - y;
  viewport->row_height = height;
  g_object_set (self, "fits-rows", height == fitting, NULL);
}

static void
on_range_changed (WeftLaneCanvas *self, GObject *origin)
{
  if (origin != G_OBJECT (self))
    {
      self->owes_range = TRUE;
      if (gtk_widget_get_mapped (GTK_WIDGET (self)) && _weft_lane_canvas_is_ready (self))
        follow_range (self);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_cone_changed (WeftLaneCanvas *self, WeftCausality *causality)
{
  WeftCone *cone = weft_causality_get_cone (causality);

  g_clear_pointer (&self->scene.cone, weft_cone_unref);
  self->scene.cone = cone != NULL ? weft_cone_ref (cone) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_overlay_changed (WeftLaneCanvas *self, WeftDiagnostician *diagnostician)
{
  weft_overlay_clear (&self->scene.overlay);
  self->scene.overlay = weft_diagnostician_dup_overlay (diagnostician);
  lay_out (self);
}

static void
follow_filter (WeftLaneCanvas *self)
{
  const WeftCriteria *filter = weft_scene_get_filter (&self->scene);

  self->arrangement.kept_lanes = filter != NULL ? filter->lanes : NULL;
  _weft_lane_canvas_rearrange (self);
}

static void
follow_tint (WeftLaneCanvas *self)
{
  WeftTint *tint =
      self->is_logical ? NULL : weft_finder_get_tint (weft_finder_for_session (get_session (self)));

  g_clear_pointer (&self->scene.tint, weft_tint_unref);
  self->scene.tint = tint != NULL ? weft_tint_ref (tint) : NULL;
  follow_filter (self);
}

static void
on_scrolled (WeftLaneCanvas *self)
{
  self->scene.viewport.scroll = round (gtk_adjustment_get_value (self->adjustment));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
weft_lane_canvas_trace_changed (WeftCanvas *canvas)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  WeftSession *session = get_session (self);

  if (self->scene.trace == NULL)
    {
      g_signal_connect_object (session, "range-changed", G_CALLBACK (on_range_changed), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (session, "measure-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (weft_causality_for_session (session), "changed",
                               G_CALLBACK (on_cone_changed), self, G_CONNECT_SWAPPED);
      on_cone_changed (self, weft_causality_for_session (session));
      g_signal_connect_object (weft_finder_for_session (session), "tint-changed",
                               G_CALLBACK (follow_tint), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (weft_finder_for_session (session), "hits-changed",
                               G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (weft_bookmarks_for_session (session), "changed",
                               G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (weft_diagnostician_for_session (session), "overlay-changed",
                               G_CALLBACK (on_overlay_changed), self, G_CONNECT_SWAPPED);
      on_overlay_changed (self, weft_diagnostician_for_session (session));
    }

  g_set_object (&self->scene.trace, weft_session_get_trace (session));
  self->owes_range |= !self->is_logical;
  follow_tint (self);
}

/* The overview does not depend on the visible range, so it is painted once. */
static void
draw_overview (WeftLaneCanvas *self, cairo_t *cr, gint64 deadline)
{
  WeftScene whole = weft_scene_get_overview (&self->scene);

  weft_frame_renderer_request (self->overview_renderer, &whole);
  weft_plot_frame_draw (weft_frame_renderer_wait (self->overview_renderer, deadline), cr, &whole);
  weft_paint_overview_window (cr, &self->scene);
  if (!self->is_logical)
    weft_draw_marks (cr, &whole, get_session (self));
}

static void
enter_area (cairo_t *cr, double x, double y, double width, double height)
{
  cairo_restore (cr);
  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
}

static void
paint_efficiency (WeftPlotter *plotter, const WeftScene *scene, cairo_t *cr, WeftPlot *plot)
{
  weft_paint_efficiency_track (cr, scene);
}

/* Returns how high it is. */
static double
draw_efficiency (WeftLaneCanvas *self, cairo_t *cr, gint64 deadline)
{
  WeftScene strip = self->scene;
  double top = WEFT_PLOT_TOP + strip.viewport.height;
  double height = weft_efficiency_track_get_height (&strip);

  if (height == 0)
    return 0;

  strip.viewport.height = height;
  strip.viewport.scroll = 0;
  strip.viewport.row_height = 1;
  weft_frame_renderer_request (self->efficiency_renderer, &strip);

  enter_area (cr, 0, top, self->labels_width, height);
  weft_paint_efficiency_labels (cr, weft_canvas_get_text (WEFT_CANVAS (self)), &strip,
                                self->labels_width);
  enter_area (cr, self->labels_width, top, strip.viewport.width, height);
  weft_plot_frame_draw (weft_frame_renderer_wait (self->efficiency_renderer, deadline), cr, &strip);

  return height;
}

static void
draw_highlights (WeftLaneCanvas *self, cairo_t *cr, const WeftRange *measured)
{
  WeftSession *session = get_session (self);

  if (measured != NULL)
    weft_paint_measured_range (cr, &self->scene, *measured);
  weft_paint_highlight (cr, &self->scene, weft_canvas_get_hover (WEFT_CANVAS (self)),
                        WEFT_EMPHASIS_HOVER);
  weft_paint_highlight (cr, &self->scene, weft_session_get_second_selection (session),
                        WEFT_EMPHASIS_SELECTION);
  weft_paint_highlight (cr, &self->scene, weft_session_get_selection (session),
                        WEFT_EMPHASIS_SELECTION);
}

/* Many lanes that were just folded or fitted need new sheets, which waiting would not bring. */
static GTimeSpan
get_plot_time (WeftLaneCanvas *self)
{
  const WeftPlotFrame *shown = weft_frame_renderer_get_frame (self->plot_renderer);
  const WeftScene *scene = &self->scene;

  if (shown == NULL)
    return FIRST_PLOT_TIME;
  if (scene->trace != NULL && weft_trace_get_n_lanes (scene->trace) >= MANY_LANES
      && (shown->scene.rows != scene->rows
          || fabs (log2 (scene->viewport.row_height / shown->scene.viewport.row_height)) > 1))
    return 0;

  return PLOT_TIME;
}

/* What stands around the plot is drawn while the plot is being painted. */
static void
weft_lane_canvas_draw (WeftCanvas *canvas, cairo_t *cr, int width, int height)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (canvas);
  WeftScene *scene = &self->scene;
  const WeftViewport *viewport = &scene->viewport;
  const WeftRange *measured = weft_session_get_measured_range (get_session (self));
  gint64 deadline = g_get_monotonic_time () + get_plot_time (self);
  WeftText *text = weft_canvas_get_text (canvas);
  double left = self->labels_width;
  const WeftPlotFrame *frame;
  WeftRange steps;

  scene->palette = weft_canvas_get_palette (canvas);
  if (!_weft_lane_canvas_is_ready (self))
    {
      weft_fill_rectangle (cr, 0, 0, width, height, scene->palette->background);
      return;
    }

  if (self->owes_range)
    follow_range (self);
  if (measured != NULL && scene->chart != NULL)
    {
      steps = memcmp (measured, &self->measured_times, sizeof *measured) == 0
                  ? self->measured_steps
                  : weft_step_chart_from_times (scene->chart, *measured);
      measured = &steps;
    }
  weft_frame_renderer_request (self->plot_renderer, scene);

  cairo_save (cr);
  weft_paint_corner (cr, text, scene, left);
  enter_area (cr, 0, WEFT_PLOT_TOP, left, viewport->height);
  weft_paint_row_labels (
      cr, text, scene, left,
      weft_scene_find_row_of (scene, weft_session_get_selection (get_session (self))));
  enter_area (cr, left, WEFT_OVERVIEW_HEIGHT, viewport->width, WEFT_RULER_HEIGHT);
  weft_paint_ruler (cr, text, scene, measured);

  frame = weft_frame_renderer_wait (self->plot_renderer, deadline);
  enter_area (cr, left, WEFT_PLOT_TOP, viewport->width, viewport->height);
  weft_plot_frame_draw (frame, cr, scene);
  draw_highlights (self, cr, measured);

  enter_area (cr, left, 0, viewport->width, WEFT_OVERVIEW_HEIGHT);
  draw_overview (self, cr, deadline);
  enter_area (cr, 0, WEFT_PLOT_TOP + viewport->height + draw_efficiency (self, cr, deadline), width,
              WEFT_LEGEND_HEIGHT);
  weft_paint_scene_legend (cr, text, scene, frame != NULL ? &frame->plot : &(WeftPlot){ 0 }, width);
  cairo_restore (cr);
}

static void
weft_lane_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (widget);

  lay_out (self);
  if (self->menu != NULL)
    gtk_popover_present (self->menu);
}

static void
weft_lane_canvas_dispose (GObject *object)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (object);

  if (self->menu != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->menu)));
  weft_job_slot_clear (&self->rows_slot);
  g_clear_pointer (&self->plot_renderer, weft_frame_renderer_free);
  g_clear_pointer (&self->overview_renderer, weft_frame_renderer_free);
  g_clear_pointer (&self->efficiency_renderer, weft_frame_renderer_free);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "lanes", NULL);
  g_clear_object (&self->actions);

  G_OBJECT_CLASS (weft_lane_canvas_parent_class)->dispose (object);
}

static void
weft_lane_canvas_finalize (GObject *object)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (object);

  weft_scene_clear (&self->scene);
  weft_arrangement_clear (&self->arrangement);
  g_free (self->clusters);
  g_object_unref (self->adjustment);

  G_OBJECT_CLASS (weft_lane_canvas_parent_class)->finalize (object);
}

static void
weft_lane_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (object);

  g_value_set_boolean (value, id == PROP_FITS_ROWS     ? self->fits_rows
                              : id == PROP_SHOWS_LINKS ? !self->scene.hides_links
                                                       : self->arrangement.shows_counters);
}

static void
weft_lane_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WeftLaneCanvas *self = WEFT_LANE_CANVAS (object);
  gboolean is_set = g_value_get_boolean (value);

  if (id == PROP_SHOWS_COUNTERS)
    {
      self->arrangement.shows_counters = is_set;
      _weft_lane_canvas_rearrange (self);
      return;
    }

  if (id == PROP_SHOWS_LINKS)
    {
      self->scene.hides_links = !is_set;
    }
  else
    {
      if (!is_set && self->scene.rows != NULL
          && self->scene.viewport.row_height == weft_figure_get_fitting_row_height (&self->scene))
        self->scene.viewport.row_height = WEFT_READABLE_ROW_HEIGHT;
      self->fits_rows = is_set;
      self->has_chosen_row_height = TRUE;
    }
  lay_out (self);
}

static void
weft_lane_canvas_class_init (WeftLaneCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  WeftCanvasClass *canvas_class = WEFT_CANVAS_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->dispose = weft_lane_canvas_dispose;
  object_class->finalize = weft_lane_canvas_finalize;
  object_class->get_property = weft_lane_canvas_get_property;
  object_class->set_property = weft_lane_canvas_set_property;
  GTK_WIDGET_CLASS (klass)->size_allocate = weft_lane_canvas_size_allocate;
  canvas_class->draw = weft_lane_canvas_draw;
  canvas_class->trace_changed = weft_lane_canvas_trace_changed;
  _weft_lane_canvas_class_add_navigation (canvas_class);

  g_object_class_install_property (object_class, PROP_FITS_ROWS,
                                   g_param_spec_boolean ("fits-rows", NULL, NULL, TRUE, flags));
  g_object_class_install_property (object_class, PROP_SHOWS_LINKS,
                                   g_param_spec_boolean ("shows-links", NULL, NULL, TRUE, flags));
  g_object_class_install_property (
      object_class, PROP_SHOWS_COUNTERS,
      g_param_spec_boolean ("shows-counters", NULL, NULL, FALSE, flags));
}

static void
weft_lane_canvas_init (WeftLaneCanvas *self)
{
  self->fits_rows = TRUE;
  self->owes_range = TRUE;
  weft_arrangement_init (&self->arrangement);
  self->plot_renderer = weft_frame_renderer_new (GTK_WIDGET (self), weft_plotter_paint);
  self->overview_renderer =
      weft_frame_renderer_new (GTK_WIDGET (self), weft_plotter_paint_overview);
  self->efficiency_renderer = weft_frame_renderer_new (GTK_WIDGET (self), paint_efficiency);
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  _weft_lane_canvas_add_actions (self);
}

void
weft_lane_canvas_make_logical (WeftLaneCanvas *self)
{
  self->is_logical = self->arrangement.has_only_lanes = TRUE;
}

/* Another colouring of the same steps keeps the view as it is. */
void
weft_lane_canvas_set_chart (WeftLaneCanvas *self, WeftStepChart *chart)
{
  self->owes_range |=
      self->scene.chart == NULL
      || weft_step_chart_get_extent (self->scene.chart) != weft_step_chart_get_extent (chart);
  g_clear_pointer (&self->scene.chart, weft_step_chart_unref);
  self->scene.chart = weft_step_chart_ref (chart);
  follow_filter (self);
}

/**
 * weft_lane_canvas_take_clusters:
 * @clusters: (transfer full) (nullable): see #WeftArrangement
 */
void
weft_lane_canvas_take_clusters (WeftLaneCanvas *self, guint32 *clusters)
{
  g_free (self->clusters);
  self->arrangement.clusters = self->clusters = clusters;
  g_array_set_size (self->arrangement.toggled_groups, 0);
  self->has_chosen_row_height = FALSE;
  _weft_lane_canvas_rearrange (self);
}

/**
 * weft_lane_canvas_get_adjustment:
 *
 * Returns: (transfer none): for a vertical scrollbar
 */
GtkAdjustment *
weft_lane_canvas_get_adjustment (WeftLaneCanvas *self)
{
  return self->adjustment;
}

const WeftScene *
weft_lane_canvas_get_scene (WeftLaneCanvas *self)
{
  return &self->scene;
}

/* The plot's corner is at this x, and at %WEFT_PLOT_TOP. */
double
weft_lane_canvas_get_plot_left (WeftLaneCanvas *self)
{
  return self->labels_width;
}

/* Whether the last frame showed the scene itself, and not an earlier picture in its place. */
gboolean
weft_lane_canvas_is_current (WeftLaneCanvas *self)
{
  const WeftPlotFrame *frame = weft_frame_renderer_get_frame (self->plot_renderer);

  return frame != NULL && weft_scene_equal (&frame->scene, &self->scene);
}

/* Whether that picture was more than a draft. */
gboolean
weft_lane_canvas_is_sharp (WeftLaneCanvas *self)
{
  return weft_lane_canvas_is_current (self) && !weft_job_slot_is_busy (&self->rows_slot)
         && !weft_frame_renderer_get_frame (self->plot_renderer)->plot.is_draft;
}

static void
free_figure (gpointer figure)
{
  weft_scene_clear (&((WeftFigure *) figure)->scene);
  g_free (figure);
}

/* See #WeftViewClass. */
GDestroyNotify
weft_lane_canvas_prepare_picture (WeftLaneCanvas *self, WeftPicture *picture)
{
  WeftFigure *figure;

  if (!_weft_lane_canvas_is_ready (self))
    return NULL;

  figure = g_new (WeftFigure, 1);
  weft_scene_copy (&self->scene, &figure->scene);
  figure->selection = weft_session_get_selection (get_session (self));

  picture->width = gtk_widget_get_width (GTK_WIDGET (self));
  picture->height = gtk_widget_get_height (GTK_WIDGET (self));
  picture->paint = weft_figure_paint;
  picture->user_data = figure;

  return free_figure;
}
