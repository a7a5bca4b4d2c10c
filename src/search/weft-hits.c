#include "config.h"

#include "search/weft-hits.h"

#include "util/weft-parallel.h"
#include "util/weft-vector.h"

#define BITS 64

/**
 * Column:
 * @ref: of its first row
 * @ranks: how many hits come before each word of @bits
 *
 * The hits among a track's edges, or a lane's instants or endpoints. Of hits at the same time,
 * those of earlier columns come first.
 */
typedef struct
{
  WeftRef ref;
  const WeftClock *clock;
  const WeftTime *times;
  guint32 n_rows;
  guint32 count;
  guint64 *bits;
  guint32 *ranks;
} Column;

typedef struct
{
  WeftHits *hits;
  const WeftCriteria *search;
  const WeftCriteria *filter;
  GCancellable *cancellable;
} Scan;

/* The next hit of a column, in a merge of them all. */
typedef struct
{
  WeftTime time;
  const Column *column;
  guint32 rank;
  guint32 row;
} Head;

static WeftTime
get_time (const Column *self, guint32 row)
{
  return weft_clock_to_drawn (self->clock, self->times[row]);
}

static guint32
count_before_row (const Column *self, guint32 row)
{
  return self->ranks[row / BITS]
         + __builtin_popcountll (self->bits[row / BITS]
                                 & ((G_GUINT64_CONSTANT (1) << row % BITS) - 1));
}

static guint32
count_before (const Column *self, WeftTime time)
{
  guint32 first = 0;

  for (guint32 count = self->n_rows; count > 0; count /= 2)
    first += get_time (self, first + count / 2) < time ? count - count / 2 : 0;

  return count_before_row (self, first);
}

/* The row of the hit that has @rank others before it. */
static guint32
find_row (const Column *self, guint32 rank)
{
  WeftColumn ranks = { .data = self->ranks, .width = sizeof *self->ranks };
  guint32 word = weft_column_count_below (&ranks, self->n_rows / BITS + 1, (guint64) rank + 1) - 1;
  guint64 bits = self->bits[word];

  for (guint32 i = self->ranks[word]; i < rank; i++)
    bits &= bits - 1;

  return word * BITS + __builtin_ctzll (bits);
}

static inline gboolean
accepts_call (const Scan *self, WeftNameId name, WeftRef ref)
{
  return weft_criteria_accepts_call (self->search, name, ref)
         && weft_criteria_accepts_call (self->filter, name, ref);
}

/* A link is listed once, for its send. */
static gboolean
accepts_endpoint (const Scan *self, const WeftLane *lane, WeftEndpointRef endpoint)
{
  return (weft_endpoints_get_channel (&lane->endpoints, endpoint.row)->role != WEFT_ROLE_RECEIVE
          || weft_trace_get_partner (self->hits->trace, endpoint).lane == WEFT_NONE)
         && weft_criteria_accepts_endpoint (self->search, endpoint)
         && weft_criteria_accepts_endpoint (self->filter, endpoint);
}

/* Without a branch, which enters and leaves would mislead half of the time. */
static guint64
find_named_spans (const WeftCriteria *criteria,
                  const WeftTrack *track,
                  guint32 first,
                  guint32 count)
{
  guint64 bits = 0;

  for (guint32 i = 0; i < count; i++)
    bits |=
        (guint64) (criteria->names[weft_name_id_get_index (weft_track_get_name (track, first + i))]
                   & weft_track_enters (track, first + i))
        << i;

  return bits;
}

static guint64
scan_spans (const Scan *self, const WeftTrack *track, WeftRef ref, guint32 count)
{
  guint32 first = ref.index;
  guint64 bits = find_named_spans (self->search, track, first, count);

  for (guint64 left = self->filter != NULL || self->search->inspects_calls ? bits : 0; left != 0;
       left &= left - 1)
    {
      ref.index = first + __builtin_ctzll (left);
      if (!accepts_call (self, weft_track_get_name (track, ref.index), ref))
        bits ^= G_GUINT64_CONSTANT (1) << (ref.index - first);
    }

  return bits;
}

static guint64
scan_word (const Scan *self, const WeftLane *lane, WeftRef ref, guint32 count)
{
  guint64 bits = 0;

  if (ref.kind == WEFT_REF_SPAN)
    return scan_spans (self, &lane->tracks[ref.series], ref, count);

  for (guint32 i = 0; i < count; i++, ref.index++)
    {
      gboolean is_hit;

      if (ref.kind == WEFT_REF_INSTANT)
        is_hit = accepts_call (self, weft_column_get (&lane->instants.names, ref.index), ref);
      else
        is_hit = accepts_endpoint (self, lane, (WeftEndpointRef){ ref.owner, ref.index });
      bits |= (guint64) is_hit << i;
    }

  return bits;
}

static void
mark (WeftHits *self, const Column *column, guint32 first_row, guint64 bits)
{
  double scale = WEFT_HITS_N_MARKS / (weft_trace_get_duration (self->trace) + 1.0);
  guint32 last = (double) get_time (column, first_row + BITS - 1 - __builtin_clzll (bits)) * scale;

  for (guint32 place = WEFT_NONE; bits != 0 && place != last; bits &= bits - 1)
    {
      place = (double) get_time (column, first_row + __builtin_ctzll (bits)) * scale;
      __atomic_store_n (&self->marks[MIN (place, WEFT_HITS_N_MARKS - 1)], TRUE, __ATOMIC_RELAXED);
    }
}

static void
scan_column (guint index, gpointer data)
{
  const Scan *self = data;
  Column *column = &g_array_index (self->hits->columns, Column, index);
  const WeftLane *lane = weft_trace_get_lane (self->hits->trace, column->ref.owner);
  guint32 n_words = column->n_rows / BITS + 1;
  guint32 count = 0;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  column->bits = g_new (guint64, n_words);
  column->ranks = g_new (guint32, n_words);
  for (guint32 word = 0; word < n_words; word++)
    {
      WeftRef ref = column->ref;

      ref.index = word * BITS;
      column->bits[word] = scan_word (self, lane, ref, MIN (BITS, column->n_rows - ref.index));
      column->ranks[word] = count;
      count += __builtin_popcountll (column->bits[word]);
      if (column->bits[word] != 0)
        mark (self->hits, column, ref.index, column->bits[word]);
    }
  column->count = count;
}

static void
add_column (WeftHits *self, WeftRef ref, const WeftTime *times, guint32 n_rows)
{
  Column column = { ref, weft_trace_get_clock (self->trace, ref.owner), times, .n_rows = n_rows };

  if (n_rows > 0)
    g_array_append_val (self->columns, column);
}

static void
clear_column (gpointer data)
{
  g_free (((Column *) data)->bits);
  g_free (((Column *) data)->ranks);
}

/**
 * weft_hits_new:
 * @filter: (nullable): for the same snapshot
 *
 * Returns: (transfer full) (nullable): %NULL if it was cancelled
 */
WeftHits *
weft_hits_new (const WeftCriteria *search, const WeftCriteria *filter, GCancellable *cancellable)
{
  g_autoptr (WeftHits) self = g_new0 (WeftHits, 1);

  self->trace = g_object_ref (search->trace);
  self->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  g_array_set_clear_func (self->columns, clear_column);

  for (WeftLaneId id = 0; id < weft_trace_get_n_lanes (self->trace); id++)
    if (weft_criteria_accepts_lane (search, id) && weft_criteria_accepts_lane (filter, id))
      {
        const WeftLane *lane = weft_trace_get_lane (self->trace, id);

        for (guint32 i = 0; i < lane->n_tracks; i++)
          add_column (self, (WeftRef){ WEFT_REF_SPAN, id, i, 0 }, lane->tracks[i].times,
                      lane->tracks[i].n_edges);
        add_column (self, (WeftRef){ WEFT_REF_INSTANT, id, 0, 0 }, lane->instants.times,
                    lane->instants.count);
        add_column (self, (WeftRef){ WEFT_REF_ENDPOINT, id, 0, 0 }, lane->endpoints.times,
                    search->rejects_links ? 0 : lane->endpoints.count);
      }

  weft_parallel_for (self->columns->len, scan_column, &(Scan){ self, search, filter, cancellable });
  for (guint i = 0; i < self->columns->len; i++)
    self->count += g_array_index (self->columns, Column, i).count;

  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
weft_hits_free (WeftHits *self)
{
  g_object_unref (self->trace);
  g_array_unref (self->columns);
  g_free (self);
}

/* How many begin before the drawn @time. */
guint64
weft_hits_count_before (const WeftHits *self, WeftTime time)
{
  guint64 count = 0;

  for (guint i = 0; i < self->columns->len; i++)
    if (g_array_index (self->columns, Column, i).count > 0)
      count += count_before (&g_array_index (self->columns, Column, i), time);

  return count;
}

/**
 * weft_hits_locate:
 * @ref: an event; either end stands for a link
 * @position: (out): how many hits come before it
 *
 * Returns: whether it is a hit
 */
gboolean
weft_hits_locate (const WeftHits *self, WeftRef ref, guint64 *position)
{
  WeftEndpointRef end = { ref.owner, ref.index };
  const Column *columns = (const Column *) (gpointer) self->columns->data;
  const Column *own = NULL;
  WeftTime time;

  if (ref.kind == WEFT_REF_ENDPOINT && weft_trace_get_partner (self->trace, end).lane != WEFT_NONE
      && weft_endpoints_get_channel (&weft_trace_get_lane (self->trace, end.lane)->endpoints,
                                     end.row)
                 ->role
             == WEFT_ROLE_RECEIVE)
    ref = weft_endpoint_to_ref (weft_trace_get_partner (self->trace, end));

  for (guint i = 0; i < self->columns->len; i++)
    if (weft_ref_equal (columns[i].ref, (WeftRef){ ref.kind, ref.owner, ref.series, 0 }))
      own = &columns[i];
  if (own == NULL)
    {
      *position = weft_hits_count_before (self, weft_trace_get_range (self->trace, ref).begin);
      return FALSE;
    }

  time = get_time (own, ref.index);
  *position = count_before_row (own, ref.index);
  for (const Column *column = columns; column < columns + self->columns->len; column++)
    if (column != own && column->count > 0)
      *position += count_before (column, time + (column < own));

  return own->bits[ref.index / BITS] >> ref.index % BITS & 1;
}

/* The time of the hit at @position. */
static WeftTime
find_time (const WeftHits *self, guint64 position)
{
  WeftTime low = 0, high = weft_trace_get_duration (self->trace);

  while (low < high)
    {
      WeftTime middle = low + (high - low + 1) / 2;

      if (weft_hits_count_before (self, middle) <= position)
        low = middle;
      else
        high = middle - 1;
    }

  return low;
}

static int
compare_heads (gconstpointer a, gconstpointer b, gpointer data)
{
  const Head *first = a, *second = b;

  return first->time != second->time ? WEFT_COMPARE (first->time, second->time)
                                     : WEFT_COMPARE (first->column, second->column);
}

static void
queue_head (GSequence *queue, Head *head)
{
  if (head->rank == head->column->count)
    return;

  head->row = find_row (head->column, head->rank);
  head->time = get_time (head->column, head->row);
  g_sequence_insert_sorted (queue, head, compare_heads, NULL);
}

/**
 * weft_hits_dup_refs:
 *
 * Returns: (transfer full) (element-type WeftRef): up to @count hits, from the one at @first on
 */
GArray *
weft_hits_dup_refs (const WeftHits *self, guint64 first, guint64 count)
{
  GArray *refs = g_array_new (FALSE, FALSE, sizeof (WeftRef));
  g_autoptr (GSequence) queue = g_sequence_new (NULL);
  g_autofree Head *heads = g_new (Head, self->columns->len);
  WeftTime time = find_time (self, first);
  guint64 n_skipped = first - weft_hits_count_before (self, time);

  for (guint i = 0; i < self->columns->len; i++)
    {
      const Column *column = &g_array_index (self->columns, Column, i);
      guint32 rank = count_before (column, time);
      guint32 n_ties = MIN (n_skipped, count_before (column, time + 1) - rank);

      heads[i] = (Head){ .column = column, .rank = rank + n_ties };
      n_skipped -= n_ties;
      queue_head (queue, &heads[i]);
    }

  while (refs->len < count && !g_sequence_is_empty (queue))
    {
      Head *head = g_sequence_get (g_sequence_get_begin_iter (queue));
      WeftRef ref = head->column->ref;

      ref.index = head->row;
      g_array_append_val (refs, ref);
      g_sequence_remove (g_sequence_get_begin_iter (queue));
      head->rank++;
      queue_head (queue, head);
    }

  return refs;
}
