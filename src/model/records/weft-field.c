#include "config.h"

#include "model/records/weft-field.h"

#include <math.h>
#include <string.h>

#include "util/weft-vector.h"

static const char *const type_names[WEFT_N_FIELD_TYPES] = { "inv",    "usr",  "int",    "uint",
                                                            "string", "addr", "double", "bool",
                                                            "type",   "ptr" };

static gboolean
parse_boolean (const char *text, guint64 *value)
{
  char *end;

  *value = g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "t") == 0;
  if (*value || g_ascii_strcasecmp (text, "false") == 0 || g_ascii_strcasecmp (text, "f") == 0)
    return TRUE;

  *value = g_ascii_strtoull (text, &end, 10) != 0;

  return end != text;
}

static gboolean
parse_value (WeftField *field, const char *text)
{
  char *end = NULL;

  switch (field->type)
    {
    case WEFT_FIELD_OPAQUE:
    case WEFT_FIELD_STRING:
      field->text = text;
      return TRUE;
    case WEFT_FIELD_INT:
      field->integer = g_ascii_strtoll (text, &end, 10);
      return end != text;
    case WEFT_FIELD_UINT:
      field->number = g_ascii_strtoull (text, NULL, 10);
      return g_ascii_isdigit (*text);
    case WEFT_FIELD_ADDRESS:
      field->number = g_ascii_strtoull (text, &end, 16);
      return end != text;
    case WEFT_FIELD_REAL:
      field->real = g_ascii_strtod (text, &end);
      return end != text;
    case WEFT_FIELD_BOOLEAN:
      return parse_boolean (text, &field->number);
    case WEFT_FIELD_TYPE:
      for (field->number = WEFT_FIELD_OPAQUE; field->number < WEFT_N_FIELD_TYPES; field->number++)
        if (strcmp (text, type_names[field->number]) == 0)
          return TRUE;
      return FALSE;
    default:
      return FALSE;
    }
}

/**
 * weft_field_parse:
 * @text: a number is its longest valid prefix; a string is not copied
 *
 * Returns: a field of @type, or of %WEFT_FIELD_NONE if @text is no such value
 */
WeftField
weft_field_parse (WeftAttributeId attribute, WeftFieldType type, const char *text)
{
  WeftField field = weft_field_number (attribute, type, 0);

  return parse_value (&field, text) ? field : weft_field_number (attribute, WEFT_FIELD_NONE, 0);
}

/* Large results are mostly integers, and printf() takes four times as long over one. */
static const char *
format_integer (guint64 magnitude, gboolean is_negative, WeftFieldBuffer *buffer)
{
  char *first = buffer->bytes + sizeof buffer->bytes - 1;

  *first = '\0';
  do
    *--first = '0' + magnitude % 10;
  while ((magnitude /= 10) > 0);
  if (is_negative)
    *--first = '-';

  return first;
}

/**
 * weft_field_get_text:
 *
 * Returns: (transfer none): the value as queries print it, which may lie in @buffer
 */
const char *
weft_field_get_text (const WeftField *self, WeftFieldBuffer *buffer)
{
  switch (self->type)
    {
    case WEFT_FIELD_STRING:
      return self->text;
    case WEFT_FIELD_INT:
      return format_integer (self->integer < 0 ? -self->number : self->number, self->integer < 0,
                             buffer);
    case WEFT_FIELD_UINT:
      return format_integer (self->number, FALSE, buffer);
    case WEFT_FIELD_ADDRESS:
      g_snprintf (buffer->bytes, sizeof buffer->bytes, "%" G_GINT64_MODIFIER "x", self->number);
      return buffer->bytes;
    case WEFT_FIELD_REAL:
      return g_ascii_formatd (buffer->bytes, sizeof buffer->bytes, "%f", self->real);
    case WEFT_FIELD_BOOLEAN:
      return self->number ? "true" : "false";
    case WEFT_FIELD_TYPE:
      return type_names[self->number];
    default:
      return "";
    }
}

/* Text counts as 0. */
double
weft_field_to_double (const WeftField *self)
{
  switch (self->type)
    {
    case WEFT_FIELD_INT:
      return self->integer;
    case WEFT_FIELD_REAL:
      return self->real;
    case WEFT_FIELD_UINT:
    case WEFT_FIELD_ADDRESS:
    case WEFT_FIELD_BOOLEAN:
    case WEFT_FIELD_TYPE:
      return self->number;
    default:
      return 0;
    }
}

/**
 * weft_field_convert:
 * @type: a type for which weft_field_type_is_number() holds
 *
 * Returns: the value as @type; a real that no integer can hold becomes 0
 */
WeftField
weft_field_convert (const WeftField *self, WeftFieldType type)
{
  double real = weft_field_to_double (self);

  if (type == WEFT_FIELD_REAL)
    return weft_field_real (self->attribute, real);
  if (self->type != WEFT_FIELD_REAL)
    return weft_field_number (self->attribute, type, real == 0 ? 0 : self->number);
  if (!(fabs (real) < 0x1p64))
    return weft_field_number (self->attribute, type, 0);

  return weft_field_number (self->attribute, type, real < 0 ? -(guint64) -real : (guint64) real);
}

/* Fields of different types go by type, so that a missing value is the smallest. */
int
weft_field_compare (const WeftField *self, const WeftField *other)
{
  if (self->type != other->type)
    return WEFT_COMPARE (self->type, other->type);

  switch (self->type)
    {
    case WEFT_FIELD_OPAQUE:
      return 0;
    case WEFT_FIELD_STRING:
      return strcmp (self->text, other->text);
    case WEFT_FIELD_INT:
      return WEFT_COMPARE (self->integer, other->integer);
    case WEFT_FIELD_REAL:
      return WEFT_COMPARE (self->real, other->real);
    default:
      return WEFT_COMPARE (self->number, other->number);
    }
}

/* A #GCompareFunc for fields. */
int
weft_field_compare_attributes (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftField *) a)->attribute, ((const WeftField *) b)->attribute);
}
