/* Verdicts in plain words. */

#include "config.h"

#include "analysis/findings/weft-wording.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "analysis/findings/weft-self-times.h"
#include "model/weft-navigate.h"
#include "util/weft-format.h"

static const struct
{
  const char *key;
  const char *label;
} wait_kinds[WEFT_N_WAIT_KINDS] = {
  [WEFT_WAIT_LATE_SENDER] = { "late-sender", N_ ("For late senders") },
  [WEFT_WAIT_LATE_RECEIVER] = { "late-receiver", N_ ("For late receivers") },
  [WEFT_WAIT_COLLECTIVE] = { "collective-wait", N_ ("At barriers and other collectives") },
  [WEFT_WAIT_THREADS] = { "thread-wait", N_ ("For other threads") },
  [WEFT_WAIT_LOCK] = { "lock-wait", N_ ("For locks") },
  [WEFT_WAIT_DEVICE] = { "device-wait", N_ ("For devices") },
  [WEFT_WAIT_UNEXPLAINED] = { "unexplained-wait", N_ ("For something that was not recorded") },
  [WEFT_WAIT_END] = { "late-finish", N_ ("For the last rank to finish") },
  [WEFT_WAIT_IDLE] = { "idle", N_ ("Idle") },
};

/* The pieces that the sentences about a verdict are made of. */
typedef struct
{
  const WeftVerdict *verdict;
  const WeftHabit *habit;
  const WeftWaits *waits;
  WeftTrace *trace;
  GString *text;
  char *culprit;
  char *victims;
  char *cost;
  WeftTime busy;
  guint32 step;
  guint32 n_steps;
} Words;

const char *
weft_wait_kind_get_key (WeftWaitKind kind)
{
  return wait_kinds[kind].key;
}

const char *
weft_wait_kind_get_label (WeftWaitKind kind)
{
  return _ (wait_kinds[kind].label);
}

/* To three digits: nobody needs more to decide what to look at. */
static char *
format_time (WeftTrace *trace, double ticks)
{
  double nanoseconds = MAX (weft_sum_to_nanoseconds (trace, ticks), 1);

  return weft_format_duration_to (nanoseconds, nanoseconds,
                                  MAX (pow (10, floor (log10 (nanoseconds)) - 2), 1));
}

/* As its lane is labelled, and with the rank unless the label already speaks of one. */
static char *
dup_culprit (WeftTrace *trace, WeftLaneId lane)
{
  g_autofree char *label = weft_trace_dup_lane_label (trace, lane);

  if (!weft_lane_is_rank (trace, lane)
      || g_regex_match_simple ("rank", label, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return g_steal_pointer (&label);

  return g_strdup_printf (_ ("%s (rank %u)"), label, weft_trace_get_lane_info (trace, lane)->rank);
}

static char *
dup_count (guint count, gboolean are_ranks)
{
  return g_strdup_printf (are_ranks
                              ? g_dngettext (GETTEXT_PACKAGE, "%u rank", "%u ranks", count)
                              : g_dngettext (GETTEXT_PACKAGE, "%u thread", "%u threads", count),
                          count);
}

/* Counts the stretches before @end that are like that of @stop. The work before one call is the
 * same step, whichever call came before it. */
static guint32
count_steps (const WeftLaneHabits *lane, guint32 stop, guint32 end)
{
  const WeftSite *own = &lane->habits[lane->of_stop[stop]].site;
  guint32 count = 0;

  for (guint32 i = 0; i < end; i++)
    {
      const WeftSite *site = &lane->habits[lane->of_stop[i]].site;

      count += site == own
               || (site->is_work && own->is_work && site->call == own->call
                   && site->caller == own->caller);
    }

  return count;
}

static void
word_delay (const Words *self)
{
  const WeftAccount *account = &self->verdict->account;
  g_autofree char *excess = format_time (
      self->trace, self->habit->count < WEFT_HABIT_LEAST_COUNT
                       ? account->worst.excess
                       : MIN (account->worst.excess, self->busy - self->habit->median));

  if (self->habit->count < WEFT_HABIT_LEAST_COUNT)
    g_string_printf (self->text, _ ("%s spent %s longer than the others; %s waited %s in total."),
                     self->culprit, excess, self->victims, self->cost);
  else if (account->n_overruns == 1)
    g_string_printf (self->text, _ ("%s spent %s longer in step %u; %s waited %s in total."),
                     self->culprit, excess, self->step, self->victims, self->cost);
  else
    g_string_printf (self->text,
                     _ ("%s was late in %u steps, and spent %s longer in step %u; %s waited %s in "
                        "total."),
                     self->culprit, account->n_overruns, excess, self->step, self->victims,
                     self->cost);
}

static void
word_imbalance (const Words *self)
{
  guint n_others = self->verdict->n_culprits - 1;
  g_autofree char *own = format_time (self->trace, self->habit->median);
  g_autofree char *usual = format_time (self->trace, self->habit->usual);

  g_string_printf (self->text,
                   _ ("%s takes %s where others take %s, over %u steps; %s waited %s in total."),
                   self->culprit, own, usual, self->n_steps, self->victims, self->cost);
  if (n_others > 0)
    g_string_append_printf (self->text,
                            g_dngettext (GETTEXT_PACKAGE, " %u more is slow there too.",
                                         " %u more are slow there too.", n_others),
                            n_others);
}

static void
word_serial_chain (const Words *self)
{
  const WeftVerdict *verdict = self->verdict;
  g_autofree char *members = dup_count (verdict->n_culprits, verdict->is_about_ranks);
  g_autofree char *own = format_time (self->trace, verdict->account.cost);

  g_string_printf (self->text,
                   _ ("%s work in turns and not at once, and waited %s in total. %s holds the "
                      "others up most, for %s."),
                   members, self->cost, self->culprit, own);
}

static void
word_late_start (const Words *self)
{
  const WeftWaits *waits = self->waits;
  const WeftAccount *account = &self->verdict->account;
  WeftTime halfway = waits->lanes[account->lane].begin - account->worst.excess / 2;
  g_autofree char *lateness = format_time (self->trace, account->worst.excess);
  guint n_others = 0;

  for (WeftLaneId lane = 0; lane < waits->n_lanes; lane++)
    n_others += lane != account->lane && waits->lanes[lane].count > 0
                && waits->lanes[lane].begin > halfway && weft_lane_is_rank (self->trace, lane);

  g_string_printf (self->text, _ ("%s started %s late; %s waited %s in total."), self->culprit,
                   lateness, self->victims, self->cost);
  if (n_others > 0)
    g_string_append_printf (self->text,
                            g_dngettext (GETTEXT_PACKAGE, " %u more started at least half as late.",
                                         " %u more started at least half as late.", n_others),
                            n_others);
}

/* Returns the finding's kind. */
static const char *
word_cause (const Words *self)
{
  switch (self->verdict->kind)
    {
    case WEFT_VERDICT_DELAY:
      word_delay (self);
      return weft_wait_kind_get_key (self->verdict->account.worst.kind);
    case WEFT_VERDICT_IMBALANCE:
      word_imbalance (self);
      return "load-imbalance";
    case WEFT_VERDICT_SERIAL_CHAIN:
      word_serial_chain (self);
      return "serialised-chain";
    case WEFT_VERDICT_LATE_START:
      word_late_start (self);
      return "late-start";
    case WEFT_VERDICT_BOTTLENECK:
      g_string_printf (self->text, _ ("%s does work that nobody shares; %s waited %s in total."),
                       self->culprit, self->victims, self->cost);
      return "bottleneck";
    case WEFT_VERDICT_LOCK:
      g_string_printf (self->text, _ ("%s waited %s in total for locks, most of all for %s."),
                       self->victims, self->cost, self->culprit);
      return "lock-contention";
    default:
      g_string_printf (self->text, _ ("%s waited %s in total for devices, most of all for %s."),
                       self->victims, self->cost, self->culprit);
      return weft_wait_kind_get_key (WEFT_WAIT_DEVICE);
    }
}

/* The span that most of @range went into, unless that is one around the whole program. */
static WeftRef
find_main_span (WeftTrace *trace, WeftLaneId lane, WeftRange range)
{
  g_auto (WeftKeyedRows) times = { 0 };
  WeftSelfTime most = { 0 };
  WeftRange whole = weft_trace_get_range (trace, (WeftRef){ .kind = WEFT_REF_LANE, .owner = lane });
  WeftRange own;
  WeftRef span;

  weft_self_times_add (&times, trace, lane, range);
  for (gsize i = 0; i < times.rows.length; i++)
    if (weft_vector_index (&times.rows, WeftSelfTime, i).time > most.time)
      most = weft_vector_index (&times.rows, WeftSelfTime, i);
  if (most.name == 0)
    return (WeftRef){ 0 };

  span = (WeftRef){ WEFT_REF_SPAN, lane, 0, weft_self_time_find_span (&most, trace) };
  own = weft_trace_get_range (trace, span);

  return (own.begin < range.begin || own.end > range.end)
                 && own.end - own.begin > 0.9 * (whole.end - whole.begin)
             ? (WeftRef){ 0 }
             : span;
}

/* Says where in the program the stretch of @stop is, and returns what stands for it. */
static WeftRef
word_place (const Words *self, WeftLaneId id, const WeftStop *stop, WeftRange stretch)
{
  const WeftCatalog *catalog = weft_trace_get_catalog (self->trace);
  const WeftLane *lane = weft_trace_get_lane (self->trace, id);
  WeftRef span = find_main_span (self->trace, id, stretch);
  const char *region =
      weft_catalog_get_name_text (catalog, weft_trace_get_name (self->trace, span));
  const char *call = weft_catalog_get_name_text (catalog, self->habit->site.call);
  gboolean has_call = weft_lane_is_communicating (lane, stop->n_edges);
  guint32 row =
      weft_column_count_below (&lane->endpoints.edges, lane->endpoints.count, stop->n_edges);

  if (*region != '\0' && has_call)
    g_string_append_printf (self->text, _ (" The time went into %s, before %s."), region, call);
  else if (*region != '\0')
    g_string_append_printf (self->text, _ (" The time went into %s."), region);
  else if (has_call)
    g_string_append_printf (self->text, _ (" The time passed before %s."), call);

  if (span.kind != WEFT_REF_NONE || !has_call)
    return span;
  if (row < lane->endpoints.count && weft_column_get (&lane->endpoints.edges, row) == stop->n_edges)
    return (WeftRef){ WEFT_REF_COMPUTATION, id, 0, row };

  return (WeftRef){ WEFT_REF_SPAN, id, 0,
                    weft_track_find_innermost (lane->tracks, stop->n_edges - 1) };
}

WeftFinding
weft_word_verdict (const WeftVerdict *verdict, const WeftWaits *waits, const WeftHabits *habits)
{
  WeftCatalog *catalog = weft_trace_get_catalog (waits->trace);
  WeftLaneId lane = verdict->account.lane;
  guint32 stop = verdict->account.worst.stop;
  const WeftLaneHabits *own = &habits->lanes[lane];
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *culprit = dup_culprit (waits->trace, lane);
  g_autofree char *victims = dup_count (MAX (verdict->n_victims, 1), verdict->is_about_ranks);
  g_autofree char *cost = format_time (waits->trace, verdict->cost);
  Words words = { verdict,
                  &own->habits[own->of_stop[stop]],
                  waits,
                  waits->trace,
                  text,
                  culprit,
                  victims,
                  cost,
                  weft_lane_stops_get_busy_time (&waits->lanes[lane], stop),
                  count_steps (own, stop, stop + 1),
                  count_steps (own, stop, waits->lanes[lane].count) };
  WeftFinding finding = {
    .kind = weft_catalog_add_string (catalog, word_cause (&words)),
    .cost_ns = weft_sum_to_nanoseconds (waits->trace, weft_verdict_get_own_cost (verdict)),
    .range = weft_lane_stops_get_stretch (&waits->lanes[lane], stop),
    .lane = lane,
  };

  if (verdict->kind == WEFT_VERDICT_LATE_START)
    {
      finding.range =
          (WeftRange){ finding.range.begin - verdict->account.worst.excess, finding.range.begin };
      finding.ref = (WeftRef){ .kind = WEFT_REF_LANE, .owner = lane };
    }
  else
    {
      finding.ref = word_place (&words, lane, &waits->lanes[lane].stops[stop], finding.range);
    }
  finding.summary = weft_catalog_add_string (catalog, text->str);

  return finding;
}

static WeftEndpointRef
find_first_unmatched (WeftTrace *trace)
{
  WeftEndpointRef first = { WEFT_NONE, 0 };

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;
      const WeftEndpointRef *partners = weft_trace_get_partners (trace, lane);

      for (WeftEndpointRef own = { lane, 0 }; own.row < endpoints->count; own.row++)
        {
          const WeftChannel *channel = weft_endpoints_get_channel (endpoints, own.row);

          if (partners[own.row].lane != WEFT_NONE || channel->peer == WEFT_PEER_NOBODY
              || weft_catalog_get_scope (weft_trace_get_catalog (trace), channel->scope)->kind
                     != WEFT_LINK_MESSAGE)
            continue;

          if (first.lane == WEFT_NONE
              || weft_trace_get_endpoint_time (trace, own)
                     < weft_trace_get_endpoint_time (trace, first))
            first = own;
          break;
        }
    }

  return first;
}

/**
 * weft_word_unmatched:
 * @finding: (out caller-allocates)
 *
 * Returns: whether any message lacks one of its ends
 */
gboolean
weft_word_unmatched (WeftTrace *trace, WeftFinding *finding)
{
  const WeftCounts *counts = weft_trace_get_counts (trace);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *sends = weft_format_count (counts->unmatched_sends);
  g_autofree char *receives = weft_format_count (counts->unmatched_receives);
  WeftEndpointRef first;

  if (counts->unmatched_sends + counts->unmatched_receives == 0
      || (first = find_first_unmatched (trace)).lane == WEFT_NONE)
    return FALSE;

  if (counts->unmatched_sends > 0)
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, "%s send has no matching receive. ",
                                         "%s sends have no matching receive. ",
                                         counts->unmatched_sends),
                            sends);
  if (counts->unmatched_receives > 0)
    g_string_append_printf (text,
                            g_dngettext (GETTEXT_PACKAGE, "%s receive has no matching send. ",
                                         "%s receives have no matching send. ",
                                         counts->unmatched_receives),
                            receives);
  g_string_append (text, counts->messages == 0
                             ? _ ("No message has both ends, so the tracer left records out, and "
                                  "some waiting may be missed.")
                             : _ ("Either the program lost these messages, or the tracer left "
                                  "records out and some waiting may be missed."));

  *finding = (WeftFinding){
    .kind = weft_catalog_add_string (weft_trace_get_catalog (trace), "unmatched-messages"),
    .summary = weft_catalog_add_string (weft_trace_get_catalog (trace), text->str),
    .range = weft_trace_get_range (trace, weft_endpoint_to_ref (first)),
    .lane = first.lane,
    .ref = weft_endpoint_to_ref (first),
  };

  return TRUE;
}
