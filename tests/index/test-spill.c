/* Past its budget, memory comes from files, and holds the same. */

#include "config.h"

#include "analysis/weft-clock-repair.h"
#include "fuzz/tour.h"
#include "support/weft-test-program.h"
#include "util/weft-spill.h"

static guint
count_spills (void)
{
  g_autofree char *maps = NULL;
  g_auto (GStrv) parts = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/maps", &maps, NULL, NULL));
  parts = g_strsplit (maps, ".weft-spill-", -1);

  return g_strv_length (parts) - 1;
}

static void
fill_and_check (guint n_spills)
{
  g_autoptr (WeftArena) arena = weft_arena_new ();
  g_auto (WeftVector) vector = { 0 };
  const guint32 count = 5 << 20;
  const guint32 *numbers;

  for (guint32 i = 0; i < count; i++)
    *weft_vector_push (&vector, guint32) = i;
  numbers = weft_arena_take (arena, &vector, sizeof *numbers);

  g_assert_cmpuint (count_spills (), ==, n_spills);
  for (guint32 i = 0; i < count; i += 4099)
    g_assert_cmpuint (numbers[i], ==, i);
}

static void
test_vector (void)
{
  g_autofree char *folder = weft_test_scratch_path ("spills");
  g_autoptr (WeftThrift) thrift = NULL;

  fill_and_check (0);
  thrift = weft_thrift_new (folder, 1 << 20);
  fill_and_check (1);
  g_assert_cmpuint (count_spills (), ==, 0);
}

static void
test_nowhere_to_spill (void)
{
  g_autofree char *file = weft_test_write ("no-folder", "", 0);
  g_autoptr (WeftThrift) thrift = weft_thrift_new (file, 1 << 20);

  fill_and_check (0);
}

static void
test_whole_load (void)
{
  g_autofree char *folder = weft_test_scratch_path ("spills");
  g_autoptr (WeftThrift) thrift = weft_thrift_new (folder, 1);
  g_autoptr (WeftTestProgram) program =
      weft_test_program_new (&(WeftTestProgramShape){ 2, 30000, .skew = 1000, .drift = 0.1 });
  g_autoptr (WeftTrace) spilled = weft_repair_clocks (program->trace);
  g_autoptr (WeftTrace) plain = NULL;

  g_assert_cmpuint (count_spills (), >, 0);
  g_clear_pointer (&thrift, weft_thrift_free);
  plain = weft_repair_clocks (program->trace);

  g_assert_cmpuint (weft_trace_get_counts (spilled)->messages, >, 1000);
  g_assert_cmpint (weft_trace_get_duration (spilled), ==, weft_trace_get_duration (plain));
}

/* While one window builds an index, the views of the others get spilled memory too. */
static void
test_views (gconstpointer sample)
{
  g_autofree char *folder = weft_test_scratch_path ("spills");
  g_autoptr (WeftThrift) thrift = weft_thrift_new (folder, 0);
  g_autoptr (WeftTrace) recorded = weft_test_load_source (sample);
  g_autoptr (WeftTrace) trace = weft_repair_clocks (recorded);
  g_autoptr (GRand) dice = g_rand_new_with_seed (g_test_rand_int ());

  g_assert_cmpuint (count_spills (), >, 0);
  for (guint i = 0; i < 40; i++)
    tour_visit (trace, dice);

  g_clear_object (&trace);
  g_clear_object (&recorded);
  g_assert_cmpuint (count_spills (), ==, 0);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/spill/vector", test_vector);
  g_test_add_func ("/spill/nowhere-to-spill", test_nowhere_to_spill);
  g_test_add_func ("/spill/whole-load", test_whole_load);
  g_test_add_data_func ("/spill/lane-views", "data/samples/eztrace-late", test_views);
  g_test_add_data_func ("/spill/graph-views", "data/samples/synthetic-pir-function.log",
                        test_views);

  return g_test_run ();
}
