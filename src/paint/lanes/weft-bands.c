#include "config.h"

#include "paint/lanes/weft-bands.h"

/* Scrolling is left out, so that it moves the bands and does not change them. */
static double
get_line (const WeftScene *self, double scale, double position)
{
  return floor (position * self->viewport.row_height * scale + 0.5);
}

/* The first row of @run that begins in @line or below it. */
static guint32
find_row (const WeftScene *self, double scale, WeftRowRange run, double line)
{
  const WeftRow *rows = self->rows->rows;
  double units = ceil ((line - 0.5) / (self->viewport.row_height * scale)) - rows[run.first].top;
  guint32 guess = run.first + CLAMP (units, 1, run.end - run.first);

  /* Most rows are one unit high. */
  if (guess < run.end && get_line (self, scale, rows[guess - 1].top) < line
      && get_line (self, scale, rows[guess].top) >= line)
    return guess;

  for (guint32 count = run.end - run.first; count > 0; count /= 2)
    {
      const WeftRow *middle = &rows[run.first + count / 2];

      run.first += get_line (self, scale, middle->top) < line ? count - count / 2 : 0;
    }

  return run.first;
}

/**
 * weft_scene_list_bands:
 * @rows: all pinned, or none
 * @bands: (element-type WeftBand): gets those that have any of @rows
 */
void
weft_scene_list_bands (const WeftScene *self, double scale, WeftRowRange rows, WeftVector *bands)
{
  const WeftRowList *list = self->rows;
  double row_height = self->viewport.row_height;
  int padding = (row_height >= 20 ? 2 : row_height >= 6 ? 1 : 0) * scale;
  gboolean is_pinned = rows.first < list->n_pinned;
  double scroll = is_pinned ? 0 : round (self->viewport.scroll * scale);
  WeftRowRange run = { is_pinned ? 0 : list->n_pinned, is_pinned ? list->n_pinned : list->count };

  if (rows.first >= rows.end)
    return;

  run.first = find_row (self, scale, run, get_line (self, scale, list->rows[rows.first].top));
  while (run.first < rows.end)
    {
      double top = get_line (self, scale, list->rows[run.first].top);
      guint32 end = find_row (self, scale, run, top + 1);
      const WeftRow *last = &list->rows[end - 1];
      double bottom = MAX (top + 1, get_line (self, scale, last->top + last->height));
      gboolean is_level = last->kind == WEFT_ROW_LEVEL;

      *weft_vector_push (bands, WeftBand) = (WeftBand){
        .rows = { run.first, end },
        .top = top - scroll + (is_level ? MIN (padding, scale) : padding),
        .bottom =
            bottom - scroll - (!is_level && row_height >= WEFT_LABELLED_ROW_HEIGHT ? padding : 0),
        .background = last->kind < WEFT_ROW_LANE && row_height >= WEFT_DETAILED_ROW_HEIGHT
                          ? self->palette->stripe
                          : self->palette->background,
      };
      run.first = end;
    }
}

/* Such a band shows bars. Any other shows the mean of its lanes. */
gboolean
weft_band_is_one_track (const WeftBand *self, const WeftScene *scene)
{
  return scene->viewport.row_height >= WEFT_DETAILED_ROW_HEIGHT
         && weft_scene_get_row_track (scene, &scene->rows->rows[self->rows.first]) != NULL;
}
