/* Every fixture and sample, as people really save, name and pass on their files. */

#include "config.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <unistd.h>
#include <utime.h>

#include "robustness/samples.h"

#define ODD_NAME "läuft 日本 %20 #1 (copy)"
#define LATIN1_NAME "l\xe4uft"

static void
assert_same (const Sample *sample, const char *path)
{
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  g_autofree char *summary = summarise (trace);

  g_assert_cmpstr (summary, ==, sample->summary);
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WeftTrace) trace = weft_test_try_load (path, &error);

  g_assert_null (trace);
  g_assert_nonnull (strstr (error->message, cause));
}

/* Copies the sample to an empty scratch folder, under @name or its own, and returns that path. */
static char *
copy_to (const Sample *sample, const char *folder, const char *name)
{
  g_autofree char *scratch = weft_test_scratch_path (folder);
  g_autofree char *relative = g_build_filename (folder, name != NULL ? name : sample->name, NULL);
  const char *top = sample->folder != NULL ? sample->folder : sample->path;
  g_autoptr (GPtrArray) files = weft_test_list_files (top);

  weft_test_remove (scratch);
  for (guint i = 0; i < files->len; i++)
    {
      const char *file = files->pdata[i];
      g_autofree char *copy = g_str_equal (file, sample->path)
                                  ? g_strdup (relative)
                                  : g_strconcat (folder, file + strlen (top), NULL);
      g_autofree char *bytes = NULL;
      gsize size;

      g_assert_true (g_file_get_contents (file, &bytes, &size, NULL));
      g_free (weft_test_write (copy, bytes, (gssize) size));
    }

  return weft_test_scratch_path (relative);
}

static void
assert_saved_same (const Sample *sample, const GString *text)
{
  g_autofree char *path = copy_to (sample, "saved", NULL);
  g_autofree char *relative = g_build_filename ("saved", sample->name, NULL);

  g_free (weft_test_write (relative, text->str, (gssize) text->len));
  assert_same (sample, path);
}

static void
check_line_ends (const Sample *sample)
{
  g_autoptr (GString) text = g_string_new (sample->contents->str);

  if (!sample->is_text)
    return;

  g_string_append (text, "\n\n");
  assert_saved_same (sample, text);

  while (g_str_has_suffix (text->str, "\n"))
    g_string_truncate (text, text->len - 1);
  assert_saved_same (sample, text);

  /* g_string_replace() takes quadratic time. */
  g_string_truncate (text, 0);
  for (const char *c = sample->contents->str; *c != '\0'; c++)
    g_string_append_c (*c == '\n' ? g_string_append_c (text, '\r') : text, *c);
  assert_saved_same (sample, text);

  g_string_prepend (text, WEFT_BYTE_ORDER_MARK);
  assert_saved_same (sample, text);
}

static void
check_extensions (const Sample *sample)
{
  const char *dot = strrchr (sample->name, '.');
  g_autofree char *capitals = g_ascii_strup (dot, -1);
  g_autofree char *name =
      g_strdup_printf ("%.*s%s", (int) (dot - sample->name), sample->name, capitals);
  g_autofree char *path = copy_to (sample, "named", name);
  g_autofree char *folder = g_path_get_dirname (path);
  static const char *const others[] = { "bare", "wrong.txt", "wrong.json" };

  assert_same (sample, path);
  assert_same (sample, folder);

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *other = copy_to (sample, "named", others[i]);

      if (sample->folder == NULL)
        assert_same (sample, other);
      else
        assert_refused (other, "found by its name");
    }
}

static void
check_paths (const Sample *sample)
{
  g_autofree char *odd = copy_to (sample, ODD_NAME, sample->folder == NULL ? ODD_NAME : NULL);
  g_autofree char *old = copy_to (sample, LATIN1_NAME, sample->folder == NULL ? LATIN1_NAME : NULL);

  assert_same (sample, odd);
  assert_same (sample, old);
}

static void
check_links (const Sample *sample)
{
  g_autofree char *link = weft_test_scratch_path ("latest");
  g_autofree char *folder = g_path_get_dirname (sample->path);
  g_autofree char *inside = g_build_filename (link, sample->name, NULL);

  g_assert_no_errno (symlink (sample->path, link));
  assert_same (sample, link);
  g_assert_no_errno (g_unlink (link));

  g_assert_no_errno (symlink (folder, link));
  assert_same (sample, inside);
  g_assert_no_errno (g_unlink (link));
}

static void
check_pipe (const Sample *sample)
{
  g_autofree char *path = NULL;
  int pipe;

  g_assert_true (g_spawn_async_with_pipes (NULL, (char *[]){ (char *) "cat", sample->path, NULL },
                                           NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &pipe,
                                           NULL, NULL));
  path = g_strdup_printf ("/dev/fd/%d", pipe);

  if (sample->folder == NULL)
    assert_same (sample, path);
  else
    assert_refused (path, "open it where the others are");
  close (pipe);
}

/* Permissions do not stop root, so the folder's time shows whether anything was put in it. */
static void
check_read_only_folder (const Sample *sample)
{
  g_autofree char *path = copy_to (sample, "read-only", NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  GStatBuf status;

  g_assert_no_errno (g_utime (folder, &(struct utimbuf){ 1, 1 }));
  g_assert_no_errno (g_chmod (folder, 0500));
  assert_same (sample, path);
  g_assert_no_errno (g_chmod (folder, 0700));

  g_assert_no_errno (g_stat (folder, &status));
  g_assert_cmpint (status.st_mtime, ==, 1);
}

/* As after `cat a b`: the second is read, or it is said that it was not. */
static void
check_concatenation (const Sample *sample)
{
  g_autoptr (GString) twice =
      g_string_new_len (sample->contents->str, (gssize) sample->contents->len);
  g_autofree char *path = NULL;
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftTrace) once = NULL;

  if (sample->folder != NULL)
    return;

  g_string_append_len (twice, sample->contents->str, (gssize) sample->contents->len);
  path = weft_test_write ("twice", twice->str, (gssize) twice->len);
  trace = weft_test_load (path);
  once = weft_test_load (sample->path);

  if (weft_trace_is_complete (trace))
    {
      g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==,
                        2 * weft_trace_get_counts (once)->records);
      g_assert_cmpuint (weft_graph_set_get_n_graphs (weft_trace_get_graphs (trace)), ==,
                        2 * (gsize) weft_graph_set_get_n_graphs (weft_trace_get_graphs (once)));
    }
}

static void
check_german (const Sample *sample)
{
  g_autofree char *locale = weft_test_scratch_path ("de_DE");
  g_autofree char *folder = g_path_get_dirname (locale);

  if (!g_file_test (locale, G_FILE_TEST_EXISTS))
    {
      g_auto (WeftTestRun) run = weft_test_spawn (
          (const char *[]){ "localedef", "-i", "de_DE", "-f", "ISO-8859-15", locale, NULL });

      g_assert_cmpint (run.status, ==, 0);
      g_setenv ("LOCPATH", folder, TRUE);
    }

  g_assert_nonnull (setlocale (LC_NUMERIC, "de_DE"));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  assert_same (sample, sample->path);
  setlocale (LC_NUMERIC, "C");
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  samples_add_test ("/ordinary/line-ends", check_line_ends);
  samples_add_test ("/ordinary/extensions", check_extensions);
  samples_add_test ("/ordinary/paths", check_paths);
  samples_add_test ("/ordinary/links", check_links);
  samples_add_test ("/ordinary/pipe", check_pipe);
  samples_add_test ("/ordinary/read-only-folder", check_read_only_folder);
  samples_add_test ("/ordinary/concatenation", check_concatenation);
  samples_add_test ("/ordinary/german", check_german);

  return g_test_run ();
}
