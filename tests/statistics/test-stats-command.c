#include "config.h"

#include "support/weft-test.h"

#define TRACE "data/samples/eztrace-late/eztrace_log.otf2"
#define PROFILE "data/samples/caliper-profile.cali"

/* What OTF2's own printer lists, added up. The stacks hold the times of entering. */
typedef struct
{
  GHashTable *stacks;
  GHashTable *sums;
} Listing;

static void
add (Listing *self, const char *kind, const char *name, gint64 amount)
{
  char *key = g_strconcat (kind, " ", name, NULL);
  const gint64 *sum = g_hash_table_lookup (self->sums, key);

  amount += sum != NULL ? *sum : 0;
  g_hash_table_replace (self->sums, key, g_memdup2 (&amount, sizeof amount));
}

static double
get_sum (Listing *self, const char *kind, const char *name)
{
  g_autofree char *key = g_strconcat (kind, " ", name, NULL);
  const gint64 *sum = g_hash_table_lookup (self->sums, key);

  g_assert_nonnull (sum);

  return (double) *sum;
}

/* @words are the kind, the location, the time, and the region or the length. */
static void
read_record (Listing *self, char **words)
{
  GArray *stack = g_hash_table_lookup (self->stacks, words[2]);
  gint64 time = g_ascii_strtoll (words[3], NULL, 10);

  if (stack == NULL)
    g_hash_table_insert (self->stacks, g_strdup (words[2]),
                         stack = g_array_new (FALSE, FALSE, sizeof time));

  if (g_str_equal (words[1], "ENTER"))
    {
      g_array_append_val (stack, time);
      add (self, "calls", words[4], 1);
    }
  else if (g_str_equal (words[1], "LEAVE"))
    {
      add (self, "time", words[4], time - g_array_index (stack, gint64, stack->len - 1));
      g_array_set_size (stack, stack->len - 1);
    }
  else
    {
      add (self, "sent", "messages", 1);
      add (self, "sent", "bytes", g_ascii_strtoll (words[4], NULL, 10));
    }
}

static GPtrArray *
run_csv (const char *report, const char *path)
{
  g_auto (WeftTestRun) run =
      weft_test_run_cli ("stats", "--format=csv", "--report", report, path, NULL);
  g_auto (GStrv) lines = g_strsplit (run.output, "\n", -1);
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  g_assert_cmpint (run.status, ==, 0);
  for (guint i = 1; lines[i][0] != '\0'; i++)
    g_ptr_array_add (rows, g_strsplit (lines[i], ",", -1));
  g_assert_cmpuint (rows->len, >, 1);

  return rows;
}

static void
test_against_printer (gconstpointer relative)
{
  g_autofree char *path = weft_test_source_path (relative);
  g_autofree char *printer = g_find_program_in_path ("otf2-print");
  g_autoptr (GRegex) record = g_regex_new (
      "^(ENTER|LEAVE|MPI_I?SEND) +(\\d+) +(\\d+) +(?|Region: \"([^\"]*)\"|.*Length: (\\d+))",
      G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GHashTable) stacks =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) sums = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) functions = run_csv ("functions", path);
  g_autoptr (GPtrArray) pairs = run_csv ("messages", path);
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (WeftTestRun) run = { 0 };
  Listing listing = { stacks, sums };

  g_assert_nonnull (printer);
  run = weft_test_spawn ((const char *[]){ printer, path, NULL });
  for (g_regex_match (record, run.output, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) words = g_match_info_fetch_all (match);

      read_record (&listing, words);
    }

  g_assert_cmpuint (2 * functions->len + 2, >=, g_hash_table_size (sums));
  for (guint i = 0; i < functions->len; i++)
    {
      char **cells = functions->pdata[i];

      g_assert_cmpfloat (g_ascii_strtod (cells[1], NULL), ==,
                         get_sum (&listing, "calls", cells[0]));
      if (g_str_has_prefix (cells[0], "MPI_"))
        g_assert_cmpfloat (g_ascii_strtod (cells[4], NULL), ==,
                           get_sum (&listing, "time", cells[0]));
    }
  for (guint i = 0; i < pairs->len; i++)
    {
      add (&listing, "sent", "messages",
           -g_ascii_strtoll (((char **) pairs->pdata[i])[2], NULL, 10));
      add (&listing, "sent", "bytes", -g_ascii_strtoll (((char **) pairs->pdata[i])[3], NULL, 10));
    }
  g_assert_cmpfloat (get_sum (&listing, "sent", "messages"), ==, 0);
  g_assert_cmpfloat (get_sum (&listing, "sent", "bytes"), ==, 0);
}

static void
test_options (void)
{
  static const struct
  {
    const char *input, *option;
    int status;
    const char *said;
  } cases[] = {
    { TRACE, "--json", 0, "{\"name\": \"MPI_Recv\", \"calls\": " },
    { TRACE, "--report=nothing", 2, "This input has: functions, tree, callers" },
    { TRACE, "--filter=size>3x", 2, "“3x” is not a number" },
    { TRACE, "--metric=cycles", 2, "There is no counter “cycles”" },
    { TRACE, "--from=9000s", 2, "--from is after the last event" },
    { "data/samples/job.Rprof", "--format=csv", 0, "\nsystem.time,1," },
    { "data/samples/job.Rprof", "--filter=lane=1", 0, "\nprofiled.R:3 " },
    { PROFILE, "--report=callers", 0, "\n  main " },
    { PROFILE, "--report=lanes", 0, "\nRank 3 " },
    { PROFILE, "--to=1ms", 2, "A profile has no events" },
    { "data/samples/graal-fib.bgv.gz", "--json", 1, "has no calls, messages or profiles" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = weft_test_source_path (cases[i].input);
      g_auto (WeftTestRun) run = weft_test_run_cli ("stats", cases[i].option, path, NULL);

      g_test_message ("%s: %s", cases[i].option, run.errors);
      g_assert_cmpint (run.status, ==, cases[i].status);
      g_assert_nonnull (strstr (run.status == 0 ? run.output : run.errors, cases[i].said));
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_data_func ("/stats/printer/late", TRACE, test_against_printer);
  g_test_add_data_func ("/stats/printer/halo", "tests/fixtures/otf2/eztrace-halo/eztrace_log.otf2",
                        test_against_printer);
  g_test_add_func ("/stats/options", test_options);

  return g_test_run ();
}
