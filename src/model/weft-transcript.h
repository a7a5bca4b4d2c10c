#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

/**
 * WeftTranscript:
 *
 * For an input that people read as text: which event each entry became, in the order of the input.
 * A loader passes one to weft_builder_attach(), and the window lists it beside the Logical view.
 */
#define WEFT_TYPE_TRANSCRIPT (weft_transcript_get_type ())
G_DECLARE_FINAL_TYPE (WeftTranscript, weft_transcript, WEFT, TRANSCRIPT, GObject)

/**
 * WeftTranscriptEntry:
 * @event: an instant or a span, whose name is the text of the entry
 */
typedef struct
{
  WeftRef event;
  guint32 line;
} WeftTranscriptEntry;

WeftTranscript *weft_transcript_new_take (WeftTranscriptEntry *entries, guint32 count);
WeftTranscript *weft_trace_get_transcript (WeftTrace *trace);

const WeftTranscriptEntry *weft_transcript_get_entries (WeftTranscript *self, guint32 *count);
guint32 weft_transcript_find (WeftTranscript *self, WeftRef event);

G_END_DECLS
