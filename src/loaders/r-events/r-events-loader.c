/* Weft's own log of R interpreter events, as the weftrecorder package writes it. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/r-events/r-events-timeline.h"
#include "loading/weft-lines.h"
#include "util/weft-decimal.h"
#include "util/weft-names.h"

#define SIGNATURE "#r-events\t"
#define MAX_FIELDS 64

typedef enum
{
  COLUMN_TIME,
  COLUMN_EVENT,
  N_NEEDED_COLUMNS,
  COLUMN_PID = N_NEEDED_COLUMNS,
  COLUMN_NAME,
  COLUMN_TYPE,
  COLUMN_LENGTH,
  COLUMN_OBJECT,
  COLUMN_ENVIRONMENT,
  COLUMN_NOTE,
  N_COLUMNS,
} Column;

static const char *const column_names[N_COLUMNS] = {
  "time", "event", "pid", "name", "type", "length", "object", "env", "note",
};

typedef struct
{
  WeftBuilder *builder;
  REventsTimeline *timeline;
  gboolean has_signature;
  guint n_fields; /* 0 until the header is read */
  Column columns[MAX_FIELDS];
} Log;

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  const char *signature = strstr (head, SIGNATURE);

  if (signature == NULL)
    return WEFT_CONFIDENCE_NONE;

  return memchr (head, '\n', signature - head) == NULL ? WEFT_CONFIDENCE_CERTAIN
         : signature[-1] == '\n'                       ? WEFT_CONFIDENCE_LIKELY
                                                       : WEFT_CONFIDENCE_NONE;
}

/* Cuts the first field off *@rest and unescapes it, in place. After the last, *@rest is %NULL. */
static char *
take_field (char **rest)
{
  static const char letters[] = "tnr\\";
  static const char meanings[] = "\t\n\r\\";
  char *field = *rest;
  char *from = field;
  char *to = field;

  for (; *from != '\t' && *from != '\0'; from++)
    {
      const char *letter = *from == '\\' && from[1] != '\0' ? strchr (letters, from[1]) : NULL;

      *to++ = letter != NULL ? meanings[letter - letters] : *from;
      from += letter != NULL;
    }

  *rest = *from != '\0' ? from + 1 : NULL;
  *to = '\0';
  return field;
}

static gboolean
read_metadata (Log *self, const WeftLine *line, GError **error)
{
  gboolean is_signature = g_str_has_prefix (line->text, SIGNATURE);
  char *rest = line->text + 1;
  const char *key = take_field (&rest);
  const char *value = rest != NULL ? g_strstrip (take_field (&rest)) : "";

  if (!is_signature)
    weft_builder_add_metadata_string (self->builder, key, value);
  else if (!g_str_equal (value, "1"))
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                      _ ("version “%.20s” of the R event log is not supported"), value);

  self->has_signature |= is_signature;
  return TRUE;
}

static gboolean
read_header (Log *self, const WeftLine *line, GError **error)
{
  guint found = 0;

  for (char *rest = line->text; rest != NULL && self->n_fields < MAX_FIELDS; self->n_fields++)
    {
      g_autofree char *name = g_ascii_strdown (take_field (&rest), -1);

      self->columns[self->n_fields] = weft_find_name (column_names, N_COLUMNS, g_strstrip (name));
      found |= 1 << self->columns[self->n_fields];
    }

  for (Column column = 0; column < N_NEEDED_COLUMNS; column++)
    if (!(found & 1 << column))
      return weft_fail (error, WEFT_ERROR_INVALID, _ ("the header lacks the column “%s”"),
                        column_names[column]);

  return TRUE;
}

/* An empty field leaves @value as it is. */
static gboolean
parse_number (const char *text, guint base, guint64 limit, guint64 *value)
{
  char *end;

  if (*text == '\0')
    return TRUE;
  if (base == 10)
    return weft_decimal_parse_count (text, limit, value);

  *value = g_ascii_strtoull (text, &end, base);
  return *end == '\0' && *value <= limit;
}

/* Takes the words that the model has a place for out of @note, in place. */
static void
read_note (REvent *event, char *note)
{
  char *kept = note;
  char *rest = NULL;

  event->note = note;
  for (char *word = strtok_r (note, " ", &rest); word != NULL; word = strtok_r (NULL, " ", &rest))
    {
      if (g_str_equal (word, "unwound"))
        event->is_unwound = TRUE;
      else if (g_str_has_prefix (word, "from="))
        event->source = g_ascii_strtoull (word + strlen ("from="), NULL, 16);
      else
        {
          gsize length = strlen (word);

          if (kept > note)
            *kept++ = ' ';
          memmove (kept, word, length);
          kept += length;
        }
    }
  *kept = '\0';
}

static gboolean
read_event (Log *self, const WeftLine *line)
{
  char *fields[N_COLUMNS + 1];
  guint64 time = -1, length = -1;
  REvent event = { 0 };
  guint n_fields = 0;

  for (Column column = 0; column < N_COLUMNS; column++)
    fields[column] = line->text + line->length;
  for (char *rest = line->text; rest != NULL && n_fields < self->n_fields; n_fields++)
    fields[self->columns[n_fields]] = take_field (&rest);

  if ((!line->is_terminated && n_fields < self->n_fields) || *fields[COLUMN_EVENT] == '\0'
      || !parse_number (fields[COLUMN_TIME], 10, WEFT_TIME_LIMIT / 1000, &time)
      || !parse_number (fields[COLUMN_PID], 10, G_MAXINT64, &event.pid)
      || !parse_number (fields[COLUMN_LENGTH], 10, G_MAXINT64, &length)
      || !parse_number (fields[COLUMN_OBJECT], 16, G_MAXUINT64, &event.object)
      || !parse_number (fields[COLUMN_ENVIRONMENT], 16, G_MAXUINT64, &event.environment))
    return FALSE;

  event.time = time;
  event.length = length;
  event.kind = fields[COLUMN_EVENT];
  event.name = fields[COLUMN_NAME];
  event.type = fields[COLUMN_TYPE];
  read_note (&event, fields[COLUMN_NOTE]);
  r_events_timeline_add (self->timeline, &event);

  return TRUE;
}

static WeftLineFate
read_line (const WeftLine *line, gpointer user_data, GError **error)
{
  Log *self = user_data;

  if (line->text[0] == '#' && (self->has_signature || g_str_has_prefix (line->text, SIGNATURE)))
    return read_metadata (self, line, error) ? WEFT_LINE_IGNORED : WEFT_LINE_FAILED;
  if (!self->has_signature || line->text[strspn (line->text, " \t")] == '\0')
    return WEFT_LINE_IGNORED;
  if (self->n_fields == 0)
    return read_header (self, line, error) ? WEFT_LINE_IGNORED : WEFT_LINE_FAILED;

  return read_event (self, line) ? WEFT_LINE_USED : WEFT_LINE_DAMAGED;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_autoptr (REventsTimeline) timeline = r_events_timeline_new (builder);
  Log log = { .builder = builder, .timeline = timeline };

  if (!weft_read_lines (request->sources[0], builder, read_line, &log, error))
    return FALSE;
  if (log.n_fields == 0)
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("the log ends before the line that names its columns"));

  r_events_timeline_finish (timeline);

  return TRUE;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.revents", NULL };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,   .id = "r-events",          .title = N_ ("R event log"),
    .patterns = patterns, .inputs = WEFT_INPUTS_ONE, .sniff = sniff,
    .load = load,
  };

  return &loader;
}
