#include "config.h"

#include "model/weft-coding-private.h"

static void
code_column (WeftColumn *self, guint64 count, WeftCodec *codec)
{
  WEFT_CODE (codec, self->base);
  WEFT_CODE (codec, self->width);
  if (self->width > 0)
    weft_codec_block (codec, &self->data, count, self->width);
}

static void
code_grid (WeftGrid *self, WeftCodec *codec)
{
  WEFT_CODE (codec, self->step);
  if (self->step == 0)
    return;

  WEFT_CODE (codec, self->origin);
  WEFT_CODE_BLOCK (codec, self->counts, WEFT_GRID_CELLS + 1);
}

static void
code_track (WeftTrack *self, WeftCodec *codec)
{
  guint32 n_checkpoints;

  WEFT_CODE (codec, self->n_edges);
  WEFT_CODE (codec, self->max_depth);
  WEFT_CODE (codec, self->categories);
  n_checkpoints = weft_track_count_checkpoints (self->n_edges);

  code_grid (&self->grid, codec);
  if (self->grid.step != 0)
    WEFT_CODE_BLOCK (codec, self->grid_sums,
                     (WEFT_GRID_CELLS + 1) * __builtin_popcount (self->categories));
  WEFT_CODE_BLOCK (codec, self->checkpoint_times, n_checkpoints);
  WEFT_CODE_BLOCK (codec, self->checkpoint_sums,
                   (guint64) n_checkpoints * __builtin_popcount (self->categories));
  code_column (&self->checkpoint_depths, n_checkpoints, codec);
  code_column (&self->least_depths, weft_track_get_n_least_depths (self), codec);
  WEFT_CODE_BLOCK (codec, self->times, self->n_edges);
  WEFT_CODE_BLOCK (codec, self->words, self->n_edges);
  code_column (&self->properties, self->n_edges, codec);
}

static void
code_series (WeftSeries *self, WeftCodec *codec)
{
  WEFT_CODE (codec, self->counter);
  WEFT_CODE (codec, self->mode);
  WEFT_CODE (codec, self->count);
  WEFT_CODE_BLOCK (codec, self->times, self->count);
  WEFT_CODE_BLOCK (codec, self->values, self->count);
  WEFT_CODE_BLOCK (codec, self->extremes, weft_series_get_n_extremes (self));
  code_column (&self->properties, self->count, codec);
}

static void
code_instants (WeftInstants *self, WeftCodec *codec)
{
  WEFT_CODE (codec, self->count);
  if (self->count == 0)
    return;

  WEFT_CODE (codec, self->n_problems);
  WEFT_CODE (codec, self->categories);
  WEFT_CODE_BLOCK (codec, self->times, self->count);
  code_column (&self->names, self->count, codec);
  code_column (&self->properties, self->count, codec);
  WEFT_CODE_BLOCK (codec, self->problems, self->n_problems);
  WEFT_CODE_BLOCK (codec, self->problem_times, self->n_problems);
}

static void
code_endpoints (WeftEndpoints *self, WeftCodec *codec)
{
  WeftColumn *const columns[] = {
    &self->channel_rows, &self->tags,      &self->bytes, &self->bytes_received, &self->lags,
    &self->requests,     &self->overtaken, &self->edges, &self->properties,
  };

  WEFT_CODE (codec, self->count);
  WEFT_CODE (codec, self->n_channels);
  WEFT_CODE_BLOCK (codec, self->channels, self->n_channels);
  code_grid (&self->grid, codec);
  WEFT_CODE_BLOCK (codec, self->times, self->count);
  for (gsize i = 0; self->count > 0 && i < G_N_ELEMENTS (columns); i++)
    code_column (columns[i], self->count, codec);
}

static void
code_lane (WeftLane *self, WeftCodec *codec)
{
  WeftTrack *tracks = WEFT_CODE_ARRAY (codec, self->tracks, self->n_tracks);
  WeftSeries *series = WEFT_CODE_ARRAY (codec, self->series, self->n_series);

  WEFT_CODE (codec, self->n_records);
  WEFT_CODE (codec, self->range);
  WEFT_CODE (codec, self->has_events);
  for (guint32 i = 0; i < self->n_tracks; i++)
    code_track (&tracks[i], codec);
  for (guint32 i = 0; i < self->n_series; i++)
    code_series (&series[i], codec);
  code_instants (&self->instants, codec);
  code_endpoints (&self->endpoints, codec);

  WEFT_CODE (codec, self->n_property_sets);
  WEFT_CODE (codec, self->n_property_rows);
  code_column (&self->set_ends, self->n_property_sets, codec);
  code_column (&self->keys, self->n_property_rows, codec);
  code_column (&self->types, self->n_property_rows, codec);
  code_column (&self->values, self->n_property_rows, codec);
}

/* Only its events and their partners. */
void
_weft_lane_entry_code (WeftLaneEntry *self, WeftCodec *codec)
{
  guint32 count = self->events != NULL;
  WeftLane *lane = WEFT_CODE_ARRAY (codec, self->events, count);

  if (count == 0)
    {
      self->events = NULL;
      return;
    }

  code_lane (lane, codec);
  if (weft_codec_number (codec, self->partners != NULL))
    WEFT_CODE_BLOCK (codec, self->partners, lane->endpoints.count);
}

/**
 * _weft_lane_entry_move:
 * @arena: gets the lane's directory
 *
 * Writes the columns that are not in @file yet, and points @self at all of them there.
 *
 * Returns: %FALSE if they could not be written; @self is then as it was
 */
gboolean
_weft_lane_entry_move (WeftLaneEntry *self, WeftBlockFile *file, WeftArena *arena)
{
  g_auto (WeftCodec) codec = weft_codec_for_moving (file, arena);
  WeftLaneEntry moved = *self;

  _weft_lane_entry_code (&moved, &codec);
  if (!weft_codec_finish_moving (&codec))
    return FALSE;

  *self = moved;

  return TRUE;
}
