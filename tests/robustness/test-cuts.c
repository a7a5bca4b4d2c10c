/* A cut that the format lets us notice is reported. docs/limits.md lists those that it does not. */

#include "config.h"

#include "robustness/samples.h"

#define ROUNDS 12

static gboolean
is_one_of (const Sample *sample, const char *const *formats)
{
  return g_strv_contains (formats, sample->format);
}

static gboolean
may_pass_for_whole (const Sample *sample, gsize place)
{
  static const char *const free_text[] = { "paje", "pir", "shiviz", NULL };
  static const char *const tables[] = { "r-events", "rprof", NULL };
  const char *text = sample->contents->str;
  const char *rest = text + place;
  gsize rest_of_line = strcspn (rest, "\n");
  gboolean is_between_lines = text[place - 1] == '\n' || strspn (rest, " ") == rest_of_line;
  gboolean is_in_last_field = strcspn (rest, ",\t\n") == rest_of_line;

  /* Compilers that are still running have not closed the document. */
  if (g_str_equal (sample->format, "igv-xml"))
    return strstr (rest, "</group>") == NULL && text[place - 1] != '<';
  if (g_str_equal (sample->format, "caliper"))
    return is_between_lines;
  if (is_one_of (sample, tables) || strstr (sample->name, ".csv") != NULL)
    return is_between_lines || is_in_last_field;

  return is_one_of (sample, free_text);
}

/* The trace is refused, or says what it lacks, or lacks nothing. */
static void
assert_noticed (const Sample *sample, const char *path, gsize place)
{
  g_autoptr (WeftTrace) trace = weft_test_try_load (path, NULL);
  g_autofree char *summary =
      trace != NULL && weft_trace_is_complete (trace) ? summarise (trace) : NULL;

  if (summary != NULL && !g_str_equal (summary, sample->summary))
    g_error ("%s, cut at byte %zu, passes for whole", sample->path, place);
}

static void
check_file (const Sample *sample)
{
  for (guint round = 0; round < 4 * ROUNDS && sample->folder == NULL; round++)
    {
      gsize place = g_test_rand_int_range (1, (gint32) sample->contents->len);
      g_autofree char *path = weft_test_write ("cut", sample->contents->str, (gssize) place);

      if (!may_pass_for_whole (sample, place))
        assert_noticed (sample, path, place);
    }
}

static void
cut_bytes (const Sample *sample, const char *victim, const char *input, guint rounds)
{
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (victim, &bytes, &size, NULL));
  for (guint round = 0; round < rounds && size > 0; round++)
    {
      gsize place = g_test_rand_int_range (0, (gint32) size);

      weft_test_replace (victim, bytes, (gssize) place);
      assert_noticed (sample, input, place);
    }
  weft_test_replace (victim, bytes, (gssize) size);
}

/* Whatever the format, packing it shows every cut. */
static void
check_packed (const Sample *sample)
{
  g_autofree char *plain = NULL;
  g_autofree char *packed = NULL;
  g_auto (WeftTestRun) gzip = { 0 };

  if (sample->folder != NULL)
    return;

  plain = weft_test_write ("packed", sample->contents->str, (gssize) sample->contents->len);
  packed = g_strconcat (plain, ".gz", NULL);
  gzip = weft_test_spawn ((const char *[]){ "gzip", "--force", plain, NULL });
  g_assert_cmpint (gzip.status, ==, 0);
  cut_bytes (sample, packed, packed, ROUNDS);
}

static void
check_folder (const Sample *sample)
{
  g_autofree char *root = weft_test_source_path ("");
  g_autofree char *folder = NULL;
  g_autoptr (GPtrArray) files = NULL;

  if (sample->folder == NULL)
    return;

  folder = weft_test_copy_folder (sample->folder + strlen (root));
  files = weft_test_list_files (folder);
  for (guint i = 0; i < files->len; i++)
    cut_bytes (sample, files->pdata[i], folder, 2);
}

/* A crash can leave a block of zeroes in the middle of a file. */
static void
check_zeroes (const Sample *sample)
{
  gsize size = sample->contents->len;

  for (guint round = 0; round < ROUNDS && sample->folder == NULL && sample->is_text; round++)
    {
      g_autofree char *bytes = g_memdup2 (sample->contents->str, size);
      gsize place = g_test_rand_int_range (0, (gint32) size);
      g_autofree char *path = NULL;

      memset (bytes + place, 0, MIN (size - place, 512));
      path = weft_test_write ("zeroed", bytes, (gssize) size);
      assert_noticed (sample, path, place);
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  samples_add_test ("/cuts/file", check_file);
  samples_add_test ("/cuts/packed", check_packed);
  samples_add_test ("/cuts/folder", check_folder);
  samples_add_test ("/cuts/zeroes", check_zeroes);

  return g_test_run ();
}
