#include "config.h"

#include "loaders/rir-recording/rir-stream.h"

#include <glib/gi18n-lib.h>

#include "loaders/rir-recording/rir-decoder.h"
#include "util/weft-format.h"

typedef struct
{
  RirRecording *recording;
  RReader *reader;
  RirDecoder *decoder;
  gboolean is_recording; /* enough was read to know that it is one */
  guint64 n_events;      /* as the file states */
  guint64 n_read;
  guint64 n_damaged;
  char *first_damage;
} Reading;

/* Any R data is claimed, so that its owner learns why it does not open. */
WeftConfidence
rir_stream_sniff (const char *head, gsize length)
{
  gboolean is_ascii;
  gsize start = r_stream_find_body (head, length, &is_ascii);
  const char *version = head + start;

  if (start == 0 || length - start < 4)
    return WEFT_CONFIDENCE_NONE;
  if (is_ascii ? !g_ascii_isdigit (version[0]) || !g_ascii_isspace (version[1])
               : memcmp (version, "\0\0\0", 3) != 0)
    return WEFT_CONFIDENCE_NONE;

  return memmem (head, length, "primIdx", strlen ("primIdx")) != NULL ? WEFT_CONFIDENCE_CERTAIN
                                                                      : WEFT_CONFIDENCE_LIKELY;
}

static void
refuse (Reading *self)
{
  self->is_recording = FALSE;
  r_stream_fail (&self->reader->stream, WEFT_ERROR_UNKNOWN_FORMAT,
                 _ ("this is R data, but not the list of functions and events that Ř records"));
}

/* Lists are read an element at a time, so their ends are handled here and not by the reader. */
static guint64
open_list (Reading *self, gint32 *flags)
{
  RStream *stream = &self->reader->stream;

  *flags = r_stream_read_int (stream);
  if (R_FLAGS_TYPE (*flags) == R_TYPE_LIST)
    return r_stream_read_length (stream);

  if (self->is_recording)
    r_stream_fail (stream, WEFT_ERROR_INVALID, _ ("a list was expected"));
  else
    refuse (self);
  return 0;
}

static void
note_damage (Reading *self, const char *what, guint64 number, const GError *error)
{
  if (self->n_damaged++ == 0)
    self->first_damage =
        g_strdup_printf ("%s %" G_GUINT64_FORMAT ": %s", what, number, error->message);
}

static void
read_functions (Reading *self)
{
  gint32 flags;
  guint64 count = open_list (self, &flags);
  const RValue *value;

  for (guint64 i = 0; i < count && (value = r_reader_read (self->reader)) != NULL; i++)
    {
      g_autoptr (GError) error = NULL;
      RirFunction function;

      if (rir_decoder_decode_function (self->decoder, value, &function, &error))
        self->is_recording = TRUE;
      else if (self->is_recording)
        note_damage (self, _ ("function"), i + 1, error);
      else
        refuse (self);
      g_array_append_val (self->recording->functions, function);
    }
  r_reader_read_attributes (self->reader, flags);
}

static gboolean
read_events (Reading *self, GError **error)
{
  gint32 flags;
  const RValue *value;

  self->n_events = open_list (self, &flags);
  while (self->n_read < self->n_events && (value = r_reader_read (self->reader)) != NULL)
    {
      g_autoptr (GError) damage = NULL;
      RirEvent event = { .number = ++self->n_read };

      if (rir_decoder_decode_event (self->decoder, value, &event, &damage))
        {
          self->is_recording = TRUE;
          if (!self->recording->func (&event, self->recording->user_data, error))
            return FALSE;
        }
      else if (damage->code == WEFT_ERROR_UNSUPPORTED)
        {
          g_propagate_error (error, g_steal_pointer (&damage));
          return FALSE;
        }
      else if (self->is_recording)
        note_damage (self, _ ("event"), event.number, damage);
      else
        refuse (self);
    }
  r_reader_read_attributes (self->reader, flags);

  return TRUE;
}

static gboolean
read_recording (Reading *self, GError **error)
{
  static const char names[] = "functions\0events";
  gint32 flags;
  const char *shape;
  gsize size;

  if (open_list (self, &flags) != 2)
    refuse (self);
  read_functions (self);
  if (!read_events (self, error))
    return FALSE;

  shape = r_reader_get_shape (self->reader, r_reader_read_attributes (self->reader, flags), &size);
  if (!self->is_recording && memmem (shape, size, names, sizeof names) == NULL)
    refuse (self);
  r_stream_expect_end (&self->reader->stream);

  return TRUE;
}

static void
report_failure (Reading *self)
{
  const RStream *stream = &self->reader->stream;
  g_autofree char *offset = weft_format_count (r_stream_get_offset (stream));
  g_autofree char *n_read = weft_format_count (self->n_read);
  g_autofree char *n_events = weft_format_count (self->n_events);

  if (self->n_events == 0)
    weft_builder_report (self->recording->builder, WEFT_SEVERITY_LOSS,
                         _ ("Reading stopped at byte %s, before the first event: %s"), offset,
                         stream->error->message);
  else
    weft_builder_report (self->recording->builder, WEFT_SEVERITY_LOSS,
                         _ ("Reading stopped at byte %s, after %s of %s events: %s"), offset,
                         n_read, n_events, stream->error->message);
}

static gboolean
conclude (Reading *self, GError **error)
{
  const RStream *stream = &self->reader->stream;

  rir_recording_report_damage (self->recording, self->n_damaged, self->first_damage);
  if (stream->error == NULL)
    return TRUE;

  if (self->is_recording && stream->error->domain == WEFT_ERROR)
    {
      report_failure (self);
      return TRUE;
    }

  g_propagate_error (error, g_error_copy (stream->error));
  if (stream->error->domain == WEFT_ERROR && stream->error->code != WEFT_ERROR_UNKNOWN_FORMAT)
    {
      g_autofree char *offset = weft_format_count (r_stream_get_offset (stream));

      g_prefix_error (error, _ ("byte %s: "), offset);
    }
  return FALSE;
}

gboolean
rir_stream_read (RirRecording *recording, WeftSource *source, GError **error)
{
  g_auto (RReader) reader = { 0 };
  g_autoptr (RirDecoder) decoder = rir_decoder_new (recording, &reader);
  Reading reading = { .recording = recording, .reader = &reader, .decoder = decoder };
  gboolean succeeded;

  r_reader_open (&reader, source);
  succeeded = read_recording (&reading, error) && conclude (&reading, error);
  g_free (reading.first_damage);

  return succeeded;
}
