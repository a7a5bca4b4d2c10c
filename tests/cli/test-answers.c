/* Small inputs on which a plausible answer would be wrong. */

#include "config.h"

#include <unistd.h>

#include "support/weft-test.h"

/* Here a ' stands for a ". */
#define SPAN(name, begin, length, rest)                                                            \
  "{'ph':'X','name':'" name "','ts':" #begin ",'dur':" #length "," rest "},"
#define VALUE(text) SPAN ("f", 0, 0, "'args':{'v':" text "}")
#define RANK(n)                                                                                    \
  "{'ph':'M','name':'thread_name','pid':" #n ",'args':{'name':'rank " #n                           \
  "'},'weft':{'kind':'thread','lane':" #n ",'rank':" #n "}},"
#define STREAM                                                                                     \
  "{'ph':'M','name':'thread_name','args':{'name':'s'},'weft':{'lane':0,'kind':'device'}},"
#define TWO_RANKS(call, late_begin, late_work)                                                     \
  "[" RANK (0) RANK (1) SPAN ("work", 0, 1, "'pid':0") SPAN (call, 1, 999999, "'pid':0")           \
      SPAN ("work", late_begin, late_work, "'pid':1") SPAN (call, 900000, 100000, "'pid':1")

#define NODE(id, name, rest)                                                                       \
  "<node id='" id "'><properties><p name='name'>" name "</p>" rest "</properties></node>"
#define GRAPH(name, nodes) "<graph name='" name "'><nodes>" nodes "</nodes></graph>"
#define METHOD(name, graphs)                                                                       \
  "<group><properties><p name='name'>" name "</p></properties>" graphs "</group>"
#define DUMP(methods) "<graphDocument>" methods "</graphDocument>"
#define FOO(number) METHOD (number ":foo", GRAPH ("parse", NODE ("1", "Add", "")))
#define BAR(number)                                                                                \
  METHOD (number ":bar", GRAPH ("parse", NODE ("1", "Mul", "") NODE ("2", "Div", "")))

#define PAJE_STATES                                                                                \
  "%EventDef PajePushState 2\n% Time date\n% Type string\n% Container string\n% Value string\n"    \
  "%EndEventDef\n%EventDef PajePopState 3\n% Time date\n% Type string\n% Container string\n"       \
  "% Result int\n%EndEventDef\n2 1 A c x\n3 2 A c 11\n2 3 B c y\n3 4 B c 22\n3 5 B c 33\n"
#define LEAST_TIMES                                                                                \
  "__rec=node,id=12,attr=10,data=276,parent=3\n__rec=node,id=13,attr=8,data=region,parent=12\n"    \
  "__rec=node,id=14,attr=10,data=65,parent=5\n"                                                    \
  "__rec=node,id=15,attr=8,data=min#inclusive#sum#time.duration,parent=14\n"                       \
  "__rec=node,id=16,attr=13,data=main\n__rec=node,id=17,attr=13,data=wait,parent=16\n"             \
  "__rec=ctx,ref=16,attr=15,data=8\n__rec=ctx,ref=17,attr=15,data=2\n"
#define LOAD(n, name) "  val?^ %0." #n "  = LdVar              eEw   " name "\n"
#define RETURN(n) "  void          Return             l     %0." #n "\n"
#define PHI(id, input)                                                                             \
  METHOD ("f", "<graph name='g'><nodes>" NODE (id, "Phi(" input ")", "")                           \
                   NODE (input, "Const", "") "</nodes><edges><edge from='" input "' to='" id       \
                                             "' index='0'/></edges></graph>")
#define FLOW(end, id, pid, time)                                                                   \
  "{'ph':'" end "','bp':'e','id':" #id ",'name':'l','pid':" #pid ",'ts':" #time "},"
#define PIR_BODY                                                                                   \
  "BB0\n  val?^ %0.0  = LdArg                    0\n  void          Return             l     "     \
  "%0.0\n"

/**
 * Case:
 * @inputs: written as 0/input and 1/input
 * @answer: part of the output, or else of the errors
 */
typedef struct
{
  const char *name;
  const char *inputs[2];
  const char *command;
  const char *answer;
  int status;
} Case;

static const Case cases[] = {
  { "small-reals",
    { "[" VALUE ("1e-8") VALUE ("3e-8") VALUE ("2e-8") },
    "query 'select v order by v desc'",
    "3.000000e-08 \n2.000000e-08 \n1.000000e-08",
    0 },
  { "variance",
    { "[" VALUE ("1000000001") VALUE ("1000000002") VALUE ("1000000003") },
    "query 'select variance(v) format expand'",
    "=0.666667\n",
    0 },
  { "huge-sum",
    { "[" VALUE ("4611686018427387904") VALUE ("4611686018427387904") },
    "query 'select avg(v) format expand'",
    "=4611686018427387904",
    0 },
  { "huge-sum-as-stream",
    { "[" VALUE ("9000000000000000000") VALUE ("9000000000000000000") },
    "query 'select sum(v) format cali'",
    "has outgrown",
    1 },
  { "variance-of-stamps",
    { "[" VALUE ("1700000000000000001") VALUE ("1700000000000000002") },
    "query 'select variance(v) format expand'",
    "=0.250000\n",
    0 },
  { "truncate",
    { "[" VALUE ("1700000000000000013") },
    "query 'let t=truncate(v,10) select t format expand'",
    "t=1700000000000000010\n",
    0 },
  { "unsigned",
    { "[" VALUE ("1") VALUE ("18446744073709551615") },
    "query 'select max(v) format expand'",
    "=18446744073709551615\n",
    0 },
  { "wide-characters",
    { "[" SPAN ("čččččččč", 0, 1, "'pid':1") SPAN ("č", 1, 1, "'pid':1") },
    "query 'select name,kind format table(6)'",
    "čč~~čč span \nč      span",
    0 },
  { "fraction",
    { "[" VALUE ("1") },
    "query 'let t=scale(v,1/1000)'",
    "“1/1000” is not a number",
    2 },
  { "open-quote",
    { "[" VALUE ("1") },
    "query 'where name=\"f format json'",
    "Column 12: The quote is not closed",
    2 },
  { "where-result",
    { "[" VALUE ("1") },
    "query 'select count() where count>0'",
    "not the result “count”",
    0 },

  { "boundary",
    { "[" SPAN ("f", 0, 8300, "'pid':1") },
    "stats --format=csv --filter duration>=8.3ms",
    "\nf,1,",
    0 },
  { "leading-point",
    { "[" SPAN ("f", 0, 600, "'pid':1") },
    "stats --format=csv --filter duration>.5ms",
    "\nf,1,",
    0 },
  { "long-id",
    { "[" VALUE ("9007199254740992") VALUE ("9007199254740993") },
    "stats --format=csv --filter v=9007199254740993",
    "\nf,1,",
    0 },
  { "empty-alternative",
    { "[" SPAN ("a", 0, 1, "'pid':1") SPAN ("b", 1, 9, "'pid':1") },
    "stats --format=csv --filter ,a",
    "category\na,1,1000,1,",
    0 },
  { "high-control-csv",
    { "[" SPAN ("a\\u009bb", 0, 1, "'pid':1") },
    "stats --format=csv",
    "a�b",
    0 },
  { "high-control-json",
    { "[" SPAN ("a\\u009bb", 0, 1, "'pid':1") },
    "stats --format=json",
    "a\\u009bb",
    0 },
  { "filtered-device",
    { "[" STREAM SPAN ("k1", 0, 1, "'cat':'kernel'") SPAN ("k2", 1, 3, "'cat':'kernel'") },
    "stats --format=csv --report devices --filter k1",
    ",1000,0,",
    0 },

  { "least-times",
    { LEAST_TIMES },
    "stats --format=csv",
    "name,total,total_share,category\nmain,8",
    0 },

  { "collective",
    { TWO_RANKS ("MPI_Comm_create", 0, 900000) },
    "diagnose",
    "At barriers and other collectives",
    0 },
  { "allocation", { TWO_RANKS ("MPI_Alloc_mem", 0, 900000) }, "diagnose", "No findings", 0 },
  { "datatype", { TWO_RANKS ("MPI_Type_create_struct", 0, 900000) }, "diagnose", "No findings", 0 },
  { "file-access",
    { TWO_RANKS ("MPI_File_write_all", 0, 900000) SPAN ("MPI_Wtime", 1000000, 1, "'pid':0") },
    "diagnose",
    "At barriers and other collectives",
    0 },
  { "inner-call",
    { TWO_RANKS ("MPI_Barrier", 0, 900000) SPAN ("malloc", 500000, 1, "'pid':0") },
    "diagnose",
    "900.0 ms  At barriers and other collectives",
    0 },
  { "thread-barrier",
    { "[" SPAN ("work", 0, 100, "'tid':1") SPAN ("OpenMP implicit barrier", 0, 100, "'tid':2") },
    "diagnose",
    " 50.0%  Load balance",
    0 },
  { "join",
    { "[" SPAN ("pthread_join", 0, 100, "'tid':1") SPAN ("work", 0, 90, "'tid':2") },
    "diagnose",
    "90.00 µs  For other threads",
    0 },
  { "device-of-its-own",
    { "[" SPAN ("cudaLaunchKernel", 0, 2, "'pid':1") FLOW ("s", 1, 1, 1)
          SPAN ("cudaDeviceSynchronize", 2, 98, "'pid':1")
              SPAN ("gemm", 3, 95, "'cat':'kernel','pid':2")
                  FLOW ("f",
                        1,
                        2,
                        3) "{'ph':'M','name':'process_labels','pid':2,'args':{'labels':'GPU 0'}}" },
    "diagnose",
    "For devices",
    0 },
  { "late-start-of-a-chain",
    { "[" RANK (0) RANK (1) RANK (2) SPAN ("MPI_Send", 900000, 2, "'pid':0")
          FLOW ("s", 1, 0, 900001) SPAN ("MPI_Recv", 0, 900004, "'pid':1") FLOW ("f", 1, 1, 900003)
              SPAN ("MPI_Send", 900005, 2, "'pid':1") FLOW ("s", 2, 1, 900006)
                  SPAN ("MPI_Recv", 0, 900009, "'pid':2") FLOW ("f", 2, 2, 900008) },
    "diagnose",
    "late; 2 ranks waited 1.80 s",
    0 },
  { "late-start",
    { TWO_RANKS ("MPI_Init", 899999, 1) },
    "diagnose",
    "started 900 ms late; 1 rank waited 900 ms",
    0 },

  { "second-document",
    { "<graphDocument><properties><p name='vm'>a</p></properties>" FOO ("1") "</graphDocument>",
      "<graphDocument><properties><p name='vm'>b</p></properties>" BAR ("2") "</graphDocument>" },
    "export --format igv-xml",
    ">b</p>",
    0 },
  { "methods-in-other-order",
    { DUMP (FOO ("1") BAR ("2")), DUMP (BAR ("7") FOO ("8")) },
    "diff --format=csv",
    "parse,1,0,0,0,0,0,0,0\nparse,0,1,0,0,0,0,0,0\n",
    0 },
  { "former-id",
    { DUMP (
        METHOD ("f",
                GRAPH ("before", NODE ("54", "Call", ""))
                    GRAPH ("after", NODE ("19", "CallDirect", "<p name='old_node_idx'>54</p>")))) },
    "diff --format=csv --node 54",
    "after,changed,,19 CallDirect",
    0 },
  { "nested-groups",
    { DUMP (METHOD ("1%:f", FOO ("")) METHOD ("2%:g", METHOD (":foo", GRAPH ("parse", "")))),
      DUMP (METHOD ("3%:g", METHOD (":foo", GRAPH ("parse", ""))) METHOD ("4%:f", FOO (""))) },
    "diff --format=csv",
    "parse,1,0,0,0,0,0,0,0\nparse,0,1,0,0,0,0,0,0\n",
    0 },
  { "ids-in-labels",
    { DUMP (PHI ("1", "2")), DUMP (PHI ("11", "12")) },
    "diff --format=csv",
    "g,0,0,0,0,0,0,0,0\n",
    0 },
  { "moved-instructions",
    { "BB0\n" LOAD (0, "x") LOAD (1, "y") RETURN (1) "BB0\n" LOAD (0, "y") RETURN (0) },
    "diff --format=csv --graph 1",
    "after\nremoved,node,%0.0 LdVar,,,\n",
    0 },
  { "promise-is-no-phase",
    { PIR_BODY "Prom 0:\n" PIR_BODY PIR_BODY },
    "diff --format=csv",
    "PIR,0,2,0,0,0,0,0,0\n",
    0 },
  { "bare-bodies", { PIR_BODY PIR_BODY }, "info", "Graphs: 2", 0 },
  { "silent-host",
    { "=== one ===\na {'a':1}\nx\n=== two ===\na {'a':1}\nx\n",
      "=== one ===\n=== two ===\nb {'a':1,'b':1}\nx\n" },
    "info --option execution=2",
    "Messages: 1",
    0 },
  { "host-without-heading",
    { "=== two ===\nb {'a':1,'b':1}\nx\n",
      "=== one ===\na {'a':1}\nx\n=== two ===\na {'a':1}\nx\n" },
    "info --option execution=2",
    "Messages: 1",
    0 },
  { "overlap",
    { "[" SPAN ("main", 0, 300, "'pid':1") SPAN ("a", 0, 100.001, "'pid':1")
          SPAN ("b", 100, 100, "'pid':1") SPAN ("child", 110, 80, "'pid':1") },
    "query 'select path where name=child'",
    "b/child",
    0 },
  { "pop-aside",
    { PAJE_STATES },
    "query 'select sum(Result) group by lane format expand'",
    "=66\n",
    0 },

  { "same-names", { "[" VALUE ("1") "{'ph", "[" VALUE ("1") "{'ph" }, "info", "1/input: ", 0 },
  { "misspelt-option", { PAJE_STATES }, "info --option units=ms", "takes no option “units”", 0 },
  { "graph-of-lanes",
    { "[" VALUE ("1") },
    "export --format chrome --graph 7",
    "--graph does not apply",
    2 },
  { "region-of-lanes", { "[" VALUE ("1") }, "stats --region f", "are for profiles", 2 },
};

static char *
write_input (const char *name, const char *text)
{
  g_autofree char *contents = g_strdelimit (g_strdup (text), "'", '"');

  return weft_test_write (name, contents, -1);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;
  g_auto (GStrv) arguments = NULL;
  g_auto (WeftTestRun) run = { 0 };

  g_assert_true (g_shell_parse_argv (self->command, NULL, &words, NULL));
  g_strv_builder_add (builder, weft_test_get_cli ());
  g_strv_builder_addv (builder, (const char **) words);
  for (guint i = 0; i < G_N_ELEMENTS (self->inputs) && self->inputs[i] != NULL; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u/input", i);
      g_autofree char *path = write_input (name, self->inputs[i]);

      g_strv_builder_add (builder, path);
    }

  arguments = g_strv_builder_end (builder);
  run = weft_test_spawn ((const char *const *) arguments);
  if (run.status != self->status
      || (strstr (run.output, self->answer) == NULL && strstr (run.errors, self->answer) == NULL))
    g_test_fail_printf ("exit %d: %s%s", run.status, run.output, run.errors);
}

static void
test_link_to_sibling (void)
{
  g_autofree char *path = write_input ("linked/run.json", "[" VALUE ("1"));
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *link = g_build_filename (folder, "latest.json", NULL);
  g_autoptr (WeftTrace) trace = NULL;

  g_assert_no_errno (symlink ("run.json", link));
  trace = weft_test_load (folder);
  g_assert_cmpuint (weft_trace_get_counts (trace)->spans, ==, 1);
}

static void
test_notes_leave_room (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("");
  g_autoptr (WeftTrace) trace = NULL;

  for (guint i = 0; i < 5000; i++)
    weft_builder_report (builder, WEFT_SEVERITY_NOTE, "note %u", i);
  weft_builder_report (builder, WEFT_SEVERITY_LOSS, "the loss");
  trace = weft_builder_finish (builder, NULL);

  g_assert_true (weft_test_has_diagnostic (trace, "the loss"));
}

static void
test_extract_of_a_gap (void)
{
  g_autofree char *path = write_input (
      "gap.json", "[" SPAN ("a", 0, 100, "'pid':1") SPAN ("b", 500, 100, "'pid':1")
                      FLOW ("s", 1, 1, 510) SPAN ("c", 520, 400, "'pid':2") FLOW ("f", 1, 2, 530));
  g_autofree char *folder = weft_test_scratch_path ("gap");
  g_auto (WeftTestRun) run = weft_test_run_cli ("export", "--format=otf2", "--from=200us",
                                                "--to=700us", "-o", folder, path, NULL);
  g_autoptr (WeftTrace) extract = weft_test_load (folder);

  g_assert_cmpint (weft_trace_get_duration (extract), ==, 500000);
  g_assert_cmpuint (weft_trace_get_counts (extract)->messages, ==, 1);
  g_assert_cmpuint (weft_trace_get_lane_info (extract, 0)->rank, ==, WEFT_NONE);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/answers/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/answers/link-to-sibling", test_link_to_sibling);
  g_test_add_func ("/answers/notes-leave-room", test_notes_leave_room);
  g_test_add_func ("/answers/extract-of-a-gap", test_extract_of_a_gap);

  return g_test_run ();
}
