#include "config.h"

#include "index/answers.h"

#include <glib/gstdio.h>

static const char *const questions[] = {
  "info --json",
  "stats --json",
  "diagnose --json",
  "export --format messages",
  "export --format messages --raw-clocks",
  "export --format chrome",
  "export --format layout",
  "list",
  "table",
  "query 'select count() format csv'",
  "render --size 400x300 -o",
};

static void
append_picture (GString *answers, const char *path)
{
  g_autofree char *bytes = NULL;
  g_autofree char *digest = NULL;
  gsize size;

  if (!g_file_get_contents (path, &bytes, &size, NULL))
    return;

  digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, bytes, size);
  g_string_append (answers, digest);
  g_unlink (path);
}

char *
answers_collect (const char *input, gboolean uses_index)
{
  g_autofree char *picture = weft_test_scratch_path ("answer.png");
  GString *answers = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    {
      g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
      g_auto (WeftTestRun) run = { 0 };
      g_auto (GStrv) words = NULL;
      g_auto (GStrv) command = NULL;

      g_assert_true (g_shell_parse_argv (questions[i], NULL, &words, NULL));
      g_strv_builder_add (builder, weft_test_get_cli ());
      g_strv_builder_addv (builder, (const char **) words);
      if (g_str_has_suffix (questions[i], "-o"))
        g_strv_builder_add (builder, picture);
      g_strv_builder_add_many (builder, input, uses_index ? NULL : "--no-index", NULL);
      command = g_strv_builder_end (builder);

      run = weft_test_spawn ((const char *const *) command);
      g_assert_cmpint (run.status, <=, i == 0 ? 0 : 2);
      g_string_append_printf (answers, "%s: %d\n%s%s", questions[i], run.status, run.output,
                              run.errors);
      append_picture (answers, picture);
    }

  return g_string_free (answers, FALSE);
}

char *
answers_build_index (const char *input)
{
  g_auto (WeftTestRun) run = weft_test_run_cli ("index", input, NULL);

  g_assert_cmpint (run.status, ==, 0);
  g_assert_true (g_file_test (g_strchomp (run.output), G_FILE_TEST_IS_REGULAR));

  return g_steal_pointer (&run.output);
}

WeftTrace *
answers_open (const char *input, const WeftOpenPolicy *policy, gboolean *was_read)
{
  g_autoptr (GFile) file = g_file_new_for_path (input);
  g_autoptr (GError) error = NULL;
  g_autofree char *notice = NULL;
  WeftProgress progress = { 0 };
  WeftTrace *trace = weft_open (&file, 1, &(WeftLoadOptions){ .progress = &progress },
                                policy != NULL ? policy : &(WeftOpenPolicy) WEFT_OPEN_POLICY_INIT,
                                &notice, NULL, &error);

  g_assert_no_error (error);
  *was_read = progress.done > 0;

  return trace;
}

guint
answers_count_files (const char *folder, const char *text)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    count += strstr (name, text) != NULL;

  return count;
}

GPid
answers_find_hanging (const char *input)
{
  g_autofree char *path = g_strconcat (input, ".hangs", NULL);
  g_autofree char *id = NULL;

  return g_file_get_contents (path, &id, NULL, NULL) ? g_ascii_strtoll (id, NULL, 10) : 0;
}
