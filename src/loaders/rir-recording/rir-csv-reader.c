#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/rir-recording/rir-csv-rows.h"
#include "loaders/rir-recording/rir-print.h"
#include "util/weft-decimal.h"
#include "util/weft-names.h"

/* More than one function has the name. */
#define AMBIGUOUS (WEFT_NONE - 1)

typedef struct
{
  RirRecording *recording;
  RirCsvRows rows;
  WeftInterner *functions; /* #RirFunction, in step with those of the recording */
  GHashTable *by_name;     /* the same without their addresses, to a row or %AMBIGUOUS */
  GArray *slots;

  const char *fields[RIR_N_COLUMNS];
  RirColumn bad_column;
} Reader;

static void
reject (Reader *self, RirColumn column)
{
  self->bad_column = MIN (self->bad_column, column);
}

static const char *
keep_part (Reader *self, const char *start, const char *end)
{
  g_autofree char *part = g_strndup (start, end - start);

  return rir_recording_keep (self->recording, part);
}

static const char *
get_text (Reader *self, RirColumn column)
{
  if (*self->fields[column] == '\0')
    reject (self, column);

  return rir_recording_keep (self->recording, self->fields[column]);
}

static guint64
get_number (Reader *self, RirColumn column)
{
  const char *text = self->fields[column];
  char *end;
  guint64 value = g_ascii_strtoull (text, &end, 16);

  if (column == RIR_COLUMN_ADDRESS ? end == text || *end != '\0'
                                   : !weft_decimal_parse_count (text, G_MAXUINT64, &value))
    reject (self, column);

  return value;
}

static gboolean
get_boolean (Reader *self, RirColumn column)
{
  gboolean is_true = g_ascii_strcasecmp (self->fields[column], "TRUE") == 0;

  if (!is_true && g_ascii_strcasecmp (self->fields[column], "FALSE") != 0)
    reject (self, column);

  return is_true;
}

static RirEventKind
get_kind (const Reader *self)
{
  const char *type = self->fields[RIR_COLUMN_TYPE];
  RirEventKind kind = weft_find_name (rir_type_names, RIR_EVENT_CUSTOM, type);
  gboolean has_function = *self->fields[RIR_COLUMN_ADDRESS] != '\0';

  if (!has_function)
    return RIR_EVENT_CUSTOM;
  if (g_str_equal (type, RIR_TYPE_ABORTED))
    return RIR_EVENT_COMPILE_END;

  return kind < RIR_EVENT_CUSTOM ? kind : RIR_EVENT_UNKNOWN;
}

static RirFunction
get_function (Reader *self)
{
  return (RirFunction){
    .name = rir_recording_keep (self->recording, self->fields[RIR_COLUMN_FUNCTION]),
    .environment = rir_recording_keep (self->recording, self->fields[RIR_COLUMN_ENVIRONMENT]),
    .address = get_number (self, RIR_COLUMN_ADDRESS),
    .primitive = -1,
  };
}

static GBytes *
make_name_key (const RirFunction *function)
{
  const char *key[] = { function->name, function->environment };

  return g_bytes_new (key, sizeof key);
}

static guint32
define_function (Reader *self, const RirFunction *function)
{
  guint32 row = weft_interner_add (self->functions, function, sizeof *function);

  if (row == self->recording->functions->len)
    {
      GBytes *key = make_name_key (function);
      guint32 value = g_hash_table_contains (self->by_name, key) ? AMBIGUOUS : row;

      g_hash_table_insert (self->by_name, key, GUINT_TO_POINTER (value));
      g_array_append_vals (self->recording->functions, function, 1);
    }

  return row;
}

/* The table has no ids of functions. An invocation gives the address of the closure that was
 * called, which need not be the function's, so it falls back on the one function of its name. */
static guint32
find_called_function (Reader *self, const RirFunction *function)
{
  g_autoptr (GBytes) key = make_name_key (function);
  gpointer named;
  guint32 row;

  if (weft_interner_find (self->functions, function, sizeof *function, &row))
    return row;
  if (function->name[0] != '\0' && g_hash_table_lookup_extended (self->by_name, key, NULL, &named)
      && GPOINTER_TO_UINT (named) != AMBIGUOUS)
    return GPOINTER_TO_UINT (named);

  return define_function (self, function);
}

/* Reads "[ … ] Kind" and returns what follows it, which starts with @terminator or is empty. */
static const char *
parse_slot (Reader *self, const char *text, char terminator, RirSlot *slot)
{
  for (const char *end = strstr (text, " ] "); end != NULL; end = strstr (end + 1, " ] "))
    for (RirSlotKind kind = 0; kind < RIR_N_SLOT_KINDS; kind++)
      if (g_str_has_prefix (end + strlen (" ] "), rir_slot_kind_names[kind]))
        {
          const char *rest = end + strlen (" ] ") + strlen (rir_slot_kind_names[kind]);

          if (*rest != terminator && *rest != '\0')
            continue;
          *slot = (RirSlot){ .kind = kind, .state = keep_part (self, text, end + strlen (" ]")) };
          return *rest != '\0' ? rest + 1 : rest;
        }

  reject (self, RIR_COLUMN_SLOTS);
  return "";
}

static void
parse_compile_start (Reader *self, RirEvent *event)
{
  g_auto (GStrv) parts = g_strsplit_set (self->fields[RIR_COLUMN_REASON], ",=", -1);

  for (RirCause cause = 0; cause < RIR_N_CAUSES; cause++)
    {
      event->start.counts[cause] = -1;
      for (guint i = 0; parts[i] != NULL && parts[i + 1] != NULL; i += 2)
        if (g_str_equal (parts[i], rir_cause_names[cause]))
          event->start.causes[cause] = rir_recording_keep (self->recording, parts[i + 1]);
    }
}

static void
parse_compile (Reader *self, RirEvent *event)
{
  guint32 counts[RIR_N_SLOT_KINDS] = { 0 };

  g_array_set_size (self->slots, 0);
  for (const char *text = self->fields[RIR_COLUMN_SLOTS]; *text != '\0';)
    {
      RirSlot slot = { 0 };

      text = parse_slot (self, text, ',', &slot);
      slot.index = counts[slot.kind]++;
      g_array_append_val (self->slots, slot);
    }

  event->context = get_text (self, RIR_COLUMN_CONTEXT);
  event->compile.slots = (const RirSlot *) self->slots->data;
  event->compile.n_slots = self->slots->len;
  event->compile.llvm.n_characters = get_number (self, RIR_COLUMN_LLVM_LENGTH);
  event->compile.pir.n_characters = get_number (self, RIR_COLUMN_PIR_LENGTH);
  event->compile.n_exits = get_number (self, RIR_COLUMN_N_EXITS);
}

static void
parse_invocation (Reader *self, RirEvent *event)
{
  event->context = get_text (self, RIR_COLUMN_CONTEXT);
  event->reason = get_text (self, RIR_COLUMN_REASON);
  event->call.context = get_text (self, RIR_COLUMN_CALL_CONTEXT);
  event->call.address = get_number (self, RIR_COLUMN_ADDRESS);
  event->call.is_native = get_boolean (self, RIR_COLUMN_IS_NATIVE);
  event->call.missing_assumption = weft_find_name (rir_assumption_names, RIR_N_ASSUMPTIONS,
                                                   self->fields[RIR_COLUMN_MISSING_ASSUMPTION]);
  if (event->call.missing_assumption == RIR_N_ASSUMPTIONS)
    reject (self, RIR_COLUMN_MISSING_ASSUMPTION);
}

static void
parse_feedback (Reader *self, RirEvent *event)
{
  const char *digits =
      parse_slot (self, self->fields[RIR_COLUMN_SLOTS], '#', &event->feedback.slot);
  guint64 index = 0;

  if (!g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT32, &index, NULL))
    reject (self, RIR_COLUMN_SLOTS);
  event->feedback.slot.index = index;
  event->feedback.is_in_promise = get_boolean (self, RIR_COLUMN_IS_IN_PROMISE);
  event->feedback.has_changed = get_boolean (self, RIR_COLUMN_HAS_CHANGED);
  event->feedback.follows_deopt = *self->fields[RIR_COLUMN_REASON] != '\0';
}

static void
parse_event (Reader *self, RirEvent *event)
{
  const char *type = self->fields[RIR_COLUMN_TYPE];

  switch (event->kind)
    {
    case RIR_EVENT_COMPILE_START:
      parse_compile_start (self, event);
      break;
    case RIR_EVENT_COMPILE:
      parse_compile (self, event);
      break;
    case RIR_EVENT_COMPILE_END:
      event->end.milliseconds = -1;
      event->end.succeeded = !g_str_equal (type, RIR_TYPE_ABORTED);
      break;
    case RIR_EVENT_DEOPT:
      event->context = get_text (self, RIR_COLUMN_CONTEXT);
      event->reason = get_text (self, RIR_COLUMN_REASON);
      event->deopt.slot = get_text (self, RIR_COLUMN_SLOTS);
      event->deopt.origin = WEFT_NONE;
      break;
    case RIR_EVENT_INVOCATION:
      parse_invocation (self, event);
      break;
    case RIR_EVENT_UNREGISTER:
      event->context = get_text (self, RIR_COLUMN_CONTEXT);
      break;
    case RIR_EVENT_FEEDBACK:
      parse_feedback (self, event);
      break;
    case RIR_EVENT_CUSTOM:
      event->name = rir_recording_keep (self->recording, type);
      break;
    default:
      if (type[0] == '[' && g_str_has_suffix (type, "]"))
        event->name = keep_part (self, type + 1, type + strlen (type) - 1);
      else
        reject (self, RIR_COLUMN_TYPE);
    }
}

/* Gives each distinct row its function: first those that name it exactly, then the invocations. */
static guint32 *
find_functions (Reader *self)
{
  guint32 n_contents = weft_interner_get_count (self->rows.contents);
  guint32 *functions = g_new (guint32, n_contents);

  for (guint pass = 0; pass < 2; pass++)
    for (guint32 content = 0; content < n_contents; content++)
      {
        RirEventKind kind;
        RirFunction function;

        rir_csv_rows_split (&self->rows, content, self->fields);
        kind = get_kind (self);
        if (pass != (kind == RIR_EVENT_INVOCATION))
          continue;

        function = get_function (self);
        functions[content] = kind == RIR_EVENT_CUSTOM       ? WEFT_NONE
                             : kind == RIR_EVENT_INVOCATION ? find_called_function (self, &function)
                                                            : define_function (self, &function);
      }

  return functions;
}

static gboolean
send_events (Reader *self, GError **error)
{
  g_autofree guint32 *functions = find_functions (self);
  g_autofree char *first_damage = NULL;
  guint64 n_damaged = 0;

  for (gsize i = 0; i < self->rows.rows.length; i++)
    {
      RirCsvRow row = weft_vector_index (&self->rows.rows, RirCsvRow, i);
      RirEvent event = { .number = row.number, .function = functions[row.content] };

      rir_csv_rows_split (&self->rows, row.content, self->fields);
      self->bad_column = RIR_N_COLUMNS;
      event.kind = get_kind (self);
      if (event.function != WEFT_NONE)
        get_number (self, RIR_COLUMN_ADDRESS);
      parse_event (self, &event);

      if (self->bad_column == RIR_N_COLUMNS)
        {
          if (!self->recording->func (&event, self->recording->user_data, error))
            return FALSE;
        }
      else if (n_damaged++ == 0)
        first_damage =
            g_strdup_printf (_ ("event %u: its %s is “%.60s”"), row.number,
                             rir_column_names[self->bad_column], self->fields[self->bad_column]);
    }

  rir_recording_report_damage (self->recording, n_damaged, first_damage);
  return TRUE;
}

gboolean
rir_csv_read (RirRecording *recording, WeftSource *source, GError **error)
{
  g_autoptr (WeftInterner) functions = weft_interner_new ();
  g_autoptr (GHashTable) by_name =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (RirSlot));
  Reader reader = {
    .recording = recording, .functions = functions, .by_name = by_name, .slots = slots
  };
  gboolean succeeded = rir_csv_rows_read (&reader.rows, source, recording->builder, error)
                       && send_events (&reader, error);

  rir_csv_rows_clear (&reader.rows);
  return succeeded;
}
