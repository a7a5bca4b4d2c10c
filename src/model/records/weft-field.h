#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Numbered from 0 in order of definition in a #WeftDictionary. */
typedef guint32 WeftAttributeId;

typedef enum
{
  WEFT_FIELD_NONE,
  WEFT_FIELD_OPAQUE,  /* text that only its loader understands; it prints as nothing */
  WEFT_FIELD_INT,     /* integer */
  WEFT_FIELD_UINT,    /* number */
  WEFT_FIELD_STRING,  /* text */
  WEFT_FIELD_ADDRESS, /* number */
  WEFT_FIELD_REAL,    /* real */
  WEFT_FIELD_BOOLEAN, /* number */
  WEFT_FIELD_TYPE,    /* number: a #WeftFieldType */
  WEFT_FIELD_POINTER, /* has no value */
  WEFT_N_FIELD_TYPES,
} WeftFieldType;

/**
 * WeftField:
 * @text: held by a #WeftDictionary, so that equal texts are one pointer
 *
 * One value of one attribute in a record. Two fields are equal if their bytes are.
 */
typedef struct
{
  WeftAttributeId attribute;
  WeftFieldType type;
  union
  {
    guint64 number;
    gint64 integer;
    double real;
    const char *text;
  };
} WeftField;

/* Holds the text of any field that is not a string. */
typedef struct
{
  char bytes[320];
} WeftFieldBuffer;

static inline WeftField
weft_field_number (WeftAttributeId attribute, WeftFieldType type, guint64 value)
{
  return (WeftField){ attribute, type, { .number = value } };
}

static inline WeftField
weft_field_real (WeftAttributeId attribute, double value)
{
  return (WeftField){ attribute, WEFT_FIELD_REAL, { .real = value } };
}

static inline WeftField
weft_field_string (WeftAttributeId attribute, const char *text)
{
  return weft_field_number (attribute, WEFT_FIELD_STRING, (guintptr) text);
}

static inline gboolean
weft_field_type_is_number (WeftFieldType type)
{
  return type == WEFT_FIELD_INT || type == WEFT_FIELD_UINT || type == WEFT_FIELD_REAL;
}

WeftField weft_field_parse (WeftAttributeId attribute, WeftFieldType type, const char *text);
const char *weft_field_get_text (const WeftField *self, WeftFieldBuffer *buffer);
double weft_field_to_double (const WeftField *self);
WeftField weft_field_convert (const WeftField *self, WeftFieldType type);
int weft_field_compare (const WeftField *self, const WeftField *other);
int weft_field_compare_attributes (gconstpointer a, gconstpointer b);

G_END_DECLS
