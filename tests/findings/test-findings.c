/* Each kind of finding, in scripted programs. */

#include "config.h"

#include "findings/first-finding.h"
#include "findings/script.h"

#define N_STEPS 20

static WeftTime
jitter (WeftTime length)
{
  return length * g_test_rand_double_range (0.97, 1.03);
}

/* A line of ranks that swap with their neighbours and never all meet. */
static WeftTrace *
play_line (guint n_ranks, guint n_steps, WeftTime (*get_extra) (WeftLaneId lane, guint step))
{
  Script script = script_begin (n_ranks, SCRIPT_RANKS);
  WeftTime to_left[SCRIPT_MAX_LANES], to_right[SCRIPT_MAX_LANES];

  for (guint step = 0; step < n_steps; step++)
    {
      for (WeftLaneId lane = 0; lane < n_ranks; lane++)
        {
          script_work (&script, lane, jitter (10 * MILLISECOND) + get_extra (lane, step));
          to_left[lane] = lane > 0 ? script_send (&script, lane, lane - 1) : 0;
          to_right[lane] = lane + 1 < n_ranks ? script_send (&script, lane, lane + 1) : 0;
        }
      for (WeftLaneId lane = 1; lane < n_ranks; lane++)
        script_receive (&script, lane - 1, lane, to_right[lane - 1]);
      for (WeftLaneId lane = 1; lane < n_ranks; lane++)
        script_receive (&script, lane, lane - 1, to_left[lane]);
    }

  return script_finish (&script);
}

static WeftTime
add_nothing (WeftLaneId lane, guint step)
{
  return 0;
}

static void
test_noise_is_no_finding (void)
{
  for (guint n_ranks = 2; n_ranks <= SCRIPT_MAX_LANES; n_ranks *= 2)
    {
      g_autoptr (WeftTrace) trace = play_line (n_ranks, N_STEPS, add_nothing);
      g_autoptr (WeftDiagnosis) diagnosis = weft_diagnosis_new (trace);

      g_assert_cmpuint (diagnosis->findings->len, ==, 0);
      g_assert_true (diagnosis->is_balanced);
    }
}

static void
test_overhead_is_not_balance (void)
{
  Script script = script_begin (2, SCRIPT_RANKS);
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftDiagnosis) diagnosis = NULL;

  for (WeftLaneId lane = 0; lane < 2; lane++)
    {
      script_span (&script, lane, "MPI_Init", WEFT_CATEGORY_MPI, 9999 * MILLISECOND);
      script_work (&script, lane, MILLISECOND);
    }
  script_receive (&script, 0, 1, script_send (&script, 0, 1));
  trace = script_finish (&script);
  diagnosis = weft_diagnosis_new (trace);

  g_assert_false (diagnosis->is_balanced);
  g_assert_cmpstr (diagnosis->notes->pdata[0], ==,
                   "No thread does useful work for more than 0.1% of the run. "
                   "MPI_Init takes 100.0% of the threads’ time.");
}

static WeftTime
delay_once (WeftLaneId lane, guint step)
{
  return lane == 3 && step == 4 ? 200 * MILLISECOND : 0;
}

/* The last rank feels it 60 steps later. */
static void
test_delay_travels_far (void)
{
  g_autoptr (WeftTrace) trace = play_line (SCRIPT_MAX_LANES, 80, delay_once);
  WeftFinding first = check_first_finding (trace, "late-sender", 3, "in step 5; 63 ranks waited");

  g_assert_cmpfloat_with_epsilon (first.cost_ns / 63.0, 200 * MILLISECOND, 10 * MILLISECOND);
  g_assert_cmpuint (count_findings (trace), ==, 1);
}

static WeftTime
delay_two_ranks (WeftLaneId lane, guint step)
{
  if (lane == 5 && step % 7 == 2)
    return 100 * MILLISECOND;

  return lane == 1 && step == 6 ? 200 * MILLISECOND : 0;
}

static void
test_repeats_are_merged (void)
{
  g_autoptr (WeftTrace) trace = play_line (7, N_STEPS, delay_two_ranks);

  check_first_finding (trace, "late-sender", 5, "was late in 3 steps");
  g_assert_cmpuint (count_findings (trace), ==, 2);
}

static WeftTime
slow_down_one_rank (WeftLaneId lane, guint step)
{
  return lane == 6 ? 2 * MILLISECOND : 0;
}

static void
test_imbalance (void)
{
  g_autoptr (WeftTrace) trace = play_line (16, N_STEPS, slow_down_one_rank);

  check_first_finding (trace, "load-imbalance", 6, "over 20 steps; 15 ranks waited");
  g_assert_cmpuint (count_findings (trace), ==, 1);
}

/* The lane that is waited for at the barrier was itself held up, a whole step earlier. */
static void
test_cause_is_not_the_last_to_arrive (void)
{
  Script script = script_begin (4, SCRIPT_RANKS);
  g_autoptr (WeftTrace) trace = NULL;

  for (guint step = 0; step < N_STEPS; step++)
    {
      for (WeftLaneId lane = 0; lane < 4; lane++)
        script_work (&script, lane, (lane == 1 && step == 7 ? 200 : 100) * MILLISECOND);
      script_synchronous_send (&script, 0, 1);
      script_synchronous_send (&script, 2, 3);
      for (WeftLaneId lane = 0; lane < 4; lane++)
        script_work (&script, lane, 300 * MILLISECOND + (lane == 0));
      script_collective (&script, WEFT_PATTERN_ALL_TO_ALL, 0);
    }
  trace = script_finish (&script);

  check_first_finding (trace, "late-receiver", 1, "100 ms longer in step 8; 3 ranks waited 300 ms");
  g_assert_cmpuint (count_findings (trace), ==, 1);
}

static void
test_serialised_chain (void)
{
  Script script = script_begin (5, SCRIPT_RANKS);
  g_autoptr (WeftTrace) trace = NULL;

  for (WeftLaneId lane = 0; lane < 5; lane++)
    script_work (&script, lane, 1);
  for (guint turn = 0; turn < 5 * N_STEPS; turn++)
    {
      WeftLaneId lane = turn % 5, next = (turn + 1) % 5;

      script_work (&script, lane, MILLISECOND + (lane == 2 ? 20000 : 0));
      script_receive (&script, lane, next, script_send (&script, lane, next));
    }
  trace = script_finish (&script);

  check_first_finding (trace, "serialised-chain", 2, "5 ranks work in turns");
}

static void
test_thread_barrier (void)
{
  Script script = script_begin (4, SCRIPT_THREADS);
  g_autoptr (WeftTrace) trace = NULL;

  for (guint step = 0; step < N_STEPS; step++)
    {
      WeftTime last = 0;

      for (WeftLaneId lane = 0; lane < 4; lane++)
        {
          script_work (&script, lane, (lane == 2 && step == 3 ? 60 : 10) * MILLISECOND);
          last = MAX (last, script.now[lane]);
        }
      for (WeftLaneId lane = 0; lane < 4; lane++)
        script_span (&script, lane, "!$omp implicit barrier", WEFT_CATEGORY_WAITING,
                     last + 1000 - script.now[lane]);
    }
  trace = script_finish (&script);

  check_first_finding (trace, "thread-wait", 2,
                       "50.0 ms longer in step 4; 3 threads waited 150 ms");
}

static void
test_lock (void)
{
  Script script = script_begin (3, SCRIPT_THREADS);
  WeftLinkEnd end = {
    .scope = weft_catalog_add_scope (weft_builder_get_catalog (script.builder),
                                     &(WeftScope){ .kind = WEFT_LINK_LOCK }),
    .peer = WEFT_PEER_ANY,
  };
  g_autoptr (WeftTrace) trace = NULL;

  for (guint turn = 0; turn < 3 * N_STEPS; turn++)
    {
      WeftLaneId lane = turn % 3;

      script_work (&script, lane, MILLISECOND);
      end.time = script_span (&script, lane, "omp_set_lock", WEFT_CATEGORY_WAITING,
                              MAX (end.time - script.now[lane], 0) + 10)
                     .end
                 - 1;
      weft_lane_builder_receive (script.lanes[lane], &end);
      script_span (&script, lane, "update", WEFT_CATEGORY_COMPUTATION, 5 * MILLISECOND);
      end.time = script.now[lane];
      end.tag++;
      weft_lane_builder_send (script.lanes[lane], &end);
    }
  trace = script_finish (&script);

  check_first_finding (trace, "lock-contention", 0, "for locks");
}

static void
test_device (void)
{
  Script script = script_begin (2, SCRIPT_HOST_AND_DEVICE);
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftDiagnosis) diagnosis = NULL;
  g_autoptr (WeftTable) profile = NULL;

  for (guint step = 0; step < N_STEPS; step++)
    {
      script.now[1] = script_work (&script, 0, 2 * MILLISECOND).end;
      script_span (&script, 1, "kernel", WEFT_CATEGORY_DEVICE, 8 * MILLISECOND);
      script_span (&script, 0, "cudaDeviceSynchronize", WEFT_CATEGORY_WAITING,
                   8 * MILLISECOND + 10);
    }
  trace = script_finish (&script);

  g_assert_cmpint (check_first_finding (trace, "device-wait", 1, "into kernel").cost_ns, ==,
                   N_STEPS * 8 * MILLISECOND);

  diagnosis = weft_diagnosis_new (trace);
  profile = weft_critical_path_dup_profile (diagnosis->path, trace);
  g_assert_cmpstr (weft_table_get_cell (profile, 0, 0).text, ==, "kernel");
  g_assert_cmpint (weft_table_get_cell (profile, 2, 1).integer, ==, N_STEPS * 2 * MILLISECOND);
}

/* The receive itself does not wait: the probe before it has. */
static void
test_probe (void)
{
  Script script = script_begin (2, SCRIPT_RANKS);
  g_autoptr (WeftTrace) trace = NULL;

  for (guint step = 0; step < N_STEPS; step++)
    {
      WeftTime sent;

      script_work (&script, 0, (step == 9 ? 510 : 10) * MILLISECOND);
      script_work (&script, 1, 10 * MILLISECOND);
      sent = script_send (&script, 0, 1);
      script_span (&script, 1, "MPI_Probe", WEFT_CATEGORY_MPI, MAX (sent - script.now[1], 0) + 5);
      script_receive (&script, 0, 1, sent);
    }
  trace = script_finish (&script);

  check_first_finding (trace, "late-sender", 0, "500 ms longer in step 10; 1 rank waited 500 ms");
}

/* Rank 1 polls for a message whose receive is not recorded, and is the last at the barrier. */
static void
test_polling_without_records (void)
{
  Script script = script_begin (3, SCRIPT_RANKS);
  g_autoptr (WeftTrace) trace = NULL;

  for (guint step = 0; step < N_STEPS; step++)
    {
      WeftTime sent;

      for (WeftLaneId lane = 0; lane < 3; lane++)
        script_work (&script, lane, (lane == 0 && step == 9 ? 510 : 10) * MILLISECOND);
      sent = script_send (&script, 0, 1);
      for (; script.now[1] <= sent + MILLISECOND; script.now[1] += MILLISECOND)
        script_span (&script, 1, "MPI_Test", WEFT_CATEGORY_MPI, 100);
      script_collective (&script, WEFT_PATTERN_ALL_TO_ALL, 0);
    }
  trace = script_finish (&script);

  check_first_finding (trace, "late-sender", 0, "500 ms longer in step 10; 2 ranks waited 1.00 s");
}

static void
test_efficiency (void)
{
  Script script = script_begin (2, SCRIPT_RANKS);
  g_autoptr (WeftTrace) trace = NULL;
  WeftEfficiency figures;

  for (WeftLaneId lane = 0; lane < 2; lane++)
    {
      script_work (&script, lane, lane == 0 ? 800 : 400);
      script_span (&script, lane, "MPI_Barrier", WEFT_CATEGORY_MPI, lane == 0 ? 200 : 600);
    }
  trace = script_finish (&script);

  figures = weft_measure_efficiency (trace, (WeftRange){ -50, 5000 });
  g_assert_cmpfloat_with_epsilon (figures.load_balance, 0.75, 1e-9);
  g_assert_cmpfloat_with_epsilon (figures.communication, 0.8, 1e-9);
  g_assert_cmpfloat_with_epsilon (figures.parallel, 0.6, 1e-9);

  figures = weft_measure_efficiency (trace, (WeftRange){ 400, 800 });
  g_assert_cmpfloat_with_epsilon (figures.load_balance, 0.5, 1e-9);
  g_assert_cmpfloat_with_epsilon (figures.communication, 1, 1e-9);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/findings/overhead-is-not-balance", test_overhead_is_not_balance);
  g_test_add_func ("/findings/noise-is-no-finding", test_noise_is_no_finding);
  g_test_add_func ("/findings/delay-travels-far", test_delay_travels_far);
  g_test_add_func ("/findings/repeats-are-merged", test_repeats_are_merged);
  g_test_add_func ("/findings/imbalance", test_imbalance);
  g_test_add_func ("/findings/cause-is-not-the-last-to-arrive",
                   test_cause_is_not_the_last_to_arrive);
  g_test_add_func ("/findings/serialised-chain", test_serialised_chain);
  g_test_add_func ("/findings/thread-barrier", test_thread_barrier);
  g_test_add_func ("/findings/lock", test_lock);
  g_test_add_func ("/findings/device", test_device);
  g_test_add_func ("/findings/probe", test_probe);
  g_test_add_func ("/findings/polling-without-records", test_polling_without_records);
  g_test_add_func ("/findings/efficiency", test_efficiency);

  return g_test_run ();
}
