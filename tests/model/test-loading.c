#include "config.h"

#include "support/weft-test.h"

static char *
read_lines (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (WeftSource) source = weft_source_new (file, NULL, NULL);
  GString *lines = g_string_new (NULL);

  for (WeftLine line; weft_source_read_line (source, &line, error);)
    g_string_append_printf (lines, "%s%c", line.text, line.is_terminated ? '|' : '?');

  return g_string_free (lines, FALSE);
}

static void
test_line_ends (void)
{
  g_autofree char *path = weft_test_write ("lines", "\xef\xbb\xbfone\r\n\ntwo\nlast", -1);
  g_autofree char *lines = read_lines (path, NULL);

  g_assert_cmpstr (lines, ==, "one||two|last?");
}

static void
test_packed_and_cut (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *plain = NULL;
  g_autofree char *packed = weft_test_scratch_path ("numbers.gz");
  g_autofree char *whole = NULL;
  g_autofree char *start = NULL;
  g_auto (WeftTestRun) gzip = { 0 };
  g_auto (WeftTestRun) cut = { 0 };

  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (text, "%u\n", g_test_rand_int ());
  plain = weft_test_write ("numbers", text->str, text->len);
  gzip = weft_test_spawn ((const char *[]){ "gzip", "-1", plain, NULL });
  g_strdelimit (text->str, "\n", '|');

  whole = read_lines (packed, NULL);
  g_assert_true (g_str_equal (whole, text->str));

  cut = weft_test_spawn ((const char *[]){ "truncate", "--size=300000", packed, NULL });
  start = read_lines (packed, &error);
  g_assert_error (error, WEFT_ERROR, WEFT_ERROR_INVALID);
  g_assert_cmpuint (strlen (start), >, text->len / 3);
  g_assert_cmpint (strncmp (start, text->str, strlen (start) - 1), ==, 0);
}

static GString *
gzip_text (const char *text)
{
  g_autofree char *plain = weft_test_write ("member", text, -1);
  g_autofree char *path = g_strconcat (plain, ".gz", NULL);
  g_auto (WeftTestRun) gzip = weft_test_spawn ((const char *[]){ "gzip", "-fn", plain, NULL });
  g_autofree char *packed = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &packed, &size, NULL));

  return g_string_new_len (packed, size);
}

static char *
read_lines_from (const GString *contents, GError **error)
{
  g_autofree char *path = weft_test_write ("contents", contents->str, contents->len);

  return read_lines (path, error);
}

/* Most flipped bits leave a stream that still inflates, so only the checksum can tell. */
static void
test_gzip_checksum (void)
{
  const gsize header_size = 10;
  g_autoptr (GString) packed = gzip_text ("1200 main\n3400 solve\n5600 main\n");

  for (gsize i = header_size; i < packed->len; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *lines = NULL;

      packed->str[i] ^= 1;
      lines = read_lines_from (packed, &error);
      packed->str[i] ^= 1;

      if (error == NULL)
        g_assert_cmpstr (lines, ==, "1200 main|3400 solve|5600 main|");
      else
        g_assert_error (error, WEFT_ERROR, WEFT_ERROR_INVALID);
    }
}

static void
test_gzip_members (void)
{
  g_autoptr (GString) packed = gzip_text ("one\n");
  g_autoptr (GString) second = gzip_text ("two\nthree\n");
  g_autoptr (GError) error = NULL;
  g_autofree char *padded = NULL;
  g_autofree char *cut = NULL;

  g_string_append_len (packed, second->str, second->len);
  g_string_append_len (packed, "\0\0\0", 3);
  padded = read_lines_from (packed, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (padded, ==, "one|two|three|");

  cut = read_lines_from (g_string_truncate (packed, packed->len - 6), &error);
  g_assert_error (error, WEFT_ERROR, WEFT_ERROR_INVALID);
  g_assert_cmpstr (cut, ==, "one|two|three|");
}

/* A loader that stops at the end of its content would miss the checksum after it. */
static void
test_every_loader_sees_the_checksum (void)
{
  g_autofree char *samples = weft_test_source_path ("data/samples");
  g_autofree char *packed = weft_test_scratch_path ("sample.gz");
  g_autoptr (GDir) dir = g_dir_open (samples, 0, NULL);
  const char *script = "gzip -cdf \"$0\" | gzip | head -c -8 >\"$1\"; printf wrongsum >>\"$1\"";

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (samples, name, NULL);
      g_autoptr (WeftTrace) trace = NULL;
      g_auto (WeftTestRun) run = { 0 };

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        continue;

      g_test_message ("%s", name);
      run = weft_test_spawn ((const char *[]){ "sh", "-c", script, path, packed, NULL });
      trace = weft_test_load (packed);
      g_assert_false (weft_trace_is_complete (trace));
      g_assert_true (weft_test_has_diagnostic (trace, "compressed data is cut or damaged"));
    }
}

static void
assert_fails (const char *path, WeftError code, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (weft_test_try_load (path, &error));
  g_assert_error (error, WEFT_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, message));
}

static void
test_refusals (void)
{
  g_autofree char *empty = weft_test_write ("nothing/empty.otf2", "", 0);
  g_autofree char *prose = weft_test_write ("nothing/prose.otf", "Dear reader,\n", -1);
  g_autofree char *folder = weft_test_scratch_path ("nothing");
  g_autofree char *several = weft_test_source_path ("tests/fixtures/otf2");

  assert_fails (empty, WEFT_ERROR_UNKNOWN_FORMAT, "empty.otf2: The file is empty");
  assert_fails (prose, WEFT_ERROR_UNKNOWN_FORMAT, "prose.otf: Not a format that Weft knows");
  assert_fails (several, WEFT_ERROR_USAGE, "one at a time");
  g_assert_null (weft_test_try_load (folder, NULL));
}

static void
test_empty_rank_is_a_loss (void)
{
  g_autofree char *folder = weft_test_copy_folder ("data/samples/caliper-mpi");
  g_autofree char *stray = g_build_filename (folder, "job.log", NULL);
  g_autofree char *rank = g_build_filename (folder, "dead.cali", NULL);
  g_autoptr (WeftTrace) whole = NULL;
  g_autoptr (WeftTrace) partial = NULL;

  g_assert_true (g_file_set_contents (stray, "", 0, NULL));
  whole = weft_test_load (folder);
  g_assert_true (weft_trace_is_complete (whole));

  g_assert_true (g_file_set_contents (rank, "", 0, NULL));
  partial = weft_test_load (folder);
  g_assert_false (weft_trace_is_complete (partial));
  g_assert_true (weft_test_has_diagnostic (partial, "dead.cali: The file is empty"));
}

static void
test_tarball (void)
{
  g_autofree char *folder = weft_test_source_path ("data/samples/eztrace-late");
  g_autofree char *tarball = weft_test_scratch_path ("run.tar.gz");
  g_auto (WeftTestRun) tar =
      weft_test_spawn ((const char *[]){ "tar", "-czf", tarball, "-C", folder, ".", NULL });

  assert_fails (tarball, WEFT_ERROR_UNKNOWN_FORMAT, "unpack it");
}

static void
test_cancelled (void)
{
  g_autofree char *path = weft_test_source_path ("data/samples/eztrace-late");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (weft_load (&file, 1, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
keep_snapshot (WeftTrace *snapshot, gpointer kept)
{
  g_set_object ((WeftTrace **) kept, snapshot);
}

static void
test_snapshots_share_finished_lanes (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("test");
  g_autoptr (WeftTrace) snapshot = NULL;
  g_autoptr (WeftTrace) trace = NULL;
  WeftLaneBuilder *lanes[2];

  weft_builder_set_snapshot_func (builder, keep_snapshot, &snapshot);
  for (WeftLaneId lane = 0; lane < G_N_ELEMENTS (lanes); lane++)
    {
      lanes[lane] = weft_builder_open_lane (
          builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));
      weft_lane_builder_add_instant (lanes[lane], lane, 0, 0);
    }

  weft_builder_close_lane (builder, lanes[0]);
  while (snapshot == NULL)
    {
      g_usleep (10000);
      weft_builder_publish (builder);
    }
  trace = weft_builder_finish (builder, NULL);

  g_assert_false (weft_trace_is_final (snapshot));
  g_assert_true (weft_trace_get_lane (snapshot, 0) == weft_trace_get_lane (trace, 0));
  g_assert_cmpuint (weft_trace_get_lane (snapshot, 1)->instants.count, ==, 0);
  g_assert_cmpuint (weft_trace_get_lane (trace, 1)->instants.count, ==, 1);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/source/line-ends", test_line_ends);
  g_test_add_func ("/source/packed-and-cut", test_packed_and_cut);
  g_test_add_func ("/source/gzip-checksum", test_gzip_checksum);
  g_test_add_func ("/source/gzip-members", test_gzip_members);
  g_test_add_func ("/load/checksum", test_every_loader_sees_the_checksum);
  g_test_add_func ("/load/refusals", test_refusals);
  g_test_add_func ("/load/empty-rank", test_empty_rank_is_a_loss);
  g_test_add_func ("/load/tarball", test_tarball);
  g_test_add_func ("/load/cancelled", test_cancelled);
  g_test_add_func ("/load/snapshots", test_snapshots_share_finished_lanes);

  return g_test_run ();
}
