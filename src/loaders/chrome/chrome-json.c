/* Finds the events in the stream of JSON tokens. */

#include "config.h"

#include "loaders/chrome/chrome-json.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>
#include <yajl/yajl_parse.h>

#include "loaders/chrome/chrome-values.h"
#include "util/weft-digits.h"

#define MAX_DEPTH 1024
#define SPACE " \t\r\n"

/* yajl scans a token anew for each piece of it, so pieces grow while a token lasts. */
#define PIECE_SIZE 65536

typedef enum
{
  IN_NOTHING,
  IN_ROOT,
  IN_ARRAY,
  IN_EVENT,
  IN_ID,    /* the object "id2" */
  IN_VALUE, /* that becomes properties */
  IN_IGNORED,
} Place;

/* In order of how often they occur. */
typedef enum
{
  FIELD_PHASE,
  FIELD_TIME,
  FIELD_PROCESS,
  FIELD_THREAD,
  FIELD_NAME,
  FIELD_CATEGORY,
  FIELD_DURATION,
  FIELD_ARGUMENTS,
  FIELD_ID,
  FIELD_BINDING_POINT,
  FIELD_ID2,
  FIELD_SCOPE,
  FIELD_BINDING,
  FIELD_FLOW_IN,
  FIELD_FLOW_OUT,
  FIELD_EXTENSION,
  FIELD_EVENTS,
  FIELD_OTHER,
} Field;

static const char field_names[FIELD_EVENTS][sizeof (guint64) + 1] = {
  "ph", "ts", "pid", "tid",   "name",    "cat",     "dur",      "args",
  "id", "bp", "id2", "scope", "bind_id", "flow_in", "flow_out", "weft",
};

typedef struct
{
  WeftSource *source;
  WeftBuilder *builder;
  ChromeEventFunc func;
  gpointer user_data;
  WeftStringCache *strings;
  yajl_handle parser;

  Place place;
  Place outer_place; /* around a value */
  guint value_depth;
  Field field;
  gboolean has_root;
  gboolean has_array;
  gboolean is_muted;
  WeftVector brackets; /* char, of the open arrays and objects */
  ChromeToken last_token;
  gboolean has_token; /* in the piece at hand */

  ChromeEvent event;
  gboolean is_damaged;
  ChromeValues values;
  WeftVector arguments;
  WeftVector extension;
  WeftVector metadata;

  guint64 sound_end; /* the offset after the last whole element */
  guint64 n_elements;
  guint64 n_damaged;
  guint64 first_damaged;
} Reader;

static guint64
get_offset (Reader *self)
{
  return weft_source_get_offset (self->source) + yajl_get_bytes_consumed (self->parser);
}

static Field
find_field (const char *text, gsize length)
{
  guint64 word = 0;
  Field field = 0;

  if (length > sizeof word)
    return FIELD_OTHER;

  for (gsize i = length; i > 0; i--)
    word = word << 8 | (guchar) text[i - 1];
  word = GUINT64_TO_LE (word);
  while (field < FIELD_EVENTS && memcmp (field_names[field], &word, sizeof word) != 0)
    field++;

  return field < FIELD_EVENTS ? field : FIELD_OTHER;
}

static ChromeId
parse_id (Reader *self, const char *text, gsize length)
{
  gboolean is_number = length > 2 && length <= 18 && text[0] == '0' && text[1] == 'x';
  guint64 value = 0;

  for (gsize i = 2; is_number && i < length; i++)
    {
      is_number = g_ascii_isxdigit (text[i]);
      value = value << 4 | g_ascii_xdigit_value (text[i]);
    }

  /* An id that has been through a data frame ends in ".0". */
  if (is_number || weft_parse_unsigned (text, length, &value)
      || (length > 2 && memcmp (text + length - 2, ".0", 2) == 0
          && weft_parse_unsigned (text, length - 2, &value)))
    return (ChromeId){ value, FALSE };

  return (ChromeId){ weft_string_cache_add (self->strings, text, length), TRUE };
}

/* Producers differ on what they put in quotes, so only the text counts. */
static void
set_field (Reader *self, const char *text, gsize length)
{
  ChromeEvent *event = &self->event;
  char first = length > 0 ? *text : '\0';

  switch (self->field)
    {
    case FIELD_PHASE:
      event->phase = first;
      break;
    case FIELD_TIME:
      event->has_time = weft_decimal_parse (&event->time, text, length, 3);
      break;
    case FIELD_DURATION:
      event->has_duration = weft_decimal_parse (&event->duration, text, length, 3);
      self->is_damaged |= !event->has_duration;
      break;
    case FIELD_PROCESS:
      event->process = parse_id (self, text, length);
      break;
    case FIELD_THREAD:
      event->thread = parse_id (self, text, length);
      break;
    case FIELD_NAME:
      event->name = weft_string_cache_add (self->strings, text, length);
      break;
    case FIELD_CATEGORY:
      event->category = weft_string_cache_add (self->strings, text, length);
      break;
    case FIELD_SCOPE:
      event->scope = weft_string_cache_add (self->strings, text, length);
      break;
    case FIELD_ID:
    case FIELD_ID2:
      event->id = parse_id (self, text, length);
      event->has_id = TRUE;
      break;
    case FIELD_BINDING:
      event->binding = parse_id (self, text, length);
      event->has_binding = TRUE;
      break;
    case FIELD_BINDING_POINT:
      event->binds_enclosing = first == 'e';
      break;
    case FIELD_FLOW_IN:
      event->flows_in = first == 't' || first == '1';
      break;
    case FIELD_FLOW_OUT:
      event->flows_out = first == 't' || first == '1';
      break;
    default:
      break;
    }
}

static gboolean
read_value (Reader *self, ChromeToken token, const char *text, gsize length)
{
  if (self->place == IN_VALUE)
    chrome_values_add (&self->values, token, text, length);

  self->value_depth += token == CHROME_TOKEN_OBJECT || token == CHROME_TOKEN_ARRAY;
  self->value_depth -= token == CHROME_TOKEN_END;
  if (self->value_depth == 0)
    self->place = self->outer_place;

  return self->value_depth <= MAX_DEPTH;
}

/* The value that comes next goes to @properties, or nowhere. */
static void
expect_value (Reader *self, WeftVector *properties, const char *key)
{
  self->outer_place = self->place;
  self->place = properties != NULL ? IN_VALUE : IN_IGNORED;
  if (properties != NULL)
    chrome_values_start (&self->values, properties, key);
}

static void
ignore_value (Reader *self, ChromeToken token)
{
  expect_value (self, NULL, NULL);
  read_value (self, token, NULL, 0);
}

static void
end_element (Reader *self, gboolean is_sound)
{
  if (!is_sound && self->n_damaged++ == 0)
    self->first_damaged = self->sound_end;
  self->sound_end = get_offset (self);
  self->n_elements++;
}

static void
read_in_event (Reader *self, ChromeToken token, const char *text, gsize length)
{
  if (token == CHROME_TOKEN_KEY && self->place == IN_ID)
    {
      self->event.is_local = length > 0 && *text == 'l';
    }
  else if (token == CHROME_TOKEN_KEY)
    {
      self->field = find_field (text, length);
      if (self->field == FIELD_ARGUMENTS || self->field == FIELD_EXTENSION)
        expect_value (self, self->field == FIELD_ARGUMENTS ? &self->arguments : &self->extension,
                      "");
    }
  else if (token < CHROME_TOKEN_NULL)
    {
      set_field (self, text, length);
    }
  else if (token == CHROME_TOKEN_END && self->place == IN_EVENT)
    {
      self->place = IN_ARRAY;
      /* Writers put an empty object at one end, to be spared a thought about commas. */
      end_element (self, self->field == FIELD_EVENTS
                             || (!self->is_damaged && self->func (&self->event, self->user_data)));
    }
  else if (token == CHROME_TOKEN_END)
    {
      self->place = IN_EVENT;
    }
  else if (token == CHROME_TOKEN_OBJECT && self->field == FIELD_ID2 && self->place == IN_EVENT)
    {
      self->place = IN_ID;
    }
  else
    {
      ignore_value (self, token);
    }
}

static void
read_in_array (Reader *self, ChromeToken token)
{
  if (token == CHROME_TOKEN_OBJECT)
    {
      self->event = (ChromeEvent){ .arguments = &self->arguments, .extension = &self->extension };
      self->arguments.length = self->extension.length = 0;
      self->is_damaged = FALSE;
      self->field = FIELD_EVENTS;
      self->place = IN_EVENT;
    }
  else if (token == CHROME_TOKEN_END)
    {
      self->place = self->has_root ? IN_ROOT : IN_NOTHING;
    }
  else
    {
      end_element (self, FALSE);
      ignore_value (self, token);
    }
}

static void
read_root_key (Reader *self, const char *text, gsize length)
{
  static const char *const other_events[] = { "samples", "systemTraceEvents", "powerTraceAsString",
                                              NULL };
  g_autofree char *key = g_strndup (text, length);
  gboolean has_other_events = g_strv_contains (other_events, key);

  if (has_other_events)
    weft_builder_report (self->builder, WEFT_SEVERITY_NOTE, _ ("%s: the member “%s” is not shown"),
                         weft_source_get_name (self->source), key);

  if (has_other_events || g_str_equal (key, "stackFrames"))
    expect_value (self, NULL, NULL);
  else if (g_str_equal (key, "otherData") || g_str_equal (key, "metadata"))
    expect_value (self, &self->metadata, "");
  else if (!g_str_equal (key, "traceEvents"))
    expect_value (self, &self->metadata, key);
}

static void
read_outside (Reader *self, ChromeToken token, const char *text, gsize length)
{
  if (token == CHROME_TOKEN_ARRAY)
    {
      self->place = IN_ARRAY;
      self->has_array = TRUE;
      self->sound_end = get_offset (self);
    }
  else if (token == CHROME_TOKEN_OBJECT && self->place == IN_NOTHING)
    {
      self->place = IN_ROOT;
      self->has_root = TRUE;
    }
  else if (token == CHROME_TOKEN_KEY)
    {
      read_root_key (self, text, length);
    }
  else if (token == CHROME_TOKEN_END)
    {
      self->place = IN_NOTHING;
    }
  else
    {
      ignore_value (self, token);
    }
}

static inline int
read_token (Reader *self, ChromeToken token, gconstpointer text, gsize length)
{
  if (self->is_muted)
    return TRUE;

  self->has_token = TRUE;
  self->last_token = token;
  if (token == CHROME_TOKEN_END)
    self->brackets.length--;
  else if (token >= CHROME_TOKEN_OBJECT)
    *weft_vector_push (&self->brackets, char) = *(const char *) text;

  if (self->place == IN_EVENT || self->place == IN_ID)
    read_in_event (self, token, text, length);
  else if (self->place >= IN_VALUE)
    return read_value (self, token, text, length);
  else if (self->place != IN_ARRAY)
    read_outside (self, token, text, length);
  else
    read_in_array (self, token);

  return TRUE;
}

static int
on_null (void *self)
{
  return read_token (self, CHROME_TOKEN_NULL, "null", 4);
}

static int
on_boolean (void *self, int value)
{
  return read_token (self, CHROME_TOKEN_BOOLEAN, value ? "true" : "false", value ? 4 : 5);
}

static int
on_number (void *self, const char *text, size_t length)
{
  return read_token (self, CHROME_TOKEN_NUMBER, text, length);
}

static int
on_string (void *self, const unsigned char *text, size_t length)
{
  return read_token (self, CHROME_TOKEN_STRING, text, length);
}

static int
on_key (void *self, const unsigned char *text, size_t length)
{
  return read_token (self, CHROME_TOKEN_KEY, text, length);
}

static int
on_object (void *self)
{
  return read_token (self, CHROME_TOKEN_OBJECT, "{", 1);
}

static int
on_object_end (void *self)
{
  return read_token (self, CHROME_TOKEN_END, "}", 1);
}

static int
on_array (void *self)
{
  return read_token (self, CHROME_TOKEN_ARRAY, "[", 1);
}

static int
on_array_end (void *self)
{
  return read_token (self, CHROME_TOKEN_END, "]", 1);
}

/* yajl cannot go on after an error, so a new parser is led to where the old one was. */
static void
start_parser (Reader *self, const char *value)
{
  static const yajl_callbacks callbacks = {
    on_null,   on_boolean, NULL,          NULL,     on_number,    on_string,
    on_object, on_key,     on_object_end, on_array, on_array_end,
  };

  g_clear_pointer (&self->parser, yajl_free);
  self->parser = yajl_alloc (&callbacks, NULL, self);
  yajl_config (self->parser, yajl_dont_validate_strings, 1); /* the catalog mends them */
  yajl_config (self->parser, yajl_allow_comments, 1);

  self->is_muted = TRUE;
  for (gsize i = 0; i < self->brackets.length; i++)
    {
      const char *opening = weft_vector_index (&self->brackets, char, i) == '{' ? "{\"\":" : "[";

      yajl_parse (self->parser, (const guchar *) opening, strlen (opening));
    }
  yajl_parse (self->parser, (const guchar *) value, strlen (value));
  self->is_muted = FALSE;
}

/* A comma too many or too few between elements loses nothing. */
static gboolean
step_over_comma (Reader *self, const char *piece)
{
  guint64 offset = weft_source_get_offset (self->source);
  const char *next = piece + (MAX (self->sound_end, offset) - offset);

  next += strspn (next, SPACE ",");
  if (self->place != IN_ARRAY || (*next != '{' && *next != ']'))
    return FALSE;

  weft_source_skip (self->source, next - piece);
  start_parser (self, "");

  return TRUE;
}

/* JSON has no word for these numbers, but Python and printf() write them. They become text. */
static gboolean
step_over_nan (Reader *self, const char *piece)
{
  static const char letters[] = "-aAfFiInNty";
  static const char *const words[] = { "nan", "inf", "infinity", NULL };
  const char *start = piece + strnlen (piece, yajl_get_bytes_consumed (self->parser));
  gboolean expects_value =
      self->brackets.length > 0
      && (self->last_token == CHROME_TOKEN_KEY || weft_vector_last (&self->brackets, char) == '[');
  g_autofree char *word = NULL;
  gsize length;

  while (start > piece && strchr (letters, start[-1]) != NULL)
    start--;
  if (!expects_value || strspn (start, letters) == 0)
    return FALSE;

  /* The word may go on in the next piece. */
  weft_source_skip (self->source, start - piece);
  start_parser (self, "null");
  start = weft_source_peek (self->source, sizeof "-Infinity", &length, NULL);
  word = start != NULL ? g_ascii_strdown (start, strspn (start, letters)) : g_strdup ("");
  if (!g_strv_contains (words, word + (*word == '-')))
    return FALSE;

  read_token (self, CHROME_TOKEN_STRING, start, strlen (word));
  weft_source_skip (self->source, strlen (word));

  return TRUE;
}

/* After an error of the parser. */
static gboolean
recover (Reader *self, const char *piece, GError **error)
{
  uintmax_t offset = get_offset (self);
  guchar *message = yajl_get_error (self->parser, FALSE, NULL, 0);
  g_autofree char *cause = g_strchomp (g_strdup ((const char *) message));

  yajl_free_error (self->parser, message);
  if (self->value_depth > MAX_DEPTH)
    return weft_fail (error, WEFT_ERROR_LIMIT,
                      _ ("at byte %ju the JSON is nested more than %d deep"), offset, MAX_DEPTH);

  return step_over_comma (self, piece) || step_over_nan (self, piece)
         || weft_fail (error, WEFT_ERROR_INVALID, _ ("at byte %ju the JSON is damaged (%s)"),
                       offset, cause);
}

static gboolean
parse (Reader *self, GError **error)
{
  gsize length, wanted = PIECE_SIZE;
  const char *piece;

  start_parser (self, "");
  while ((piece = weft_source_peek (self->source, wanted, &length, error)) != NULL && length > 0)
    {
      self->has_token = FALSE;
      if (yajl_parse (self->parser, (const guchar *) piece, length) == yajl_status_ok)
        weft_source_skip (self->source, length);
      else if (!recover (self, piece, error))
        return FALSE;
      wanted = self->has_token ? 1 : wanted * 2;
    }

  if (piece == NULL)
    return FALSE;

  /* The format lets a bare array go unclosed. */
  return self->place == IN_NOTHING || (self->place == IN_ARRAY && !self->has_root)
         || weft_fail (error, WEFT_ERROR_INVALID, _ ("the file is cut at byte %ju"),
                       (uintmax_t) weft_source_get_offset (self->source));
}

static void
reader_clear (Reader *self)
{
  g_clear_pointer (&self->parser, yajl_free);
  chrome_values_clear (&self->values);
  weft_vector_clear (&self->arguments);
  weft_vector_clear (&self->extension);
  weft_vector_clear (&self->metadata);
  weft_vector_clear (&self->brackets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/**
 * chrome_json_read:
 * @func: (scope call)
 *
 * Passes each event to @func. The count of records, the metadata and any damage go to @builder.
 */
gboolean
chrome_json_read (WeftSource *source,
                  WeftBuilder *builder,
                  ChromeEventFunc func,
                  gpointer user_data,
                  GError **error)
{
  g_autoptr (WeftStringCache) strings = weft_string_cache_new (weft_builder_get_catalog (builder));
  g_autoptr (GError) failure = NULL;
  g_auto (Reader) self = {
    .source = source, .builder = builder, .func = func, .user_data = user_data, .strings = strings
  };

  chrome_values_init (&self.values, strings);
  if (!parse (&self, &failure) && (failure->domain != WEFT_ERROR || self.n_elements == 0))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (!self.has_array)
    return weft_fail (error, WEFT_ERROR_UNKNOWN_FORMAT,
                      _ ("The JSON is no trace: it has no array “traceEvents”"));
  if (self.n_damaged > 0 && self.n_damaged == self.n_elements)
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("No element of the array at byte %ju is a trace event, with a phase "
                         "(“ph”) and a time in microseconds (“ts”)"),
                      (uintmax_t) self.first_damaged - 1);

  if (failure != NULL)
    weft_builder_report (builder, WEFT_SEVERITY_LOSS, _ ("%s: reading stopped after event %ju: %s"),
                         weft_source_get_name (source), (uintmax_t) self.n_elements,
                         failure->message);
  if (self.n_damaged > 0)
    weft_builder_report (builder, WEFT_SEVERITY_LOSS,
                         _ ("%s: events without a usable phase or time were left out: %ju, the "
                            "first after byte %ju"),
                         weft_source_get_name (source), (uintmax_t) self.n_damaged,
                         (uintmax_t) self.first_damaged);

  weft_builder_count_records (builder, self.n_elements);
  for (gsize i = 0; i < self.metadata.length; i++)
    weft_builder_add_metadata (builder, weft_vector_index (&self.metadata, WeftProperty, i));

  return TRUE;
}
