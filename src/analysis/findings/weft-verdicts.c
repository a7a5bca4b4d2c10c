/* Which causes of waiting stand out from the noise, and which are the same cause. */

#include "config.h"

#include "analysis/findings/weft-verdicts.h"

#include <math.h>

#include "util/weft-keyed-rows.h"

/* The least share of all threads' time that each kind has to cost. */
static const double least_shares[] = {
  [WEFT_VERDICT_DELAY] = 0.01, [WEFT_VERDICT_IMBALANCE] = 0.02, [WEFT_VERDICT_BOTTLENECK] = 0.1,
  [WEFT_VERDICT_LOCK] = 0.05,  [WEFT_VERDICT_DEVICE] = 0.1,     [WEFT_VERDICT_LATE_START] = 0.1,
};

/* A chain costs this much for each unit of work. Where it is a smaller share of the time, because
 * waking up takes most of it, it has to cost that much in every other lane. */
#define LEAST_TURNS 0.7
#define LEAST_TURNS_SHARE 0.2

/* In a long run, a stall that is well above the noise is told although it costs little. */
#define STALL_NOISES 2
#define LEAST_STALL_SHARE 0.0001

/* Launching the ranks of any job takes a while. */
#define LEAST_LATE_START_SECONDS 0.25

/* A lane is slower than its peers by at least this part of their time, and by this many times its
 * spread over the root of its count, which is about four standard errors of a median. */
#define LEAST_IMBALANCE 0.05
#define IMBALANCE_SPREADS 8
#define MOST_TRUSTED_COUNT 63
#define LEAST_TRUSTED_COUNT 8

/* Accounts with one topic make one verdict. */
typedef struct
{
  WeftVerdictKind kind;
  guint32 first;
  guint32 second;
} Topic;

typedef struct
{
  Topic topic;
  WeftVerdict verdict;
} Case;

/* A few long stretches can all be noise, unless they are about as long as other lanes' work. */
static gboolean
is_slower (const WeftHabit *habit, const WeftLaneStops *lane, WeftTime noise)
{
  double excess = habit->median - habit->usual;
  double spread = habit->spread;

  if (habit->count < LEAST_TRUSTED_COUNT && excess < noise
      && (excess < habit->usual / 4.0 || excess > habit->usual * 4.0))
    return FALSE;

  return habit->count >= WEFT_HABIT_LEAST_COUNT && excess >= LEAST_IMBALANCE * habit->usual
         && excess >= IMBALANCE_SPREADS * spread / sqrt (MIN (habit->count, MOST_TRUSTED_COUNT))
         && excess * habit->count >= least_shares[WEFT_VERDICT_IMBALANCE]
                                         * (lane->stops[lane->count - 1].begin - lane->begin);
}

static gboolean
find_topic (const WeftWaits *waits,
            const WeftHabits *habits,
            const WeftAccount *account,
            Topic *topic)
{
  guint32 row = habits->lanes[account->lane].of_stop[account->worst.stop];
  const WeftHabit *habit = &habits->lanes[account->lane].habits[row];

  switch (account->fault)
    {
    case WEFT_FAULT_DELAY:
      *topic = (Topic){ WEFT_VERDICT_DELAY, account->lane, row };
      return TRUE;
    case WEFT_FAULT_TURN:
      *topic = (Topic){ WEFT_VERDICT_SERIAL_CHAIN, 0, 0 };
      return TRUE;
    case WEFT_FAULT_LOCK:
      *topic = (Topic){ WEFT_VERDICT_LOCK, 0, 0 };
      return TRUE;
    case WEFT_FAULT_DEVICE:
      *topic = (Topic){ WEFT_VERDICT_DEVICE, 0, 0 };
      return TRUE;
    case WEFT_FAULT_START:
      *topic = (Topic){ WEFT_VERDICT_LATE_START, 0, 0 };
      return account->worst.excess
             >= LEAST_LATE_START_SECONDS * weft_trace_get_ticks_per_second (waits->trace);
    default:
      *topic = (Topic){ WEFT_VERDICT_IMBALANCE, habit->site.call, habit->site.caller };
      if (is_slower (habit, &waits->lanes[account->lane], habits->noise))
        return TRUE;
      *topic = (Topic){ WEFT_VERDICT_BOTTLENECK, account->lane, row };
      return !habit->has_peers
             && account->cost >= least_shares[WEFT_VERDICT_BOTTLENECK] * waits->thread_time;
    }
}

static guint32
add_to_case (WeftKeyedRows *cases, Topic topic, const WeftAccount *account)
{
  Case new = { topic, { .kind = topic.kind, .is_about_ranks = TRUE, .id = cases->rows.length } };
  guint32 row = weft_keyed_rows_find (cases, &topic, sizeof topic, sizeof new);
  WeftVerdict *verdict;

  if (row == WEFT_KEYED_ROWS_ABSENT)
    row = weft_keyed_rows_put (cases, &new, sizeof topic, sizeof new);

  verdict = &weft_vector_index (&cases->rows, Case, row).verdict;
  verdict->cost += account->cost;
  if (account->cost > verdict->account.cost)
    verdict->account = *account;

  return row;
}

static gboolean
is_worth_telling (WeftVerdict *verdict, const WeftWaits *waits, const WeftHabits *habits)
{
  /* Where nearly all turns are one lane's, the others are only waiting for it. */
  if (verdict->kind == WEFT_VERDICT_SERIAL_CHAIN && verdict->account.cost > 0.8 * verdict->cost)
    verdict->kind = WEFT_VERDICT_BOTTLENECK;

  if (verdict->kind == WEFT_VERDICT_SERIAL_CHAIN)
    return verdict->cost >= LEAST_TURNS * habits->work
           && (verdict->cost >= LEAST_TURNS_SHARE * waits->thread_time
               || verdict->cost >= LEAST_TURNS * habits->work * (waits->n_lanes - 1));
  if (verdict->kind == WEFT_VERDICT_DELAY
      && verdict->account.worst.excess / STALL_NOISES >= habits->noise)
    return verdict->cost >= LEAST_STALL_SHARE * waits->thread_time;
  if (verdict->kind == WEFT_VERDICT_DELAY && verdict->account.worst.excess < habits->noise / 2)
    return FALSE;

  return verdict->cost >= least_shares[verdict->kind] * waits->thread_time;
}

/* What the place that it names cost. Each turn of a chain is a cause of its own. */
double
weft_verdict_get_own_cost (const WeftVerdict *self)
{
  return self->kind == WEFT_VERDICT_SERIAL_CHAIN ? self->account.cost : self->cost;
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (weft_verdict_get_own_cost (b), weft_verdict_get_own_cost (a));
}

/* A set of verdicts is a bit for each. */
G_STATIC_ASSERT (WEFT_MAX_VERDICTS <= 32);

static void
count_lanes (WeftVerdicts *self, const WeftWaits *waits, const WeftBlame *blame)
{
  g_autofree guint32 *caused = g_new0 (guint32, waits->n_lanes);

  for (gsize i = 0; i < blame->accounts.length; i++)
    if (self->of_account[i] != WEFT_NONE)
      caused[weft_vector_index (&blame->accounts, WeftAccount, i).lane] |= 1u
                                                                           << self->of_account[i];

  for (WeftLaneId lane = 0; self->count > 0 && lane < waits->n_lanes; lane++)
    {
      guint32 suffered = 0;

      for (guint32 stop = 0; stop < waits->lanes[lane].count; stop++)
        {
          guint32 verdict = weft_verdicts_find (self, blame, lane, stop);

          suffered |= verdict != WEFT_NONE ? 1u << verdict : 0;
        }

      for (guint i = 0; i < self->count; i++)
        {
          WeftVerdict *verdict = &self->verdicts[i];

          verdict->n_culprits += caused[lane] >> i & 1;
          verdict->n_victims +=
              (suffered >> i & 1) != 0
              && (lane != verdict->account.lane || verdict->kind == WEFT_VERDICT_LOCK);
          if (((suffered | caused[lane]) >> i & 1) != 0 && !weft_lane_is_rank (waits->trace, lane))
            verdict->is_about_ranks = FALSE;
        }
    }
}

/* Until now, @of_account has held rows of @cases. */
static void
keep_worst (WeftVerdicts *self, WeftVector *worthy, gsize n_cases, gsize n_accounts)
{
  g_autofree guint32 *positions = g_new (guint32, n_cases + 1);

  weft_sort (worthy->data, worthy->length, sizeof (WeftVerdict), compare_costs);
  self->count = MIN (worthy->length, WEFT_MAX_VERDICTS);
  self->n_left_out = worthy->length - self->count;

  memset (positions, 0xff, n_cases * sizeof *positions);
  for (guint i = 0; i < self->count; i++)
    {
      self->verdicts[i] = weft_vector_index (worthy, WeftVerdict, i);
      positions[self->verdicts[i].id] = i;
    }

  for (gsize i = 0; i < n_accounts; i++)
    if (self->of_account[i] != WEFT_NONE)
      self->of_account[i] = positions[self->of_account[i]];
}

/**
 * weft_verdicts_new:
 *
 * Returns: (transfer full)
 */
WeftVerdicts *
weft_verdicts_new (const WeftWaits *waits, const WeftHabits *habits, const WeftBlame *blame)
{
  WeftVerdicts *self = g_new0 (WeftVerdicts, 1);
  g_auto (WeftKeyedRows) cases = { 0 };
  g_auto (WeftVector) worthy = { 0 };

  self->of_account = g_new (guint32, blame->accounts.length);
  for (gsize i = 0; i < blame->accounts.length; i++)
    {
      const WeftAccount *account = &weft_vector_index (&blame->accounts, WeftAccount, i);
      Topic topic;

      self->of_account[i] = account->cost > 0 && find_topic (waits, habits, account, &topic)
                                ? add_to_case (&cases, topic, account)
                                : WEFT_NONE;
    }

  for (gsize i = 0; i < cases.rows.length; i++)
    {
      WeftVerdict *verdict = &weft_vector_index (&cases.rows, Case, i).verdict;

      if (is_worth_telling (verdict, waits, habits))
        *weft_vector_push (&worthy, WeftVerdict) = *verdict;
    }

  keep_worst (self, &worthy, cases.rows.length, blame->accounts.length);
  count_lanes (self, waits, blame);

  return self;
}

void
weft_verdicts_free (WeftVerdicts *self)
{
  g_free (self->of_account);
  g_free (self);
}
