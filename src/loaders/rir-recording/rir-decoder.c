#include "config.h"

#include "loaders/rir-recording/rir-decoder.h"

#include <glib/gi18n-lib.h>

#include "loaders/rir-recording/rir-print.h"
#include "util/weft-digits.h"
#include "util/weft-id-map.h"
#include "util/weft-names.h"

typedef enum
{
  FIELD_ADDRESS,
  FIELD_BITCODE,
  FIELD_CALL_CONTEXT,
  FIELD_CAUSES,
  FIELD_CHANGED = FIELD_CAUSES + RIR_N_CAUSES,
  FIELD_CONTEXT,
  FIELD_DEOPT,
  FIELD_DEOPT_COUNT,
  FIELD_ENVIRONMENT,
  FIELD_FUNCTION,
  FIELD_INDEX,
  FIELD_IS_NATIVE,
  FIELD_IS_PROMISE,
  FIELD_MISSING_PRESENT,
  FIELD_MISSING_RECOVERED,
  FIELD_NAME,
  FIELD_OLD_CONTEXT,
  FIELD_OLD_TABLE,
  FIELD_ORIGIN,
  FIELD_PIR,
  FIELD_PRIMITIVE,
  FIELD_REASON,
  FIELD_SLOT,
  FIELD_SLOTS,
  FIELD_SOURCE,
  FIELD_SUCCEEDED,
  FIELD_TIME,
  FIELD_TRIGGER,
  FIELD_TRIGGER_FUNCTION,
  FIELD_VERSION,
  N_FIELDS,
} Field;

static const char *const field_names[N_FIELDS] = {
  [FIELD_ADDRESS] = "address",
  [FIELD_BITCODE] = "bitcode",
  [FIELD_CALL_CONTEXT] = "callContext",
  [FIELD_CAUSES + RIR_CAUSE_HEURISTIC] = "compile_reason_heuristic",
  [FIELD_CAUSES + RIR_CAUSE_CONDITION] = "compile_reason_condition",
  [FIELD_CAUSES + RIR_CAUSE_OSR] = "compile_reason_osr",
  [FIELD_CHANGED] = "changed",
  [FIELD_CONTEXT] = "context",
  [FIELD_DEOPT] = "deopt",
  [FIELD_DEOPT_COUNT] = "deopt_count",
  [FIELD_ENVIRONMENT] = "env",
  [FIELD_FUNCTION] = "funIdx",
  [FIELD_INDEX] = "index",
  [FIELD_IS_NATIVE] = "isNative",
  [FIELD_IS_PROMISE] = "is_promise",
  [FIELD_MISSING_PRESENT] = "missing_asmpt_present",
  [FIELD_MISSING_RECOVERED] = "missing_asmpt_recovered",
  [FIELD_NAME] = "name",
  [FIELD_OLD_CONTEXT] = "dispatch_context",
  [FIELD_OLD_TABLE] = "dispatchTable",
  [FIELD_ORIGIN] = "origin_function",
  [FIELD_PIR] = "pir_code",
  [FIELD_PRIMITIVE] = "primIdx",
  [FIELD_REASON] = "reason",
  [FIELD_SLOT] = "sc",
  [FIELD_SLOTS] = "speculative_contexts",
  [FIELD_SOURCE] = "source",
  [FIELD_SUCCEEDED] = "succesful",
  [FIELD_TIME] = "time_length",
  [FIELD_TRIGGER] = "trigger",
  [FIELD_TRIGGER_FUNCTION] = "trigger_index",
  [FIELD_VERSION] = "version",
};

static const char *const event_classes[RIR_EVENT_UNKNOWN] = {
  [RIR_EVENT_COMPILE_START] = "event_compile_start",
  [RIR_EVENT_COMPILE] = "event_compile",
  [RIR_EVENT_COMPILE_END] = "event_compile_end",
  [RIR_EVENT_DEOPT] = "event_deopt",
  [RIR_EVENT_INVOCATION] = "event_invocation",
  [RIR_EVENT_UNREGISTER] = "event_unregister_invocation",
  [RIR_EVENT_FEEDBACK] = "event_sc",
  [RIR_EVENT_CUSTOM] = "event_custom",
};

static const char *const slot_classes[RIR_N_SLOT_KINDS] = {
  [RIR_SLOT_CALL] = "ctx_callees",
  [RIR_SLOT_TEST] = "ctx_test",
  [RIR_SLOT_TYPE] = "ctx_values",
};

/* What one shape of value means. Anything that is not known is the count of its enum. */
typedef struct
{
  guint8 event_kind;
  guint8 slot_kind;
  guint8 n_fields;
  guint8 fields[R_MAX_NAMES];
} Layout;

/* Events repeat a few values over and over, so each is printed once. */
typedef struct
{
  void (*print) (GString *text, guint64 value);
  WeftIdMap rows; /* in the decoder's texts, by value */
} Printer;

struct _RirDecoder
{
  RirRecording *recording;
  const RReader *reader;
  WeftVector layouts; /* Layout, by shape */
  Printer contexts, reasons, sources, slot_indexes;
  WeftVector texts; /* const char * */
  GString *text;
  GArray *slots; /* RirSlot */

  /* The value being decoded, and the first of its fields that is missing or wrong. */
  const RValue *fields[N_FIELDS];
  Field bad_field;
};

RirDecoder *
rir_decoder_new (RirRecording *recording, const RReader *reader)
{
  RirDecoder *self = g_new0 (RirDecoder, 1);

  self->recording = recording;
  self->reader = reader;
  self->contexts.print = rir_print_context;
  self->reasons.print = rir_print_deopt_reason;
  self->sources.print = rir_print_call_source;
  self->slot_indexes.print = rir_print_slot_index;
  self->text = g_string_new (NULL);
  self->slots = g_array_new (FALSE, FALSE, sizeof (RirSlot));

  return self;
}

void
rir_decoder_free (RirDecoder *self)
{
  weft_vector_clear (&self->layouts);
  weft_vector_clear (&self->texts);
  weft_id_map_clear (&self->contexts.rows);
  weft_id_map_clear (&self->reasons.rows);
  weft_id_map_clear (&self->sources.rows);
  weft_id_map_clear (&self->slot_indexes.rows);
  g_string_free (self->text, TRUE);
  g_array_unref (self->slots);
  g_free (self);
}

static const Layout *
get_layout (RirDecoder *self, guint32 shape)
{
  while (self->layouts.length <= shape)
    {
      gsize size;
      const char *word = r_reader_get_shape (self->reader, self->layouts.length, &size);
      const char *end = word + size;
      Layout *layout = weft_vector_push (&self->layouts, Layout);

      layout->event_kind = weft_find_name (event_classes, RIR_EVENT_UNKNOWN, word);
      layout->slot_kind = weft_find_name (slot_classes, RIR_N_SLOT_KINDS, word);
      layout->n_fields = 0;
      while ((word += strlen (word) + 1) < end)
        layout->fields[layout->n_fields++] = weft_find_name (field_names, N_FIELDS, word);
    }

  return &weft_vector_index (&self->layouts, Layout, shape);
}

static void
find_fields (RirDecoder *self, const RValue *list)
{
  const Layout *layout = get_layout (self, list->shape);
  const RValue *element = r_reader_get_element (self->reader, list->child);

  memset (self->fields, 0, sizeof self->fields);
  self->bad_field = N_FIELDS;

  for (guint i = 0; i < layout->n_fields && element != NULL; i++)
    {
      if (layout->fields[i] < N_FIELDS)
        self->fields[layout->fields[i]] = element;
      element = r_reader_get_element (self->reader, element->next);
    }
}

static void
reject (RirDecoder *self, Field field)
{
  if (self->bad_field == N_FIELDS)
    self->bad_field = field;
}

static gboolean
check_fields (RirDecoder *self, GError **error)
{
  return self->bad_field == N_FIELDS
         || weft_fail (error, WEFT_ERROR_INVALID, _ ("its field “%s” is missing or wrong"),
                       field_names[self->bad_field]);
}

/* A field that is one element of @type. A bad one is noted and reads as zero or as empty. */
static const RValue *
get_scalar (RirDecoder *self, Field field, RType type)
{
  static const RValue nothing = { 0 };
  const RValue *value = self->fields[field];

  if (G_LIKELY (value != NULL && value->type == type && value->length == 1))
    return value;

  reject (self, field);
  return &nothing;
}

static const char *
get_string (RirDecoder *self, Field field)
{
  return r_reader_get_text (self->reader, get_scalar (self, field, R_TYPE_CHARACTER));
}

static gboolean
get_boolean (RirDecoder *self, Field field)
{
  return get_scalar (self, field, R_TYPE_LOGICAL)->number != 0;
}

static guint32
get_integer (RirDecoder *self, Field field)
{
  return (gint32) get_scalar (self, field, R_TYPE_INTEGER)->number;
}

/* R has no 64-bit integers, so they are stored as text. Negative ones wrap around. */
static guint64
parse_number (RirDecoder *self, Field field, const char *text)
{
  const char *digits = text + (text[0] == '-');
  guint64 value;
  const char *end = weft_parse_digits (digits, NULL, &value);

  if (end == NULL || *end != '\0')
    reject (self, field);

  return digits > text ? -value : value;
}

static guint64
get_number (RirDecoder *self, Field field)
{
  return parse_number (self, field, get_string (self, field));
}

static guint32
get_function (RirDecoder *self, Field field)
{
  guint64 function = get_number (self, field);

  if (function < self->recording->functions->len)
    return function;

  reject (self, field);
  return WEFT_NONE;
}

static const char *
keep_text (RirDecoder *self)
{
  const char *text = rir_recording_keep (self->recording, self->text->str);

  g_string_truncate (self->text, 0);
  return text;
}

static const char *
print (RirDecoder *self, Printer *printer, guint64 value)
{
  guint32 row = weft_id_map_lookup (&printer->rows, value);

  if (row == WEFT_ID_MAP_MISSING)
    {
      row = self->texts.length;
      weft_id_map_insert (&printer->rows, value, row);
      printer->print (self->text, value);
      *weft_vector_push (&self->texts, const char *) = keep_text (self);
    }

  return weft_vector_index (&self->texts, const char *, row);
}

static const char *
get_context (RirDecoder *self, Field field)
{
  return print (self, &self->contexts, get_number (self, field));
}

static RirSlot
decode_slot (RirDecoder *self, Field field, const RValue *value)
{
  RirSlot slot = { .kind = value != NULL ? get_layout (self, value->shape)->slot_kind : 0 };

  if (value == NULL || slot.kind == RIR_N_SLOT_KINDS || value->type != R_TYPE_RAW
      || value->length < RIR_SLOT_SIZE
      || !rir_print_slot_state (self->text, self->recording,
                                (const guint8 *) r_reader_get_text (self->reader, value), &slot))
    {
      reject (self, field);
      slot.kind = RIR_SLOT_CALL;
    }
  slot.state = keep_text (self);

  return slot;
}

static RirListing
get_listing (RirDecoder *self, Field field)
{
  const RValue *value = get_scalar (self, field, R_TYPE_CHARACTER);
  RirListing listing = { r_reader_get_text (self->reader, value), value->text_length, 0 };

  /* Ř cuts constants by bytes, so the text is not always valid UTF-8. */
  for (gsize i = 0; i < listing.length; i++)
    listing.n_characters += (listing.text[i] & 0xc0) != 0x80;

  return listing;
}

static void
decode_compile_start (RirDecoder *self, RirEvent *event)
{
  for (RirCause cause = 0; cause < RIR_N_CAUSES; cause++)
    {
      const RValue *value = self->fields[FIELD_CAUSES + cause];
      const RValue *count;

      event->start.counts[cause] = -1;
      if (value == NULL || value->type == R_TYPE_NULL)
        continue;

      event->start.causes[cause] = rir_recording_keep (
          self->recording, r_reader_get_shape (self->reader, value->shape, NULL));
      count = r_reader_get_element (self->reader, value->child);
      if (count != NULL && count->type == R_TYPE_CHARACTER)
        event->start.counts[cause] =
            parse_number (self, FIELD_CAUSES + cause, r_reader_get_text (self->reader, count));
    }
}

static void
decode_compile (RirDecoder *self, RirEvent *event)
{
  const RValue *list = self->fields[FIELD_SLOTS];
  guint32 counts[RIR_N_SLOT_KINDS] = { 0 };

  if (list == NULL || list->type != R_TYPE_LIST)
    {
      reject (self, FIELD_SLOTS);
      return;
    }

  g_array_set_size (self->slots, 0);
  for (const RValue *value = r_reader_get_element (self->reader, list->child); value != NULL;
       value = r_reader_get_element (self->reader, value->next))
    {
      RirSlot slot = decode_slot (self, FIELD_SLOTS, value);

      slot.index = counts[slot.kind]++;
      g_array_append_val (self->slots, slot);
    }

  event->context = get_context (self, FIELD_VERSION);
  event->compile.slots = (const RirSlot *) self->slots->data;
  event->compile.n_slots = self->slots->len;
  event->compile.llvm = get_listing (self, FIELD_BITCODE);
  event->compile.pir = get_listing (self, FIELD_PIR);
  event->compile.n_exits = get_number (self, FIELD_DEOPT_COUNT);
}

static void
decode_deopt (RirDecoder *self, RirEvent *event)
{
  const RValue *trigger = self->fields[FIELD_TRIGGER];

  event->context = get_context (self, FIELD_VERSION);
  event->reason = print (self, &self->reasons, get_integer (self, FIELD_REASON));
  event->deopt.slot = print (self, &self->slot_indexes, get_integer (self, FIELD_INDEX));
  event->deopt.origin = get_function (self, FIELD_ORIGIN);

  if ((gint64) get_number (self, FIELD_TRIGGER_FUNCTION) >= 0)
    {
      guint32 callee = get_function (self, FIELD_TRIGGER_FUNCTION);

      if (callee != WEFT_NONE)
        rir_print_callee (self->text, rir_recording_get_function (self->recording, callee));
    }
  else if (trigger != NULL && trigger->type != R_TYPE_NULL)
    rir_print_value (self->text, self->reader, trigger);

  if (self->text->len > 0)
    event->deopt.trigger = keep_text (self);
}

static void
decode_invocation (RirDecoder *self, RirEvent *event)
{
  event->context = get_context (self, FIELD_CONTEXT);
  event->reason = print (self, &self->sources, get_integer (self, FIELD_SOURCE));
  event->call.context = get_context (self, FIELD_CALL_CONTEXT);
  event->call.address = get_number (self, FIELD_ADDRESS);
  event->call.is_native = get_boolean (self, FIELD_IS_NATIVE);
  event->call.missing_assumption =
      !get_boolean (self, FIELD_MISSING_PRESENT)    ? RIR_ASSUMPTION_NOT_PRESENT
      : get_boolean (self, FIELD_MISSING_RECOVERED) ? RIR_ASSUMPTION_RECOVERED
                                                    : RIR_ASSUMPTION_NOT_RECOVERED;
}

static void
decode_feedback (RirDecoder *self, RirEvent *event)
{
  event->feedback.slot = decode_slot (self, FIELD_SLOT, self->fields[FIELD_SLOT]);
  event->feedback.slot.index = get_number (self, FIELD_INDEX);
  event->feedback.is_in_promise = get_boolean (self, FIELD_IS_PROMISE);
  event->feedback.has_changed = get_boolean (self, FIELD_CHANGED);
  event->feedback.follows_deopt = get_boolean (self, FIELD_DEOPT);
}

gboolean
rir_decoder_decode_function (RirDecoder *self,
                             const RValue *value,
                             RirFunction *function,
                             GError **error)
{
  find_fields (self, value);

  function->primitive = get_number (self, FIELD_PRIMITIVE);
  function->name = rir_recording_keep (self->recording, get_string (self, FIELD_NAME));
  function->environment =
      rir_recording_keep (self->recording, get_string (self, FIELD_ENVIRONMENT));
  /* The older layout has none, and is recognised by its events. */
  function->address = self->fields[FIELD_ADDRESS] != NULL ? get_number (self, FIELD_ADDRESS) : 0;

  return check_fields (self, error);
}

/**
 * rir_decoder_decode_event:
 * @event: (inout): zeroes, but for its number; it lasts until the next call
 */
gboolean
rir_decoder_decode_event (RirDecoder *self, const RValue *value, RirEvent *event, GError **error)
{
  find_fields (self, value);
  if (self->fields[FIELD_OLD_TABLE] != NULL || self->fields[FIELD_OLD_CONTEXT] != NULL)
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                      _ ("this recording has the older layout that Ř wrote from May to August "
                         "2024, which is not supported; record it again with a later Ř"));

  event->kind = get_layout (self, value->shape)->event_kind;
  event->function = event->kind < RIR_EVENT_CUSTOM || self->fields[FIELD_FUNCTION] != NULL
                        ? get_function (self, FIELD_FUNCTION)
                        : WEFT_NONE;

  switch (event->kind)
    {
    case RIR_EVENT_COMPILE_START:
      decode_compile_start (self, event);
      break;
    case RIR_EVENT_COMPILE:
      decode_compile (self, event);
      break;
    case RIR_EVENT_COMPILE_END:
      event->end.milliseconds = get_number (self, FIELD_TIME);
      event->end.succeeded = get_boolean (self, FIELD_SUCCEEDED);
      break;
    case RIR_EVENT_DEOPT:
      decode_deopt (self, event);
      break;
    case RIR_EVENT_INVOCATION:
      decode_invocation (self, event);
      break;
    case RIR_EVENT_UNREGISTER:
      event->context = get_context (self, FIELD_CONTEXT);
      break;
    case RIR_EVENT_FEEDBACK:
      decode_feedback (self, event);
      break;
    case RIR_EVENT_CUSTOM:
      event->name = rir_recording_keep (self->recording, get_string (self, FIELD_NAME));
      break;
    default:
      event->name = rir_recording_keep (self->recording,
                                        r_reader_get_shape (self->reader, value->shape, NULL));
      if (event->name[0] == '\0')
        return weft_fail (error, WEFT_ERROR_INVALID, _ ("it has no class"));
    }

  return check_fields (self, error);
}
