#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/**
 * WeftTranscriptList:
 *
 * The entries of a trace's #WeftTranscript. It is empty for a trace that has none.
 */
#define WEFT_TYPE_TRANSCRIPT_LIST (weft_transcript_list_get_type ())
G_DECLARE_FINAL_TYPE (WeftTranscriptList, weft_transcript_list, WEFT, TRANSCRIPT_LIST, AdwBin)

GtkWidget *weft_transcript_list_new_for_session (WeftSession *session);
void weft_transcript_list_set_trace (WeftTranscriptList *self, WeftTrace *trace);

G_END_DECLS
