#pragma once

#include "loaders/caliper/cali-meaning.h"
#include "loading/weft-loader.h"
#include "model/records/weft-cursor.h"

G_BEGIN_DECLS

/* How far into each context the loader looks for roles and properties. */
#define CALI_MAX_CONTEXT_DEPTH 256

#define CALI_TIME_UNKNOWN G_MININT64

typedef enum
{
  CALI_KIND_SNAPSHOT, /* one that the program or a service pushed */
  CALI_KIND_BEGIN,
  CALI_KIND_END,
  CALI_KIND_SET,
  CALI_KIND_MPI,
  CALI_KIND_SAMPLE,
  CALI_KIND_ACTIVITY,
  CALI_KIND_SUMMARY, /* a row of a profile */
} CaliKind;

/**
 * CaliSpot:
 * @field: with its value, if that comes from a context
 * @position: else, its place among a record's fields
 *
 * Where the records of one shape have a value. The type is %WEFT_FIELD_NONE if they have none.
 */
typedef struct
{
  WeftField field;
  guint32 position;
} CaliSpot;

/**
 * CaliShape:
 * @event: the begin, end or set; its position is among the kept values
 * @subject: the attribute that changes, numbered within the file
 * @first_kept: where the places of the fields that a row keeps start in the file's list
 *
 * What all records with the same contexts and the same attributes have in common. A trace has few
 * shapes, so a record is examined once for each and otherwise costs a look-up.
 */
typedef struct
{
  CaliKind kind;
  CaliSpot event;
  guint32 subject;
  CaliSpot offset;
  CaliSpot duration;
  CaliSpot host_clock;
  CaliSpot rank;
  CaliSpot thread;
  gboolean is_sync;
  gboolean has_hardware_counters;
  guint32 first_context;
  guint32 n_contexts;
  guint32 first_kept;
  guint32 n_kept;
} CaliShape;

/**
 * CaliRow:
 * @values: where its kept values start in the file's list
 *
 * One snapshot. An activity or a summary has its rank in place of a time.
 */
typedef struct
{
  union
  {
    WeftTime time;
    guint32 rank;
  };
  guint32 shape;
  guint32 values;
} CaliRow;

/**
 * CaliStretch:
 * @previous_time: of the record before its first on the same thread, 0 if there is none, or
 *   %CALI_TIME_UNKNOWN
 * @thread_id: of %WEFT_FIELD_NONE if its records have none
 *
 * Rows that follow each other both in the file and on one thread.
 */
typedef struct
{
  guint32 first_row;
  guint32 n_rows;
  WeftTime previous_time;
  WeftField thread_id;
  guint32 rank;
} CaliStretch;

typedef struct
{
  WeftField by_role[CALI_N_ROLES];
} CaliFacts;

/**
 * CaliFile:
 * @rows: (element-type CaliRow): those with a place on a thread, in file order
 * @device_shift: from the clock of a GPU to that of the rows, or %CALI_TIME_UNKNOWN
 * @has_clock: whether the times of the rows are nanoseconds, and not just their order
 * @has_nesting: the oldest files do not say which attributes make up the path
 *
 * All that a stream holds, in a quarter of its size.
 */
typedef struct
{
  WeftSource *source;
  WeftCursor cursor;
  GError *error;

  WeftVector meanings;
  WeftVector shapes;
  WeftVector shape_contexts;
  WeftVector shape_spots;
  WeftVector subjects;

  WeftVector rows;
  WeftVector stretches;
  WeftVector activities;
  WeftVector summaries;
  WeftVector values;

  WeftTime device_shift;
  gboolean has_clock;
  gboolean has_nesting;
  gboolean has_messages;
  gboolean has_samples;
  gint n_unfilled_threads;
} CaliFile;

void cali_file_read (CaliFile *self, WeftSource *source, WeftBuilder *builder);
void cali_file_clear (CaliFile *self);

const CaliMeaning *cali_file_get_meaning (CaliFile *self, WeftAttributeId attribute);
WeftField cali_file_get_global (const CaliFile *self, const char *name);
WeftRecord cali_file_get_contexts (const CaliFile *self, const CaliShape *shape);
void cali_file_list_contexts (CaliFile *self, const WeftRecord *record, GArray *fields);
void cali_file_gather (CaliFile *self, const CaliRow *row, CaliFacts *facts);

WeftTime cali_to_time (const WeftField *field, double nanoseconds);

static inline const WeftAttribute *
cali_file_get_attribute (const CaliFile *self, WeftAttributeId attribute)
{
  return weft_dictionary_get_attribute (self->cursor.dictionary, attribute);
}

static inline const CaliShape *
cali_file_get_shape (const CaliFile *self, const CaliRow *row)
{
  return &weft_vector_index (&self->shapes, CaliShape, row->shape);
}

static inline WeftField
cali_file_get_kept (const CaliFile *self, const CaliRow *row, guint32 position)
{
  guint32 first = cali_file_get_shape (self, row)->first_kept;
  WeftField field = weft_vector_index (&self->shape_spots, CaliSpot, first + position).field;

  field.number = weft_vector_index (&self->values, guint64, row->values + position);

  return field;
}

/* The value that is begun, ended or set. */
static inline WeftField
cali_file_get_event (const CaliFile *self, const CaliRow *row)
{
  const CaliSpot *event = &cali_file_get_shape (self, row)->event;

  return event->position == WEFT_NONE ? event->field
                                      : cali_file_get_kept (self, row, event->position);
}

static inline gboolean
cali_facts_have (const CaliFacts *self, CaliRole role)
{
  return self->by_role[role].type != WEFT_FIELD_NONE;
}

static inline gint64
cali_facts_get_integer (const CaliFacts *self, CaliRole role)
{
  return weft_field_convert (&self->by_role[role], WEFT_FIELD_INT).integer;
}

G_END_DECLS
