#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  WEFT_TEST_PRESENT,
  WEFT_TEST_EQUAL,
  WEFT_TEST_LESS,
  WEFT_TEST_LESS_OR_EQUAL,
  WEFT_TEST_GREATER,
  WEFT_TEST_GREATER_OR_EQUAL,
  WEFT_TEST_LIKE,
  WEFT_TEST_MATCHES,
} WeftTest;

/**
 * WeftCondition:
 * @attribute: %NULL for a condition that always holds
 * @pattern: the compiled @literal of %WEFT_TEST_MATCHES
 *
 * Holds if some value of the attribute passes the test or, when it is negated, if none does.
 */
typedef struct
{
  const char *attribute;
  WeftTest test;
  const char *literal;
  const GRegex *pattern;
  gboolean is_negated;
} WeftCondition;

typedef enum
{
  WEFT_OPERATOR_ANY,
  WEFT_OPERATOR_AVG,
  WEFT_OPERATOR_COUNT,
  WEFT_OPERATOR_FIRST,
  WEFT_OPERATOR_LEAF,
  WEFT_OPERATOR_MAX,
  WEFT_OPERATOR_MIN,
  WEFT_OPERATOR_PERCENT_TOTAL,
  WEFT_OPERATOR_RATIO,
  WEFT_OPERATOR_SCALE,
  WEFT_OPERATOR_SCALE_COUNT,
  WEFT_OPERATOR_SUM,
  WEFT_OPERATOR_TRUNCATE,
  WEFT_OPERATOR_VARIANCE,
} WeftOperator;

#define WEFT_MAX_OPERANDS 8

/**
 * WeftQueryCall:
 * @result: the name of the attribute that it makes
 * @factor_text: @factor as it was written
 * @condition: the IF of a LET
 *
 * An operator and its arguments: a definition of a LET, or an aggregation.
 */
typedef struct
{
  WeftOperator kind;
  gboolean is_inclusive;
  const char *result;
  const char *operands[WEFT_MAX_OPERANDS];
  guint n_operands;
  double factor;
  const char *factor_text;
  WeftCondition condition;
} WeftQueryCall;

typedef struct
{
  const char *attribute;
  gboolean is_descending;
} WeftSortKey;

typedef enum
{
  WEFT_QUERY_FORMAT_UNSET,
  WEFT_QUERY_FORMAT_STREAM,
  WEFT_QUERY_FORMAT_CSV,
  WEFT_QUERY_FORMAT_EXPAND,
  WEFT_QUERY_FORMAT_JSON,
  WEFT_QUERY_FORMAT_JSON_SPLIT,
  WEFT_QUERY_FORMAT_TABLE,
  WEFT_QUERY_FORMAT_TEMPLATE,
  WEFT_QUERY_FORMAT_TREE,
} WeftQueryFormat;

/* Stands for all nested attributes in a list of names. */
#define WEFT_QUERY_PATH "path"

#define WEFT_QUERY_NO_LIMIT G_MAXUINT64

/**
 * WeftQuery:
 * @lets: (element-type WeftQueryCall)
 * @conditions: (element-type WeftCondition)
 * @aggregations: (element-type WeftQueryCall): those of SELECT and of AGGREGATE
 * @keys: (element-type utf8): empty without GROUP BY
 * @selection: (element-type utf8): empty without SELECT, or with `*`
 * @aliases: (element-type utf8 utf8): from AS, by the real name
 * @units: (element-type utf8 utf8): from UNIT
 * @order: (element-type WeftSortKey): the last is the most significant
 * @parameters: (element-type utf8 utf8): of the format
 *
 * A parsed CalQL query. It never changes, and any number of runs may share it.
 */
typedef struct
{
  GArray *lets;
  GArray *conditions;
  GArray *aggregations;
  GPtrArray *keys;
  GPtrArray *selection;
  gboolean selects_all;
  GHashTable *aliases;
  GHashTable *units;
  GArray *order;
  guint64 limit;
  WeftQueryFormat format;
  GHashTable *parameters;

  /*< private >*/
  GStringChunk *strings;
  GPtrArray *patterns;
} WeftQuery;

/* The characters of a query's text from @begin up to @end, counted from 0. */
typedef struct
{
  guint begin;
  guint end;
} WeftQueryPlace;

WeftQuery *weft_query_parse (const char *text, WeftQueryPlace *fault, GError **error);
void weft_query_free (WeftQuery *self);

GStrv weft_query_dup_vocabulary (void);
const char *weft_query_respell (const char *name);
char *weft_query_quote (const char *name);

static inline gboolean
weft_query_has_name (GPtrArray *names, const char *name)
{
  return g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftQuery, weft_query_free)

G_END_DECLS
