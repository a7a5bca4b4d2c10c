/* The event logs of Ř, a JIT compiler for R. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/rir-recording/rir-csv.h"
#include "loaders/rir-recording/rir-stream.h"
#include "loaders/rir-recording/rir-timeline.h"

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  return MAX (rir_stream_sniff (head, length), rir_csv_sniff (head));
}

static gboolean
read_recording (RirRecording *recording, WeftSource *source, GError **error)
{
  gsize length;
  const char *head = weft_source_peek (source, WEFT_SOURCE_HEAD_SIZE, &length, error);

  if (head == NULL)
    return FALSE;

  return rir_stream_sniff (head, length) != WEFT_CONFIDENCE_NONE
             ? rir_stream_read (recording, source, error)
             : rir_csv_read (recording, source, error);
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_auto (RirRecording) recording = { 0 };
  g_autoptr (RirTimeline) timeline = rir_timeline_new (&recording, builder);

  rir_recording_init (&recording, builder, rir_timeline_add, timeline);
  if (!read_recording (&recording, request->sources[0], error))
    return FALSE;

  rir_timeline_finish (timeline);
  return TRUE;
}

static gboolean
write_csv (const WeftLoadRequest *request,
           WeftBuilder *builder,
           GOutputStream *output,
           GError **error)
{
  g_auto (RirRecording) recording = { 0 };
  g_autoptr (RirCsvWriter) writer = rir_csv_writer_new (&recording, output, request->cancellable);

  rir_recording_init (&recording, builder, rir_csv_writer_add, writer);

  return read_recording (&recording, request->sources[0], error)
         && rir_csv_writer_flush (writer, error);
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.rds", "*.rds.gz", "*.rds.xz", "*.csv", NULL };
  static const WeftExporter exporters[] = {
    { "rir-csv", N_ ("Ř events as CSV"), "csv", write_csv, NULL },
    { 0 },
  };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,   .id = "rir-recording",     .title = N_ ("Ř recording"),
    .patterns = patterns, .inputs = WEFT_INPUTS_ONE, .sniff = sniff,
    .load = load,         .exporters = exporters,
  };

  return &loader;
}
