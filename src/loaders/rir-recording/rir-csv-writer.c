#include "config.h"

#include "loaders/rir-recording/rir-csv.h"

#include "loaders/rir-recording/rir-print.h"

#define FLUSH_SIZE (256 << 10)
#define MAX_DIGITS 24

const char *const rir_column_names[] = {
  "idx",
  "type",
  "fun",
  "env",
  "address",
  "ctx",
  "speculative_ctx",
  "speculative",
  "call_ctx",
  "reason",
  "bitcode_len",
  "pir_len",
  "deopt_count",
  "changed",
  "is_promise",
  "is_native",
  "missing_asmpt",
};

const char *const rir_type_names[] = {
  [RIR_EVENT_COMPILE_START] = "CompilationStart", [RIR_EVENT_COMPILE] = "Compilation",
  [RIR_EVENT_COMPILE_END] = "CompilationEnd",     [RIR_EVENT_DEOPT] = "Deopt",
  [RIR_EVENT_INVOCATION] = "Invocation",          [RIR_EVENT_UNREGISTER] = "UnregisterInvocation",
  [RIR_EVENT_FEEDBACK] = "SpeculativeContext",
};

struct _RirCsvWriter
{
  const RirRecording *recording;
  GOutputStream *output;
  GCancellable *cancellable;
  WeftVector pending;

  /* The row being made. No type of event composes more than one of its fields. */
  const char *fields[RIR_N_COLUMNS];
  char digits[RIR_N_COLUMNS][MAX_DIGITS];
  GString *composed;
};

static void
append_field (WeftVector *row, const char *field)
{
  gsize plain = strcspn (field, ",\"\r\n");
  gsize length = plain + strlen (field + plain);
  const char *quote;

  if (plain == length)
    {
      memcpy (weft_vector_extend (row, length, 1), field, length);
      return;
    }

  *weft_vector_push (row, char) = '"';
  for (; (quote = memchr (field, '"', length)) != NULL; field = quote + 1)
    {
      memcpy (weft_vector_extend (row, quote + 1 - field, 1), field, quote + 1 - field);
      *weft_vector_push (row, char) = '"';
      length -= quote + 1 - field;
    }
  memcpy (weft_vector_extend (row, length, 1), field, length);
  *weft_vector_push (row, char) = '"';
}

static void
append_row (RirCsvWriter *self, const char *const fields[RIR_N_COLUMNS])
{
  for (RirColumn column = 0; column < RIR_N_COLUMNS; column++)
    {
      if (fields[column] != NULL)
        append_field (&self->pending, fields[column]);
      *weft_vector_push (&self->pending, char) = column + 1 < RIR_N_COLUMNS ? ',' : '\n';
    }
}

RirCsvWriter *
rir_csv_writer_new (const RirRecording *recording, GOutputStream *output, GCancellable *cancellable)
{
  RirCsvWriter *self = g_new0 (RirCsvWriter, 1);

  self->recording = recording;
  self->output = output;
  self->cancellable = cancellable;
  self->composed = g_string_new (NULL);
  append_row (self, rir_column_names);

  return self;
}

void
rir_csv_writer_free (RirCsvWriter *self)
{
  weft_vector_clear (&self->pending);
  g_string_free (self->composed, TRUE);
  g_free (self);
}

/* Every row has two numbers, and printf() would take a third of the time of an export. */
static inline char *
print_number (RirCsvWriter *self, RirColumn column, guint64 value, guint base)
{
  char *p = &self->digits[column][MAX_DIGITS - 1];

  do
    *--p = "0123456789abcdef"[value % base];
  while ((value /= base) > 0);

  return p;
}

static void
set_number (RirCsvWriter *self, RirColumn column, guint64 value)
{
  self->fields[column] = print_number (self, column, value, 10);
}

static void
set_address (RirCsvWriter *self, guint64 address)
{
  char *p = print_number (self, RIR_COLUMN_ADDRESS, address, 16);

  *--p = 'x';
  *--p = '0';
  self->fields[RIR_COLUMN_ADDRESS] = p;
}

static void
set_boolean (RirCsvWriter *self, RirColumn column, gboolean value)
{
  self->fields[column] = value ? "TRUE" : "FALSE";
}

static void
compose_slot (RirCsvWriter *self, const RirSlot *slot)
{
  g_string_append (self->composed, self->composed->len > 0 ? "," : "");
  g_string_append (self->composed, slot->state);
  g_string_append_c (self->composed, ' ');
  g_string_append (self->composed, rir_slot_kind_names[slot->kind]);
}

static void
set_compile_start (RirCsvWriter *self, const RirEvent *event)
{
  for (RirCause cause = 0; cause < RIR_N_CAUSES; cause++)
    if (event->start.causes[cause] != NULL)
      g_string_append_printf (self->composed, "%s%s=%s", self->composed->len > 0 ? "," : "",
                              rir_cause_names[cause], event->start.causes[cause]);

  self->fields[RIR_COLUMN_REASON] = self->composed->str;
}

static void
set_compile (RirCsvWriter *self, const RirEvent *event)
{
  for (guint i = 0; i < event->compile.n_slots; i++)
    compose_slot (self, &event->compile.slots[i]);

  self->fields[RIR_COLUMN_SLOTS] = self->composed->str;
  set_number (self, RIR_COLUMN_LLVM_LENGTH, event->compile.llvm.n_characters);
  set_number (self, RIR_COLUMN_PIR_LENGTH, event->compile.pir.n_characters);
  set_number (self, RIR_COLUMN_N_EXITS, event->compile.n_exits);
}

static void
set_invocation (RirCsvWriter *self, const RirEvent *event)
{
  set_address (self, event->call.address);
  set_boolean (self, RIR_COLUMN_IS_NATIVE, event->call.is_native);
  self->fields[RIR_COLUMN_CALL_CONTEXT] = event->call.context;
  self->fields[RIR_COLUMN_MISSING_ASSUMPTION] =
      rir_assumption_names[event->call.missing_assumption];
}

static void
set_feedback (RirCsvWriter *self, const RirEvent *event)
{
  compose_slot (self, &event->feedback.slot);
  g_string_append_c (self->composed, '#');
  g_string_append (self->composed,
                   print_number (self, RIR_COLUMN_SLOTS, event->feedback.slot.index, 10));

  self->fields[RIR_COLUMN_SLOTS] = self->composed->str;
  self->fields[RIR_COLUMN_REASON] =
      event->feedback.follows_deopt ? rir_type_names[RIR_EVENT_DEOPT] : NULL;
  set_boolean (self, RIR_COLUMN_HAS_CHANGED, event->feedback.has_changed);
  set_boolean (self, RIR_COLUMN_IS_IN_PROMISE, event->feedback.is_in_promise);
}

static void
set_particulars (RirCsvWriter *self, const RirEvent *event)
{
  switch (event->kind)
    {
    case RIR_EVENT_COMPILE_START:
      set_compile_start (self, event);
      break;
    case RIR_EVENT_COMPILE:
      set_compile (self, event);
      break;
    case RIR_EVENT_COMPILE_END:
      if (!event->end.succeeded)
        self->fields[RIR_COLUMN_TYPE] = RIR_TYPE_ABORTED;
      break;
    case RIR_EVENT_DEOPT:
      self->fields[RIR_COLUMN_SLOTS] = event->deopt.slot;
      break;
    case RIR_EVENT_INVOCATION:
      set_invocation (self, event);
      break;
    case RIR_EVENT_UNREGISTER:
      break;
    case RIR_EVENT_FEEDBACK:
      set_feedback (self, event);
      break;
    case RIR_EVENT_CUSTOM:
      self->fields[RIR_COLUMN_TYPE] = event->name;
      break;
    default:
      g_string_printf (self->composed, "[%s]", event->name);
      self->fields[RIR_COLUMN_TYPE] = self->composed->str;
    }
}

/* A #RirEventFunc. */
gboolean
rir_csv_writer_add (const RirEvent *event, gpointer writer, GError **error)
{
  RirCsvWriter *self = writer;

  memset (self->fields, 0, sizeof self->fields);
  g_string_truncate (self->composed, 0);

  set_number (self, RIR_COLUMN_NUMBER, event->number);
  self->fields[RIR_COLUMN_CONTEXT] = event->context;
  self->fields[RIR_COLUMN_REASON] = event->reason;
  if (event->kind < RIR_EVENT_CUSTOM)
    self->fields[RIR_COLUMN_TYPE] = rir_type_names[event->kind];
  if (event->function != WEFT_NONE)
    {
      const RirFunction *function = rir_recording_get_function (self->recording, event->function);

      self->fields[RIR_COLUMN_FUNCTION] = function->name;
      self->fields[RIR_COLUMN_ENVIRONMENT] = function->environment;
      set_address (self, function->address);
    }
  set_particulars (self, event);
  append_row (self, self->fields);

  return self->pending.length < FLUSH_SIZE || rir_csv_writer_flush (self, error);
}

gboolean
rir_csv_writer_flush (RirCsvWriter *self, GError **error)
{
  gsize length = self->pending.length;

  self->pending.length = 0;
  return g_output_stream_write_all (self->output, self->pending.data, length, NULL,
                                    self->cancellable, error);
}
