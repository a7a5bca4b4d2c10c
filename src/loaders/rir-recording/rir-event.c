#include "config.h"

#include "loaders/rir-recording/rir-event.h"

#include <glib/gi18n-lib.h>

void
rir_recording_init (RirRecording *self, WeftBuilder *builder, RirEventFunc func, gpointer user_data)
{
  *self = (RirRecording){
    .builder = builder,
    .func = func,
    .user_data = user_data,
    .functions = g_array_new (FALSE, FALSE, sizeof (RirFunction)),
    .strings = g_string_chunk_new (4096),
  };
}

void
rir_recording_clear (RirRecording *self)
{
  g_clear_pointer (&self->functions, g_array_unref);
  g_clear_pointer (&self->strings, g_string_chunk_free);
}

/**
 * rir_recording_report_damage:
 * @first: (nullable): the place and the cause, if @count is not 0
 */
void
rir_recording_report_damage (RirRecording *self, guint64 count, const char *first)
{
  if (count > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS,
                         _ ("Damaged entries were left out: %llu. The first is %s"),
                         (unsigned long long) count, first);
}
