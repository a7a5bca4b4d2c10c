/* Properties of random programs, against playing them again. */

#include "config.h"

#include "analysis/findings/weft-waiting-times.h"
#include "analysis/weft-clock-repair.h"
#include "findings/script.h"
#include "support/weft-test-program.h"

#define N_PROGRAMS 12
#define N_OPERATIONS 14
#define NO_WORK G_MAXUINT

/* One playing of the program of a seed, in which the work numbered @changed takes @extra more. */
typedef struct
{
  GRand *random;
  guint changed;
  WeftTime extra;
  Script script;
  GArray *works; /* WeftLeg */
  WeftTrace *trace;
} Play;

static void
play_clear (Play *self)
{
  g_rand_free (self->random);
  g_array_unref (self->works);
  g_object_unref (self->trace);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Play, play_clear)

/* The lengths are multiples of more than all overheads together, so that no two chains tie. */
static void
work (Play *self, WeftLaneId lane)
{
  WeftTime length = (WeftTime) g_rand_int_range (self->random, 1, 10000000) * 1000
                    + (self->works->len == self->changed ? self->extra : 0);
  WeftLeg leg = { script_work (&self->script, lane, length), lane };

  g_array_append_val (self->works, leg);
}

static void
play_operation (Play *self)
{
  guint n_lanes = self->script.n_lanes;
  WeftLaneId from = g_rand_int_range (self->random, 0, n_lanes);
  WeftLaneId to = (from + g_rand_int_range (self->random, 1, n_lanes)) % n_lanes;
  guint choice = g_rand_int_range (self->random, 0, 12);

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    if (choice <= WEFT_PATTERN_SCAN || lane == from || lane == to)
      work (self, lane);

  if (choice <= WEFT_PATTERN_SCAN)
    script_collective (&self->script, choice, from);
  else if (choice < 7)
    script_synchronous_send (&self->script, from, to);
  else
    script_receive (&self->script, from, to, script_send (&self->script, from, to));
}

static Play
play (guint32 seed, guint changed, WeftTime extra)
{
  Play self = { .random = g_rand_new_with_seed (seed),
                .changed = changed,
                .extra = extra,
                .works = g_array_new (FALSE, FALSE, sizeof (WeftLeg)) };

  self.script = script_begin (g_rand_int_range (self.random, 2, 7), SCRIPT_RANKS);
  for (guint i = 0; i < N_OPERATIONS; i++)
    play_operation (&self);
  for (WeftLaneId lane = 0; lane < self.script.n_lanes; lane++)
    work (&self, lane);
  self.trace = script_finish (&self.script);

  return self;
}

static gboolean
is_on_path (const WeftCriticalPath *path, const WeftLeg *work)
{
  for (gsize i = 0; i < path->count; i++)
    if (path->legs[i].lane == work->lane && path->legs[i].range.begin <= work->range.begin
        && path->legs[i].range.end >= work->range.end)
      return TRUE;

  return FALSE;
}

/* Work is on the critical path exactly if shortening it shortens the run. */
static void
test_path_against_replay (void)
{
  for (guint round = 0; round < N_PROGRAMS; round++)
    {
      guint32 seed = g_test_rand_int ();
      g_auto (Play) base = play (seed, NO_WORK, 0);
      g_autoptr (WeftWaits) waits = weft_waits_new (base.trace);
      g_autoptr (WeftCriticalPath) path = weft_critical_path_new (waits);
      g_autoptr (WeftTable) profile = weft_critical_path_dup_profile (path, base.trace);
      WeftTime critical_work = 0;

      for (guint i = 0; i < base.works->len; i++)
        {
          const WeftLeg *leg = &g_array_index (base.works, WeftLeg, i);
          g_auto (Play) other = play (seed, i, -1);
          gboolean matters =
              weft_trace_get_duration (other.trace) < weft_trace_get_duration (base.trace);

          g_assert_cmpint (is_on_path (path, leg), ==, matters);
          critical_work += matters ? leg->range.end - leg->range.begin : 0;
        }

      g_assert_cmpstr (weft_table_get_cell (profile, 0, 0).text, ==, "work");
      g_assert_cmpint (weft_table_get_cell (profile, 0, 1).integer, ==, critical_work);
      g_assert_cmpint (path->legs[0].range.begin, ==, 0);
      g_assert_cmpint (path->legs[path->count - 1].range.end, ==,
                       weft_trace_get_duration (base.trace));
    }
}

static void
test_waiting_against_script (void)
{
  for (guint round = 0; round < 10 * N_PROGRAMS; round++)
    {
      g_auto (Play) base = play (g_test_rand_int (), NO_WORK, 0);
      g_autoptr (WeftDiagnosis) diagnosis = weft_diagnosis_new (base.trace);
      g_autoptr (WeftWaits) waits = weft_waits_new (base.trace);
      double charged = 0, waited = 0;

      g_assert_cmpfloat (waits->totals[WEFT_WAIT_LATE_SENDER]
                             + waits->totals[WEFT_WAIT_LATE_RECEIVER]
                             + waits->totals[WEFT_WAIT_COLLECTIVE],
                         ==, base.script.waited);

      for (WeftWaitKind kind = 0; kind < WEFT_N_WAIT_KINDS; kind++)
        waited += diagnosis->waits->totals[kind];
      for (gsize i = 0; i < diagnosis->blame->accounts.length; i++)
        charged += weft_vector_index (&diagnosis->blame->accounts, WeftAccount, i).cost;
      g_assert_cmpfloat (charged, <=, waited);
    }
}

/* Whatever the program, a delay that outlasts it holds up every other rank for as long. */
static void
test_planted_delay_comes_first (void)
{
  const WeftTime delay = 100000 * 1000 * MILLISECOND;

  for (guint round = 0; round < 10 * N_PROGRAMS; round++)
    {
      guint changed = g_test_rand_int_range (0, 2 * N_OPERATIONS);
      g_auto (Play) late = play (g_test_rand_int (), changed, delay);
      g_autoptr (WeftDiagnosis) diagnosis = weft_diagnosis_new (late.trace);
      const WeftFinding *first = &g_array_index (diagnosis->findings, WeftFinding, 0);
      const WeftLeg *planted = &g_array_index (late.works, WeftLeg, changed);

      g_assert_cmpuint (diagnosis->findings->len, >, 0);
      g_assert_cmpuint (first->lane, ==, planted->lane);
      g_assert_cmpint (first->range.begin, ==, planted->range.begin);
      g_assert_cmpint (first->range.end, ==, planted->range.end);
      g_assert_cmpfloat_with_epsilon (first->cost_ns / (double) delay, late.script.n_lanes - 1,
                                      0.05);
    }
}

static void
check_stops (const WeftDiagnosis *diagnosis, WeftLaneId id, const WeftLaneWaiting *shaded)
{
  const WeftLaneStops *lane = &diagnosis->waits->lanes[id];
  guint32 n_waits = 0;

  for (guint32 i = 0; i < lane->count; i++)
    {
      const WeftStop *stop = &lane->stops[i];

      g_assert_cmpint (weft_lane_stops_get_busy_time (lane, i), >=, 0);
      g_assert_cmpint (stop->ready > stop->begin, ==, stop->kind != WEFT_WAIT_NONE);
      g_assert_cmpint (stop->end, >=, stop->ready);
      g_assert_cmpuint (stop->cause, !=, id);
      n_waits += weft_wait_kind_blocks (stop->kind);
    }

  g_assert_cmpuint (shaded->n_edges, ==, 2 * n_waits);
}

/* Lost messages, nonblocking collectives, repaired clocks, and many events at one tick. */
static void
test_unruly_programs (void)
{
  for (guint round = 0; round < 10 * N_PROGRAMS; round++)
    {
      g_autoptr (WeftTestProgram) program =
          weft_test_program_new (&(WeftTestProgramShape){ .n_ranks = 2 + round % 6,
                                                          .n_operations = 150,
                                                          .skew = round % 2 * 100000,
                                                          .drift = round % 3 * 0.1,
                                                          .tick = round % 5 * 200 });
      g_autoptr (WeftTrace) trace = weft_repair_clocks (program->trace);
      g_autoptr (WeftDiagnosis) diagnosis = weft_diagnosis_new (trace);
      g_autoptr (WeftWaitingTimes) shaded = weft_waiting_times_new (diagnosis, WEFT_NONE);
      const WeftCriticalPath *path = diagnosis->path;

      for (WeftLaneId lane = 0; lane < program->n_ranks; lane++)
        check_stops (diagnosis, lane, &shaded->lanes[lane]);

      for (gsize i = 1; i < path->count; i++)
        g_assert_cmpint (path->legs[i].range.begin, ==, path->legs[i - 1].range.end);
      g_assert_cmpint (path->legs[path->count - 1].range.end, ==, weft_trace_get_duration (trace));
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/findings/path-against-replay", test_path_against_replay);
  g_test_add_func ("/findings/waiting-against-script", test_waiting_against_script);
  g_test_add_func ("/findings/planted-delay-comes-first", test_planted_delay_comes_first);
  g_test_add_func ("/findings/unruly-programs", test_unruly_programs);

  return g_test_run ();
}
