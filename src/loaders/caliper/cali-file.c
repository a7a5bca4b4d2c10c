#include "config.h"

#include "loaders/caliper/cali-file.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "loaders/caliper/cali-reader.h"

/* Times stay well within the model's limit, so that a few of them can be added. */
#define LATEST_TIME (WEFT_TIME_LIMIT / 4)

/* A wall clock or a GPU counts from 1970, and this is a century and a half later. */
#define LATEST_STAMP ((WeftTime) 1 << 62)

/* What is needed only while the file is read. */
typedef struct
{
  CaliFile *file;
  WeftKeyTable shape_ids;
  WeftKeyTable subject_ids;
  WeftKeyTable thread_ids;
  WeftVector thread_clocks;
  WeftVector key;
  GArray *scratch;
  guint32 last_values;
  WeftTime last_time;
  gboolean has_events;
} Packer;

const CaliMeaning *
cali_file_get_meaning (CaliFile *self, WeftAttributeId attribute)
{
  while (G_UNLIKELY (self->meanings.length
                     < weft_dictionary_get_n_attributes (self->cursor.dictionary)))
    {
      WeftAttributeId id = self->meanings.length;

      *weft_vector_push (&self->meanings, CaliMeaning) =
          cali_meaning_of (self->cursor.dictionary, id);
      self->has_nesting |= (cali_file_get_attribute (self, id)->flags & WEFT_ATTRIBUTE_NESTED) != 0;
    }

  return &weft_vector_index (&self->meanings, CaliMeaning, attribute);
}

/* Gives a field of %WEFT_FIELD_NONE if the file has no such global. */
WeftField
cali_file_get_global (const CaliFile *self, const char *name)
{
  WeftRecord globals = weft_cursor_get_globals (&self->cursor);
  WeftRecordIter iter = WEFT_RECORD_ITER (self->cursor.dictionary, &globals);

  for (WeftField field; weft_record_iter_next (&iter, &field);)
    if (strcmp (cali_file_get_attribute (self, field.attribute)->name, name) == 0)
      return field;

  return (WeftField){ 0 };
}

/* A record with only the contexts of @shape. */
WeftRecord
cali_file_get_contexts (const CaliFile *self, const CaliShape *shape)
{
  if (shape->n_contexts == 0)
    return (WeftRecord){ 0 };

  return (WeftRecord){
    .contexts = &weft_vector_index (&self->shape_contexts, WeftContextId, shape->first_context),
    .n_contexts = shape->n_contexts,
  };
}

static void
visit_contexts (CaliFile *self,
                const WeftRecord *record,
                void (*func) (CaliFile *, const WeftField *, gpointer),
                gpointer user_data)
{
  for (guint32 i = 0; i < record->n_contexts; i++)
    {
      WeftContextId id = record->contexts[i];

      for (guint depth = 0; id != WEFT_NONE && depth < CALI_MAX_CONTEXT_DEPTH; depth++)
        {
          const WeftField *field = weft_dictionary_get_innermost (self->cursor.dictionary, id);

          func (self, field, user_data);
          id = weft_dictionary_get_parent (self->cursor.dictionary, id);
        }
    }
}

static void
append_field (CaliFile *self, const WeftField *field, gpointer fields)
{
  g_array_append_vals (fields, field, 1);
}

/**
 * cali_file_list_contexts:
 * @fields: (element-type WeftField): is set to the values in the contexts, in scan order
 */
void
cali_file_list_contexts (CaliFile *self, const WeftRecord *record, GArray *fields)
{
  visit_contexts (self, record, append_field, g_array_set_size (fields, 0));
}

static void
add_fact (CaliFile *self, const WeftField *field, gpointer user_data)
{
  CaliFacts *facts = user_data;
  CaliRole role = cali_file_get_meaning (self, field->attribute)->role;

  if (!cali_facts_have (facts, role))
    facts->by_role[role] = *field;
}

/* Finds the innermost value for each role, among those that @row keeps. */
void
cali_file_gather (CaliFile *self, const CaliRow *row, CaliFacts *facts)
{
  const CaliShape *shape = cali_file_get_shape (self, row);
  WeftRecord contexts = cali_file_get_contexts (self, shape);

  *facts = (CaliFacts){ 0 };
  visit_contexts (self, &contexts, add_fact, facts);
  for (guint32 i = 0; i < shape->n_kept; i++)
    {
      WeftField field = cali_file_get_kept (self, row, i);

      add_fact (self, &field, facts);
    }
}

/* @field in nanoseconds, if a value of 1 has @nanoseconds. */
WeftTime
cali_to_time (const WeftField *field, double nanoseconds)
{
  double time;

  if (G_LIKELY (field->type == WEFT_FIELD_UINT && nanoseconds == 1))
    return MIN (field->number, LATEST_STAMP);

  time = weft_field_to_double (field) * nanoseconds;

  return time > 0 ? llround (MIN (time, (double) LATEST_STAMP)) : 0;
}

static CaliKind
choose_kind (const CaliSpot *spots, gboolean is_aggregate)
{
#define HAS(role) (spots[CALI_ROLE_##role].field.type != WEFT_FIELD_NONE)
  if (is_aggregate && !HAS (OFFSET))
    return CALI_KIND_SUMMARY;
  if (HAS (ACTIVITY_BEGIN))
    return CALI_KIND_ACTIVITY;
  if (HAS (BEGIN) || HAS (END) || HAS (SET))
    return HAS (BEGIN) ? CALI_KIND_BEGIN : HAS (END) ? CALI_KIND_END : CALI_KIND_SET;
  if (HAS (DESTINATION) || HAS (SOURCE) || HAS (COLLECTIVE))
    return CALI_KIND_MPI;

  return HAS (SAMPLE) ? CALI_KIND_SAMPLE : CALI_KIND_SNAPSHOT;
#undef HAS
}

/* Returns whether a value is the result of an operator. */
static gboolean
find_spots (Packer *packer, const WeftRecord *record, CaliSpot *spots)
{
  GArray *fields = packer->scratch;
  gboolean is_aggregate = FALSE;
  guint n_in_contexts;

  cali_file_list_contexts (packer->file, record, fields);
  n_in_contexts = fields->len;
  g_array_append_vals (fields, record->fields, record->n_fields);

  for (guint i = fields->len; i-- > 0;)
    {
      WeftField field = g_array_index (fields, WeftField, i);
      const CaliMeaning *meaning = cali_file_get_meaning (packer->file, field.attribute);

      spots[meaning->role] = (CaliSpot){ field, i < n_in_contexts ? WEFT_NONE : i - n_in_contexts };
      is_aggregate |= meaning->is_aggregate && i >= n_in_contexts;
    }

  return is_aggregate;
}

static void
describe_event (Packer *packer, CaliShape *shape, const CaliSpot *spots)
{
  CaliFile *file = packer->file;
  const char *subject;

  shape->event = spots[CALI_ROLE_BEGIN + shape->kind - CALI_KIND_BEGIN];
  subject = weft_dictionary_add_text (
      file->cursor.dictionary, cali_file_get_meaning (file, shape->event.field.attribute)->subject);
  shape->subject = weft_key_table_add (&packer->subject_ids, &(guint64){ (guintptr) subject }, 1);
  if (shape->subject == file->subjects.length)
    *weft_vector_push (&file->subjects, const char *) = subject;

  /* The first record of a thread has its id only as the value that is set. */
  if (shape->kind == CALI_KIND_SET && strcmp (subject, "pthread.id") == 0)
    shape->thread = shape->event;
}

static void
choose_kept (CaliFile *file, CaliShape *shape, const WeftRecord *record)
{
  guint32 event_position = shape->event.position;

  shape->first_kept = file->shape_spots.length;
  for (guint32 i = 0; i < record->n_fields; i++)
    {
      const WeftAttribute *attribute = cali_file_get_attribute (file, record->fields[i].attribute);
      CaliRole role = cali_file_get_meaning (file, record->fields[i].attribute)->role;
      gboolean is_implied = cali_role_places_record (role)
                            || g_str_has_prefix (attribute->name, "time.inclusive.duration");

      if (i == event_position)
        shape->event.position = shape->n_kept;
      else if ((attribute->flags & WEFT_ATTRIBUTE_HIDDEN) || role == CALI_ROLE_RANK
               || record->fields[i].type == WEFT_FIELD_NONE
               || (is_implied && shape->kind != CALI_KIND_SUMMARY))
        continue;

      *weft_vector_push (&file->shape_spots, CaliSpot) = (CaliSpot){ record->fields[i], i };
      shape->n_kept++;
    }
}

static void
add_shape (Packer *packer, const WeftRecord *record)
{
  CaliFile *file = packer->file;
  CaliSpot spots[CALI_N_ROLES] = { 0 };
  gboolean is_aggregate = find_spots (packer, record, spots);
  gboolean has_thread = spots[CALI_ROLE_THREAD].field.type != WEFT_FIELD_NONE;
  CaliShape shape = {
    .kind = choose_kind (spots, is_aggregate),
    .event.position = WEFT_NONE,
    .offset = spots[CALI_ROLE_OFFSET],
    .duration = spots[CALI_ROLE_DURATION],
    .host_clock = spots[CALI_ROLE_HOST_CLOCK],
    .rank = spots[CALI_ROLE_RANK],
    .thread = spots[has_thread ? CALI_ROLE_THREAD : CALI_ROLE_TEAM_THREAD],
    .is_sync = spots[CALI_ROLE_SYNC].field.type != WEFT_FIELD_NONE,
    .has_hardware_counters = spots[CALI_ROLE_HARDWARE_COUNTER].field.type != WEFT_FIELD_NONE,
    .first_context = file->shape_contexts.length,
    .n_contexts = record->n_contexts,
  };

  for (guint32 i = 0; i < record->n_contexts; i++)
    *weft_vector_push (&file->shape_contexts, WeftContextId) = record->contexts[i];
  if (shape.kind >= CALI_KIND_BEGIN && shape.kind <= CALI_KIND_SET)
    describe_event (packer, &shape, spots);
  choose_kept (file, &shape, record);

  packer->has_events |= shape.kind >= CALI_KIND_BEGIN && shape.kind <= CALI_KIND_MPI;
  file->has_messages |= shape.kind == CALI_KIND_MPI;
  file->has_samples |= shape.kind == CALI_KIND_SAMPLE;
  *weft_vector_push (&file->shapes, CaliShape) = shape;
}

static inline guint32
find_shape (Packer *packer, const WeftRecord *record)
{
  guint32 length = 1 + record->n_contexts + record->n_fields;
  guint64 *key;
  guint32 shape;

  packer->key.length = 0;
  key = weft_vector_extend (&packer->key, length, sizeof *key);
  *key++ = record->n_contexts;
  for (guint32 i = 0; i < record->n_contexts; i++)
    *key++ = record->contexts[i];
  for (guint32 i = 0; i < record->n_fields; i++)
    *key++ = weft_id_pair (record->fields[i].type, record->fields[i].attribute);

  shape = weft_key_table_add (&packer->shape_ids, packer->key.data, length);
  if (G_UNLIKELY (shape == packer->file->shapes.length))
    add_shape (packer, record);

  return shape;
}

/* Neighbours often keep the same values, such as their iteration, and then share them. */
static inline guint32
keep_values (Packer *packer, const CaliShape *shape, const WeftRecord *record)
{
  WeftVector *values = &packer->file->values;
  const CaliSpot *spots = packer->file->shape_spots.data;
  gboolean is_same = values->length - packer->last_values >= shape->n_kept;

  for (guint32 i = 0; i < shape->n_kept && is_same; i++)
    is_same = weft_vector_index (values, guint64, packer->last_values + i)
              == record->fields[spots[shape->first_kept + i].position].number;

  if (!is_same)
    {
      packer->last_values = values->length;
      for (guint32 i = 0; i < shape->n_kept; i++)
        *weft_vector_push (values, guint64) =
            record->fields[spots[shape->first_kept + i].position].number;
    }

  return packer->last_values;
}

static inline gboolean
has (const CaliSpot *spot)
{
  return spot->field.type != WEFT_FIELD_NONE;
}

static inline const WeftField *
read_spot (const CaliSpot *spot, const WeftRecord *record)
{
  return has (spot) && spot->position != WEFT_NONE ? &record->fields[spot->position] : &spot->field;
}

static inline WeftTime
read_time (const CaliFile *file, const CaliSpot *spot, const WeftRecord *record)
{
  double nanoseconds =
      weft_vector_index (&file->meanings, CaliMeaning, spot->field.attribute).nanoseconds;
  WeftTime time = cali_to_time (read_spot (spot, record), nanoseconds);

  return MIN (time, LATEST_TIME);
}

static guint32
to_rank (const WeftField *field)
{
  gint64 rank = weft_field_convert (field, WEFT_FIELD_INT).integer;

  return weft_field_type_is_number (field->type) && rank >= 0 && rank <= G_MAXINT32 ? (guint32) rank
                                                                                    : WEFT_NONE;
}

/* Without offsets, the time of a thread is the sum of its durations. */
static WeftTime
advance_clock (Packer *packer, const CaliStretch *place, WeftTime duration)
{
  guint32 thread = weft_key_table_add (&packer->thread_ids,
                                       (guint64[]){ place->thread_id.number, place->rank }, 2);
  WeftTime *clock;

  if (thread == packer->thread_clocks.length)
    *weft_vector_push (&packer->thread_clocks, WeftTime) = 0;
  clock = &weft_vector_index (&packer->thread_clocks, WeftTime, thread);

  return *clock = MIN (*clock + duration, LATEST_TIME);
}

static inline WeftTime
find_time (Packer *packer, const CaliShape *shape, const WeftRecord *record, CaliStretch *place)
{
  CaliFile *file = packer->file;
  WeftTime duration = has (&shape->duration) ? read_time (file, &shape->duration, record) : 0;
  WeftTime time;

  if (!has (&shape->offset) && !has (&shape->host_clock) && !has (&shape->duration))
    return packer->last_time;

  file->has_clock = TRUE;
  if (G_UNLIKELY (has (&shape->host_clock)))
    {
      WeftTime stamp = cali_to_time (read_spot (&shape->host_clock, record), 1);

      if (file->device_shift == CALI_TIME_UNKNOWN)
        file->device_shift =
            (has (&shape->offset) ? read_time (file, &shape->offset, record) : 0) - stamp;
      if (!has (&shape->offset))
        return CLAMP (stamp + file->device_shift, -LATEST_TIME, LATEST_TIME);
    }
  if (G_UNLIKELY (!has (&shape->offset)))
    return advance_clock (packer, place, duration);

  time = read_time (file, &shape->offset, record);
  if (has (&shape->duration))
    place->previous_time = time - duration;

  return time;
}

static inline gboolean
continues (const CaliStretch *stretch, WeftTime last_time, const CaliStretch *place, WeftTime time)
{
  return stretch->rank == place->rank && stretch->thread_id.number == place->thread_id.number
         && stretch->thread_id.type == place->thread_id.type
         && (place->previous_time == CALI_TIME_UNKNOWN ? time >= last_time
                                                       : place->previous_time == last_time);
}

static gboolean
pack_record (const WeftRecord *record, gpointer user_data)
{
  Packer *packer = user_data;
  CaliFile *file = packer->file;
  CaliRow row = { .shape = find_shape (packer, record) };
  const CaliShape *shape = cali_file_get_shape (file, &row);
  CaliStretch place = {
    .first_row = file->rows.length,
    .previous_time = CALI_TIME_UNKNOWN,
    .thread_id = *read_spot (&shape->thread, record),
    .rank = has (&shape->rank) ? to_rank (read_spot (&shape->rank, record)) : WEFT_NONE,
  };

  if (G_UNLIKELY (file->rows.length >= WEFT_MAX_ROWS || file->values.length >= G_MAXINT32))
    return weft_fail (&file->error, WEFT_ERROR_LIMIT, _ ("The file has too many records"));

  row.values = keep_values (packer, shape, record);
  if (G_UNLIKELY (shape->kind >= CALI_KIND_ACTIVITY))
    {
      row.rank = place.rank;
      *weft_vector_push (shape->kind == CALI_KIND_SUMMARY ? &file->summaries : &file->activities,
                         CaliRow) = row;
      return TRUE;
    }

  row.time = find_time (packer, shape, record, &place);
  if (file->stretches.length == 0
      || !continues (&weft_vector_last (&file->stretches, CaliStretch), packer->last_time, &place,
                     row.time))
    *weft_vector_push (&file->stretches, CaliStretch) = place;
  weft_vector_last (&file->stretches, CaliStretch).n_rows++;
  *weft_vector_push (&file->rows, CaliRow) = row;
  packer->last_time = row.time;

  return TRUE;
}

/* With neither a clock nor events, the rows can only be those of a profile. */
static void
turn_into_summaries (CaliFile *self)
{
  for (gsize i = 0; i < self->stretches.length; i++)
    {
      const CaliStretch *stretch = &weft_vector_index (&self->stretches, CaliStretch, i);

      for (guint32 k = 0; k < stretch->n_rows; k++)
        {
          CaliRow *row = weft_vector_push (&self->summaries, CaliRow);

          *row = weft_vector_index (&self->rows, CaliRow, stretch->first_row + k);
          row->rank = stretch->rank;
        }
    }
  weft_vector_clear (&self->rows);
  weft_vector_clear (&self->stretches);
}

/* Records from before MPI started have no rank. They take the next in the file, or else the last.
 */
static void
fill_in_ranks (CaliFile *self)
{
  WeftField global = cali_file_get_global (self, "mpi.rank");
  CaliStretch *stretches = self->stretches.data;
  WeftVector *lists[] = { &self->activities, &self->summaries };
  guint32 rank = to_rank (&global);

  /* So that either all records have one, or none does. */
  for (guint k = 0; k < G_N_ELEMENTS (lists); k++)
    for (gsize i = 0; i < lists[k]->length && rank == WEFT_NONE; i++)
      rank = weft_vector_index (lists[k], CaliRow, i).rank;

  for (gsize i = 0; i < self->stretches.length; i++)
    rank = stretches[i].rank != WEFT_NONE ? stretches[i].rank : rank;
  for (gsize i = self->stretches.length; i-- > 0;)
    rank = stretches[i].rank = stretches[i].rank != WEFT_NONE ? stretches[i].rank : rank;

  for (guint k = 0; k < G_N_ELEMENTS (lists); k++)
    {
      CaliRow *rows = lists[k]->data;

      for (gsize i = 0; i < lists[k]->length; i++)
        rank = rows[i].rank != WEFT_NONE ? rows[i].rank : rank;
      for (gsize i = lists[k]->length; i-- > 0;)
        rank = rows[i].rank = rows[i].rank != WEFT_NONE ? rows[i].rank : rank;
    }
}

/* A failure is left in the file's error. */
void
cali_file_read (CaliFile *self, WeftSource *source, WeftBuilder *builder)
{
  g_autoptr (GArray) scratch = g_array_new (FALSE, FALSE, sizeof (WeftField));
  Packer packer = { .file = self, .scratch = scratch };
  GError *error = NULL;

  *self = (CaliFile){
    .source = source,
    .cursor = { .dictionary = weft_dictionary_new (), .visit = pack_record, .user_data = &packer },
    .device_shift = CALI_TIME_UNKNOWN,
  };

  if (!cali_read (source, &self->cursor, builder, &error))
    {
      g_clear_error (&self->error);
      self->error = error;
    }
  self->cursor.user_data = NULL;

  if (!self->has_clock && !packer.has_events)
    turn_into_summaries (self);
  for (gsize i = 0; !self->has_clock && i < self->rows.length; i++)
    weft_vector_index (&self->rows, CaliRow, i).time = i;
  fill_in_ranks (self);

  /* From here on, threads read the meanings at once. */
  cali_file_get_meaning (self, 0);

  weft_key_table_clear (&packer.shape_ids);
  weft_key_table_clear (&packer.subject_ids);
  weft_key_table_clear (&packer.thread_ids);
  weft_vector_clear (&packer.thread_clocks);
  weft_vector_clear (&packer.key);
}

void
cali_file_clear (CaliFile *self)
{
  WeftVector *vectors[] = {
    &self->meanings, &self->shapes,    &self->shape_contexts, &self->shape_spots, &self->subjects,
    &self->rows,     &self->stretches, &self->activities,     &self->summaries,   &self->values,
  };

  for (guint i = 0; i < G_N_ELEMENTS (vectors); i++)
    weft_vector_clear (vectors[i]);
  weft_cursor_clear (&self->cursor);
  g_clear_error (&self->error);
}
