/* Bars where spans are wider than a pixel, and their mixture where they are not. */

#include "config.h"

#include "paint/lanes/weft-plot-private.h"

/* A shorter run of pixels with edges in them is the seam between two bars. */
#define LEAST_DENSE_RUN 4
#define LEAST_OUTLINED_WIDTH 5
#define LEAST_LABELLED_WIDTH 30
#define LABEL_PADDING 4

/* Names take turns, so the last few colours are worth keeping. */
#define N_RECENT_NAMES 64

typedef struct
{
  WeftNameId name;
  WeftColour colour;
} RecentName;

static WeftColour
get_colour (const WeftScene *scene, RecentName *recent, WeftNameId name)
{
  RecentName *slot = &recent[weft_name_id_get_index (name) % N_RECENT_NAMES];

  if (scene->chart != NULL || weft_scene_is_heat (scene))
    return weft_scene_get_colours (scene)[weft_name_id_get_category (name)];
  if (slot->name != name)
    *slot = (RecentName){ name, weft_palette_get_name_colour (
                                    scene->palette, weft_trace_get_catalog (scene->trace), name) };

  return slot->colour;
}

static void
paint_bar (WeftPen *pen,
           const WeftBand *band,
           int left,
           int right,
           WeftNameId name,
           WeftColour colour)
{
  const WeftScene *scene = pen->scene;
  double scale = pen->raster->scale;
  double width = (right - left) / scale;

  weft_raster_fill (pen->raster, left, band->top, right, band->bottom, colour);
  if (width >= LEAST_OUTLINED_WIDTH && left > 0)
    weft_raster_fill (pen->raster, left - 1, band->top, left, band->bottom,
                      weft_colour_mix (colour, band->background, 170));

  if (width >= LEAST_LABELLED_WIDTH && scene->viewport.row_height >= WEFT_LABELLED_ROW_HEIGHT
      && scene->chart == NULL)
    *weft_vector_push (&pen->labels, WeftLabel) = (WeftLabel){
      .text = weft_catalog_get_name_text (weft_trace_get_catalog (scene->trace), name),
      .x = left / scale + LABEL_PADDING,
      .y = (band->top + band->bottom) / 2.0 / scale,
      .max_width = width - 1.5 * LABEL_PADDING,
      .font = WEFT_FONT_SMALL,
      .colour = weft_colour_get_ink (colour),
    };
}

static void
paint_track (WeftPen *pen, const WeftBand *band, WeftLaneId lane, const WeftTrack *track)
{
  const WeftMixture *mixture = &pen->mixture;
  const guint32 *edges_before = mixture->edges_before;
  RecentName recent[N_RECENT_NAMES] = { { 0 } };

  weft_mixture_measure (&pen->mixture, lane, track);
  weft_mixture_blend (mixture, 0, mixture->width, band->background, pen->colours);

  for (int left = 0, right = 0; left < mixture->width; left = right)
    {
      gboolean has_edges = edges_before[left + 1] != edges_before[left];

      while (right < mixture->width
             && (edges_before[right + 1] != edges_before[right]) == has_edges)
        right++;

      if (!has_edges)
        {
          WeftNameId name =
              edges_before[left] == 0 ? 0 : weft_track_get_name (track, edges_before[left] - 1);

          if (name != 0)
            paint_bar (pen, band, left, right, name, get_colour (pen->scene, recent, name));
        }
      else if (right - left >= LEAST_DENSE_RUN * pen->raster->scale
               && edges_before[right] - edges_before[left] > 2 * (guint32) (right - left))
        {
          weft_mixture_paint (mixture, pen->raster, left, band->top, right, band->bottom,
                              band->background);
        }
      else
        {
          for (int x = left; x < right; x++)
            weft_raster_fill (pen->raster, x, band->top, x + 1, band->bottom, pen->colours[x]);
        }
    }
}

void
_weft_pen_paint_mixture (WeftPen *self, const WeftBand *band)
{
  if (self->sheet != NULL)
    weft_sheet_read (self->sheet, self->places, band->rows, &self->mixture);
  else
    weft_mixture_measure_rows (&self->mixture, self->cache, band->rows, G_MAXUINT);

  if (self->mixture.categories != 0)
    weft_mixture_paint (&self->mixture, self->raster, 0, band->top, self->raster->width,
                        band->bottom, band->background);
}

void
_weft_pen_paint_spans (WeftPen *self, const WeftBand *band)
{
  const WeftRow *row = &self->scene->rows->rows[band->rows.first];

  if (weft_band_is_one_track (band, self->scene))
    paint_track (self, band, row->owner, weft_plot_cache_get_track (self->cache, self->scene, row));
  else
    _weft_pen_paint_mixture (self, band);
}
