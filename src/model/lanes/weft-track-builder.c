#include "config.h"

#include "model/lanes/weft-track-builder.h"

#include <string.h>

/* Beyond these, the track that was tried last and the next one are tried, so that heavy overlap
 * stays linear. */
#define TRACKS_TRIED 32

typedef struct
{
  WeftTrackBuilder edges;
  WeftVector open; /* const WeftLooseSpan * */
} OpenTrack;

static void
pad_properties (WeftTrackBuilder *self)
{
  gsize missing = self->times.length - self->properties.length;

  memset (weft_vector_extend (&self->properties, missing, sizeof (WeftEventProperties)), 0,
          missing * sizeof (WeftEventProperties));
}

void
weft_track_builder_set_last_properties (WeftTrackBuilder *self, WeftEventProperties properties)
{
  pad_properties (self);
  weft_vector_last (&self->properties, WeftEventProperties) = properties;
}

/* No span may be open. The builder is left empty, to be used again. */
WeftTrack
weft_track_builder_finish (WeftTrackBuilder *self, WeftArena *arena)
{
  WeftTrack track = { .n_edges = self->times.length,
                      .times = self->times.data,
                      .words = self->words.data };

  if (self->properties.length > 0)
    {
      pad_properties (self);
      track.properties =
          weft_column_pack (arena, self->properties.data, sizeof (WeftEventProperties),
                            sizeof (WeftEventProperties), track.n_edges);
      self->properties.length = 0;
    }

  weft_track_summarize (&track, arena);
  track.times = weft_arena_take (arena, &self->times, sizeof (WeftTime));
  track.words = weft_arena_take (arena, &self->words, sizeof (guint32));

  return track;
}

void
weft_track_builder_clear (WeftTrackBuilder *self)
{
  weft_vector_clear (&self->times);
  weft_vector_clear (&self->words);
  weft_vector_clear (&self->properties);
  weft_vector_clear (&self->stack);
}

static int
compare_outer_first (gconstpointer a, gconstpointer b)
{
  const WeftRange *first = &((const WeftLooseSpan *) a)->range;
  const WeftRange *second = &((const WeftLooseSpan *) b)->range;

  return first->begin != second->begin ? WEFT_COMPARE (first->begin, second->begin)
                                       : WEFT_COMPARE (second->end, first->end);
}

/* Returns the innermost span that is still open, or %NULL. */
static const WeftLooseSpan *
leave_until (OpenTrack *track, WeftTime time)
{
  for (; track->open.length > 0; track->open.length--)
    {
      const WeftLooseSpan *innermost = weft_vector_last (&track->open, const WeftLooseSpan *);

      if (innermost->range.end > time)
        return innermost;
      weft_track_builder_leave (&track->edges, innermost->range.end, 0);
    }

  return NULL;
}

static gboolean
try_track (OpenTrack *track, const WeftLooseSpan *span)
{
  const WeftLooseSpan *around = leave_until (track, span->range.begin);

  /* A span that is aside would hide the one around it, which is not its caller. */
  if (around != NULL && (span->place == WEFT_SPAN_ASIDE || around->range.end < span->range.end))
    return FALSE;

  weft_track_builder_enter (&track->edges, span->range.begin, span->name, span->properties);
  *weft_vector_push (&track->open, const WeftLooseSpan *) = span;

  return TRUE;
}

/* A call that had to move to another track takes the calls inside it along. */
static guint
find_track_of_caller (GArray *open, const WeftLooseSpan *span)
{
  const WeftLooseSpan *caller = NULL;
  guint found = 0;

  for (guint i = 0; open->len > 1 && i < MIN (open->len, TRACKS_TRIED); i++)
    {
      const WeftLooseSpan *around =
          leave_until (&g_array_index (open, OpenTrack, i), span->range.begin);

      if (around != NULL && around->place != WEFT_SPAN_ASIDE && around->range.end >= span->range.end
          && (caller == NULL || around > caller))
        {
          caller = around;
          found = i;
        }
    }

  return found;
}

static void
place_span (GArray *open, guint *turn, const WeftLooseSpan *span)
{
  for (guint i = span->place == WEFT_SPAN_ASIDE ? 1 : find_track_of_caller (open, span);
       i < MIN (open->len, TRACKS_TRIED); i++)
    if (try_track (&g_array_index (open, OpenTrack, i), span))
      return;

  for (guint i = 0; open->len > TRACKS_TRIED && i < 2; i++)
    {
      *turn = (*turn + i) % (open->len - TRACKS_TRIED);
      if (try_track (&g_array_index (open, OpenTrack, TRACKS_TRIED + *turn), span))
        return;
    }

  g_array_set_size (open, open->len + 1);
  try_track (&g_array_index (open, OpenTrack, open->len - 1), span);
}

/**
 * weft_arrange_spans:
 * @loose_spans: (element-type WeftLooseSpan): cleared, before the tracks need the memory
 * @tracks: (element-type WeftTrack): gets the new tracks
 *
 * Puts each span under its caller, or else on the first track where it nests.
 */
void
weft_arrange_spans (WeftVector *loose_spans, WeftArena *arena, GArray *tracks)
{
  g_autoptr (GArray) open = g_array_new (FALSE, TRUE, sizeof (OpenTrack));
  WeftLooseSpan *spans = loose_spans->data;
  gsize n_spans = loose_spans->length;
  WeftTrackBuilder *first;
  guint turn = 0;

  weft_sort (spans, n_spans, sizeof *spans, compare_outer_first);

  /* Most spans go on the first track. Room that is never touched costs nothing, and growing does.
   */
  g_array_set_size (open, 1);
  first = &g_array_index (open, OpenTrack, 0).edges;
  weft_vector_reserve (&first->times, 2 * n_spans, sizeof (WeftTime));
  weft_vector_reserve (&first->words, 2 * n_spans, sizeof (guint32));
  weft_vector_reserve (&first->properties, 2 * n_spans, sizeof (WeftEventProperties));

  for (gsize i = 0; i < n_spans; i++)
    place_span (open, &turn, &spans[i]);
  for (guint i = 0; i < open->len; i++)
    leave_until (&g_array_index (open, OpenTrack, i), G_MAXINT64);
  weft_vector_clear (loose_spans);

  for (guint i = 0; i < open->len; i++)
    {
      OpenTrack *track = &g_array_index (open, OpenTrack, i);

      if (track->edges.times.length > 0)
        {
          WeftTrack finished = weft_track_builder_finish (&track->edges, arena);

          g_array_append_val (tracks, finished);
        }
      weft_track_builder_clear (&track->edges);
      weft_vector_clear (&track->open);
    }
}
