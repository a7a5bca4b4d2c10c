#pragma once

#include "model/lanes/weft-lane-builder.h"

G_BEGIN_DECLS

/**
 * WeftTrackBuilder:
 * @properties: as long as the last edge that has any needs
 * @stack: the names of the open spans
 *
 * The edges of a track so far. All zeroes is an empty one.
 */
typedef struct
{
  WeftVector times;
  WeftVector words;
  WeftVector properties;
  WeftVector stack;
} WeftTrackBuilder;

/* A span that came with both of its ends, and has no track yet. */
typedef struct
{
  WeftRange range;
  WeftNameId name : 31;
  WeftSpanPlace place : 1;
  WeftEventProperties properties;
} WeftLooseSpan;

void weft_track_builder_set_last_properties (WeftTrackBuilder *self,
                                             WeftEventProperties properties);
WeftTrack weft_track_builder_finish (WeftTrackBuilder *self, WeftArena *arena);
void weft_track_builder_clear (WeftTrackBuilder *self);
void weft_arrange_spans (WeftVector *loose_spans, WeftArena *arena, GArray *tracks);

static inline void
weft_track_builder_add_edge (WeftTrackBuilder *self,
                             WeftTime time,
                             guint32 word,
                             WeftEventProperties properties)
{
  *weft_vector_push (&self->times, WeftTime) = time;
  *weft_vector_push (&self->words, guint32) = word;
  if (G_UNLIKELY (properties != 0))
    weft_track_builder_set_last_properties (self, properties);
}

static inline void
weft_track_builder_enter (WeftTrackBuilder *self,
                          WeftTime time,
                          WeftNameId name,
                          WeftEventProperties properties)
{
  *weft_vector_push (&self->stack, WeftNameId) = name;
  weft_track_builder_add_edge (self, time, weft_track_make_word (name, TRUE), properties);
}

static inline void
weft_track_builder_leave (WeftTrackBuilder *self, WeftTime time, WeftEventProperties properties)
{
  WeftNameId caller = --self->stack.length == 0 ? 0 : weft_vector_last (&self->stack, WeftNameId);

  weft_track_builder_add_edge (self, time, weft_track_make_word (caller, FALSE), properties);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftTrackBuilder, weft_track_builder_clear)

G_END_DECLS
