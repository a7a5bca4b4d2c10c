#include "config.h"

#include "r-test.h"

GString *
read_source (const char *relative)
{
  g_autofree char *path = weft_test_source_path (relative);

  return weft_test_read_unpacked (path);
}

WeftTrace *
load_text (const char *text)
{
  g_autofree char *path = weft_test_write ("input", text, -1);

  return weft_test_load (path);
}

char *
refuse_text (const char *text)
{
  g_autofree char *path = weft_test_write ("input", text, -1);
  g_autoptr (GError) error = NULL;

  g_assert_null (weft_test_try_load (path, &error));

  return g_strdup (error->message);
}

static char *
take_text (GOutputStream *output)
{
  g_output_stream_write (output, "", 1, NULL, NULL);
  g_output_stream_close (output, NULL, NULL);

  return g_memory_output_stream_steal_data (G_MEMORY_OUTPUT_STREAM (output));
}

char *
export_csv (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  g_autoptr (GError) error = NULL;
  g_autoptr (WeftTrace) trace =
      weft_load_and_export (&file, 1, &(WeftLoadOptions){ 0 }, "rir-csv", output, NULL, &error);

  g_assert_no_error (error);
  g_assert_nonnull (trace);

  return take_text (output);
}

char *
run_r (const char *code, const char *first_argument, const char *second_argument)
{
  g_autofree char *rscript = g_find_program_in_path ("Rscript");
  g_autofree char *script = weft_test_write ("script.R", code, -1);
  g_auto (WeftTestRun) run = { 0 };

  if (rscript == NULL)
    {
      g_test_skip ("R is not installed");
      return NULL;
    }

  run = weft_test_spawn (
      (const char *[]){ rscript, "--vanilla", script, first_argument, second_argument, NULL });
  if (run.status != 0)
    g_error ("R failed: %s", run.errors);

  return g_steal_pointer (&run.output);
}

WeftLaneId
find_lane (WeftTrace *trace, const char *name)
{
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    if (g_str_equal (weft_trace_get_string (trace, weft_trace_get_lane_info (trace, lane)->name),
                     name))
      return lane;

  g_error ("No lane is called %s", name);
}

WeftRef
find_instant (WeftTrace *trace, WeftTime time)
{
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      const WeftInstants *instants = &weft_trace_get_lane (trace, lane)->instants;
      guint32 row = weft_times_count_before (instants->times, instants->count, time);

      if (row < instants->count && instants->times[row] == time)
        return (WeftRef){ WEFT_REF_INSTANT, lane, 0, row };
    }

  g_error ("No instant is at %" G_GINT64_FORMAT, time);
}

char *
describe (WeftTrace *trace, WeftRef ref)
{
  g_autoptr (WeftDescription) description = weft_describe (trace, ref);

  return weft_description_to_text (description);
}

char *
dump_table (WeftTrace *trace, const char *id)
{
  g_autoptr (GPtrArray) tables = weft_trace_dup_attachments (trace, WEFT_TYPE_TABLE);
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();

  for (guint i = 0; i < tables->len; i++)
    if (g_str_equal (weft_table_get_id (tables->pdata[i]), id))
      weft_table_write (tables->pdata[i], WEFT_TABLE_UNSORTED, WEFT_TABLE_FORMAT_CSV, output, NULL);

  return take_text (output);
}

static int
compare_ranges (gconstpointer first, gconstpointer second)
{
  const WeftRange *a = first;
  const WeftRange *b = second;

  return a->begin != b->begin ? WEFT_COMPARE (a->begin, b->begin) : WEFT_COMPARE (a->end, b->end);
}

char *
dump_links (WeftTrace *trace)
{
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (WeftRange));
  GString *text = g_string_new (NULL);

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;

      for (guint32 row = 0; row < endpoints->count; row++)
        {
          WeftEndpointRef partner = weft_trace_get_partner (trace, (WeftEndpointRef){ lane, row });
          WeftRange link = {
            endpoints->times[row],
            weft_trace_get_lane (trace, partner.lane)->endpoints.times[partner.row]
          };

          if (weft_endpoints_get_channel (endpoints, row)->role == WEFT_ROLE_SEND)
            g_array_append_val (links, link);
        }
    }

  g_array_sort (links, compare_ranges);
  for (guint i = 0; i < links->len; i++)
    g_string_append_printf (text, "%" G_GINT64_FORMAT ">%" G_GINT64_FORMAT " ",
                            g_array_index (links, WeftRange, i).begin,
                            g_array_index (links, WeftRange, i).end);

  return g_string_free (text, FALSE);
}
