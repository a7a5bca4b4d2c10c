/* Any number of ranks builds an index with the same answers. */

#include "config.h"

#include <glib/gstdio.h>

#include "index/answers.h"

static WeftTestRun
run_ranks (guint n_ranks, const char *prelude, const char *input)
{
  g_autofree char *count = g_strdup_printf ("%u", n_ranks);
  g_autofree char *script = g_strconcat (prelude, "exec \"$0\" index --force \"$1\"", NULL);

  /* Open MPI does not free all that it allocates. */
  return weft_test_spawn (
      (const char *[]){ "env", "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                        "OMPI_MCA_rmaps_base_oversubscribe=1", "OMPI_MCA_btl=self,vader",
                        "ASAN_OPTIONS=detect_leaks=0", "mpirun", "-n", count, "sh", "-c", script,
                        weft_test_get_cli (), input, NULL });
}

static void
assert_same_answers (const char *input, const guint *rank_counts)
{
  g_autofree char *expected = answers_collect (input, FALSE);

  for (; *rank_counts != 0; rank_counts++)
    {
      g_auto (WeftTestRun) run = run_ranks (*rank_counts, "", input);
      g_autofree char *got = NULL;
      gboolean was_read;

      g_test_message ("%u ranks: %s", *rank_counts, run.errors);
      g_assert_cmpint (run.status, ==, 0);
      g_assert_true (g_file_test (g_strchomp (run.output), G_FILE_TEST_IS_REGULAR));
      g_object_unref (answers_open (input, NULL, &was_read));
      g_assert_false (was_read);

      got = answers_collect (input, TRUE);
      g_assert_cmpstr (got, ==, expected);
    }
}

static void
test_all_counts (void)
{
  g_autofree char *folder = weft_test_copy_folder ("tests/fixtures/otf2/eztrace-split");

  assert_same_answers (folder, (const guint[]){ 1, 2, 3, 8, 0 });
}

static void
test_fixture (gconstpointer relative)
{
  g_autofree char *folder = weft_test_copy_folder (relative);

  assert_same_answers (folder, (const guint[]){ 3, 0 });
}

static void
test_damage_is_told (void)
{
  g_autofree char *folder = weft_test_copy_folder ("data/samples/synthetic-halo");
  g_autofree char *lost = g_build_filename (folder, "halo.4.events.z", NULL);

  for (guint stream = 1; stream <= 3; stream++)
    {
      g_autofree char *cut = g_strdup_printf ("%s/halo.%u.events.z", folder, stream);

      g_assert_no_errno (truncate (cut, 100 * stream));
    }
  g_assert_no_errno (g_unlink (lost));

  assert_same_answers (folder, (const guint[]){ 3, 0 });
}

static void
test_one_rank_fails (void)
{
  g_autofree char *folder = weft_test_copy_folder ("tests/fixtures/otf2/eztrace-ring");
  g_auto (WeftTestRun) run =
      run_ranks (2, "[ $OMPI_COMM_WORLD_RANK = 0 ] || set -- /no/such/trace; ", folder);

  g_assert_cmpint (run.status, ==, 1);
  g_assert_nonnull (strstr (run.errors, "/no/such/trace"));
  g_assert_cmpuint (answers_count_files (folder, WEFT_INDEX_SUFFIX), ==, 0);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/mpi/all-counts", test_all_counts);
  g_test_add_data_func ("/mpi/every-record", "tests/fixtures/otf2/synthetic-corners", test_fixture);
  g_test_add_data_func ("/mpi/unshared-format", "data/samples/caliper-mpi", test_fixture);
  g_test_add_func ("/mpi/damage-is-told", test_damage_is_told);
  g_test_add_func ("/mpi/one-rank-fails", test_one_rank_fails);

  return g_test_run ();
}
