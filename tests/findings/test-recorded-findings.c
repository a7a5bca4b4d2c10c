/* Findings in files: real recordings with planted causes, and a halo that libotf2 writes. */

#include "config.h"

#include "analysis/weft-clock-repair.h"
#include "findings/first-finding.h"
#include "model/weft-navigate.h"
#include "otf/scratch-archive.h"

#define LATE "data/samples/eztrace-late"
#define PLANTED "tests/fixtures/findings/"

static WeftTrace *
load (const char *path)
{
  g_autoptr (WeftTrace) recorded = weft_test_load_source (path);

  return weft_repair_clocks (recorded);
}

static void
test_planted_causes (void)
{
  static const struct
  {
    const char *path;
    const char *kind;
    WeftLaneId lane;
    const char *words;
    double seconds;
  } cases[] = {
    { LATE, "late-sender", 2, "P#2 (rank 2) spent 400 ms longer in step 5; 5 ranks waited 2.00 s",
      2 },
    { PLANTED "ring-late", "late-sender", 3, "longer in step 5", 1.5 },
    { PLANTED "ssend-late-receiver", "late-receiver", 3, "300 ms longer in step 5", 1.5 },
    { PLANTED "waitall-late", "late-sender", 3, "300 ms longer in step 5", 1.5 },
    { PLANTED "sendrecv-late", "late-sender", 3, "300 ms longer in step 5", 1.5 },
    { PLANTED "master-late-worker", "late-sender", 3, "300 ms longer", 1.4 },
    { PLANTED "tree-slow-rank", "load-imbalance", 1, "over 10 steps", 1 },
    { PLANTED "pipeline-slow-source", "load-imbalance", 0, "over 10 steps", 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WeftTrace) trace = load (cases[i].path);
      WeftFinding first = check_first_finding (trace, cases[i].kind, cases[i].lane, cases[i].words);
      WeftRange selected = weft_trace_get_range (trace, first.ref);

      g_assert_cmpfloat_with_epsilon (first.cost_ns / 1e9, cases[i].seconds, 0.1);
      g_assert_cmpuint (first.ref.owner, ==, first.lane);
      g_assert_cmpint (selected.begin, <=, first.range.end);
      g_assert_cmpint (selected.end, >=, first.range.end);
    }
}

static void
test_balanced_runs (void)
{
  static const char *const paths[] = { PLANTED "bcast-balanced", PLANTED "pipeline-balanced",
                                       "data/samples/synthetic-halo" };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (WeftTrace) trace = load (paths[i]);

      g_assert_cmpuint (count_findings (trace), ==, 0);
    }
}

static void
test_missing_receives (void)
{
  g_autofree char *path = weft_test_source_path ("tests/fixtures/otf2/eztrace-halo");
  g_auto (WeftTestRun) run = weft_test_run_cli ("diagnose", path, NULL);

  g_assert_cmpint (run.status, ==, 0);
  g_assert_nonnull (strstr (run.output, "360 sends have no matching receive"));
  g_assert_nonnull (strstr (run.output, "the tracer left records out"));
  g_assert_null (strstr (run.output, "balanced"));
}

#define HALO_RANKS 8
#define HALO_STEPS 12
#define HALO_LATE_RANK 5
#define HALO_DELAY 3000000

enum
{
  REGION_IRECV = REGION_BARRIER + 1,
  REGION_ISEND,
  REGION_WAITALL,
};

/* When each rank begins each step, and when it has computed. */
typedef struct
{
  guint64 begin[HALO_STEPS + 1][HALO_RANKS];
  guint64 computed[HALO_STEPS][HALO_RANKS];
} Halo;

static guint
get_neighbour (guint rank, guint side)
{
  return (rank + (side == 0 ? 1 : HALO_RANKS - 1)) % HALO_RANKS;
}

static void
plan_halo (Halo *self)
{
  for (guint step = 0; step < HALO_STEPS; step++)
    {
      guint64 *computed = self->computed[step];

      for (guint rank = 0; rank < HALO_RANKS; rank++)
        computed[rank] = self->begin[step][rank] + g_test_rand_int_range (100000, 110000)
                         + (rank == HALO_LATE_RANK && step == 3 ? HALO_DELAY : 0);
      for (guint rank = 0; rank < HALO_RANKS; rank++)
        self->begin[step + 1][rank] =
            5000
            + MAX (computed[rank],
                   MAX (computed[get_neighbour (rank, 0)], computed[get_neighbour (rank, 1)]));
    }
}

/* As Score-P does, it records all completions when MPI_Waitall returns, in the order of posting. */
static void
write_halo_step (OTF2_EvtWriter *events, const Halo *halo, guint rank, guint step)
{
  guint64 time = halo->computed[step][rank];
  guint64 end = halo->begin[step + 1][rank];

  OTF2_EvtWriter_Enter (events, NULL, halo->begin[step][rank], REGION_F);
  OTF2_EvtWriter_Leave (events, NULL, time, REGION_F);

  for (guint request = 0; request < 4; request++, time += 100)
    {
      OTF2_EvtWriter_Enter (events, NULL, time, request < 2 ? REGION_IRECV : REGION_ISEND);
      if (request < 2)
        OTF2_EvtWriter_MpiIrecvRequest (events, NULL, time + 10, request);
      else
        OTF2_EvtWriter_MpiIsend (events, NULL, time + 10, get_neighbour (rank, request % 2),
                                 COMM_WORLD, 0, 64, request);
      OTF2_EvtWriter_Leave (events, NULL, time + 50, request < 2 ? REGION_IRECV : REGION_ISEND);
    }

  OTF2_EvtWriter_Enter (events, NULL, time, REGION_WAITALL);
  for (guint side = 0; side < 2; side++)
    {
      OTF2_EvtWriter_MpiIrecv (events, NULL, end, get_neighbour (rank, side), COMM_WORLD, 0, 64,
                               side);
      OTF2_EvtWriter_MpiIsendComplete (events, NULL, end, 2 + side);
    }
  OTF2_EvtWriter_Leave (events, NULL, end, REGION_WAITALL);
}

static void
test_waitall_halo (void)
{
  static const char *const names[] = { "MPI_Irecv", "MPI_Isend", "MPI_Waitall" };
  ScratchArchive archive = scratch_archive_open (HALO_RANKS, 1);
  g_autoptr (WeftTrace) trace = NULL;
  Halo halo = { 0 };
  WeftFinding first;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      OTF2_StringRef name = scratch_archive_string (&archive, names[i]);

      OTF2_GlobalDefWriter_WriteRegion (archive.definitions, REGION_IRECV + i, name, name, name,
                                        OTF2_REGION_ROLE_POINT2POINT, OTF2_PARADIGM_MPI,
                                        OTF2_REGION_FLAG_NONE, name, 0, 0);
    }

  plan_halo (&halo);
  for (guint rank = 0; rank < HALO_RANKS; rank++)
    {
      OTF2_EvtWriter *events = scratch_archive_write_lane (&archive, rank);

      for (guint step = 0; step < HALO_STEPS; step++)
        write_halo_step (events, &halo, rank, step);
    }
  trace = scratch_archive_load (&archive);

  first = check_first_finding (trace, "late-sender", HALO_LATE_RANK, "in step 4; 7 ranks waited");
  g_assert_cmpint (first.range.begin, ==, halo.begin[3][HALO_LATE_RANK]);
  g_assert_cmpfloat_with_epsilon (
      first.cost_ns / (double) weft_trace_to_nanoseconds (trace, HALO_DELAY), HALO_RANKS - 1, 0.2);
  g_assert_cmpuint (count_findings (trace), ==, 1);
}

static void
test_json (void)
{
  g_autofree char *path = weft_test_source_path (LATE);
  g_auto (WeftTestRun) run = weft_test_run_cli ("diagnose", "--json", path, NULL);

  g_assert_cmpint (run.status, ==, 0);
  g_assert_true (g_regex_match_simple (
      "^{\\s+\"findings\": \\[\\s+{\"kind\": \"late-sender\", \"summary\": \"P#2 [^\"]+\", "
      "\"cost_ns\": (199|200)\\d{7}, \"begin_ns\": 12\\d{7}, \"end_ns\": 52\\d{7}, \"lane\": 2, "
      "\"rank\": 2}\\s+],",
      run.output, 0, 0));
  g_assert_nonnull (strstr (run.output, "\"clocks_repaired\": true"));
  g_assert_nonnull (strstr (run.output, "{\"region\": \"Working\""));
}

static void
test_findings_of_a_loader (void)
{
  g_autofree char *path = weft_test_source_path ("data/samples/synthetic-jit.rds.gz");
  g_auto (WeftTestRun) run = weft_test_run_cli ("diagnose", "--json", path, NULL);

  g_assert_cmpint (run.status, ==, 0);
  g_assert_nonnull (strstr (run.output, "\"kind\": \"deopt-loop\""));
}

static void
diagnose_damaged (WeftTrace *recorded, gboolean is_cut, gsize place)
{
  g_autoptr (WeftTrace) trace = weft_repair_clocks (recorded);
  g_autoptr (WeftDiagnosis) diagnosis =
      weft_trace_is_parallel (trace) ? weft_diagnosis_new (trace) : NULL;

  g_assert_false (diagnosis != NULL && diagnosis->is_balanced && !weft_trace_is_complete (trace));
}

static void
test_damage (void)
{
  g_autofree char *folder = weft_test_copy_folder (LATE);
  g_autofree char *victim = g_build_filename (folder, "eztrace_log", "0.evt", NULL);

  weft_test_sweep_damage (victim, folder, 16, diagnose_damaged);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/findings/planted-causes", test_planted_causes);
  g_test_add_func ("/findings/balanced-runs", test_balanced_runs);
  g_test_add_func ("/findings/missing-receives", test_missing_receives);
  g_test_add_func ("/findings/waitall-halo", test_waitall_halo);
  g_test_add_func ("/findings/json", test_json);
  g_test_add_func ("/findings/of-a-loader", test_findings_of_a_loader);
  g_test_add_func ("/findings/damage", test_damage);

  return g_test_run ();
}
