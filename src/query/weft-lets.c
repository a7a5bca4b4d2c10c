#include "config.h"

#include "query/weft-lets.h"

#include <math.h>

#include "query/weft-matcher.h"
#include "query/weft-results.h"

typedef struct
{
  const WeftQueryCall *call;
  WeftMatcher condition;
  WeftMatcher operands[WEFT_MAX_OPERANDS];
  WeftAttributeId result;
} Let;

struct _WeftLets
{
  const WeftQuery *query;
  WeftDictionary *dictionary;
  Let *lets;
  WeftVector fields;
  WeftRecord record;
};

/**
 * weft_lets_new:
 *
 * Returns: (transfer full)
 */
WeftLets *
weft_lets_new (const WeftQuery *query, WeftDictionary *dictionary)
{
  WeftLets *self = g_new0 (WeftLets, 1);

  self->query = query;
  self->dictionary = dictionary;
  self->lets = g_new0 (Let, query->lets->len);

  for (guint i = 0; i < query->lets->len; i++)
    {
      Let *let = &self->lets[i];

      let->call = &g_array_index (query->lets, WeftQueryCall, i);
      let->result = WEFT_NONE;
      weft_matcher_init (&let->condition, dictionary, &let->call->condition);
      for (guint k = 0; k < WEFT_MAX_OPERANDS; k++)
        weft_matcher_init_operand (&let->operands[k], dictionary, let->call->operands[k]);
    }

  return self;
}

void
weft_lets_free (WeftLets *self)
{
  for (guint i = 0; i < self->query->lets->len; i++)
    {
      weft_matcher_clear (&self->lets[i].condition);
      for (guint k = 0; k < WEFT_MAX_OPERANDS; k++)
        weft_matcher_clear (&self->lets[i].operands[k]);
    }
  weft_vector_clear (&self->fields);
  g_free (self->lets);
  g_free (self);
}

static gboolean
find_operand (Let *let, guint position, const WeftRecord *record, WeftField *value)
{
  const WeftField *found = weft_matcher_find (&let->operands[position], record);

  *value = found != NULL ? *found : (WeftField){ 0 };

  return value->type != WEFT_FIELD_NONE;
}

static WeftField
truncate_value (WeftField value, double step)
{
  gboolean is_integer = value.type == WEFT_FIELD_INT || value.type == WEFT_FIELD_UINT;
  double real = weft_field_to_double (&value);
  WeftField result = weft_field_real (0, real - fmod (real, step));

  if (is_integer && step >= 1 && step < 0x1p63 && step == floor (step))
    return weft_field_number (0, value.type,
                              value.type == WEFT_FIELD_INT
                                  ? (guint64) (value.integer - value.integer % (gint64) step)
                                  : value.number - value.number % (guint64) step);

  return is_integer ? weft_field_convert (&result, value.type) : result;
}

/* A leaf takes its type and flags from its operand, as soon as the input defines that. */
static gboolean
compute_leaf (WeftLets *self, Let *let, WeftField *result)
{
  WeftMatcher *operand = &let->operands[0];

  if (let->result == WEFT_NONE)
    {
      WeftAttribute like = { .type = WEFT_FIELD_STRING };

      if (!weft_matcher_bind (operand))
        return FALSE;
      if (let->call->n_operands > 0)
        like = *weft_dictionary_get_attribute (self->dictionary, operand->attribute);
      let->result = weft_result_define (self->query, self->dictionary, let->call->result, like.type,
                                        like.flags & ~WEFT_ATTRIBUTE_NESTED);
    }

  return find_operand (let, 0, &self->record, result)
         && result->type == weft_dictionary_get_attribute (self->dictionary, let->result)->type;
}

static gboolean
compute (WeftLets *self, Let *let, WeftField *result)
{
  const WeftRecord *record = &self->record;
  const WeftQueryCall *call = let->call;
  WeftField a;
  WeftField b;

  switch (call->kind)
    {
    case WEFT_OPERATOR_LEAF:
      return compute_leaf (self, let, result);

    case WEFT_OPERATOR_FIRST:
      for (guint i = 0; i < call->n_operands; i++)
        if (find_operand (let, i, record, result))
          return TRUE;
      return FALSE;

    case WEFT_OPERATOR_SUM:
      for (guint i = 0; i < call->n_operands; i++)
        if (find_operand (let, i, record, &a))
          weft_result_add (result, a);
      return result->type != WEFT_FIELD_NONE;

    case WEFT_OPERATOR_RATIO:
      if (!find_operand (let, 0, record, &a) || !find_operand (let, 1, record, &b)
          || !(fabs (weft_field_to_double (&b)) > 0))
        return FALSE;
      *result = weft_field_real (0, call->factor
                                        * (weft_field_to_double (&a) / weft_field_to_double (&b)));
      return TRUE;

    default:
      if (!find_operand (let, 0, record, &a))
        return FALSE;
      *result = call->kind == WEFT_OPERATOR_TRUNCATE
                    ? truncate_value (a, call->factor)
                    : weft_field_real (0, call->factor * weft_field_to_double (&a));
      return TRUE;
    }
}

/**
 * weft_lets_apply:
 *
 * Returns: (transfer none): @record with the results appended; it lasts until the next call
 */
const WeftRecord *
weft_lets_apply (WeftLets *self, const WeftRecord *record)
{
  guint n_lets = self->query->lets->len;
  WeftField *fields;

  self->fields.length = 0;
  fields = weft_vector_extend (&self->fields, record->n_fields + n_lets, sizeof *fields);
  for (guint32 i = 0; i < record->n_fields; i++)
    fields[i] = record->fields[i];
  self->record = *record;
  self->record.fields = fields;

  for (Let *let = self->lets; let < self->lets + n_lets; let++)
    {
      WeftField result = { 0 };

      if (!weft_matcher_holds (&let->condition, &self->record) || !compute (self, let, &result))
        continue;
      if (let->result == WEFT_NONE)
        let->result =
            weft_result_define (self->query, self->dictionary, let->call->result, result.type, 0);
      result.attribute = let->result;
      fields[self->record.n_fields++] = result;
    }

  return &self->record;
}
