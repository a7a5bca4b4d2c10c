#include "config.h"

#include "query/weft-aggregator.h"

#include <math.h>

#include "query/weft-field-column.h"
#include "query/weft-groups.h"
#include "query/weft-results.h"

/* A slot is a running value for each group. Each call has a few. */
#define MAX_SLOTS_PER_CALL 6
#define MAX_AUXILIARIES 3

#define HIDDEN_METRIC (WEFT_ATTRIBUTE_METRIC | WEFT_ATTRIBUTE_HIDDEN)

typedef enum
{
  STEP_ADD,
  STEP_ADD_REAL,
  STEP_ADD_SQUARE,
  STEP_TALLY,
  STEP_LEAST,
  STEP_GREATEST,
  STEP_FIRST,
  STEP_DEVIATE, /* three slots: the first value, and the sums of the distances from it and of their
                   squares */
} Step;

typedef enum
{
  REACH_GROUP,
  REACH_ANCESTORS, /* the groups of all shorter paths too, since reals round in the order of input
                    */
  REACH_ANCESTORS_LATER, /* the same for integers, in one pass at the end */
  REACH_CONTEXTS,        /* it also takes the innermost value of a context */
} Reach;

/* What the values of one attribute do to one slot. Operators are no more than a few of these. */
typedef struct
{
  guint32 slot;
  Step step;
  Reach reach;
  guint32 next;
} Feed;

/* The hidden @auxiliaries let a later query aggregate the results again. */
typedef struct
{
  const WeftQueryCall *call;
  guint32 first_slot;
  gboolean is_bound[2];
  WeftAttributeId result;
  WeftAttributeId auxiliaries[MAX_AUXILIARIES];
} Kernel;

struct _WeftAggregator
{
  const WeftQuery *query;
  const WeftCursor *cursor;
  WeftDictionary *dictionary;
  WeftGroups *groups;
  Kernel *kernels;
  guint32 n_slots;
  WeftFieldColumn *slots;
  WeftVector n_records; /* of each group */
  WeftField *totals;
  gboolean keeps_totals;
  gboolean reads_contexts;
  WeftVector feeds;
  WeftVector first_feeds; /* for each attribute that has been bound */
  WeftVector later;
  WeftVector result;
};

static guint32
count_slots (WeftOperator kind)
{
  switch (kind)
    {
    case WEFT_OPERATOR_ANY:
    case WEFT_OPERATOR_MAX:
    case WEFT_OPERATOR_MIN:
    case WEFT_OPERATOR_SUM:
      return 1;
    case WEFT_OPERATOR_VARIANCE:
      return MAX_SLOTS_PER_CALL;
    default:
      return 2;
    }
}

/**
 * weft_aggregator_new:
 * @cursor: has to outlive the aggregator
 *
 * Returns: (transfer full)
 */
WeftAggregator *
weft_aggregator_new (const WeftQuery *query, const WeftCursor *cursor)
{
  WeftAggregator *self = g_new0 (WeftAggregator, 1);

  self->query = query;
  self->cursor = cursor;
  self->dictionary = cursor->dictionary;
  self->groups = weft_groups_new (query, cursor->dictionary);
  self->kernels = g_new0 (Kernel, query->aggregations->len);

  for (guint i = 0; i < query->aggregations->len; i++)
    {
      const WeftQueryCall *call = &g_array_index (query->aggregations, WeftQueryCall, i);

      self->kernels[i] = (Kernel){ .call = call, .first_slot = self->n_slots, .result = WEFT_NONE };
      self->n_slots += count_slots (call->kind);
    }
  self->slots = g_new0 (WeftFieldColumn, self->n_slots);
  self->totals = g_new0 (WeftField, self->n_slots);

  return self;
}

void
weft_aggregator_free (WeftAggregator *self)
{
  weft_groups_free (self->groups);
  for (guint32 i = 0; i < self->n_slots; i++)
    weft_field_column_clear (&self->slots[i]);
  g_free (self->slots);
  weft_vector_clear (&self->n_records);
  weft_vector_clear (&self->feeds);
  weft_vector_clear (&self->first_feeds);
  weft_vector_clear (&self->later);
  weft_vector_clear (&self->result);
  g_free (self->kernels);
  g_free (self->totals);
  g_free (self);
}

static void
cover_attributes (WeftAggregator *self)
{
  while (self->first_feeds.length < weft_dictionary_get_n_attributes (self->dictionary))
    *weft_vector_push (&self->first_feeds, guint32) = WEFT_NONE;
}

static void
add_feed (WeftAggregator *self, WeftAttributeId attribute, guint32 slot, Step step, Reach reach)
{
  guint32 *first;

  cover_attributes (self);
  first = &weft_vector_index (&self->first_feeds, guint32, attribute);
  *weft_vector_push (&self->feeds, Feed) = (Feed){ slot, step, reach, *first };
  *first = self->feeds.length - 1;

  if (reach == REACH_CONTEXTS
      && !(weft_dictionary_get_attribute (self->dictionary, attribute)->flags
           & WEFT_ATTRIBUTE_IMMEDIATE))
    self->reads_contexts = TRUE;
}

static WeftAttributeId
define (WeftAggregator *self,
        const char *prefix,
        const char *name,
        WeftFieldType type,
        WeftAttributeFlags flags)
{
  g_autofree char *full_name = g_strconcat (prefix, name, NULL);

  return weft_result_define (self->query, self->dictionary, full_name, type, flags);
}

/* A count is the group's records, less those that bring a count of their own, plus those counts. */
static void
bind_count (WeftAggregator *self, Kernel *kernel)
{
  const WeftQueryCall *call = kernel->call;
  gboolean is_scaled = call->kind == WEFT_OPERATOR_SCALE_COUNT;

  kernel->auxiliaries[0] =
      define (self, is_scaled ? "scount#" : "count", is_scaled ? call->factor_text : "",
              WEFT_FIELD_UINT, WEFT_ATTRIBUTE_METRIC);
  add_feed (self, kernel->auxiliaries[0], kernel->first_slot, STEP_ADD, REACH_CONTEXTS);
  add_feed (self, kernel->auxiliaries[0], kernel->first_slot + 1, STEP_TALLY, REACH_CONTEXTS);
}

/* Slots: the sum, the count, and for a variance the sum of squares. That is how cali-query rounds,
 * but it loses a small spread of large values, so on events a variance comes from three more. */
static void
bind_moments (WeftAggregator *self, Kernel *kernel, WeftAttributeId operand, WeftFieldType type)
{
  const char *name = kernel->call->operands[0];
  WeftAttributeId *auxiliaries = kernel->auxiliaries;
  guint32 slot = kernel->first_slot;
  Step add = STEP_ADD;

  if (kernel->call->kind == WEFT_OPERATOR_AVG)
    {
      auxiliaries[0] = define (self, "avg.sum#", name, type, HIDDEN_METRIC);
      auxiliaries[1] = define (self, "avg.count#", name, WEFT_FIELD_UINT, HIDDEN_METRIC);
    }
  else
    {
      add = STEP_ADD_REAL;
      kernel->result = define (self, "variance#", name, WEFT_FIELD_REAL, 0);
      auxiliaries[1] = define (self, "var.count#", name, WEFT_FIELD_UINT, WEFT_ATTRIBUTE_HIDDEN);
      auxiliaries[0] = define (self, "var.sum#", name, WEFT_FIELD_REAL, WEFT_ATTRIBUTE_HIDDEN);
      auxiliaries[2] = define (self, "var.sqsum#", name, WEFT_FIELD_REAL, WEFT_ATTRIBUTE_HIDDEN);
      add_feed (self, operand, slot + 2, STEP_ADD_SQUARE, REACH_CONTEXTS);
      add_feed (self, auxiliaries[2], slot + 2, add, REACH_CONTEXTS);
      if (self->cursor->is_of_events)
        add_feed (self, operand, slot + 3, STEP_DEVIATE, REACH_CONTEXTS);
    }

  add_feed (self, operand, slot, add, REACH_CONTEXTS);
  add_feed (self, auxiliaries[0], slot, add, REACH_CONTEXTS);
  add_feed (self, operand, slot + 1, STEP_TALLY, REACH_CONTEXTS);
  add_feed (self, auxiliaries[1], slot + 1, STEP_ADD, REACH_CONTEXTS);
}

static void
bind_operand (WeftAggregator *self, Kernel *kernel, guint position, WeftAttributeId operand)
{
  static const struct
  {
    Step step;
    const char *auxiliary; /* without one, the result is its own */
  } operators[] = {
    [WEFT_OPERATOR_ANY] = { STEP_FIRST, NULL },
    [WEFT_OPERATOR_MAX] = { STEP_GREATEST, NULL },
    [WEFT_OPERATOR_MIN] = { STEP_LEAST, NULL },
    [WEFT_OPERATOR_PERCENT_TOTAL] = { STEP_ADD, "ipct.sum#" },
    [WEFT_OPERATOR_RATIO] = { STEP_ADD, "isr.sum#" },
    [WEFT_OPERATOR_SCALE] = { STEP_ADD, "iscsum#" },
    [WEFT_OPERATOR_SUM] = { STEP_ADD, NULL },
  };
  const WeftQueryCall *call = kernel->call;
  WeftFieldType type = weft_dictionary_get_attribute (self->dictionary, operand)->type;
  WeftAttributeId inputs[2] = { operand };
  gboolean is_integer = type == WEFT_FIELD_INT || type == WEFT_FIELD_UINT;
  Reach reach = !call->is_inclusive ? REACH_GROUP
                : is_integer        ? REACH_ANCESTORS_LATER
                                    : REACH_ANCESTORS;
  const char *prefix;

  if (call->kind == WEFT_OPERATOR_AVG || call->kind == WEFT_OPERATOR_VARIANCE)
    {
      bind_moments (self, kernel, operand, type);
      return;
    }

  prefix = operators[call->kind].auxiliary;
  if (prefix == NULL)
    inputs[1] = kernel->result = define (self, call->result, "", type, WEFT_ATTRIBUTE_METRIC);
  else
    inputs[1] = kernel->auxiliaries[position] =
        define (self, call->is_inclusive ? prefix : prefix + 1, call->operands[position], type,
                HIDDEN_METRIC);

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    {
      add_feed (self, inputs[i], kernel->first_slot + position, operators[call->kind].step, reach);

      /* The second slot is the group's own share, which also makes up the total. */
      if (call->kind == WEFT_OPERATOR_PERCENT_TOTAL)
        add_feed (self, inputs[i], kernel->first_slot + 1, STEP_ADD, REACH_GROUP);
    }
  if (reach == REACH_ANCESTORS_LATER)
    *weft_vector_push (&self->later, Feed) =
        (Feed){ .slot = kernel->first_slot + position, .step = operators[call->kind].step };
  self->keeps_totals |= call->kind == WEFT_OPERATOR_PERCENT_TOTAL;
}

/* An input defines its attributes as it goes, and each result is defined as soon as it can be. */
static void
bind (WeftAggregator *self)
{
  for (guint i = 0; i < self->query->aggregations->len; i++)
    {
      Kernel *kernel = &self->kernels[i];

      if (kernel->call->n_operands == 0 && !kernel->is_bound[0])
        {
          bind_count (self, kernel);
          kernel->is_bound[0] = TRUE;
        }

      for (guint k = 0; k < kernel->call->n_operands; k++)
        {
          WeftAttributeId operand =
              weft_dictionary_find_attribute (self->dictionary, kernel->call->operands[k]);

          if (operand != WEFT_NONE && !kernel->is_bound[k])
            {
              bind_operand (self, kernel, k, operand);
              kernel->is_bound[k] = TRUE;
            }
        }
    }

  cover_attributes (self);
  weft_groups_bind (self->groups);
}

G_ALWAYS_INLINE static inline void
take_step (WeftField *slot, Step step, WeftField value)
{
  double real;

  if (G_LIKELY (step == STEP_ADD))
    weft_result_add (slot, value);
  else if (step == STEP_TALLY)
    weft_result_add (slot, weft_field_number (0, WEFT_FIELD_UINT, 1));
  else if (step == STEP_ADD_REAL || step == STEP_ADD_SQUARE)
    {
      real = weft_field_to_double (&value);
      weft_result_add (slot, weft_field_real (0, step == STEP_ADD_REAL ? real : real * real));
    }
  else if (weft_result_prepare (slot, &value) && step != STEP_FIRST
           && weft_field_compare (&value, slot) * (step == STEP_LEAST ? -1 : 1) > 0)
    *slot = value;
}

G_ALWAYS_INLINE static inline void
feed_group (WeftAggregator *self, const Feed *feed, guint32 group, WeftField value)
{
  WeftFieldColumn *column = &self->slots[feed->slot];
  WeftField slot = weft_field_column_get (column, group);

  take_step (&slot, feed->step, value);
  weft_field_column_set (column, group, slot);
}

static void
deviate (WeftAggregator *self, guint32 slot, guint32 group, const WeftField *value)
{
  WeftField first, distance;

  feed_group (self, &(Feed){ .slot = slot, .step = STEP_FIRST }, group, *value);
  first = weft_field_column_get (&self->slots[slot], group);
  distance = weft_field_real (0, weft_field_to_double (value) - weft_field_to_double (&first));
  if (first.type == value->type && first.type != WEFT_FIELD_REAL && fabs (distance.real) < 0x1p62)
    distance.real = (double) (gint64) (value->number - first.number);
  feed_group (self, &(Feed){ .slot = slot + 1, .step = STEP_ADD }, group, distance);
  feed_group (self, &(Feed){ .slot = slot + 2, .step = STEP_ADD_SQUARE }, group, distance);
}

G_ALWAYS_INLINE static inline void
take_value (WeftAggregator *self, guint32 group, const WeftField *value, gboolean is_in_context)
{
  const Feed *feed;

  for (guint32 next = weft_vector_index (&self->first_feeds, guint32, value->attribute);
       next != WEFT_NONE; next = feed->next)
    {
      guint32 target = group;

      feed = &weft_vector_index (&self->feeds, Feed, next);
      if (is_in_context && feed->reach != REACH_CONTEXTS)
        continue;
      if (G_UNLIKELY (feed->step == STEP_DEVIATE))
        {
          deviate (self, feed->slot, group, value);
          continue;
        }
      if (self->keeps_totals)
        take_step (&self->totals[feed->slot], feed->step, *value);
      if (feed->reach == REACH_ANCESTORS || feed->reach == REACH_ANCESTORS_LATER)
        weft_groups_add_ancestors (self->groups, group);

      do
        feed_group (self, feed, target, *value);
      while (feed->reach == REACH_ANCESTORS
             && (target = weft_groups_get_parent (self->groups, target)) != WEFT_NONE);
    }
}

void
weft_aggregator_add (WeftAggregator *self, const WeftRecord *record)
{
  guint32 group;

  if (G_UNLIKELY (self->first_feeds.length != weft_dictionary_get_n_attributes (self->dictionary)))
    bind (self);

  group = weft_groups_find (self->groups, record);
  ++*weft_vector_reach (&self->n_records, guint64, group, 0);

  for (guint32 i = 0; self->reads_contexts && i < record->n_contexts; i++)
    take_value (self, group, weft_dictionary_get_innermost (self->dictionary, record->contexts[i]),
                TRUE);
  for (guint32 i = 0; i < record->n_fields; i++)
    take_value (self, group, &record->fields[i], FALSE);
}

static void
pass_up (WeftAggregator *self, guint32 child, guint32 parent)
{
  for (gsize i = 0; i < self->later.length; i++)
    {
      const Feed *feed = &weft_vector_index (&self->later, Feed, i);
      WeftField value = weft_field_column_get (&self->slots[feed->slot], child);

      if (value.type != WEFT_FIELD_NONE)
        feed_group (self, feed, parent, value);
    }
}

/* Call it once, after the last record. Returns the number of groups. */
guint32
weft_aggregator_finish (WeftAggregator *self)
{
  guint32 n_groups = weft_groups_get_count (self->groups);
  g_autofree guint32 *n_waiting = NULL;

  if (self->later.length == 0)
    return n_groups;

  /* A group waits for its children, and for its own turn. */
  n_waiting = g_new0 (guint32, n_groups);
  for (guint32 group = 0; group < n_groups; group++)
    {
      n_waiting[group]++;
      if (weft_groups_get_parent (self->groups, group) != WEFT_NONE)
        n_waiting[weft_groups_get_parent (self->groups, group)]++;
    }

  for (guint32 group = 0; group < n_groups; group++)
    for (guint32 child = group, parent;
         --n_waiting[child] == 0
         && (parent = weft_groups_get_parent (self->groups, child)) != WEFT_NONE;
         child = parent)
      pass_up (self, child, parent);

  return n_groups;
}

static void
put (WeftAggregator *self, WeftAttributeId attribute, WeftField value)
{
  value.attribute = attribute;
  *weft_vector_push (&self->result, WeftField) = value;
}

static void
put_result (WeftAggregator *self, Kernel *kernel, WeftField value)
{
  if (kernel->result == WEFT_NONE)
    kernel->result = define (self, kernel->call->result, "", value.type, WEFT_ATTRIBUTE_METRIC);
  put (self, kernel->result, value);
}

static void
put_count (WeftAggregator *self, Kernel *kernel, guint64 n_records, const WeftField *slots)
{
  guint64 count =
      n_records - slots[1].number + weft_field_convert (&slots[0], WEFT_FIELD_UINT).number;

  if (count == 0)
    return;

  put (self, kernel->auxiliaries[0], weft_field_number (0, WEFT_FIELD_UINT, count));
  if (kernel->call->kind == WEFT_OPERATOR_SCALE_COUNT)
    put_result (self, kernel, weft_field_real (0, kernel->call->factor * count));
}

static WeftField
get_variance (double mean, double mean_square)
{
  return weft_field_real (0, mean_square - mean * mean);
}

static void
put_moments (WeftAggregator *self, Kernel *kernel, const WeftField *slots)
{
  guint64 count = weft_field_convert (&slots[1], WEFT_FIELD_UINT).number;
  gboolean is_variance = kernel->call->kind == WEFT_OPERATOR_VARIANCE;
  WeftField result = slots[0];

  if (count == 0 || count > G_MAXINT64)
    return;
  if (kernel->result == WEFT_NONE)
    kernel->result =
        define (self, kernel->call->result, "",
                weft_dictionary_get_attribute (self->dictionary, kernel->auxiliaries[0])->type,
                WEFT_ATTRIBUTE_METRIC);

  if (result.type == WEFT_FIELD_REAL)
    result.real /= count;
  else if (result.type == WEFT_FIELD_INT)
    result.integer /= (gint64) count;
  else if (result.type == WEFT_FIELD_UINT)
    result.number /= count;
  else
    result = (WeftField){ 0 };

  if (is_variance && slots[4].type != WEFT_FIELD_NONE)
    result = get_variance (slots[4].real / count, slots[5].real / count);
  else if (is_variance)
    result = get_variance (result.real, slots[2].real / count);

  put_result (self, kernel, result);
  put (self, kernel->auxiliaries[0], slots[0]);
  if (is_variance)
    put (self, kernel->auxiliaries[2], slots[2]);
  put (self, kernel->auxiliaries[1], weft_field_number (0, WEFT_FIELD_UINT, count));
}

static void
put_sums (WeftAggregator *self, Kernel *kernel, const WeftField *slots)
{
  const WeftQueryCall *call = kernel->call;
  gboolean has_first = slots[0].type != WEFT_FIELD_NONE;
  double first = weft_field_to_double (&slots[0]);
  double total = weft_field_to_double (&self->totals[kernel->first_slot + 1]);

  if (call->kind == WEFT_OPERATOR_PERCENT_TOTAL)
    {
      if (!has_first || !(total > 0))
        return;
      put (self, kernel->auxiliaries[0], slots[1]);
      put_result (self, kernel, weft_field_real (0, 100 * first / total));
      return;
    }

  for (guint i = 0; i < call->n_operands; i++)
    if (slots[i].type != WEFT_FIELD_NONE)
      put (self, kernel->auxiliaries[i], slots[i]);

  if (has_first && call->kind == WEFT_OPERATOR_SCALE)
    put_result (self, kernel, weft_field_real (0, call->factor * first));
  else if (has_first && slots[1].type != WEFT_FIELD_NONE)
    put_result (self, kernel,
                weft_field_real (0, call->factor * first / weft_field_to_double (&slots[1])));
}

/**
 * weft_aggregator_get_result:
 *
 * Returns: a record that lasts until the next call
 */
WeftRecord
weft_aggregator_get_result (WeftAggregator *self, guint32 group)
{
  WeftRecord record = weft_groups_get_key (self->groups, group);

  self->result.length = 0;
  for (guint32 i = 0; i < record.n_fields; i++)
    put (self, record.fields[i].attribute, record.fields[i]);

  for (guint i = 0; i < self->query->aggregations->len; i++)
    {
      Kernel *kernel = &self->kernels[i];
      WeftField slots[MAX_SLOTS_PER_CALL] = { 0 };

      for (guint32 k = 0; k < count_slots (kernel->call->kind); k++)
        slots[k] = weft_field_column_get (&self->slots[kernel->first_slot + k], group);

      switch (kernel->call->kind)
        {
        case WEFT_OPERATOR_COUNT:
        case WEFT_OPERATOR_SCALE_COUNT:
          put_count (self, kernel, *weft_vector_reach (&self->n_records, guint64, group, 0), slots);
          break;
        case WEFT_OPERATOR_AVG:
        case WEFT_OPERATOR_VARIANCE:
          put_moments (self, kernel, slots);
          break;
        case WEFT_OPERATOR_PERCENT_TOTAL:
        case WEFT_OPERATOR_RATIO:
        case WEFT_OPERATOR_SCALE:
          put_sums (self, kernel, slots);
          break;
        default:
          if (slots[0].type != WEFT_FIELD_NONE)
            put_result (self, kernel, slots[0]);
        }
    }

  record.fields = self->result.data;
  record.n_fields = self->result.length;

  return record;
}
