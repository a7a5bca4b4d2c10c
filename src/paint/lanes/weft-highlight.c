/* What is drawn over a finished plot: the selection, the hover and a measured range. */

#include "config.h"

#include "paint/lanes/weft-highlight.h"

#include "model/weft-navigate.h"
#include "paint/lanes/weft-arrows.h"
#include "paint/lanes/weft-pick.h"

#define MOST_LINKS 64
#define MOST_MEMBERS 300
#define MOST_IN_A_ROW 8
#define LEAST_BOX 5

static double
get_x (const WeftScene *scene, WeftTime time)
{
  return CLAMP (weft_viewport_get_x (&scene->viewport, time), -2 * LEAST_BOX,
                scene->viewport.width + 2 * LEAST_BOX);
}

/* With a rim in the background's colour, so that it shows on any bar. */
static void
stroke (cairo_t *cr, const WeftScene *scene, WeftEmphasis emphasis)
{
  gboolean is_selection = emphasis == WEFT_EMPHASIS_SELECTION;

  weft_colour_apply (weft_colour_fade (scene->palette->background, is_selection ? 0.9 : 0.5), cr);
  cairo_set_line_width (cr, is_selection ? 4 : 3);
  cairo_stroke_preserve (cr);
  weft_colour_apply (is_selection
                         ? weft_colour_mix (scene->palette->accent, scene->palette->text, 70)
                         : scene->palette->text,
                     cr);
  cairo_set_line_width (cr, is_selection ? 2 : 1.2);
  cairo_stroke (cr);
}

static void
trace_box (cairo_t *cr, const WeftScene *scene, guint32 row, WeftRange range)
{
  double left = get_x (scene, range.begin), right = get_x (scene, range.end);
  double width = MAX (round (right - left), LEAST_BOX);
  double height =
      MAX (round (scene->rows->rows[row].height * scene->viewport.row_height) - 2, LEAST_BOX);

  if (weft_scene_is_row_visible (scene, row))
    cairo_rectangle (cr, round ((left + right - width) / 2),
                     round (weft_scene_get_row_middle (scene, row) - height / 2), width, height);
}

static void
trace_ring (cairo_t *cr, const WeftScene *scene, WeftEndpointRef endpoint, double radius)
{
  double x, y;

  weft_scene_get_endpoint_place (scene, endpoint, &x, &y);
  if (!weft_scene_is_row_visible (scene, scene->rows->row_of_lane[endpoint.lane])
      || fabs (x) > 2 * scene->viewport.width)
    return;

  cairo_new_sub_path (cr);
  cairo_arc (cr, x, y, MAX (radius, weft_scene_get_dot_radius (scene) + 1), 0, 2 * G_PI);
}

static void
highlight_collective (cairo_t *cr, const WeftScene *scene, guint32 id, WeftEmphasis emphasis)
{
  WeftCollective collective = weft_trace_get_collective (scene->trace, id);
  double row_height = scene->viewport.row_height;
  guint32 stride = row_height >= LEAST_BOX ? 1 : 1 + collective.n_members / MOST_MEMBERS;
  guint32 last_row = WEFT_NONE;
  guint n_in_row = 0;
  WeftRowRange visible[2];

  weft_scene_get_visible_rows (scene, visible);
  for (guint32 i = 0; i < collective.n_members; i += stride)
    {
      guint32 row = scene->rows->row_of_lane[collective.members[i].lane];

      n_in_row = row == last_row ? n_in_row + 1 : 0;
      last_row = row;
      if (n_in_row >= MOST_IN_A_ROW
          || (row >= visible[1].end && (row < visible[0].first || row >= visible[0].end)))
        continue;

      trace_ring (cr, scene, collective.members[i], MIN (2.5, row_height / 2));
      stroke (cr, scene, emphasis);
    }
}

/* However dense the view is. */
static void
highlight_link (cairo_t *cr,
                const WeftScene *scene,
                WeftEndpointRef endpoint,
                WeftEmphasis emphasis)
{
  guint32 collective = weft_trace_find_collective (scene->trace, endpoint);
  WeftArrowHead head;
  WeftArrow arrow;

  if (collective != WEFT_NONE)
    {
      highlight_collective (cr, scene, collective, emphasis);
    }
  else if (weft_arrow_for_link (scene, endpoint, &arrow))
    {
      arrow = weft_arrow_shorten (arrow, weft_scene_get_dot_radius (scene));
      weft_arrow_get_head (&arrow, 8, &head);
      cairo_move_to (cr, arrow.x0, arrow.y0);
      cairo_line_to (cr, arrow.x1, arrow.y1);
      cairo_move_to (cr, head.x[0], head.y[0]);
      cairo_line_to (cr, arrow.x1, arrow.y1);
      cairo_line_to (cr, head.x[1], head.y[1]);
      stroke (cr, scene, emphasis);
    }
}

/**
 * weft_paint_highlight:
 * @cr: its origin is the corner of the viewport
 */
void
weft_paint_highlight (cairo_t *cr, const WeftScene *scene, WeftRef ref, WeftEmphasis emphasis)
{
  guint32 row = weft_scene_find_row_of (scene, ref);
  guint32 first, end;

  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);

  if (ref.kind == WEFT_REF_MARKER && scene->chart == NULL)
    {
      WeftRange range = weft_scene_get_range (scene, ref);

      cairo_rectangle (cr, round (get_x (scene, range.begin)), -LEAST_BOX,
                       round (get_x (scene, range.end) - get_x (scene, range.begin)),
                       scene->viewport.height + 2 * LEAST_BOX);
    }
  else if (ref.kind == WEFT_REF_ENDPOINT)
    {
      trace_ring (cr, scene, (WeftEndpointRef){ ref.owner, ref.index }, 4.5);
    }
  else if (weft_ref_is_event (ref) && row != WEFT_NONE)
    {
      trace_box (cr, scene, row, weft_scene_get_range (scene, ref));
    }
  stroke (cr, scene, emphasis);

  weft_trace_find_own_endpoints (scene->trace, ref, &first, &end);
  for (guint32 i = first; i < end && i - first < MOST_LINKS; i++)
    highlight_link (cr, scene, (WeftEndpointRef){ ref.owner, i }, emphasis);
}

/* @range is on the viewport's axis. */
void
weft_paint_measured_range (cairo_t *cr, const WeftScene *scene, WeftRange range)
{
  double left = round (get_x (scene, range.begin)), right = round (get_x (scene, range.end));
  double height = scene->viewport.height;

  weft_fill_rectangle (cr, left, 0, right - left, height,
                       weft_colour_fade (scene->palette->accent, 0.14));

  weft_colour_apply (scene->palette->accent, cr);
  cairo_rectangle (cr, left, 0, 1, height);
  cairo_rectangle (cr, right, 0, 1, height);
  cairo_fill (cr);
}
