/* Turns the rows of one thread into the events of its lane. */

#include "config.h"

#include "loaders/caliper/cali-mpi.h"

#include <glib/gi18n-lib.h>

#include "loaders/caliper/cali-pairs.h"

/* What the rows of one shape come to in this lane. */
typedef struct
{
  WeftAttributeId subject;
  WeftCategory category;
  WeftNameId name; /* 0 if each row has its own */
  WeftEventProperties contexts;
  gsize first_property;
  gsize n_properties;
} Look;

typedef struct
{
  const CaliThread *thread;
  CaliFile *file;
  WeftLaneBuilder *lane;
  CaliLabels labels;
  CaliMpi mpi;
  CaliPairs pairs;

  WeftIdMap look_rows;
  WeftVector looks;
  WeftVector look_properties;
  WeftIdMap counters;
  WeftVector totals; /* of hardware counters, by attribute */
  WeftVector calls;  /* the positions of the spans that have been entered */
  WeftVector properties;
  guint64 n_stray_ends;
} Filler;

static WeftTime
get_time (const Filler *self, guint32 position)
{
  return cali_thread_get_row (self->thread, position)->time + self->thread->shift;
}

static WeftEventProperties
take_properties (Filler *self)
{
  guint count = self->properties.length;

  self->properties.length = 0;

  return weft_lane_builder_add_properties (self->lane, self->properties.data, count);
}

static void
describe_event (Filler *self, const CaliShape *shape, Look *look)
{
  const char *subject = weft_vector_index (&self->file->subjects, const char *, shape->subject);

  look->subject = cali_labels_find_subject (&self->labels, shape);
  look->category = cali_category_of (subject);

  /* A number, such as that of an iteration, would make a name for every span. */
  if (shape->event.field.type != WEFT_FIELD_STRING)
    look->name = weft_catalog_add_name (
        self->labels.cache.catalog,
        &(WeftName){ .text = cali_labels_get_title (&self->labels, look->subject),
                     .category = look->category });
  else if (shape->event.position == WEFT_NONE)
    look->name = cali_labels_get_name (&self->labels, &shape->event.field, look->category);
}

/* Lasts until the next look is made. */
static inline const Look *
get_look (Filler *self, const CaliRow *row)
{
  guint32 index = weft_id_map_lookup (&self->look_rows, row->shape);
  const CaliShape *shape = cali_file_get_shape (self->file, row);
  Look *look;

  if (G_LIKELY (index != WEFT_ID_MAP_MISSING))
    return &weft_vector_index (&self->looks, Look, index);

  weft_id_map_insert (&self->look_rows, row->shape, self->looks.length);
  look = weft_vector_push (&self->looks, Look);
  *look = (Look){ .first_property = self->look_properties.length };

  cali_labels_add_contexts (&self->labels, shape, &self->look_properties);
  look->n_properties = self->look_properties.length - look->first_property;
  if (look->n_properties > 0)
    look->contexts = weft_lane_builder_add_properties (
        self->lane, &weft_vector_index (&self->look_properties, WeftProperty, look->first_property),
        look->n_properties);
  if (shape->kind >= CALI_KIND_BEGIN && shape->kind <= CALI_KIND_SET)
    describe_event (self, shape, look);

  return look;
}

static WeftNameId
get_event_name (Filler *self, const CaliRow *row)
{
  const Look *look = get_look (self, row);
  WeftField event;

  if (G_LIKELY (look->name != 0))
    return look->name;
  event = cali_file_get_event (self->file, row);

  return cali_labels_get_name (&self->labels, &event, look->category);
}

static void
add_contexts (Filler *self, const CaliRow *row)
{
  const Look *look = get_look (self, row);

  for (gsize i = 0; i < look->n_properties; i++)
    *weft_vector_push (&self->properties, WeftProperty) =
        weft_vector_index (&self->look_properties, WeftProperty, look->first_property + i);
}

/* A value that is text is the event's name already. */
static void
add_own_values (Filler *self, const CaliRow *row)
{
  const CaliShape *shape = cali_file_get_shape (self->file, row);

  cali_labels_add_kept (&self->labels, row, &self->properties);
  if (shape->event.field.type != WEFT_FIELD_NONE && shape->event.field.type != WEFT_FIELD_STRING)
    {
      WeftField event = cali_file_get_event (self->file, row);

      event.attribute = get_look (self, row)->subject;
      *weft_vector_push (&self->properties, WeftProperty) =
          cali_labels_get_property (&self->labels, &event);
    }
}

static WeftEventProperties
get_whole_context (Filler *self, const CaliRow *row)
{
  add_contexts (self, row);
  add_own_values (self, row);

  return take_properties (self);
}

/* Adds the values of a span's begin, and then those of its end that are news. */
static void
add_span_values (Filler *self, guint32 begin)
{
  guint32 end = self->pairs.partners[begin];
  gsize first = self->properties.length;
  gsize n_known;
  gsize n_kept;

  add_own_values (self, cali_thread_get_row (self->thread, begin));
  if (end == WEFT_NONE)
    return;

  n_kept = n_known = self->properties.length;
  cali_labels_add_kept (&self->labels, cali_thread_get_row (self->thread, end), &self->properties);
  for (gsize i = n_known; i < self->properties.length; i++)
    {
      WeftProperty *all = self->properties.data;
      gsize same = first;

      while (same < n_known && all[same].key != all[i].key)
        same++;
      if (same < n_known && all[same].number == all[i].number)
        continue;
      all[n_kept] = all[i];
      if (same < n_known)
        all[n_kept].key = cali_labels_get_end_key (&self->labels, all[i].key);
      n_kept++;
    }
  self->properties.length = n_kept;
}

/* The two edges of a span carry the two halves of its context, since each half repeats often. */
static void
take_begin (Filler *self, guint32 position, const CaliRow *row)
{
  WeftNameId name = get_event_name (self, row);
  guint32 end = self->pairs.partners[position];

  if (!self->pairs.is_aside[position])
    {
      WeftEventProperties properties =
          end != WEFT_NONE ? get_look (self, row)->contexts : get_whole_context (self, row);

      weft_lane_builder_enter (self->lane, get_time (self, position), name, properties);
      *weft_vector_push (&self->calls, guint32) = position;
      return;
    }

  add_contexts (self, row);
  add_span_values (self, position);
  weft_lane_builder_add_span (
      self->lane,
      (WeftRange){ get_time (self, position),
                   get_time (self, MIN (end, self->thread->rows.length - 1)) },
      name, WEFT_SPAN_ASIDE, take_properties (self));
}

static void
add_instant (Filler *self, guint32 position, const char *text, WeftCategory category)
{
  weft_lane_builder_add_instant (
      self->lane, get_time (self, position),
      weft_catalog_add_plain_name (self->labels.cache.catalog, text, category),
      get_whole_context (self, cali_thread_get_row (self->thread, position)));
}

static void
take_end (Filler *self, guint32 position, const CaliRow *row)
{
  const guint32 *partners = self->pairs.partners;

  while (self->calls.length > 0 && partners[weft_vector_last (&self->calls, guint32)] == position)
    {
      add_span_values (self, weft_vector_index (&self->calls, guint32, --self->calls.length));
      weft_lane_builder_leave (self->lane, get_time (self, position), 0, take_properties (self));
    }

  if (G_UNLIKELY (partners[position] >= CALI_ENDS_A_SET))
    {
      g_autofree char *text =
          g_strdup_printf ("End of %s", weft_catalog_get_name_text (self->labels.cache.catalog,
                                                                    get_event_name (self, row)));

      self->n_stray_ends += partners[position] == WEFT_NONE;
      add_instant (self, position, text, WEFT_CATEGORY_MEASUREMENT);
    }
}

static void
add_sample (Filler *self, guint32 position, WeftField value, WeftEventProperties properties)
{
  WeftCounterId counter = weft_id_map_lookup (&self->counters, value.attribute);
  gboolean is_total =
      cali_file_get_meaning (self->file, value.attribute)->role == CALI_ROLE_HARDWARE_COUNTER;
  double level = weft_field_to_double (&value);

  if (counter == WEFT_ID_MAP_MISSING)
    {
      counter = weft_catalog_add_counter (
          self->labels.cache.catalog,
          &(WeftCounter){ .name = cali_labels_get_title (&self->labels, value.attribute),
                          .unit = cali_labels_get_unit (&self->labels, value.attribute),
                          .mode = is_total ? WEFT_COUNTER_ACCUMULATED : WEFT_COUNTER_ABSOLUTE });
      weft_id_map_insert (&self->counters, value.attribute, counter);
    }

  /* A hardware counter is recorded as its growth since the record before. */
  if (is_total)
    {
      while (self->totals.length <= value.attribute)
        *weft_vector_push (&self->totals, double) = 0;
      level = weft_vector_index (&self->totals, double, value.attribute) += level;
    }

  weft_lane_builder_add_sample (self->lane, get_time (self, position), counter, level, properties);
}

/* Values with events of their own are counters by their sets, and are only context here. */
static void
add_samples (Filler *self, guint32 position, const CaliRow *row)
{
  const CaliShape *shape = cali_file_get_shape (self->file, row);

  for (guint32 i = 0; i < shape->n_kept; i++)
    {
      WeftField value = cali_file_get_kept (self->file, row, i);
      CaliRole role = cali_file_get_meaning (self->file, value.attribute)->role;
      gboolean is_pushed = shape->kind == CALI_KIND_SNAPSHOT && role == CALI_ROLE_NONE
                           && (cali_file_get_attribute (self->file, value.attribute)->flags
                               & (WEFT_ATTRIBUTE_QUIET | WEFT_ATTRIBUTE_METRIC));

      if (weft_field_type_is_number (value.type)
          && (is_pushed || role == CALI_ROLE_HARDWARE_COUNTER))
        add_sample (self, position, value, 0);
    }
}

static void
take_set (Filler *self, guint32 position, const CaliRow *row)
{
  WeftField value = cali_file_get_event (self->file, row);
  g_autofree char *text = NULL;
  WeftFieldBuffer buffer;
  const char *title;

  value.attribute = get_look (self, row)->subject;
  title = weft_catalog_get_string (self->labels.cache.catalog,
                                   cali_labels_get_title (&self->labels, value.attribute));

  if (cali_role_places_record (cali_file_get_meaning (self->file, value.attribute)->role)
      || value.type == WEFT_FIELD_ADDRESS)
    add_instant (self, position, title, WEFT_CATEGORY_OTHER);
  else if (weft_field_type_is_number (value.type))
    add_sample (self, position, value, get_whole_context (self, row));
  else
    {
      text = g_strdup_printf ("%s = %s", title, weft_field_get_text (&value, &buffer));
      add_instant (self, position, text, WEFT_CATEGORY_OTHER);
    }
}

static void
take_message (Filler *self, guint32 position, const CaliRow *row, const CaliFacts *facts)
{
  WeftRange call = { get_time (self, position), get_time (self, position) };

  if (self->calls.length > 0)
    {
      guint32 innermost = weft_vector_last (&self->calls, guint32);

      if (get_look (self, cali_thread_get_row (self->thread, innermost))->category
          == WEFT_CATEGORY_MPI)
        call.begin = get_time (self, innermost);
    }

  if (!cali_mpi_add (&self->mpi, self->lane, facts, call, get_whole_context (self, row)))
    add_instant (self, position, "No message", WEFT_CATEGORY_MPI);
}

static void
take_snapshot (Filler *self, guint32 position, const CaliRow *row)
{
  const CaliShape *shape = cali_file_get_shape (self->file, row);
  WeftTime time = get_time (self, position);
  const WeftField *label;
  CaliFacts facts;

  cali_file_gather (self->file, row, &facts);
  label = &facts.by_role[shape->kind == CALI_KIND_SAMPLE                 ? CALI_ROLE_FUNCTION
                         : cali_facts_have (&facts, CALI_ROLE_ASYNC_END) ? CALI_ROLE_ASYNC_END
                                                                         : CALI_ROLE_ASYNC_BEGIN];

  if (shape->kind == CALI_KIND_MPI)
    take_message (self, position, row, &facts);
  else if (label->type == WEFT_FIELD_NONE)
    add_instant (self, position, shape->kind == CALI_KIND_SAMPLE ? "Sample" : "Snapshot",
                 WEFT_CATEGORY_MEASUREMENT);
  else if (cali_facts_have (&facts, CALI_ROLE_ASYNC_DURATION) && self->file->has_clock)
    weft_lane_builder_add_span (
        self->lane,
        (WeftRange){ time
                         - MIN (cali_to_time (&facts.by_role[CALI_ROLE_ASYNC_DURATION], 1),
                                WEFT_TIME_LIMIT / 4),
                     time },
        cali_labels_get_name (&self->labels, label, WEFT_CATEGORY_OTHER), WEFT_SPAN_ASIDE,
        get_whole_context (self, row));
  else
    weft_lane_builder_add_instant (self->lane, time,
                                   cali_labels_get_name (&self->labels, label, WEFT_CATEGORY_OTHER),
                                   get_whole_context (self, row));
}

static void
filler_clear (Filler *self)
{
  cali_mpi_clear (&self->mpi);
  cali_labels_clear (&self->labels);
  cali_pairs_clear (&self->pairs);
  weft_id_map_clear (&self->look_rows);
  weft_vector_clear (&self->looks);
  weft_vector_clear (&self->look_properties);
  weft_id_map_clear (&self->counters);
  weft_vector_clear (&self->totals);
  weft_vector_clear (&self->calls);
  weft_vector_clear (&self->properties);
}

void
cali_run_fill_lane (CaliRun *self, const CaliThread *thread, WeftLaneBuilder *lane)
{
  Filler filler = {
    .thread = thread,
    .file = thread->file,
    .lane = lane,
    .labels = { .file = thread->file, .cache.catalog = self->catalog },
    .mpi = { .run = self, .thread = thread, .labels = &filler.labels },
  };

  cali_pairs_find (&filler.pairs, thread);
  for (guint32 position = 0; position < thread->rows.length; position++)
    {
      const CaliRow *row = cali_thread_get_row (thread, position);
      const CaliShape *shape = cali_file_get_shape (thread->file, row);

      if (shape->kind == CALI_KIND_BEGIN)
        take_begin (&filler, position, row);
      else if (shape->kind == CALI_KIND_END)
        take_end (&filler, position, row);
      else if (shape->kind == CALI_KIND_SET)
        take_set (&filler, position, row);
      else
        take_snapshot (&filler, position, row);

      if (shape->kind == CALI_KIND_SNAPSHOT || shape->has_hardware_counters)
        add_samples (&filler, position, row);
    }

  if (filler.n_stray_ends > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                         _ ("%s: Ends without a begin in lane %u, shown as instants: %llu"),
                         weft_source_get_name (thread->file->source), thread->lane,
                         (unsigned long long) filler.n_stray_ends);
  filler_clear (&filler);
}
