/* What a recording turns into. Short histories are spelled as CSV. */

#include "config.h"

#include "model/weft-finding.h"
#include "r-test.h"

#define OF_F ",f,base,0x10,"
#define CALL(n, context) #n ",Invocation" OF_F context ",,,CorrOrd,DoCall,,,,,,FALSE,NotPresent\n"
#define BASELINE_CALL(n) CALL (n, "<empty Context>")
#define START(n) #n ",CompilationStart" OF_F ",,,,heuristic=PirWarmupReason,,,,,,,\n"
#define COMPILE(n, types)                                                                          \
#n ",Compilation" OF_F "CorrOrd,,\"[ T ] Test,[ " types " (s) ] Type\",,,9,9,1,,,,\n"
#define END(n) #n ",CompilationEnd" OF_F ",,,,,,,,,,,\n"
#define DEOPT(n) #n ",Deopt" OF_F "CorrOrd,,Type#0,,Typecheck,,,,,,,\n"
#define FEEDBACK(n)                                                                                \
#n ",SpeculativeContext" OF_F ",,\"[ double, integer (s) ] Type#0\",,Deopt,,,,TRUE,FALSE,,\n"

/* clang-format off */
static const char full_history[] = CSV_HEADER
  BASELINE_CALL (1) START (2) COMPILE (3, "double") END (4) CALL (5, "CorrOrd") DEOPT (6) FEEDBACK (7)
  BASELINE_CALL (8) START (9) COMPILE (10, "double, integer") END (11) "12,done,,,,,,,,,,,,,,,\n";

static const char default_history[] = CSV_HEADER
  START (1) COMPILE (2, "double") END (3) DEOPT (4) START (5) COMPILE (6, "double") END (7);

static const char history_with_osr[] = CSV_HEADER
  START (1) COMPILE (2, "double") END (3)
  "4,CompilationStart" OF_F ",,,,osr=OSRLoop,,,,,,,\n" COMPILE (5, "double") END (6) DEOPT (7);
/* clang-format on */

static void
test_lanes (void)
{
  g_autoptr (WeftTrace) trace = load_text (full_history);
  WeftLaneId function = find_lane (trace, "f");
  WeftLaneId version = find_lane (trace, "v1: CorrOrd");
  g_autofree char *own_spans = weft_test_dump_track (trace, function, 0);
  g_autofree char *lives = weft_test_dump_track (trace, version, 0);
  g_autofree char *lane = describe (trace, (WeftRef){ .kind = WEFT_REF_LANE, .owner = function });
  guint n_markers;

  g_assert_cmpuint (weft_trace_get_ticks_per_second (trace), ==, WEFT_AXIS_ORDER);
  g_assert_cmpuint (weft_trace_get_lane_info (trace, version)->detail_of, ==, function);
  g_assert_cmpuint (find_instant (trace, 1).owner, ==, find_lane (trace, "Baseline"));
  g_assert_cmpuint (find_instant (trace, 5).owner, ==, version);
  g_assert_cmpuint (weft_trace_get_lane (trace, function)->instants.n_problems, ==, 1);
  g_assert_cmpstr (own_spans, ==,
                   "Compilation[2,4] Compiled[4,6] Compilation[9,11] Compiled[11,12]");
  g_assert_cmpstr (lives, ==, "Version[4,6] Version[11,12]");
  g_assert_cmpuint (weft_trace_get_markers (trace, &n_markers)->lane, ==, WEFT_NONE);
  assert_contains (lane, "Compilations: 2\n  Deopts: 1\n  Calls: 3\n");
  g_assert_false (weft_test_has_diagnostic (trace, "RIR_RECORD_FILTER"));
}

static void
test_arrows (void)
{
  g_autoptr (WeftTrace) trace = load_text (full_history);
  g_autofree char *links = dump_links (trace);

  g_assert_cmpstr (links, ==, "1>2 6>7 7>9 8>9 ");
}

static void
test_default_filter (void)
{
  g_autoptr (WeftTrace) trace = load_text (default_history);
  g_autofree char *links = dump_links (trace);

  g_assert_cmpstr (links, ==, "4>5 ");
  g_assert_true (weft_test_has_diagnostic (trace, "RIR_RECORD_FILTER"));
  g_assert_true (weft_trace_is_complete (trace));
}

static void
test_pollution (void)
{
  g_autoptr (WeftTrace) trace = load_text (full_history);
  g_autofree char *second = describe (trace, find_instant (trace, 10));
  g_autofree char *functions = dump_table (trace, "functions");
  g_autofree char *compilations = dump_table (trace, "compilations");

  assert_contains (second, "Slots changed: 1 of 2\n");
  assert_contains (second, "Type#0  [ double (s) ] → [ double, integer (s) ]\n");
  assert_contains (functions, "\nf,base,,3,2,0,,1,1,0.5,1 × Typecheck at Type#0\n");
  assert_contains (compilations, "\n3,f,Target,1,2,,,CorrOrd\n10,f,Target,1,2,1,0.5,CorrOrd\n");
}

static void
test_osr_replaces_nothing (void)
{
  g_autoptr (WeftTrace) trace = load_text (history_with_osr);
  g_autofree char *lives = weft_test_dump_track (trace, find_lane (trace, "v1: CorrOrd"), 0);

  g_assert_cmpstr (lives, ==, "Version[3,7]");
}

static void
test_unpaired (void)
{
  g_autoptr (WeftTrace) trace = load_text (CSV_HEADER END (1) START (2) COMPILE (3, "double"));
  g_autofree char *spans = weft_test_dump_track (trace, find_lane (trace, "f"), 0);

  g_assert_cmpstr (spans, ==, "Compilation[2,3]");
  g_assert_true (weft_test_has_diagnostic (trace, "lack their start or their end: 2"));
}

static void
test_findings (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (SMALL_RECORDING);
  g_autoptr (GArray) findings = weft_trace_dup_findings (trace);
  const WeftFinding *loop = &g_array_index (findings, WeftFinding, 0);
  const WeftFinding *failure = &g_array_index (findings, WeftFinding, 1);
  g_autofree char *functions = dump_table (trace, "functions");

  g_assert_cmpuint (findings->len, ==, 2);
  g_assert_cmpstr (weft_trace_get_string (trace, loop->kind), ==, "deopt-loop");
  g_assert_cmpuint (loop->lane, ==, find_lane (trace, "peek_frame"));
  g_assert_cmpint (loop->cost_ns, ==, 1147000000);
  assert_contains (weft_trace_get_string (trace, loop->summary),
                   "11 versions were lost to EnvStubMaterialized at Call#unknown");
  assert_contains (weft_trace_get_string (trace, failure->summary), "gave up on [.data.frame");
  assert_contains (functions, "\npeek_frame,.GlobalEnv,Deopt loop,69,11,0,1147000000,11,0,0,");
}

/* The line of the panel for the node that a deopt's fact @key leads to. */
static char *
follow_deopt (WeftTrace *trace, const char *function, const char *key)
{
  WeftLaneId lane = find_lane (trace, function);
  guint32 row = weft_trace_get_lane (trace, lane)->instants.problems[0];
  g_autoptr (WeftDescription) deopt =
      weft_describe (trace, (WeftRef){ WEFT_REF_INSTANT, lane, 0, row });

  for (guint i = 0; i < deopt->facts->len; i++)
    if (g_str_equal (g_array_index (deopt->facts, WeftFact, i).key, key))
      return describe (trace, g_array_index (deopt->facts, WeftFact, i).link);

  g_error ("The deopt of %s has no %s", function, key);
}

static void
test_guards (void)
{
  g_autoptr (WeftTrace) sample = weft_test_load_source (SAMPLE_RECORDING);
  g_autoptr (WeftTrace) small = weft_test_load_source (SMALL_RECORDING);
  g_autofree char *type_check = follow_deopt (sample, "norm2", "Guard");
  g_autofree char *stub_check = follow_deopt (sample, "log_caller", "Guard");
  g_autofree char *stub = follow_deopt (small, "peek_frame", "Guarded stub");

  assert_contains (type_check, "operands: %0.3 -> BB1 (if true)");
  assert_contains (type_check, "deopt reason: Typecheck\n  deopt slot: Type#0\n");
  assert_contains (stub_check, "operands: %1.3 -> BB3 (if true)");
  assert_contains (stub, "opcode: (MkEnv)");
}

static void
test_compilation (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source (SAMPLE_RECORDING);
  g_autofree char *text =
      describe (trace, (WeftRef){ .kind = WEFT_REF_SPAN, .owner = find_lane (trace, "norm2") });

  assert_contains (text, "Heuristic: PirWarmupReason\n  Invocations before: 6\n");
  assert_contains (text, "Context: !ExpMi,CorrOrd,!TMany;Eager0,NonRefl0,!Obj0\n");
  assert_contains (text, "LLVM IR: define %R_SEXPREC* @rsh_55d000000000(");
  assert_contains (text, "Compile time: ");
  assert_contains (text, "Triggered compilation: from ");
}

static void
test_query (void)
{
  g_autofree char *path = weft_test_source_path (SAMPLE_RECORDING);
  g_auto (WeftTestRun) run = weft_test_run_cli ("query", "select * format expand", path, NULL);

  assert_contains (run.output, "Reason=Typecheck");
  g_assert_null (strstr (run.output, "LLVM IR"));
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/rir/timeline/lanes", test_lanes);
  g_test_add_func ("/rir/timeline/arrows", test_arrows);
  g_test_add_func ("/rir/timeline/default-filter", test_default_filter);
  g_test_add_func ("/rir/timeline/pollution", test_pollution);
  g_test_add_func ("/rir/timeline/osr-replaces-nothing", test_osr_replaces_nothing);
  g_test_add_func ("/rir/timeline/unpaired", test_unpaired);
  g_test_add_func ("/rir/timeline/findings", test_findings);
  g_test_add_func ("/rir/timeline/guards", test_guards);
  g_test_add_func ("/rir/timeline/compilation", test_compilation);
  g_test_add_func ("/rir/timeline/query", test_query);

  return g_test_run ();
}
