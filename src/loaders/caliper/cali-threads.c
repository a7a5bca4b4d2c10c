/* A file has its threads one after another, each in blocks with the newest first, and often with
 * no thread ids. But every record has the time since the one before it on its thread, so the end
 * of one stretch names the next. */

#include "config.h"

#include "loaders/caliper/cali-threads.h"

#include "util/weft-id-map.h"

typedef struct
{
  CaliFile *file;
  GArray *threads;
  guint32 *owners; /* the thread of each stretch that has been placed */
  guint32 latest;

  /* Within one rank. */
  WeftIdMap by_end;
  WeftIdMap by_id;
} Finder;

void
cali_thread_clear (gpointer thread)
{
  weft_vector_clear (&((CaliThread *) thread)->rows);
}

static WeftTime
get_time (const CaliFile *file, guint32 row)
{
  return weft_vector_index (&file->rows, CaliRow, row).time;
}

static WeftTime
get_end (const CaliFile *file, const CaliStretch *stretch)
{
  return get_time (file, stretch->first_row + stretch->n_rows - 1);
}

static int
compare_stretches (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const CaliFile *file = user_data;
  const CaliStretch *first = &weft_vector_index (&file->stretches, CaliStretch, *(guint32 *) a);
  const CaliStretch *second = &weft_vector_index (&file->stretches, CaliStretch, *(guint32 *) b);
  int order = WEFT_COMPARE (first->rank, second->rank);

  if (order == 0)
    order = WEFT_COMPARE (get_time (file, first->first_row), get_time (file, second->first_row));

  return order != 0 ? order : WEFT_COMPARE (get_end (file, first), get_end (file, second));
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer file)
{
  return WEFT_COMPARE (get_time (file, *(guint32 *) a), get_time (file, *(guint32 *) b));
}

static CaliThread *
get_thread (const Finder *self, guint32 thread)
{
  return &g_array_index (self->threads, CaliThread, thread);
}

static gboolean
is_idle_before (const Finder *self, guint32 id, const CaliStretch *stretch)
{
  const CaliThread *thread = id != WEFT_NONE ? get_thread (self, id) : NULL;

  return thread != NULL && thread->rank == stretch->rank
         && get_time (self->file, weft_vector_last (&thread->rows, guint32))
                <= get_time (self->file, stretch->first_row);
}

/* Returns %WEFT_NONE if the stretch starts a thread. */
static guint32
choose_thread (const Finder *self, guint32 position)
{
  const CaliStretch *stretch = &weft_vector_index (&self->file->stretches, CaliStretch, position);
  gboolean has_id = stretch->thread_id.type != WEFT_FIELD_NONE;
  guint32 thread = weft_id_map_lookup (&self->by_end, stretch->previous_time);
  const guint32 neighbours[] = {
    self->owners[position + 1],
    position > 0 ? self->owners[position - 1] : WEFT_NONE,
    self->latest,
  };

  if (thread != WEFT_NONE
      && (!has_id || get_thread (self, thread)->id.type == WEFT_FIELD_NONE
          || get_thread (self, thread)->id.number == stretch->thread_id.number))
    return thread;
  if (has_id)
    return weft_id_map_lookup (&self->by_id, stretch->thread_id.number);
  if (stretch->previous_time == 0)
    return WEFT_NONE;

  /* Records before it are missing, or have no durations. */
  for (guint i = 0; i < G_N_ELEMENTS (neighbours); i++)
    if (is_idle_before (self, neighbours[i], stretch))
      return neighbours[i];

  return WEFT_NONE;
}

static void
place_stretch (Finder *self, guint32 position)
{
  const CaliStretch *stretch = &weft_vector_index (&self->file->stretches, CaliStretch, position);
  WeftTime end = get_end (self->file, stretch);
  CaliThread *thread;
  guint32 *rows;

  if (self->latest != WEFT_NONE && get_thread (self, self->latest)->rank != stretch->rank)
    {
      weft_id_map_clear (&self->by_end);
      weft_id_map_clear (&self->by_id);
    }

  self->latest = choose_thread (self, position);
  if (self->latest == WEFT_NONE)
    {
      self->latest = self->threads->len;
      g_array_append_vals (self->threads,
                           &(CaliThread){ .file = self->file, .rank = stretch->rank }, 1);
    }
  self->owners[position] = self->latest;
  thread = get_thread (self, self->latest);

  if (end != 0)
    weft_id_map_insert (&self->by_end, end, self->latest);
  if (stretch->thread_id.type != WEFT_FIELD_NONE)
    {
      thread->id = stretch->thread_id;
      weft_id_map_insert (&self->by_id, thread->id.number, self->latest);
    }

  rows = weft_vector_extend (&thread->rows, stretch->n_rows, sizeof *rows);
  for (guint32 i = 0; i < stretch->n_rows; i++)
    rows[i] = stretch->first_row + i;
}

/* Stretches of one thread overlap only in a file that some other tool has rearranged. */
static void
ensure_order (CaliThread *thread)
{
  for (gsize i = 1; i < thread->rows.length; i++)
    if (cali_thread_get_row (thread, i)->time < cali_thread_get_row (thread, i - 1)->time)
      {
        g_qsort_with_data (thread->rows.data, thread->rows.length, sizeof (guint32), compare_rows,
                           thread->file);
        return;
      }
}

/**
 * cali_find_threads:
 * @threads: (element-type CaliThread): gets those of @file, by rank and then by their first record
 */
void
cali_find_threads (CaliFile *file, GArray *threads)
{
  guint32 count = file->stretches.length;
  guint first_thread = threads->len;
  g_autofree guint32 *order = g_new (guint32, count);
  g_autofree guint32 *owners = g_new (guint32, count + 1);
  Finder self = { .file = file, .threads = threads, .owners = owners, .latest = WEFT_NONE };

  for (guint32 i = 0; i <= count; i++)
    owners[i] = WEFT_NONE;
  for (guint32 i = 0; i < count; i++)
    order[i] = i;
  g_qsort_with_data (order, count, sizeof *order, compare_stretches, file);

  for (guint32 i = 0; i < count; i++)
    place_stretch (&self, order[i]);
  for (guint i = first_thread; i < threads->len; i++)
    ensure_order (get_thread (&self, i));

  weft_id_map_clear (&self.by_end);
  weft_id_map_clear (&self.by_id);
}
