/* Any moment of a lane has a *chain*: the lane's stretches back to its last wait, then the chain of
 * what ended that wait. A lane waits for as long as the chain of its cause is longer than its own,
 * and the two share everything before they meet. So a wait is charged to the *overruns*, the
 * stretches that took longer than usual, on the part of the cause's chain that is not shared; what
 * those leave over goes to the work that was done on that chain during the wait.
 *
 * The overruns of all chains form one tree, which grows as the stops are visited in causal order.
 */

#include "config.h"

#include "analysis/findings/weft-blame.h"

/* These keep the work for one wait constant. */
#define MOST_OVERRUNS 16
#define MOST_SKIPS 64
#define MOST_STRETCHES 48

/* An overrun is at least this part of its stretch, and this part of a wait that it is blamed for.
 */
#define LEAST_OVERRUN 32
#define LEAST_SHARE 16

/* A delay exceeds the normal time by this part of it, and by this many times its spread. */
#define LEAST_DELAY 5
#define DELAY_SPREADS 6

/**
 * Overrun:
 * @parent: the one before it on its chain
 * @bigger: the nearest before it that is bigger
 *
 * An overrun comes after its ancestors in the vector. The first is the root of all.
 */
typedef struct
{
  WeftTime excess;
  guint32 parent;
  guint32 bigger;
  guint32 account;
  WeftToll toll;
} Overrun;

typedef struct
{
  guint32 cursor;
  gboolean is_open;
  guint32 head;                    /* the last overrun on its chain */
  guint32 *heads;                  /* as it was at the beginning of each stop */
  guint32 *habit_accounts;         /* two for each habit; an account's number plus one, or 0 */
  guint32 accounts[WEFT_N_FAULTS]; /* likewise */
} LaneState;

typedef struct
{
  const WeftWaits *waits;
  const WeftHabits *habits;
  WeftBlame *blame;
  LaneState *lanes;
  WeftVector overruns;
} Audit;

/* A wait that is being charged. */
typedef struct
{
  const WeftStop *stop;
  WeftTime left;
  WeftTime largest_charge;
  guint32 main_account;
} Bill;

typedef struct
{
  guint32 overrun;
  WeftTime excess;
} Suspect;

static WeftAccount *
get_account (const Audit *self, guint32 id)
{
  return &weft_vector_index (&self->blame->accounts, WeftAccount, id);
}

static guint32
ensure_account (Audit *self, WeftLaneId lane, guint32 stop, WeftFault fault)
{
  LaneState *state = &self->lanes[lane];
  guint32 *slot =
      fault <= WEFT_FAULT_HABIT
          ? &state->habit_accounts[2 * (gsize) self->habits->lanes[lane].of_stop[stop] + fault]
          : &state->accounts[fault];

  if (*slot == 0)
    {
      *weft_vector_push (&self->blame->accounts, WeftAccount) =
          (WeftAccount){ .fault = fault, .lane = lane, .worst.stop = stop };
      *slot = self->blame->accounts.length;
    }

  return *slot - 1;
}

static const WeftHabit *
get_habit (const Audit *self, WeftLaneId lane, guint32 stop)
{
  return &self->habits->lanes[lane].habits[self->habits->lanes[lane].of_stop[stop]];
}

static gboolean
is_delay (const Audit *self, const WeftHabit *habit, WeftTime busy)
{
  WeftTime normal =
      habit->count >= WEFT_HABIT_LEAST_COUNT ? MAX (habit->median, habit->usual) : habit->usual;

  return busy - normal >= MAX (self->habits->noise, normal / LEAST_DELAY)
         && (busy - normal) / DELAY_SPREADS >= MIN (habit->spread, normal / 2);
}

static gboolean
is_overrun (const WeftHabit *habit, WeftTime busy)
{
  return busy - habit->usual > busy / LEAST_OVERRUN;
}

static void
add_stretch (Audit *self, WeftLaneId lane, guint32 stop)
{
  LaneState *state = &self->lanes[lane];
  const WeftHabit *habit = get_habit (self, lane, stop);
  WeftTime busy = weft_lane_stops_get_busy_time (&self->waits->lanes[lane], stop);
  WeftTime excess = busy - habit->usual;

  if (is_overrun (habit, busy))
    {
      const Overrun *overruns = self->overruns.data;
      guint32 bigger = state->head;
      guint32 account = ensure_account (
          self, lane, stop, is_delay (self, habit, busy) ? WEFT_FAULT_DELAY : WEFT_FAULT_HABIT);

      for (guint i = 0; i < MOST_SKIPS && overruns[bigger].excess <= excess; i++)
        bigger = overruns[bigger].bigger;

      *weft_vector_push (&self->overruns, Overrun) =
          (Overrun){ excess, state->head, bigger, account, { .stop = stop } };
      state->head = self->overruns.length - 1;
    }

  state->heads[stop] = state->head;
}

/* @toll is what the stretch has cost with this charge, as far as that is kept. */
static void
charge (Audit *self, Bill *bill, guint32 id, WeftTime amount, const WeftToll *toll)
{
  WeftAccount *account = get_account (self, id);

  if (toll->cost > account->worst.cost)
    account->worst = *toll;
  account->cost += amount;

  bill->left -= amount;
  if (amount > bill->largest_charge)
    {
      bill->largest_charge = amount;
      bill->main_account = id;
    }
}

static guint32
skip_small (const Overrun *overruns, guint32 id, WeftTime least)
{
  for (guint i = 0; i < MOST_SKIPS && overruns[id].excess < least; i++)
    id = overruns[id].bigger;

  return id;
}

/* An overrun on the waiting lane's own chain makes up for the one most like it on the other. */
static void
offset_suspects (Suspect *suspects, guint n_suspects, WeftTime excess)
{
  Suspect *nearest = suspects;

  for (guint i = 1; i < n_suspects; i++)
    if (ABS (suspects[i].excess - excess) < ABS (nearest->excess - excess))
      nearest = &suspects[i];

  nearest->excess -= MIN (nearest->excess, excess);
}

/* Walks both chains back until they meet. */
static guint
list_suspects (const Audit *self, guint32 theirs, guint32 own, WeftTime wait, Suspect *suspects)
{
  const Overrun *overruns = self->overruns.data;
  WeftTime least = wait / LEAST_SHARE;
  WeftTime offsets[MOST_OVERRUNS];
  guint n_suspects = 0, n_offsets = 0;

  theirs = skip_small (overruns, theirs, least);
  own = skip_small (overruns, own, least);
  while (theirs != own && n_suspects < MOST_OVERRUNS && n_offsets < MOST_OVERRUNS)
    {
      if (theirs > own)
        {
          suspects[n_suspects++] = (Suspect){ theirs, overruns[theirs].excess };
          theirs = skip_small (overruns, overruns[theirs].parent, least);
        }
      else
        {
          offsets[n_offsets++] = overruns[own].excess;
          own = skip_small (overruns, overruns[own].parent, least);
        }
    }

  for (guint i = 0; i < n_offsets && n_suspects > 0; i++)
    offset_suspects (suspects, n_suspects, offsets[i]);

  return n_suspects;
}

static void
charge_overruns (Audit *self, Bill *bill, guint32 theirs, guint32 own)
{
  Suspect suspects[MOST_OVERRUNS];
  guint n_suspects = list_suspects (self, theirs, own, bill->left, suspects);

  while (n_suspects > 0 && bill->left > 0)
    {
      Suspect *worst = suspects;
      WeftAccount *account;
      Overrun *overrun;
      WeftTime amount;

      for (guint i = 1; i < n_suspects; i++)
        worst = suspects[i].excess > worst->excess ? &suspects[i] : worst;
      if (worst->excess == 0)
        return;

      amount = MIN (worst->excess, bill->left);
      overrun = &weft_vector_index (&self->overruns, Overrun, worst->overrun);
      account = get_account (self, overrun->account);
      account->n_overruns += overrun->toll.cost == 0;
      if (overrun->toll.cost == 0
          || (overrun->toll.kind == WEFT_WAIT_END && bill->stop->cause == account->lane))
        overrun->toll.kind = bill->stop->kind;
      overrun->toll.cost += amount;
      overrun->toll.excess = MAX (overrun->toll.excess, worst->excess);
      charge (self, bill, overrun->account, amount, &overrun->toll);
      *worst = suspects[--n_suspects];
    }
}

/* Whether a lane's whole turn, from its last wait to @stop, lies in the wait that is billed. */
static gboolean
is_turn (const WeftLaneStops *lane, guint32 stop, const Bill *bill)
{
  WeftTime end = lane->stops[stop].begin;
  WeftTime begin;

  for (guint i = 0; i < MOST_STRETCHES && stop > 0 && lane->stops[stop - 1].kind == WEFT_WAIT_NONE;
       i++)
    stop--;
  begin = weft_lane_stops_get_stretch (lane, stop).begin;

  return bill->stop->begin <= begin + (end - begin) / 10;
}

static WeftFault
choose_fault (const WeftLaneStops *lane, guint32 stop, const Bill *bill)
{
  if (bill->stop->kind == WEFT_WAIT_LOCK)
    return WEFT_FAULT_LOCK;
  if (bill->stop->kind == WEFT_WAIT_DEVICE)
    return WEFT_FAULT_DEVICE;

  return is_turn (lane, stop, bill) ? WEFT_FAULT_TURN : WEFT_FAULT_HABIT;
}

static void
charge_late_start (Audit *self, Bill *bill, WeftLaneId id)
{
  WeftTime lateness = self->waits->lanes[id].begin - bill->stop->begin;
  WeftTime amount = MIN (lateness, bill->left);

  if (amount > 0 && weft_lane_is_rank (self->waits->trace, id))
    charge (self, bill, ensure_account (self, id, 0, WEFT_FAULT_START), amount,
            &(WeftToll){ amount, lateness, 0, bill->stop->kind });
}

static void
charge_work (Audit *self, Bill *bill)
{
  WeftLaneId id = bill->stop->cause;
  guint32 stop = bill->stop->cause_stop;
  WeftFault fault = choose_fault (&self->waits->lanes[id], stop, bill);

  for (guint i = 0; bill->left > 0; i++)
    {
      const WeftLaneStops *lane = &self->waits->lanes[id];
      WeftTime work = weft_lane_stops_get_busy_time (lane, stop);
      const WeftStop *before;

      if (fault != WEFT_FAULT_DEVICE && is_overrun (get_habit (self, id, stop), work))
        work = get_habit (self, id, stop)->usual;

      /* A very long chain of turns is taken to go on as it has. */
      if (i == MOST_STRETCHES && fault != WEFT_FAULT_TURN)
        return;
      work = i == MOST_STRETCHES ? bill->left : MIN (work, bill->left);
      if (work > 0)
        charge (self, bill, ensure_account (self, id, stop, fault), work,
                &(WeftToll){ work, 0, stop, bill->stop->kind });

      if (stop == 0)
        charge_late_start (self, bill, id);
      if (stop == 0 || lane->stops[stop - 1].end <= bill->stop->begin)
        return;

      before = &lane->stops[--stop];
      if (before->kind == WEFT_WAIT_NONE)
        continue;
      if (before->cause == WEFT_NONE || fault == WEFT_FAULT_DEVICE)
        return;

      id = before->cause;
      stop = before->cause_stop;
      fault = choose_fault (&self->waits->lanes[id], stop, bill);
    }
}

/* The stretch of the stop has been added, and so has its cause's, unless the two form a cycle. */
static void
settle_wait (Audit *self, WeftLaneId lane, guint32 index)
{
  const WeftStop *stop = &self->waits->lanes[lane].stops[index];
  LaneState *state = &self->lanes[lane];
  Bill bill = { stop, stop->ready - stop->begin, 0, WEFT_NONE };

  if (stop->cause != WEFT_NONE)
    {
      const LaneState *cause = &self->lanes[stop->cause];
      guint32 theirs = cause->heads[MIN (stop->cause_stop, cause->cursor)];

      if (stop->kind != WEFT_WAIT_IDLE && stop->kind != WEFT_WAIT_DEVICE)
        charge_overruns (self, &bill, theirs, state->head);
      if (weft_wait_kind_blocks (stop->kind))
        charge_work (self, &bill);
      state->head = theirs;
    }

  self->blame->account_of[lane][index] = bill.main_account;
}

typedef struct
{
  WeftLaneId lane;
  guint32 until;
} Errand;

/* Brings a lane as far as the beginning of a stop, and first the lanes that it waits for. */
static void
run_errands (Audit *self, WeftVector *errands)
{
  while (errands->length > 0)
    {
      Errand errand = weft_vector_last (errands, Errand);
      const WeftLaneStops *lane = &self->waits->lanes[errand.lane];
      LaneState *state = &self->lanes[errand.lane];

      for (state->is_open = TRUE; state->cursor < errand.until;)
        {
          const WeftStop *stop = &lane->stops[state->cursor];

          if (stop->cause != WEFT_NONE && self->lanes[stop->cause].cursor < stop->cause_stop
              && !self->lanes[stop->cause].is_open)
            {
              *weft_vector_push (errands, Errand) = (Errand){ stop->cause, stop->cause_stop };
              break;
            }

          settle_wait (self, errand.lane, state->cursor);
          if (state->cursor + 1 == lane->count)
            errand.until = 0;
          else
            add_stretch (self, errand.lane, ++state->cursor);
        }

      if (state->cursor >= errand.until)
        {
          state->is_open = FALSE;
          errands->length--;
        }
    }
}

/**
 * weft_blame_new:
 *
 * Returns: (transfer full)
 */
WeftBlame *
weft_blame_new (const WeftWaits *waits, const WeftHabits *habits)
{
  WeftBlame *blame = g_new (WeftBlame, 1);
  g_autofree LaneState *lanes = g_new0 (LaneState, waits->n_lanes);
  Audit self = { waits, habits, blame, lanes, { 0 } };
  g_auto (WeftVector) errands = { 0 };

  *blame = (WeftBlame){ { 0 }, waits->n_lanes, g_new (guint32 *, waits->n_lanes) };
  *weft_vector_push (&self.overruns, Overrun) = (Overrun){ .excess = G_MAXINT64 };

  for (WeftLaneId lane = 0; lane < waits->n_lanes; lane++)
    {
      blame->account_of[lane] = g_new (guint32, waits->lanes[lane].count);
      lanes[lane].heads = g_new (guint32, waits->lanes[lane].count);
      lanes[lane].habit_accounts = g_new0 (guint32, 2 * (gsize) habits->lanes[lane].count);
      if (waits->lanes[lane].count > 0)
        add_stretch (&self, lane, 0);
    }

  for (WeftLaneId lane = 0; lane < waits->n_lanes; lane++)
    {
      *weft_vector_push (&errands, Errand) = (Errand){ lane, waits->lanes[lane].count };
      run_errands (&self, &errands);
    }

  for (WeftLaneId lane = 0; lane < waits->n_lanes; lane++)
    {
      g_free (lanes[lane].heads);
      g_free (lanes[lane].habit_accounts);
    }
  weft_vector_clear (&self.overruns);

  return blame;
}

void
weft_blame_free (WeftBlame *self)
{
  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    g_free (self->account_of[lane]);
  g_free (self->account_of);
  weft_vector_clear (&self->accounts);
  g_free (self);
}
