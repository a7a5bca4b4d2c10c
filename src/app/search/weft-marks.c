#include "config.h"

#include "app/search/weft-marks.h"

#include "app/search/weft-bookmarks.h"
#include "app/search/weft-finder.h"

#define HIT_HEIGHT 7
#define HIT_WIDTH 2
#define FLAG_SIZE 6

static void
trace_hits (cairo_t *cr, const WeftViewport *viewport, const WeftHits *hits)
{
  double step = (weft_trace_get_duration (hits->trace) + 1.0) / WEFT_HITS_N_MARKS;

  for (guint first = 0, end = 0; first < WEFT_HITS_N_MARKS; first = end)
    {
      double left = floor (weft_viewport_get_x (viewport, first * step));

      while (end < WEFT_HITS_N_MARKS && hits->marks[end] == hits->marks[first])
        end++;
      if (hits->marks[first])
        cairo_rectangle (cr, left, viewport->height - HIT_HEIGHT - 1,
                         MAX (round (weft_viewport_get_x (viewport, end * step)) - left, HIT_WIDTH),
                         HIT_HEIGHT);
    }
}

void
weft_draw_marks (cairo_t *cr, const WeftScene *whole, WeftSession *session)
{
  const WeftHits *hits = weft_finder_get_marked_hits (weft_finder_for_session (session));
  WeftBookmarks *bookmarks = weft_bookmarks_for_session (session);

  if (hits != NULL)
    trace_hits (cr, &whole->viewport, hits);

  for (guint i = 0; i < weft_bookmarks_get_count (bookmarks); i++)
    {
      WeftRange range = weft_bookmarks_get_range (bookmarks, i);
      double x = round (weft_viewport_get_x (&whole->viewport, range.begin));

      cairo_rectangle (cr, x, 0, weft_viewport_get_x (&whole->viewport, range.end) - x, 3);
      cairo_move_to (cr, x - FLAG_SIZE, 0);
      cairo_line_to (cr, x + FLAG_SIZE, 0);
      cairo_line_to (cr, x, 2 * FLAG_SIZE);
      cairo_close_path (cr);
    }

  weft_colour_apply (whole->palette->text, cr);
  cairo_fill (cr);
}
