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

static const WeftTrack *
get_own_track (WeftPen *pen, const WeftRow *row)
{
  const WeftTrack *track = row->kind < WEFT_ROW_LANE || row->kind == WEFT_ROW_COUNTER
                               ? NULL
                               : weft_scene_get_track (pen->scene, row->owner, row->series);

  return row->kind == WEFT_ROW_LEVEL && track != NULL
             ? weft_plot_cache_get_level (pen->cache, track, row->level)
             : track;
}

/* A row with no spans of its own shows those of the lanes that are folded into it. */
static void
mix_row (WeftPen *pen, const WeftRow *row)
{
  const WeftTrack *own = get_own_track (pen, row);

  if (own != NULL)
    weft_mixture_add (&pen->mixture, row->owner, own);

  for (guint32 i = 0; own == NULL && i < row->n_members; i++)
    {
      WeftLaneId lane = pen->scene->rows->members[row->first_member + i];
      const WeftTrack *track = weft_scene_get_track (pen->scene, lane, 0);

      if (track != NULL)
        weft_mixture_add (&pen->mixture, lane, track);
    }
}

void
_weft_pen_paint_spans (WeftPen *self, const WeftBand *band)
{
  const WeftRow *rows = self->scene->rows->rows;
  const WeftTrack *track = self->scene->viewport.row_height >= WEFT_DETAILED_ROW_HEIGHT
                               ? get_own_track (self, &rows[band->rows.first])
                               : NULL;

  if (track != NULL)
    {
      paint_track (self, band, rows[band->rows.first].owner, track);
      return;
    }

  weft_mixture_begin (&self->mixture);
  for (guint32 row = band->rows.first; row < band->rows.end; row++)
    mix_row (self, &rows[row]);
  weft_mixture_end (&self->mixture);

  if (self->mixture.n_tracks > 0)
    weft_mixture_paint (&self->mixture, self->raster, 0, band->top, self->raster->width,
                        band->bottom, band->background);
}
