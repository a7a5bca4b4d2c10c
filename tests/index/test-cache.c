/* The indexes that Weft makes by itself. */

#include "config.h"

#include <glib/gstdio.h>

#include "index/answers.h"
#include "index/weft-cache.h"

static const WeftOpenPolicy all_large = { .large_size = 0, .slow_time = G_MAXINT64 };
static const WeftOpenPolicy all_slow = { .large_size = G_MAXUINT64, .slow_time = 0 };

static void
start_empty (guint64 limit)
{
  g_assert_true (weft_cache_clear (NULL));
  g_assert_true (weft_cache_set_limit (limit, NULL));
}

/* Whether the input's own files had to be read. */
static gboolean
open_small (const char *name, const WeftOpenPolicy *policy)
{
  g_autofree char *input = weft_test_scratch_path (name);
  g_autoptr (WeftTrace) trace = NULL;
  gboolean was_read;

  if (!g_file_test (input, G_FILE_TEST_EXISTS))
    g_free (weft_test_write (name, "fragile finish\n", -1));

  trace = answers_open (input, policy, &was_read);
  weft_open_finish_indexing ();
  g_assert_cmpuint (weft_trace_get_lane (trace, 2)->tracks[0].times[39999], ==, 39999);

  return was_read;
}

static void
test_small_and_quick (void)
{
  start_empty (G_MAXUINT32);
  g_assert_true (open_small ("quick", NULL));
  g_assert_cmpuint (weft_cache_get_usage ().count, ==, 0);
}

static void
test_policy (gconstpointer policy)
{
  start_empty (G_MAXUINT32);
  g_free (weft_test_write ("kept", "fragile finish\n", -1));
  g_assert_true (open_small ("kept", policy));
  g_assert_cmpuint (weft_cache_get_usage ().count, ==, 1);
  g_assert_false (open_small ("kept", NULL));
  g_assert_true (open_small ("kept", &(WeftOpenPolicy){ .ignores_indexes = TRUE }));

  g_free (weft_test_write ("kept", "fragile finish\n\n", -1));
  g_assert_true (open_small ("kept", NULL));
  g_assert_false (open_small ("kept", NULL));
  g_assert_cmpuint (weft_cache_get_usage ().count, ==, 1);
}

static void
test_least_used_goes (void)
{
  const gulong tick = 20 * G_TIME_SPAN_MILLISECOND;

  start_empty (G_MAXUINT32);
  open_small ("first", &all_large);
  g_assert_true (weft_cache_set_limit (weft_cache_get_usage ().size * 5 / 2, NULL));
  open_small ("second", &all_large);
  g_usleep (tick);
  g_assert_false (open_small ("first", NULL));
  open_small ("third", &all_large);

  g_assert_cmpuint (weft_cache_get_usage ().count, ==, 2);
  g_assert_false (open_small ("first", NULL));
  g_assert_false (open_small ("third", NULL));
  g_assert_true (open_small ("second", NULL));
}

static void
test_too_large_to_keep (void)
{
  g_autofree char *folder = weft_cache_dup_folder ();

  start_empty (1000);
  g_assert_true (open_small ("huge", &all_large));
  g_assert_cmpuint (answers_count_files (folder, ""), ==, 0);
}

static void
test_command (void)
{
  g_auto (WeftTestRun) limited = { 0 };
  g_auto (WeftTestRun) cleared = { 0 };
  g_auto (WeftTestRun) wrong = weft_test_run_cli ("cache", "--limit", "5", NULL);

  start_empty (G_MAXUINT32);
  open_small ("listed", &all_large);

  limited = weft_test_run_cli ("cache", "--limit", "1.5 gb", NULL);
  g_assert_nonnull (strstr (limited.output, "Indexes: 1\n"));
  g_assert_cmpuint (weft_cache_get_limit (), ==, 1500000000);

  cleared = weft_test_run_cli ("cache", "--clear", NULL);
  g_assert_nonnull (strstr (cleared.output, "Indexes: 0\n"));
  g_assert_true (open_small ("listed", NULL));
  g_assert_cmpint (wrong.status, ==, 2);
}

static void
test_stored_limit (void)
{
  g_free (weft_test_write ("XDG_CONFIG_HOME/weft/cache.ini", "[Indexes]\nversion=1\nlimit=12345\n",
                           -1));
  g_assert_cmpuint (weft_cache_get_limit (), ==, 12345);
}

int
main (int argc, char **argv)
{
  g_setenv ("WEFT_LOADER_PATH", FRAGILE_LOADER_FOLDER, TRUE);
  weft_test_init (&argc, &argv);

  g_test_add_func ("/cache/small-and-quick", test_small_and_quick);
  g_test_add_data_func ("/cache/large", &all_large, test_policy);
  g_test_add_data_func ("/cache/slow", &all_slow, test_policy);
  g_test_add_func ("/cache/least-used-goes", test_least_used_goes);
  g_test_add_func ("/cache/too-large-to-keep", test_too_large_to_keep);
  g_test_add_func ("/cache/command", test_command);
  g_test_add_func ("/cache/stored-limit", test_stored_limit);

  return g_test_run ();
}
