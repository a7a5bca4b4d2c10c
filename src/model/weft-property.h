#pragma once

#include "model/weft-types.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_VALUE_STRING,   /* number: a #WeftStringId */
  WEFT_VALUE_TEXT,     /* the same, for a listing that wants its own pane */
  WEFT_VALUE_PACKED,   /* number: a listing, from weft_catalog_pack_text() */
  WEFT_VALUE_BOOLEAN,  /* number */
  WEFT_VALUE_UNSIGNED, /* number */
  WEFT_VALUE_ADDRESS,  /* number, shown in hexadecimal */
  WEFT_VALUE_BYTES,    /* number */
  WEFT_VALUE_LANE,     /* number: a #WeftLaneId */
  WEFT_VALUE_GRAPH,    /* number: a #WeftGraphId */
  WEFT_VALUE_NODE,     /* number: see weft_property_node() */
  WEFT_VALUE_INTEGER,  /* integer */
  WEFT_VALUE_DURATION, /* integer: nanoseconds */
  WEFT_VALUE_REAL,     /* real */
} WeftValueType;

/**
 * WeftProperty:
 *
 * A key and a typed value. It has no padding, so sets of them are compared as bytes.
 */
typedef struct
{
  WeftStringId key;
  WeftValueType type;
  union
  {
    guint64 number;
    gint64 integer;
    double real;
  };
} WeftProperty;

static inline WeftProperty
weft_property_number (WeftStringId key, WeftValueType type, guint64 value)
{
  return (WeftProperty){ key, type, { .number = value } };
}

static inline WeftProperty
weft_property_string (WeftStringId key, WeftStringId value)
{
  return weft_property_number (key, WEFT_VALUE_STRING, value);
}

static inline WeftProperty
weft_property_integer (WeftStringId key, gint64 value)
{
  return (WeftProperty){ key, WEFT_VALUE_INTEGER, { .integer = value } };
}

static inline WeftProperty
weft_property_real (WeftStringId key, double value)
{
  return (WeftProperty){ key, WEFT_VALUE_REAL, { .real = value } };
}

static inline gboolean
weft_property_is_listing (const WeftProperty *self)
{
  return self->type == WEFT_VALUE_TEXT || self->type == WEFT_VALUE_PACKED;
}

gboolean weft_property_to_double (const WeftProperty *self, double *value);

G_END_DECLS
