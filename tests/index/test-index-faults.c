/* What may befall an index, while it is built and afterwards. */

#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/stat.h>

#include "index/answers.h"
#include "index/weft-cache.h"
#include "index/weft-index-places.h"
#include "util/weft-hash.h"

/* As the head lays them out, in words. */
#define VERSION_WORD 1
#define CHECKSUM_WORD 7

typedef struct
{
  char *folder;
  char *index;
  char *bytes;
  gsize size;
  WeftTestRun sound;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->folder = weft_test_copy_folder ("tests/fixtures/otf2/eztrace-ring");
  self->sound = weft_test_run_cli ("info", "--json", self->folder, NULL);
  self->index = answers_build_index (self->folder);
  g_assert_true (g_file_get_contents (self->index, &self->bytes, &self->size, NULL));
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_free (self->folder);
  g_free (self->index);
  g_free (self->bytes);
  weft_test_run_clear (&self->sound);
}

static void
overwrite (const char *path, gsize offset, gconstpointer bytes, gsize size)
{
  int fd = g_open (path, O_WRONLY, 0);

  g_assert_cmpint (pwrite (fd, bytes, size, offset), ==, size);
  close (fd);
}

static WeftSurvey *
survey_of (const char *input)
{
  g_autoptr (GFile) file = g_file_new_for_path (input);
  WeftSurvey *survey = weft_survey_new (&file, 1, &(WeftLoadOptions){ 0 }, NULL);

  weft_survey_measure (survey);

  return survey;
}

static void
assert_unfit (const WeftSurvey *survey, const char *index)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (weft_index_open (survey, index, NULL, NULL, &error));
  g_assert_error (error, WEFT_INDEX_ERROR, WEFT_INDEX_ERROR_UNFIT);
}

static void
assert_rebuilt (const Fixture *self, const char *cause)
{
  g_auto (WeftTestRun) first = weft_test_run_cli ("info", "--json", self->folder, NULL);
  g_auto (WeftTestRun) fresh =
      weft_test_run_cli ("info", "--json", "--no-index", self->folder, NULL);
  gboolean was_read;
  g_autoptr (WeftTrace) trace = answers_open (self->folder, NULL, &was_read);

  g_assert_cmpint (first.status, ==, 0);
  g_assert_cmpstr (first.output, ==, fresh.output);
  g_assert_nonnull (strstr (first.errors, cause));
  g_assert_false (was_read);
}

static void
test_any_flip_or_cut (Fixture *self, gconstpointer data)
{
  g_autoptr (WeftSurvey) survey = survey_of (self->folder);

  for (guint round = 0; round < 400; round++)
    {
      gsize place = round < 64 ? round : (gsize) g_test_rand_int_range (0, self->size);
      char flipped = self->bytes[place] ^ 1 << g_test_rand_int_range (0, 8);

      overwrite (self->index, place, &flipped, 1);
      assert_unfit (survey, self->index);
      g_assert_no_errno (truncate (self->index, place));
      assert_unfit (survey, self->index);
      overwrite (self->index, 0, self->bytes, self->size);
    }

  overwrite (self->index, self->size / 2, "damage", 6);
  assert_rebuilt (self, "it is damaged");
  g_assert_no_errno (truncate (self->index, self->size / 2));
  assert_rebuilt (self, "it is cut short");
}

/* A large one is verified only when something has written to it. */
static void
test_large_damaged (void)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (WeftSurvey) survey = NULL;
  g_autofree char *input = NULL;
  g_autofree char *index = NULL;
  g_autofree char *padding = g_strnfill (1 << 20, 'x');
  struct stat before;
  int fd;

  for (guint i = 0; i < 10; i++)
    g_string_append_printf (
        text, "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":%u,\"dur\":1,\"name\":\"%u%s\"},", 2 * i, i,
        padding);
  input = weft_test_write ("large.json", text->str, text->len);
  index = answers_build_index (input);
  survey = survey_of (input);
  fd = g_open (index, O_RDONLY, 0);
  g_assert_true (weft_cache_knows_sound (index, fd));

  g_assert_no_errno (fstat (fd, &before));
  overwrite (index, before.st_size / 2, "y", 1);
  g_assert_no_errno (futimens (fd, (struct timespec[]){ before.st_atim, before.st_mtim }));
  assert_unfit (survey, index);
  close (fd);
}

static void
test_other_version (Fixture *self, gconstpointer data)
{
  guint64 *head = (guint64 *) self->bytes;

  head[VERSION_WORD]++;
  head[CHECKSUM_WORD] = weft_hash_bytes (head, CHECKSUM_WORD * sizeof *head);
  overwrite (self->index, 0, self->bytes, self->size);

  assert_rebuilt (self, "another version");
}

static void
test_stale (Fixture *self, gconstpointer data)
{
  g_autofree char *events = g_build_filename (self->folder, "eztrace_log", "0.evt", NULL);
  g_auto (WeftTestRun) changed = { 0 };
  GStatBuf before;

  /* Neither its size nor its date shows this change. */
  g_assert_no_errno (g_stat (events, &before));
  overwrite (events, 0, "\0\0\0\0", 4);
  g_assert_no_errno (
      utimensat (AT_FDCWD, events, (struct timespec[]){ before.st_atim, before.st_mtim }, 0));
  assert_rebuilt (self, "have changed");
  changed = weft_test_run_cli ("info", "--json", self->folder, NULL);
  g_assert_cmpstr (changed.output, !=, self->sound.output);

  g_assert_no_errno (g_unlink (events));
  assert_rebuilt (self, "have changed");
}

/* The shell's limit on the size of files fails a write as a full disk does. */
static WeftTestRun
run_on_full_disk (const char *command, const char *input)
{
  g_autofree char *script = g_strdup_printf ("ulimit -f 1; exec \"$0\" %s \"$1\"", command);

  return weft_test_spawn (
      (const char *[]){ "sh", "-c", script, weft_test_get_cli (), input, NULL });
}

static void
test_full_disk (Fixture *self, gconstpointer data)
{
  g_auto (WeftTestRun) forced = run_on_full_disk ("index --force", self->folder);
  g_auto (WeftTestRun) opened = { 0 };
  g_auto (WeftTestRun) built = { 0 };
  gboolean was_read;

  g_assert_cmpint (forced.status, ==, 1);
  g_assert_nonnull (strstr (forced.errors, "The index cannot be written"));
  g_object_unref (answers_open (self->folder, NULL, &was_read));
  g_assert_false (was_read);

  g_assert_no_errno (truncate (self->index, 100));
  opened = run_on_full_disk ("info --json", self->folder);
  g_assert_cmpint (opened.status, ==, 0);
  g_assert_cmpstr (opened.output, ==, self->sound.output);

  g_assert_no_errno (g_unlink (self->index));
  built = run_on_full_disk ("index", self->folder);
  g_assert_cmpint (built.status, ==, 1);
  g_assert_cmpuint (answers_count_files (self->folder, "weft"), ==, 0);
}

static void
test_kill (void)
{
  g_autofree char *input = weft_test_write ("killed/run.fragile", "fragile hang\n", -1);
  g_autofree char *folder = g_path_get_dirname (input);
  g_autoptr (GSubprocess) build =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, weft_test_get_cli (), "index", input, NULL);

  while (answers_find_hanging (input) == 0)
    g_usleep (G_TIME_SPAN_MILLISECOND);
  g_subprocess_force_exit (build);
  g_assert_true (g_subprocess_wait (build, NULL, NULL));

  g_assert_cmpuint (answers_count_files (folder, WEFT_INDEX_SUFFIX), ==, 0);
  weft_part_files_sweep (folder);
  g_assert_cmpuint (answers_count_files (folder, "weft"), ==, 0);
}

/* Where a part needs a name, the next build removes that of a dead one, and no other. */
static void
test_leftovers (void)
{
  g_autofree char *input = weft_test_write ("left/run.fragile", "fragile finish\n", -1);
  g_autofree char *dead = weft_test_write ("left/.weft-part-dead", "half an index", -1);
  g_autoptr (WeftPartFile) living = weft_part_file_new (input, 0600, TRUE, NULL);
  g_autofree char *index = NULL;

  g_assert_cmpint (write (living->fd, "begun", 5), ==, 5);
  index = answers_build_index (input);

  g_assert_false (g_file_test (dead, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (living->path, G_FILE_TEST_EXISTS));
}

static void
test_builds_at_once (Fixture *self, gconstpointer data)
{
  g_autoptr (GPtrArray) builds = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean was_read;
  g_autoptr (WeftTrace) earlier = answers_open (self->folder, NULL, &was_read);
  g_autofree char *spans = weft_test_dump_track (earlier, 0, 0);
  g_autofree char *spans_after = NULL;
  g_auto (WeftTestRun) after = { 0 };

  for (guint i = 0; i < 6; i++)
    g_ptr_array_add (builds, g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL,
                                               weft_test_get_cli (), "index", "--force",
                                               self->folder, NULL));
  for (guint i = 0; i < builds->len; i++)
    g_assert_true (g_subprocess_wait_check (builds->pdata[i], NULL, NULL));

  after = weft_test_run_cli ("info", "--json", self->folder, NULL);
  g_assert_cmpstr (after.output, ==, self->sound.output);
  g_assert_cmpstr (after.errors, ==, self->sound.errors);
  g_assert_cmpuint (answers_count_files (self->folder, "weft"), ==, 1);
  spans_after = weft_test_dump_track (earlier, 0, 0);
  g_assert_cmpstr (spans_after, ==, spans);
}

/* Root may write anywhere, unless it gives up that right. */
static void
test_read_only_folder (Fixture *self, gconstpointer data)
{
  const char *command[] = {
    "setpriv", "--bounding-set=-dac_override", weft_test_get_cli (), "index", self->folder, NULL
  };
  g_autofree char *cache = weft_cache_dup_folder ();
  g_auto (WeftTestRun) run = { 0 };
  gboolean was_read;

  g_assert_no_errno (g_unlink (self->index));
  g_assert_no_errno (g_chmod (self->folder, 0555));
  run = weft_test_spawn (geteuid () == 0 ? command : command + 2);
  g_assert_no_errno (g_chmod (self->folder, 0755));

  g_assert_cmpint (run.status, ==, 0);
  g_assert_true (g_str_has_prefix (run.output, cache));
  g_object_unref (answers_open (self->folder, NULL, &was_read));
  g_assert_false (was_read);
}

int
main (int argc, char **argv)
{
  g_setenv ("WEFT_LOADER_PATH", FRAGILE_LOADER_FOLDER, TRUE);
  weft_test_init (&argc, &argv);

  g_test_add ("/faults/any-flip-or-cut", Fixture, NULL, set_up, test_any_flip_or_cut, tear_down);
  g_test_add_func ("/faults/large-damaged", test_large_damaged);
  g_test_add ("/faults/other-version", Fixture, NULL, set_up, test_other_version, tear_down);
  g_test_add ("/faults/stale", Fixture, NULL, set_up, test_stale, tear_down);
  g_test_add ("/faults/full-disk", Fixture, NULL, set_up, test_full_disk, tear_down);
  g_test_add_func ("/faults/kill", test_kill);
  g_test_add_func ("/faults/leftovers", test_leftovers);
  g_test_add ("/faults/builds-at-once", Fixture, NULL, set_up, test_builds_at_once, tear_down);
  g_test_add ("/faults/read-only-folder", Fixture, NULL, set_up, test_read_only_folder, tear_down);

  return g_test_run ();
}
