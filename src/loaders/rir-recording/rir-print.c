#include "config.h"

#include "loaders/rir-recording/rir-print.h"

#include "util/weft-hash.h"

#define N_ARGUMENTS 6
#define MAX_TRIGGER_CHARACTERS 60

#define NO_MORE_CALLEES G_MAXUINT64
#define PROMISE_CALLEE (G_MAXUINT64 - 1)

const char *const rir_slot_kind_names[] = { "Call", "Test", "Type" };
const char *const rir_cause_names[] = { "heuristic", "condition", "osr" };
const char *const rir_assumption_names[] = { "NotPresent", "Recovered", "NotRecovered" };

/* The builtins that R 4.1.1 calls through .Primitive(), between spaces. */
static const char primitive_names[] =
    " ! != $ $<- %% %*% %/% & && ( * + - ...elt ...length ...names .C .Call .Call.graphics"
    " .External .External.graphics .External2 .Fortran .Internal .Primitive .cache_class"
    " .class2 .isMethodsDispatchOn .primTrace .primUntrace .subset .subset2 / : :: ::: < <-"
    " <<- <= = == > >= @ @<- Arg Conj Im Mod Re UseMethod [ [<- [[ [[<- ^ abs acos acosh all"
    " any anyNA as.call as.character as.complex as.double as.environment as.integer as.logical"
    " as.numeric as.raw asin asinh atan atanh attr attr<- attributes attributes<- baseenv"
    " break browser c call ceiling class class<- cos cosh cospi cummax cummin cumprod cumsum"
    " digamma dim dim<- dimnames dimnames<- emptyenv enc2native enc2utf8 environment<- exp"
    " expm1 expression floor for forceAndCall function gamma gc.time globalenv if interactive"
    " invisible is.array is.atomic is.call is.character is.complex is.double is.environment"
    " is.expression is.finite is.function is.infinite is.integer is.language is.list"
    " is.logical is.matrix is.na is.name is.nan is.null is.numeric is.object is.pairlist"
    " is.raw is.recursive is.single is.symbol isS4 lazyLoadDBfetch length length<- levels<-"
    " lgamma list log log10 log1p log2 max min missing names names<- nargs next nzchar"
    " oldClass oldClass<- on.exit pos.to.env proc.time prod quote range rep repeat retracemem"
    " return round seq.int seq_along seq_len sign signif sin sinh sinpi sqrt standardGeneric"
    " storage.mode<- substitute sum switch tan tanh tanpi tracemem trigamma trunc unclass"
    " untracemem while xtfrm { | || ~ ";

static void
print_name (GString *text, const char *const *names, gsize n_names, guint64 value)
{
  if (value < n_names)
    g_string_append (text, names[value]);
  else
    g_string_append_printf (text, "#%d", (gint32) value);
}

void
rir_print_context (GString *text, guint64 context)
{
  static const char *const of_call[] = { "!ExpMi", "CorrOrd", "!TMany", "Argmatch" };
  static const char *const of_argument[] = { "Eager", "NonRefl", "!Obj", "SimpleInt",
                                             "SimpleReal" };
  guint32 argument_bits = context >> 8;
  guint8 n_missing = context >> 40;
  gsize start = text->len;

  if (context << 16 == 0)
    g_string_append (text, RIR_EMPTY_CONTEXT);

  for (guint bit = 0; bit < G_N_ELEMENTS (of_call); bit++)
    if (context >> bit & 1)
      g_string_append_printf (text, "%s%s", text->len > start ? "," : "", of_call[bit]);

  if (argument_bits != 0)
    g_string_append_c (text, ';');
  start = text->len;
  for (guint bit = 0; bit < G_N_ELEMENTS (of_argument) * N_ARGUMENTS; bit++)
    if (argument_bits >> bit & 1)
      g_string_append_printf (text, "%s%s%u", text->len > start ? "," : "",
                              of_argument[bit / N_ARGUMENTS], bit % N_ARGUMENTS);

  if (n_missing > 0)
    g_string_append_printf (text, " miss: %u", n_missing);
}

void
rir_print_deopt_reason (GString *text, guint64 reason)
{
  static const char *const names[] = {
    "Unknown",      "Typecheck",           "DeadCall",          "CallTarget",
    "ForceAndCall", "EnvStubMaterialized", "DeadBranchReached",
  };

  print_name (text, names, G_N_ELEMENTS (names), reason);
}

void
rir_print_call_source (GString *text, guint64 source)
{
  static const char *const names[] = { "Unknown", "DoCall", "NativeCallTrampoline", "RirEval" };

  print_name (text, names, G_N_ELEMENTS (names), source);
}

void
rir_print_slot_index (GString *text, guint64 index)
{
  const guint32 unknown = 0xffffff;
  guint8 kind = index;
  guint32 slot = (guint32) index >> 8;

  g_string_append (text, kind < RIR_N_SLOT_KINDS ? rir_slot_kind_names[kind] : "?");
  if (slot == unknown)
    g_string_append (text, "#unknown");
  else
    g_string_append_printf (text, "#%u", slot);
}

static void
print_type (GString *text, guint8 type)
{
  static const char *const names[] = {
    "NULL",     "symbol",      "pairlist",  "closure", "environment", "promise",      "language",
    "special",  "builtin",     "char",      "logical", NULL,          NULL,           "integer",
    "double",   "complex",     "character", "...",     "any",         "list",         "expression",
    "bytecode", "externalptr", "weakref",   "raw",     "S4",          "externalCode",
  };

  if (type < G_N_ELEMENTS (names) && names[type] != NULL)
    g_string_append (text, names[type]);
  else
    g_string_append_printf (text, "unknown type #%u", type);
}

static void
print_types (GString *text, const guint8 *bytes)
{
  static const char *const forcings[] = { "", " | value", " | evaluatedPromise", " | promise" };
  guint8 flags = bytes[0];
  guint n_types = flags & 3;

  if (n_types == 0)
    {
      g_string_append (text, "<?>");
      return;
    }

  for (guint i = 0; i < n_types; i++)
    {
      g_string_append (text, i > 0 ? ", " : "");
      print_type (text, bytes[1 + i]);
    }

  g_string_append (text, " (");
  g_string_append (text, flags & 0x40 ? "o" : "");
  g_string_append (text, flags & 0x20 ? "a" : "");
  g_string_append (text, flags & 0x80 ? "v" : "");
  g_string_append (text, flags & 0x10 ? ")" : "s)");
  g_string_append (text, forcings[flags >> 2 & 3]);
}

static gboolean
is_primitive (const char *name)
{
  g_autofree char *word = g_strconcat (" ", name, " ", NULL);

  return strstr (primitive_names, word) != NULL;
}

void
rir_print_callee (GString *text, const RirFunction *function)
{
  if (function->primitive >= 0)
    g_string_append (text, is_primitive (function->name) ? ".Primitive(" : ".Internal(");
  g_string_append (text, function->name[0] != '\0' ? function->name : "<?>");
  if (function->primitive >= 0)
    g_string_append_c (text, ')');
}

static gboolean
print_callees (GString *text, const RirRecording *recording, const guint8 *bytes, RirSlot *slot)
{
  for (gsize at = 0; at < RIR_SLOT_SIZE; at += sizeof (guint64))
    {
      guint64 callee;

      memcpy (&callee, bytes + at, sizeof callee);
      callee = GUINT64_FROM_LE (callee);
      if (callee == NO_MORE_CALLEES)
        break;

      g_string_append (text, at > 0 ? "," : "");
      if (callee == PROMISE_CALLEE)
        g_string_append (text, "<promise>");
      else if (callee < recording->functions->len)
        {
          const RirFunction *function = rir_recording_get_function (recording, callee);

          rir_print_callee (text, function);
          /* A primitive has a new row each time that it is mentioned. */
          if (function->primitive < 0)
            slot->callees = weft_hash_mix (slot->callees, callee + 1);
        }
      else
        return FALSE;
    }

  return TRUE;
}

/**
 * rir_print_slot_state:
 * @slot: gives the kind, and gets its callees
 *
 * Returns: %FALSE if a callee is not among the functions
 */
gboolean
rir_print_slot_state (GString *text,
                      const RirRecording *recording,
                      const guint8 bytes[RIR_SLOT_SIZE],
                      RirSlot *slot)
{
  g_string_append (text, "[ ");
  if (slot->kind == RIR_SLOT_TEST)
    g_string_append_c (text, "_TF?"[bytes[0] & 3]);
  else if (slot->kind == RIR_SLOT_TYPE)
    print_types (text, bytes);
  else if (!print_callees (text, recording, bytes, slot))
    return FALSE;
  g_string_append (text, " ]");

  return TRUE;
}

static const char *
name_singleton (RType type)
{
  switch ((int) type)
    {
    case R_TYPE_BASE_ENVIRONMENT:
      return "baseenv()";
    case R_TYPE_EMPTY_ENVIRONMENT:
      return "emptyenv()";
    case R_TYPE_GLOBAL_ENVIRONMENT:
      return "globalenv()";
    case R_TYPE_BASE_NAMESPACE:
    case R_TYPE_NAMESPACE:
      return "namespace";
    case R_TYPE_PERSISTENT:
    case R_TYPE_PACKAGE:
      return "environment";
    case R_TYPE_MISSING_ARGUMENT:
      return "R_MissingArg";
    case R_TYPE_UNBOUND:
      return "R_UnboundValue";
    case R_TYPE_ALTREP:
      return "ALTREP vector";
    default:
      return NULL;
    }
}

static void
print_first_element (GString *text, const RReader *reader, const RValue *value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (value->type == R_TYPE_CHARACTER)
    g_string_append_printf (text, "\"%.*s\"", MAX_TRIGGER_CHARACTERS,
                            r_reader_get_text (reader, value));
  else if (value->type != R_TYPE_DOUBLE && value->number == R_NA_INTEGER)
    g_string_append (text, "NA");
  else if (value->type == R_TYPE_LOGICAL)
    g_string_append (text, value->number != 0 ? "TRUE" : "FALSE");
  else
    g_string_append (text, g_ascii_formatd (number, sizeof number, "%.15g", value->number));
}

/* In the manner of str(): "double [2] 1.5 …". */
void
rir_print_value (GString *text, const RReader *reader, const RValue *value)
{
  const char *class_name = r_reader_get_shape (reader, value->shape, NULL);
  RType type = value->type;
  gboolean is_atomic = type == R_TYPE_LOGICAL || type == R_TYPE_INTEGER || type == R_TYPE_DOUBLE
                       || type == R_TYPE_CHARACTER;

  if (name_singleton (type) != NULL)
    g_string_append (text, name_singleton (type));
  else
    print_type (text, type);

  if (is_atomic || type == R_TYPE_COMPLEX || type == R_TYPE_LIST || type == R_TYPE_RAW)
    g_string_append_printf (text, " [%" G_GUINT64_FORMAT "]", value->length);
  else if (value->text_length > 0)
    g_string_append_printf (text, " %.*s", MAX_TRIGGER_CHARACTERS,
                            r_reader_get_text (reader, value));

  if (is_atomic && value->length > 0)
    {
      g_string_append_c (text, ' ');
      print_first_element (text, reader, value);
      g_string_append (text, value->length > 1 ? " …" : "");
    }
  if (class_name[0] != '\0')
    g_string_append_printf (text, " of class %s", class_name);
}
