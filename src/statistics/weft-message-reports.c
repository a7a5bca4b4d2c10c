/* The communication matrix and the histogram of sizes. A message is in the range if its send is. */

#include "config.h"

#include "statistics/weft-report-private.h"

#include <glib/gi18n-lib.h>

#include "statistics/weft-call-stats.h"
#include "util/weft-key-table.h"
#include "util/weft-parallel.h"

typedef enum
{
  COLUMN_COUNT = 2,
  COLUMN_BYTES,
  COLUMN_TIME,
} Column;

/* The messages from one process to another. @times is of those that arrived. */
typedef struct
{
  WeftMatrixCell cell;
  guint64 count;
  double bytes;
  WeftTally times;
  WeftRef first;
} Pair;

/**
 * Traffic:
 * @places: by lane, the position of its process along the matrix
 * @pairs: by lane, a vector of the #Pair that it sends in
 * @sizes: (nullable): if it is wanted, in place of the pairs
 */
typedef struct
{
  const WeftSubject *subject;
  GCancellable *cancellable;
  guint32 *places;
  WeftVector *pairs;
  WeftHistogram *sizes;
  GMutex lock;
} Traffic;

static void
add_message (const Traffic *self, WeftKeyTable *ids, WeftEndpointRef send, WeftLaneId receiver)
{
  WeftTrace *trace = self->subject->trace;
  WeftVector *pairs = &self->pairs[send.lane];
  WeftMatrixCell cell = { self->places[send.lane], self->places[receiver] };
  guint32 id = weft_key_table_add (ids, &(guint64){ cell.receiver }, 1);
  WeftEndpointRef receive = weft_trace_get_partners (trace, send.lane)[send.row];
  Pair *pair;

  if (id == pairs->length)
    *weft_vector_push (pairs, Pair) =
        (Pair){ .cell = cell, .times = WEFT_TALLY_NONE, .first = weft_endpoint_to_ref (send) };

  pair = &weft_vector_index (pairs, Pair, id);
  pair->count++;
  pair->bytes +=
      weft_column_get (&weft_trace_get_lane (trace, send.lane)->endpoints.bytes, send.row);
  if (weft_partner_is_endpoint (receive))
    {
      double time = (double) (weft_trace_get_endpoint_time (trace, receive)
                              - weft_trace_get_endpoint_time (trace, send));

      pair->times.calls++;
      pair->times.sum += time;
      if (time > pair->times.greatest)
        {
          pair->times.greatest = time;
          pair->times.example = weft_endpoint_to_ref (send);
        }
    }
}

static void
walk_lane (guint lane, gpointer data)
{
  Traffic *self = data;
  WeftTrace *trace = self->subject->trace;
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;
  const WeftEndpointRef *partners = weft_trace_get_partners (trace, lane);
  WeftRange range = weft_subject_get_lane_range (self->subject, lane);
  guint32 end = weft_times_count_before (endpoints->times, endpoints->count, range.end);
  guint n_lanes = weft_trace_get_n_lanes (trace);
  g_autofree gboolean *sends = g_new (gboolean, endpoints->n_channels);
  g_autofree WeftHistogram *sizes = self->sizes != NULL ? g_new0 (WeftHistogram, 1) : NULL;
  g_auto (WeftKeyTable) ids = { 0 };

  if (partners == NULL || g_cancellable_is_cancelled (self->cancellable))
    return;

  for (guint32 i = 0; i < endpoints->n_channels; i++)
    sends[i] =
        endpoints->channels[i].role == WEFT_ROLE_SEND
        && weft_catalog_get_scope (weft_trace_get_catalog (trace), endpoints->channels[i].scope)
                   ->kind
               == WEFT_LINK_MESSAGE;

  for (guint32 row = weft_times_count_before (endpoints->times, end, range.begin); row < end; row++)
    {
      guint32 channel = weft_column_get (&endpoints->channel_rows, row);
      WeftEndpointRef send = { lane, row };
      WeftLaneId receiver = weft_partner_is_endpoint (partners[row])
                                ? partners[row].lane
                                : endpoints->channels[channel].peer;

      if (!sends[channel] || receiver >= n_lanes
          || !weft_criteria_accepts_endpoint (self->subject->filter, send))
        continue;

      if (sizes != NULL)
        weft_histogram_add (sizes, weft_column_get (&endpoints->bytes, row), WEFT_CATEGORY_NONE,
                            weft_endpoint_to_ref (send));
      else
        add_message (self, &ids, send, receiver);
    }

  if (sizes != NULL)
    {
      g_mutex_lock (&self->lock);
      weft_histogram_merge (self->sizes, sizes);
      g_mutex_unlock (&self->lock);
    }
}

static int
compare_processes (gconstpointer a, gconstpointer b, gpointer trace)
{
  return WEFT_COMPARE (weft_trace_get_lane_info (trace, *(const WeftLaneId *) a)->rank,
                       weft_trace_get_lane_info (trace, *(const WeftLaneId *) b)->rank);
}

/* Puts the processes in order of rank, and labels them. */
static guint32 *
place_processes (WeftReport *self)
{
  guint n_lanes = weft_trace_get_n_lanes (self->trace);
  g_autoptr (GArray) processes = g_array_new (FALSE, FALSE, sizeof (WeftLaneId));
  guint32 *places = g_new0 (guint32, n_lanes);

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    if (weft_trace_get_lane_info (self->trace, lane)->process == lane)
      g_array_append_val (processes, lane);
  g_array_sort_with_data (processes, compare_processes, self->trace);

  for (guint i = 0; i < processes->len; i++)
    {
      WeftLaneId lane = g_array_index (processes, WeftLaneId, i);
      guint32 rank = weft_trace_get_lane_info (self->trace, lane)->rank;

      places[lane] = i;
      g_ptr_array_add (self->labels, rank != WEFT_NONE
                                         ? g_strdup_printf ("%u", rank)
                                         : weft_trace_dup_lane_label (self->trace, lane));
    }
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    places[lane] = places[weft_trace_get_lane_info (self->trace, lane)->process];

  return places;
}

static int
compare_pairs (gconstpointer a, gconstpointer b)
{
  WeftMatrixCell first = ((const Pair *) a)->cell, second = ((const Pair *) b)->cell;

  return first.sender != second.sender ? WEFT_COMPARE (first.sender, second.sender)
                                       : WEFT_COMPARE (first.receiver, second.receiver);
}

/* A rank is a number, so that it sorts as one. */
static WeftCell
name_process (const WeftReport *self, guint32 place)
{
  const char *label = self->labels->pdata[place];
  gint64 rank;

  return g_ascii_string_to_signed (label, 10, 0, G_MAXUINT32, &rank, NULL)
             ? weft_cell_integer (rank)
             : weft_cell_text (label);
}

static void
add_pair (WeftReport *self, const Pair *pair)
{
  double scale = weft_quantity_get_scale (WEFT_QUANTITY_DEFAULT, self->trace, WEFT_QUANTITY_TIME);

  *weft_vector_push (&self->marks, WeftMatrixCell) = pair->cell;
  weft_table_add_row (self->table, WEFT_NONE,
                      pair->times.calls > 0 ? pair->times.example : pair->first,
                      (WeftCell[]){
                          name_process (self, pair->cell.sender),
                          name_process (self, pair->cell.receiver),
                          weft_cell_integer ((gint64) pair->count),
                          _weft_cell_amount (pair->bytes),
                          _weft_cell_amount (pair->times.sum * scale),
                          _weft_cell_amount (pair->times.sum * scale / (double) pair->times.calls),
                          _weft_cell_amount (pair->times.greatest * scale),
                          weft_cell_integer ((gint64) (pair->count - pair->times.calls)),
                      });
}

/* Several threads of a process may send to the same other. */
static void
add_pairs (WeftReport *self, WeftVector *by_lane)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (self->trace); lane++)
    {
      g_array_append_vals (pairs, by_lane[lane].data, by_lane[lane].length);
      weft_vector_clear (&by_lane[lane]);
    }
  g_array_sort (pairs, compare_pairs);

  for (guint i = 0; i < pairs->len;)
    {
      Pair sum = g_array_index (pairs, Pair, i++);

      for (; i < pairs->len && compare_pairs (&sum, &g_array_index (pairs, Pair, i)) == 0; i++)
        {
          sum.count += g_array_index (pairs, Pair, i).count;
          sum.bytes += g_array_index (pairs, Pair, i).bytes;
          weft_tally_add (&sum.times, &g_array_index (pairs, Pair, i).times);
        }
      add_pair (self, &sum);
    }
}

static gboolean
report_matrix (WeftReport *self,
               const WeftSubject *subject,
               Column shown,
               GCancellable *cancellable,
               GError **error)
{
  guint n_lanes = weft_trace_get_n_lanes (self->trace);
  WeftUnit unit = weft_trace_get_time_unit (self->trace);
  g_autofree guint32 *places = place_processes (self);
  g_autofree WeftVector *pairs = g_new0 (WeftVector, n_lanes);
  Traffic traffic = {
    .subject = subject, .cancellable = cancellable, .places = places, .pairs = pairs
  };

  _weft_report_add_column (self, "sender", _ ("Sender"), WEFT_UNIT_ID);
  _weft_report_add_column (self, "receiver", _ ("Receiver"), WEFT_UNIT_ID);
  _weft_report_add_column (self, "count", _ ("Messages"), WEFT_UNIT_PLAIN);
  _weft_report_add_column (self, "bytes", _ ("Bytes"), WEFT_UNIT_BYTES);
  _weft_report_add_column (self, "time",
                           weft_quantity_get_term_name (self->trace, WEFT_QUANTITY_TIME), unit);
  _weft_report_add_column (self, "mean", _ ("Mean"), unit);
  _weft_report_add_column (self, "max", _ ("Max"), unit);
  _weft_report_add_column (self, "unreceived", _ ("Not Received"), WEFT_UNIT_PLAIN);
  self->chart = WEFT_CHART_MATRIX;
  self->value_column = shown;

  weft_parallel_for (n_lanes, walk_lane, &traffic);
  add_pairs (self, pairs);

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
_weft_report_message_counts (WeftReport *self,
                             const WeftSubject *subject,
                             GCancellable *cancellable,
                             GError **error)
{
  return report_matrix (self, subject, COLUMN_COUNT, cancellable, error);
}

gboolean
_weft_report_message_bytes (WeftReport *self,
                            const WeftSubject *subject,
                            GCancellable *cancellable,
                            GError **error)
{
  return report_matrix (self, subject, COLUMN_BYTES, cancellable, error);
}

gboolean
_weft_report_message_times (WeftReport *self,
                            const WeftSubject *subject,
                            GCancellable *cancellable,
                            GError **error)
{
  return report_matrix (self, subject, COLUMN_TIME, cancellable, error);
}

gboolean
_weft_report_message_sizes (WeftReport *self,
                            const WeftSubject *subject,
                            GCancellable *cancellable,
                            GError **error)
{
  g_autofree WeftHistogram *sizes = g_new0 (WeftHistogram, 1);
  Traffic traffic = { .subject = subject, .cancellable = cancellable, .sizes = sizes };

  g_mutex_init (&traffic.lock);
  weft_parallel_for (weft_trace_get_n_lanes (self->trace), walk_lane, &traffic);
  g_mutex_clear (&traffic.lock);
  _weft_report_add_histogram (self, sizes, WEFT_UNIT_BYTES);

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
