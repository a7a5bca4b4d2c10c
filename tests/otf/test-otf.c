#include "config.h"

#include "otf/lane-dump.h"

/* Generated, and written by libotf. The expected counts are from otfprint. */
#define HALO "tests/fixtures/otf/synthetic-halo-otfz-small"
#define HALO_RECORDS 3048

/* Two processes, the first with a thread that shares its stream. */
typedef struct
{
  const char *anchor;
  const char *definitions;
  const char *streams[2];
  const char *markers;
} Files;

static const Files short_form = {
  "1:1,3\n2:2\n",
  "DV1.c.5\"salmon\"\nDTR3b9aca00\nDF1G1NM\"main\"X1\nDF0G2NM\"MPI_Send\"\n"
  "DP1NM\"rank 0\"\nDP2NM\"rank 1\"\nDP3NM\"worker\"PT1\nDPGaM2,1,NM\"MPI_COMM_WORLD\"\n"
  "DFG1NM\"App\"\nDFG2NM\"MPI\"\nDS1F1LN2a\nDSF1NM\"main.c\"\nDCO1NM\"MPI_Bcast\"Y2\n"
  "DCNT1G0NM\"flops\"P0U\"#\"\nDCNT2G0NM\"heat\"P12dU\"K\"\nDFL1NM\"out\"G0\n"
  "DK1Y5NM\"delta\"T\"\"\nDK2YbNM\"note\"T\"\"\n",
  { "1\n*1\nE1\n*3\nK1Y5Vfffffffe\nK2YbV6162L3\nK2YbV63L1\nE0X1\n2\n*3\nS2L8T5Ca\n3\n*3\nL\n"
    "*1\nCOP1CaRT2S0R4D2\n9\n*1\nCNT1V10\nCNT2V3ff8000000000000\nL1\n9\n*1\n",
    "1\n*2\nPB\n#\"hello\"\nCOPB1H7CaRT2S4R0\n2\n*2\nCOPE7\n4\n*2\nR1L8T5Ca\nF1H3OP23B10D2\n"
    "T0P1CaT1L20\nTE1O1\n4\n*2\n" },
  "MD1NM\"Leak\"Y1\nMS1T3P2V\"here\"\n",
};

static const Files long_form = {
  "1:1,3\n2:2\n",
  "DEFVERSION 1.c.5\"salmon\"\nDEFTIMERRESOLUTION 3b9aca00\nDEFFUNCTION 1 GROUP 1 NAME \"main\" "
  "SCL 1\n"
  "DEFFUNCTION 0 GROUP 2 NAME \"MPI_Send\"\nDEFPROCESS 1 NAME \"rank 0\"\nDEFPROCESS 2 NAME \"rank "
  "1\"\n"
  "DEFPROCESS 3 NAME \"worker\" PARENT 1\nDEFPROCESSGROUP a MEMBERS 2,1, NAME \"MPI_COMM_WORLD\"\n"
  "DEFFUNCTIONGROUP 1 NAME \"App\"\nDEFFUNCTIONGROUP 2 NAME \"MPI\"\nDEFSCL 1 FILE 1 LINE 2a\n"
  "DEFSCLFILE 1 NAME \"main.c\"\nDEFCOLLOP 1 NAME \"MPI_Bcast\" TYPE 2\n"
  "DEFCOUNTER 1 GROUP 0 NAME \"flops\" PROPERTIES 0 UNIT \"#\"\n"
  "DEFCOUNTER 2 GROUP 0 NAME \"heat\" PROPERTIES 12d UNIT \"K\"\nDEFFILE 1 NAME \"out\" GROUP 0\n"
  "DEFKEYVALUE 1 TYPE 5 NAME \"delta\" TAG \"\"\nDEFKEYVALUE 2 TYPE b NAME \"note\" TAG \"\"\n",
  { "1\n*1\nENTER 1\n*3\nKEY 1 TYPE 5 VALUE fffffffe\nKEY 2 TYPE b VALUE 6162LEN3\n"
    "KEY 2 TYPE b VALUE 63LEN1\nENTER 0 SCL 1\n2\n*3\nSEND 2 LEN 8 TAG 5 COMM a\n3\n*3\nLEAVE \n"
    "*1\nCOLLOP 1 COMM a ROOT 2 SENT 0 RECVD 4 DUR 2\n9\n*1\nCOUNTER 1 VALUE 10\n"
    "COUNTER 2 VALUE 3ff8000000000000\nLEAVE 1\n9\n*1\n",
    "1\n*2\nPROCESSBEGIN \n#EVTCOMMENT \"hello\"\nCOLLOPBEGIN 1 HANDLEID 7 COMM a ROOT 2 SENT 4 "
    "RECVD 0\n"
    "2\n*2\nCOLLOPEND 7\n4\n*2\nRECEIVE 1 LEN 8 TAG 5 COMM a\n"
    "FILEOP 1 HANDLEID 3 OPERATION 23 BYTES 10 DUR 2\nTRMAPUT 0 PROCESS 1 COMM a TAG 1 LEN 20\n"
    "TENTER 1 OTIME 1\n4\n*2\n" },
  "MARKERDEF 1 NAME \"Leak\" TYPE 1\nMARKERSPOT 1 TIME 3 PROCESS 2 VALUE \"here\"\n",
};

/* Returns the path of the anchor. Files that are %NULL are not written. */
static char *
write_files (const Files *files, gboolean as_on_windows)
{
  static guint serial;
  const char *const suffixes[] = { "0.def", "1.events", "2.events", "0.marker", "otf" };
  const char *const texts[] = { files->definitions, files->streams[0], files->streams[1],
                                files->markers, files->anchor };
  char *path = NULL;

  serial++;
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *name = g_strdup_printf ("%u/run.1.%s", serial, suffixes[i]);
      g_autoptr (GString) text = g_string_new (texts[i]);

      if (as_on_windows)
        g_string_replace (g_string_prepend (text, "\xef\xbb\xbf"), "\n", "\r\n", 0);
      g_clear_pointer (&path, g_free);
      if (texts[i] != NULL)
        path = weft_test_write (name, text->str, -1);
    }

  return path;
}

static WeftTrace *
load_files (const Files *files, gboolean as_on_windows)
{
  g_autofree char *anchor = write_files (files, as_on_windows);

  return weft_test_load (anchor);
}

static void
check_every_record (const Files *files, gboolean as_on_windows)
{
  g_autoptr (WeftTrace) trace = load_files (files, as_on_windows);
  const WeftTrack *calls = weft_trace_get_lane (trace, 0)->tracks;
  const WeftTrack *worker = weft_trace_get_lane (trace, 2)->tracks;
  const WeftMarker *markers;
  guint n_markers;

  g_assert_true (weft_trace_is_complete (trace));
  g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, 15);
  g_assert_cmpuint (weft_trace_get_ticks_per_second (trace), ==, 1000000000);
  g_assert_cmpuint (weft_trace_get_lane_info (trace, 2)->process, ==, 0);
  g_assert_cmpuint (weft_trace_get_lane_info (trace, 2)->rank, ==, 1);

  assert_dump (weft_test_dump_track (trace, 0, 0), "main[1,9]");
  g_assert_cmpuint (
      weft_catalog_get_name (weft_trace_get_catalog (trace), weft_track_get_name (calls, 0))
          ->source_line,
      ==, 42);
  assert_dump (weft_test_dump_track (trace, 2, 0), "MPI_Send[1,3]");
  g_assert_cmpint (weft_name_id_get_category (weft_track_get_name (worker, 0)), ==,
                   WEFT_CATEGORY_MPI);
  assert_dump (weft_test_dump_properties (trace, 2, weft_column_get (&worker->properties, 0)),
               "delta=-2, note=abc, source=main.c:42");

  assert_dump (dump_samples (trace, 0), "flops in all: 16@9 heat: 1.5@9");
  assert_dump (dump_endpoints (trace, 0), "MPI_Bcast[3,5]/one-to-all/2 members/root 1");
  assert_dump (dump_endpoints (trace, 1), "MPI_Bcast[1,2]/one-to-all/2 members/root 1 recv@4<2@2");
  assert_dump (
      dump_instants (trace, 1),
      "BeginProcess@1{} Comment@1{text=hello} "
      "FileOperation@4{file=out, operation=write, failed=true, bytes=16, duration=2, handle=3} "
      "RmaPut@4{origin=0, target=0, communicator=MPI_COMM_WORLD, tag=1, bytes=32}");

  markers = weft_trace_get_markers (trace, &n_markers);
  g_assert_cmpuint (n_markers, ==, 1);
  g_assert_cmpuint (markers->lane, ==, 1);
  g_assert_cmpint (weft_name_id_get_category (markers->name), ==, WEFT_CATEGORY_PROBLEM);
}

static void
test_every_record (void)
{
  for (gboolean as_on_windows = FALSE; as_on_windows <= TRUE; as_on_windows++)
    {
      check_every_record (&short_form, as_on_windows);
      check_every_record (&long_form, as_on_windows);
    }
}

static void
test_any_file_opens (void)
{
  static const char *const paths[] = { HALO, HALO "/halo.otf", HALO "/halo.0.def.z",
                                       HALO "/halo.3.events.z" };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (WeftTrace) trace = weft_test_load_source (paths[i]);
      const WeftCounts *counts = weft_trace_get_counts (trace);

      g_assert_true (weft_trace_is_complete (trace));
      g_assert_cmpuint (counts->records, ==, HALO_RECORDS);
      g_assert_cmpuint (counts->spans, ==, 1124);
      g_assert_cmpuint (counts->messages, ==, 320);
      g_assert_cmpuint (counts->collectives, ==, 20);
    }
}

static void
test_damaged_streams (void)
{
  static const struct
  {
    const char *stream;
    guint records;
    const char *report;
  } cases[] = {
    { NULL, 0, "run.1.2.events: the file is missing" },
    { "", 0, "run.1.2.events: the file is empty" },
    { "1\n*2\nE1\nL", 1, "no end to the line at byte 8" },
    { "1\n*2\nE1\nL\n", 2, "cut short after time 1" },
    { "1\n*2\nE1\n2\n*2\n", 1, "cut short after time 1" },
    { "1\n*2\nE1\nE?\nL\n", 1, "damaged at byte 8" },
    { "5\n*2\nE1\n4\n*2\nL\n", 1, "damaged at byte 13" },
    { "1\n*2\nE1\n9002\n*2\nL\n3\n*2\nE1\n", 1, "damaged at byte 8" },
    { "1\n*1\nE1\n", 0, "damaged at byte 5" },
    { "1\n*2\nE77\nL\n1\n*2\n", 2, "definitions that do not exist: 1" },
    { "1\n*2\nQ1\n1\n*2\n", 1, "no known kind" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Files files = short_form;
      g_autoptr (WeftTrace) trace = NULL;

      files.streams[1] = cases[i].stream;
      trace = load_files (&files, FALSE);

      assert_loss (trace, cases[i].report);
      g_assert_cmpuint (weft_trace_get_lane (trace, 1)->n_records, ==, cases[i].records);
      assert_dump (weft_test_dump_track (trace, 0, 0), "main[1,9]");
    }
}

static void
test_no_definitions (void)
{
  g_autoptr (WeftTrace) trace =
      load_files (&(Files){ "1:1\n", .streams = { "1\n*1\nE1\n2\n*1\nL\n" } }, FALSE);

  assert_loss (trace, "run.1.0.def: the file is missing");
  assert_dump (weft_test_dump_track (trace, 0, 0), "Undefined function 1[1,2]");
  g_assert_cmpuint (weft_trace_get_ticks_per_second (trace), ==, 1000000);
}

static void
test_refusals (void)
{
  g_autofree char *font = weft_test_write ("Sans.otf", "OTTO\0\x0a\0\x80", 8);
  g_autofree char *alone = write_files (&(Files){ .anchor = "1:1\n" }, FALSE);
  g_autofree char *broken = write_files (&(Files){ .anchor = "1:1\n2;2\n" }, FALSE);
  g_autofree char *first = weft_test_write ("two/a.otf", "1:1\n", -1);
  g_autofree char *second = weft_test_write ("two/b.otf", "1:1\n", -1);
  g_autofree char *folder = g_path_get_dirname (first);

  assert_load_fails (font, WEFT_ERROR_UNKNOWN_FORMAT, "OpenType font");
  assert_load_fails (alone, WEFT_ERROR_MISSING_SIBLINGS, "only the anchor");
  assert_load_fails (broken, WEFT_ERROR_INVALID, "Line 2");
  assert_load_fails (second, WEFT_ERROR_MISSING_SIBLINGS, "b.*.events");
  assert_load_fails (folder, WEFT_ERROR_USAGE, "several traces");
}

static void
check_cut_is_noticed (WeftTrace *trace, gboolean is_cut, gsize place)
{
  if (is_cut && weft_trace_is_complete (trace))
    g_assert_cmpuint (weft_trace_get_counts (trace)->records, ==, HALO_RECORDS);
}

static void
test_sweep (void)
{
  g_autofree char *packed = weft_test_copy_folder (HALO);
  g_autofree char *anchor = write_files (&short_form, FALSE);
  g_autofree char *plain = g_path_get_dirname (anchor);
  const char *const victims[][2] = {
    { packed, "halo.2.events.z" }, { packed, "halo.0.def.z" },  { packed, "halo.otf" },
    { plain, "run.1.0.def" },      { plain, "run.1.1.events" }, { plain, "run.1.2.events" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (victims); i++)
    {
      g_autofree char *victim = g_build_filename (victims[i][0], victims[i][1], NULL);

      weft_test_sweep_damage (victim, victims[i][0], 100,
                              victims[i][0] == packed ? check_cut_is_noticed : NULL);
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/otf/every-record", test_every_record);
  g_test_add_func ("/otf/any-file-opens", test_any_file_opens);
  g_test_add_func ("/otf/damaged-streams", test_damaged_streams);
  g_test_add_func ("/otf/no-definitions", test_no_definitions);
  g_test_add_func ("/otf/refusals", test_refusals);
  g_test_add_func ("/otf/sweep", test_sweep);

  return g_test_run ();
}
