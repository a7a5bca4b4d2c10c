#include "config.h"

#include "support/weft-test.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "loading/weft-registry.h"

static char *scratch_folder;

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return g_remove (path);
}

void
weft_test_remove (const char *path)
{
  nftw (path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void
remove_scratch_folder (void)
{
  weft_test_remove (scratch_folder);
  g_free (scratch_folder);
}

void
weft_test_init_scratch (void)
{
  static const char *const user_folders[] = { "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                              "XDG_STATE_HOME" };

  scratch_folder = g_dir_make_tmp ("weft-test-XXXXXX", NULL);
  g_assert_nonnull (scratch_folder);
  atexit (remove_scratch_folder);

  for (gsize i = 0; i < G_N_ELEMENTS (user_folders); i++)
    {
      g_autofree char *folder = weft_test_scratch_path (user_folders[i]);

      g_mkdir (folder, 0700);
      g_setenv (user_folders[i], folder, TRUE);
    }
}

void
weft_test_init (int *argc, char ***argv)
{
  weft_test_init_scratch ();
  g_test_init (argc, argv, NULL);
}

char *
weft_test_source_path (const char *relative)
{
  return g_build_filename (WEFT_TEST_SOURCE_ROOT, relative, NULL);
}

char *
weft_test_scratch_path (const char *relative)
{
  return g_build_filename (scratch_folder, relative, NULL);
}

/* Without the wait for the disk. Written in place, a file would keep its old length in GLib 2.74.
 */
void
weft_test_replace (const char *path, gconstpointer contents, gssize length)
{
  g_autoptr (GError) error = NULL;

  remove (path);
  g_file_set_contents_full (path, contents, length, G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
}

char *
weft_test_write (const char *relative, gconstpointer contents, gssize length)
{
  char *path = weft_test_scratch_path (relative);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  weft_test_replace (path, contents, length);

  return path;
}

WeftTestRun
weft_test_spawn (const char *const *arguments)
{
  g_autoptr (GError) error = NULL;
  WeftTestRun run = { 0 };

  g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run.output,
                &run.errors, &run.status, &error);
  g_assert_no_error (error);
  g_assert_true (WIFEXITED (run.status));
  run.status = WEXITSTATUS (run.status);

  return run;
}

char *
weft_test_copy_folder (const char *relative)
{
  g_autofree char *original = weft_test_source_path (relative);
  char *copy = g_mkdtemp (weft_test_scratch_path ("copy-XXXXXX"));
  g_auto (WeftTestRun) run =
      weft_test_spawn ((const char *[]){ "cp", "-RT", "--no-preserve=mode", original, copy, NULL });

  g_assert_cmpint (run.status, ==, 0);

  return copy;
}

static void
add_files (GPtrArray *files, const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  if (folder == NULL)
    g_ptr_array_add (files, g_strdup (path));

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      add_files (files, child);
    }
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
weft_test_list_files (const char *path)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  add_files (files, path);
  g_ptr_array_sort (files, compare_paths);

  return files;
}

GString *
weft_test_read_unpacked (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (WeftSource) source = weft_source_new (file, NULL, NULL);
  gsize length;
  const char *bytes = weft_source_peek (source, WEFT_SOURCE_MAX_LINE, &length, NULL);

  g_assert_nonnull (bytes);

  return g_string_new_len (bytes, (gssize) length);
}

const WeftLoader *
weft_test_sniff (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (WeftSource) source = weft_source_new (file, NULL, NULL);
  WeftConfidence confidence = WEFT_CONFIDENCE_NONE;
  gsize length;
  const char *head = weft_source_peek (source, WEFT_SOURCE_HEAD_SIZE, &length, NULL);
  const WeftLoader *loader =
      head != NULL ? weft_registry_sniff (head, length, weft_source_get_name (source), &confidence)
                   : NULL;

  return confidence >= WEFT_CONFIDENCE_LIKELY ? loader : NULL;
}

WeftTrace *
weft_test_try_load (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return weft_load (&file, 1, NULL, NULL, error);
}

WeftTrace *
weft_test_load (const char *path)
{
  g_autoptr (GError) error = NULL;
  WeftTrace *trace = weft_test_try_load (path, &error);

  g_assert_no_error (error);

  return trace;
}

WeftTrace *
weft_test_load_source (const char *relative)
{
  g_autofree char *path = weft_test_source_path (relative);

  return weft_test_load (path);
}

gboolean
weft_test_has_diagnostic (WeftTrace *trace, const char *text)
{
  guint count;
  const WeftDiagnostic *diagnostics = weft_trace_get_diagnostics (trace, &count);

  for (guint i = 0; i < count; i++)
    if (strstr (weft_trace_get_string (trace, diagnostics[i].message), text) != NULL)
      return TRUE;

  return FALSE;
}

char *
weft_test_dump_track (WeftTrace *trace, WeftLaneId lane, guint track)
{
  const WeftLane *events = weft_trace_get_lane (trace, lane);
  const WeftTrack *spans;
  GString *dump = g_string_new (NULL);

  g_assert_cmpuint (track, <, events->n_tracks);
  spans = &events->tracks[track];

  for (guint32 edge = 0; edge < spans->n_edges; edge++)
    {
      gboolean follows_enter = edge > 0 && weft_track_enters (spans, edge - 1);

      if (weft_track_enters (spans, edge))
        g_string_append_printf (dump, "%s%s[%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT "]",
                                edge == 0       ? ""
                                : follows_enter ? "("
                                                : " ",
                                weft_catalog_get_name_text (weft_trace_get_catalog (trace),
                                                            weft_track_get_name (spans, edge)),
                                spans->times[edge],
                                spans->times[weft_track_find_end (spans, edge)]);
      else if (!follows_enter)
        g_string_append_c (dump, ')');
    }

  return g_string_free (dump, FALSE);
}

char *
weft_test_dump_properties (WeftTrace *trace, WeftLaneId lane, WeftEventProperties set)
{
  const WeftLane *events = weft_trace_get_lane (trace, lane);
  GString *dump = g_string_new (NULL);

  for (guint32 i = 0; i < weft_lane_get_n_properties (events, set); i++)
    {
      WeftProperty property = weft_lane_get_property (events, set, i);

      g_string_append_printf (dump, "%s%s=", i == 0 ? "" : ", ",
                              weft_trace_get_string (trace, property.key));
      weft_catalog_append_value (weft_trace_get_catalog (trace), &property, dump);
    }

  return g_string_free (dump, FALSE);
}

const char *
weft_test_get_cli (void)
{
  return WEFT_TEST_CLI;
}

void
weft_test_run_clear (WeftTestRun *self)
{
  g_free (self->output);
  g_free (self->errors);
}

WeftTestRun
weft_test_run_cli (const char *first_argument, ...)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  va_list rest;

  g_ptr_array_add (arguments, (gpointer) WEFT_TEST_CLI);
  va_start (rest, first_argument);
  for (const char *argument = first_argument; argument != NULL;
       argument = va_arg (rest, const char *))
    g_ptr_array_add (arguments, (gpointer) argument);
  va_end (rest);

  return weft_test_spawn ((const char *const *) arguments->pdata);
}

void
weft_test_sweep_damage (const char *victim,
                        const char *input,
                        guint rounds,
                        WeftTestDamageFunc check)
{
  g_autofree char *contents = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (victim, &contents, &size, NULL));

  for (guint round = 0; round < rounds; round++)
    {
      g_autofree char *damaged = g_memdup2 (contents, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (WeftTrace) trace = NULL;
      gsize place = g_test_rand_int_range (0, size);
      gboolean is_cut = round % 2 == 0;

      damaged[place] ^= 1 << g_test_rand_int_range (0, 8);
      weft_test_replace (victim, damaged, is_cut ? place : size);

      trace = weft_test_try_load (input, &error);
      g_assert_true ((trace == NULL) != (error == NULL));
      if (trace != NULL && check != NULL)
        check (trace, is_cut, place);
    }

  g_assert_true (g_file_set_contents (victim, contents, size, NULL));
}
