#include "config.h"

#include "app/lanes/weft-transcript-list.h"

#include <glib/gi18n.h>

#include "app/views/weft-line-list.h"
#include "model/weft-navigate.h"
#include "model/weft-transcript.h"

#define WIDTH 340

struct _WeftTranscriptList
{
  AdwBin parent_instance;

  WeftLineList *lines;
  WeftTrace *trace;
  WeftSession *session;
  const WeftTranscriptEntry *entries;
};

G_DEFINE_FINAL_TYPE (WeftTranscriptList, weft_transcript_list, ADW_TYPE_BIN)

static void
describe_entry (gpointer owner, guint index, WeftListLine *line)
{
  WeftTranscriptList *self = owner;
  WeftRef event = self->entries[index].event;
  g_autofree char *lane = weft_trace_dup_lane_label (self->trace, event.owner);

  line->text = g_strdup (weft_catalog_get_name_text (weft_trace_get_catalog (self->trace),
                                                     weft_trace_get_name (self->trace, event)));
  /* Translators: a lane, and a line of the input */
  line->note = g_strdup_printf (_ ("%s · %u"), lane, self->entries[index].line);
}

static void
on_chosen (WeftTranscriptList *self, guint index)
{
  weft_session_reveal (self->session, self->entries[index].event);
}

static void
on_selection_changed (WeftTranscriptList *self)
{
  WeftRef ref = weft_session_get_selection (self->session);
  guint32 index;

  if (ref.kind == WEFT_REF_ENDPOINT)
    ref = weft_trace_find_event_of (self->trace, (WeftEndpointRef){ ref.owner, ref.index });

  index = weft_transcript_find (weft_trace_get_transcript (self->trace), ref);
  weft_line_list_select (self->lines, index != WEFT_NONE ? index : GTK_INVALID_LIST_POSITION, TRUE);
}

static void
weft_transcript_list_finalize (GObject *object)
{
  WeftTranscriptList *self = WEFT_TRANSCRIPT_LIST (object);

  g_clear_object (&self->trace);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (weft_transcript_list_parent_class)->finalize (object);
}

static void
weft_transcript_list_class_init (WeftTranscriptListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_transcript_list_finalize;
}

static void
weft_transcript_list_init (WeftTranscriptList *self)
{
  self->lines = g_object_new (WEFT_TYPE_LINE_LIST, "width-request", WIDTH, NULL);
  weft_line_list_set_source (self->lines, describe_entry, self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->lines));
}

/**
 * weft_transcript_list_new_for_session:
 * @session: its trace has a transcript
 *
 * Returns: (transfer floating): a list that shares the selection of @session
 */
GtkWidget *
weft_transcript_list_new_for_session (WeftSession *session)
{
  WeftTranscriptList *self = g_object_new (WEFT_TYPE_TRANSCRIPT_LIST, NULL);

  self->session = g_object_ref (session);
  weft_transcript_list_set_trace (self, weft_session_get_trace (session));
  g_signal_connect_object (self->lines, "chosen", G_CALLBACK (on_chosen), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->lines, "activated", G_CALLBACK (on_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  on_selection_changed (self);

  return GTK_WIDGET (self);
}

/**
 * weft_transcript_list_set_trace:
 * @trace: (nullable)
 */
void
weft_transcript_list_set_trace (WeftTranscriptList *self, WeftTrace *trace)
{
  WeftTranscript *transcript = trace != NULL ? weft_trace_get_transcript (trace) : NULL;
  guint32 count = 0;

  weft_line_list_reset (self->lines, 0);
  g_set_object (&self->trace, trace);
  self->entries = transcript != NULL ? weft_transcript_get_entries (transcript, &count) : NULL;
  weft_line_list_reset (self->lines, count);
}
