/* Reads one stream of events. A bare number sets the time, *N the process, and records follow. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/otf/otf-stream.h"

#define COUNTER_TYPE(properties) ((properties) >> 5 & 0xf)
#define COUNTER_FLOAT 8
#define COUNTER_DOUBLE 9

static WeftNameId
name_undefined_function (OtfStream *self, guint64 token)
{
  char text[128];

  self->n_undefined++;
  g_snprintf (text, sizeof text, "Undefined function %llu", (unsigned long long) token);

  return weft_catalog_add_plain_name (self->archive->catalog, text, WEFT_CATEGORY_OTHER);
}

/* In a leave, 0 stands for the innermost function. In an enter it is a function like any other. */
static inline void
pass_edge (OtfStream *self, gboolean enters, guint64 token, guint64 source)
{
  WeftNameId name = 0;

  if (enters || token != 0)
    {
      const OtfDefinition *function = otf_archive_find (self->archive, TABLE_FUNCTION, token);

      name = G_LIKELY (function != NULL) ? function->id : name_undefined_function (self, token);
    }

  (enters ? weft_lane_builder_enter : weft_lane_builder_leave) (
      self->thread->lane, self->time, name, otf_stream_take_properties (self, source));
}

static double
decode_counter (guint type, guint64 bits)
{
  if (type == COUNTER_FLOAT || type == COUNTER_DOUBLE)
    return otf_float_from_bits (bits, type == COUNTER_DOUBLE);

  /* The odd types are signed, and of 8, 4 and 2 bytes. */
  if (type % 2 == 1 && type < 6)
    return type == 1   ? (double) (gint64) bits
           : type == 3 ? (double) (gint32) bits
                       : (double) (gint16) bits;

  return (double) bits;
}

/* Returns %FALSE for a counter that is not defined. */
static gboolean
add_sample (OtfStream *self, const OtfRecord *record)
{
  const OtfDefinition *counter =
      otf_archive_find (self->archive, TABLE_COUNTER, otf_record_get (record, FIELD_FIRST));

  self->n_undefined += counter == NULL;
  if (counter != NULL)
    weft_lane_builder_add_sample (
        self->thread->lane, self->time, counter->id,
        decode_counter (COUNTER_TYPE (counter->detail), otf_record_get (record, FIELD_VALUE)),
        otf_stream_take_properties (self, 0));

  return counter != NULL;
}

/* Returns %FALSE if the record is best shown as an instant. */
static gboolean
add_event (OtfStream *self, const OtfRecord *record)
{
  switch (record->kind)
    {
    case OTF_ENTER:
    case OTF_LEAVE:
      pass_edge (self, record->kind == OTF_ENTER, otf_record_get (record, FIELD_FIRST),
                 otf_record_get (record, FIELD_SOURCE));
      return TRUE;
    case OTF_SEND:
    case OTF_RECEIVE:
      otf_stream_add_message (self, record);
      return TRUE;
    case OTF_COUNTER:
      return add_sample (self, record);
    case OTF_COLLECTIVE:
      otf_stream_add_collective (self, record);
      return TRUE;
    case OTF_COLLECTIVE_BEGIN:
      otf_stream_begin_collective (self, record);
      return TRUE;
    case OTF_COLLECTIVE_END:
      return otf_stream_end_collective (self, record);
    case OTF_PROCESS_END:
      self->thread->has_ended = TRUE;
      return FALSE;
    default:
      return FALSE;
    }
}

/* The writer lets no time run backwards, so one that does is damage. */
static inline gboolean
count_record (OtfStream *self)
{
  OtfThread *thread = self->thread;

  if (G_UNLIKELY (thread == NULL || self->time < thread->time))
    return FALSE;

  thread->time = self->record_time = self->time;
  thread->n_records++;
  self->last_line = LINE_RECORD;

  return TRUE;
}

/* The readers of lines return the start of the next, or %NULL if theirs is damaged. */

static const char *
read_record (OtfStream *self, const char *line)
{
  OtfRecord record;
  const char *next = otf_parse_record (line, &record);

  if (next == NULL)
    return NULL;

  if (record.kind == OTF_KEY_VALUE)
    {
      otf_key_values_take (&self->extras, self->archive, &record);
      return next;
    }

  /* A snapshot only repeats what the events before it have said. */
  if (record.kind == OTF_UNKNOWN && line[0] == 'T')
    self->record_time = self->time;
  else if (!count_record (self))
    return NULL;
  else if (self->thread->lane != NULL && !add_event (self, &record))
    otf_stream_add_instant (self, &record, next);
  self->extras.properties.length = 0;

  return next;
}

/* Most records are a short enter or leave with nothing after the function. */
static inline const char *
read_edge (OtfStream *self, const char *line)
{
  guint64 token;
  const char *end = otf_parse_number (line + 1, &token);

  if (G_UNLIKELY (*end != '\n' || self->thread == NULL || self->thread->lane == NULL))
    return read_record (self, line);
  if (G_UNLIKELY (!count_record (self)))
    return NULL;

  pass_edge (self, line[0] == 'E', token, 0);

  return end + 1;
}

/* Whether the next time, as far as the lines at hand go, lies between the last one and @time. */
static gboolean
is_spike (const OtfStream *self, guint64 time, const char *line, const char *end)
{
  guint64 next;

  while (line < end && !otf_is_digit (*line))
    line = (const char *) memchr (line, '\n', end - line) + 1;
  if (line == end)
    return FALSE;

  otf_parse_number (line, &next);

  return next >= (guint64) self->time && next < time;
}

/* A damaged time would show only at the next one, and by then have stretched the whole trace. So
 * the few that double the length of the stream are looked into first. */
static inline const char *
read_time (OtfStream *self, const char *line, const char *end)
{
  guint64 time;
  const char *next = otf_finish_line (otf_parse_number (line, &time));

  if (G_UNLIKELY (next == NULL || time > WEFT_TIME_LIMIT))
    return NULL;

  if (G_UNLIKELY (self->first_time < 0))
    self->first_time = (WeftTime) time;
  else if (G_UNLIKELY ((WeftTime) time - self->time > self->time - self->first_time)
           && is_spike (self, time, next, end))
    return NULL;

  self->time = (WeftTime) time;
  self->last_line = LINE_TIME;

  return next;
}

/* Only a process's own stream may fill its lane, since other streams are read at the same time. */
static OtfThread *
add_thread (OtfStream *self, guint64 token)
{
  const OtfArchive *archive = self->archive;
  const OtfProcess *process = weft_id_table_find (&archive->processes, token);
  OtfThread *thread;

  if (process == NULL || !process->has_stream || process->stream != self->id)
    return NULL;

  thread = weft_id_table_ensure (&self->threads, token);
  thread->process = process;
  thread->ranks = WEFT_ID_TABLE_INIT (guint32);
  thread->collectives = WEFT_ID_TABLE_INIT (WeftMember);
  if (weft_load_request_wants_lane (archive->request, process->lane))
    thread->lane = weft_builder_open_lane (archive->builder, process->lane);

  return thread;
}

static inline const char *
read_process (OtfStream *self, const char *line)
{
  guint64 token;
  const char *end = otf_parse_number (otf_skip_blanks (line + 1), &token);

  self->thread = weft_id_table_find (&self->threads, token);
  if (G_UNLIKELY (self->thread == NULL))
    self->thread = add_thread (self, token);
  self->last_line = LINE_PROCESS;

  return otf_finish_line (end);
}

static const char *
read_lines (const char *line, const char *end, gpointer data)
{
  OtfStream *self = data;

  for (const char *next; line < end; line = next)
    {
      if (otf_is_digit (*line))
        {
          /* A process and a record follow nearly every time, which is easier to predict here. */
          next = read_time (self, line, end);
          if (G_LIKELY (next != NULL && next < end && *next == '*'))
            next = read_process (self, line = next);
        }
      else if (*line == 'E' || *line == 'L')
        next = read_edge (self, line);
      else if (*line == '*')
        next = read_process (self, line);
      else if (g_ascii_isspace (*line))
        next = line + 1;
      else
        next = read_record (self, line);

      if (G_UNLIKELY (next == NULL))
        return line;
    }

  return NULL;
}

/* Whether a stream that ends at the end of a line has still been cut. */
static gboolean
is_cut (const OtfStream *self)
{
  if (self->last_line != LINE_RECORD)
    return self->last_line == LINE_TIME || self->thread == NULL || self->thread->n_records == 0
           || self->time != self->record_time;
  if (self->archive->marks_ends)
    return TRUE;

  WEFT_ID_TABLE_FOREACH (&self->threads, const OtfThread, thread)
    if (thread->lane != NULL && !thread->has_ended
        && weft_lane_builder_get_depth (thread->lane) > 0)
      return TRUE;

  return FALSE;
}

static void
finish_thread (OtfStream *self, OtfThread *thread)
{
  if (thread->lane != NULL)
    {
      WEFT_ID_TABLE_FOREACH (&thread->collectives, const WeftMember, unfinished)
        weft_lane_builder_add_member (thread->lane, unfinished);
      weft_lane_builder_count_records (thread->lane, thread->n_records);
      weft_builder_close_lane (self->archive->builder, thread->lane);
    }

  weft_id_table_clear (&thread->ranks);
  weft_id_table_clear (&thread->collectives);
}

void
otf_archive_read_stream (const OtfArchive *self, guint64 id, const char *file)
{
  OtfStream stream = {
    .archive = self,
    .id = id,
    .first_time = -1,
    .threads = WEFT_ID_TABLE_INIT (OtfThread),
    .cache = { .catalog = self->catalog },
  };

  if (otf_archive_read_file (self, file, id, read_lines, &stream) && is_cut (&stream))
    weft_file_reports_add (self->reports, id, WEFT_SEVERITY_LOSS, file,
                           _ ("cut short after time %llx"),
                           (unsigned long long) stream.record_time);
  if (stream.n_undefined > 0)
    weft_file_reports_add (self->reports, id, WEFT_SEVERITY_LOSS, file,
                           _ ("references to definitions that do not exist: %llu"),
                           (unsigned long long) stream.n_undefined);
  if (stream.n_unknown > 0)
    weft_file_reports_add (self->reports, id, WEFT_SEVERITY_LOSS, file,
                           _ ("records of no known kind, shown as instants: %llu"),
                           (unsigned long long) stream.n_unknown);

  WEFT_ID_TABLE_FOREACH (&stream.threads, OtfThread, thread)
    finish_thread (&stream, thread);
  otf_key_values_clear (&stream.extras);
  weft_id_table_clear (&stream.threads);
  weft_catalog_cache_clear (&stream.cache);
}
