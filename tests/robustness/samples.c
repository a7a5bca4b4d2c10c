#include "config.h"

#include "robustness/samples.h"

#include "export/weft-igv-writer.h"
#include "export/weft-info.h"
#include "loading/weft-registry.h"
#include "model/records/weft-scan.h"
#include "query/weft-query-run.h"

/* Leaves out the names of lanes, which may be those of their files. */
static char *
dup_checksum (const char *dump)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_MD5);
  const char *end = dump + strlen (dump);

  for (const char *name; (name = g_strstr_len (dump, end - dump, ",lane.name=")) != NULL;
       dump = name + 1 + strcspn (name + 1, ",\n"))
    g_checksum_update (sum, (const guchar *) dump, name - dump);
  g_checksum_update (sum, (const guchar *) dump, -1);

  return g_strdup (g_checksum_get_string (sum));
}

char *
summarise (WeftTrace *trace)
{
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  g_autoptr (WeftQuery) query = weft_query_parse ("format expand", NULL, NULL);
  g_autoptr (WeftQueryRun) run = weft_query_run_new (query, output, NULL);
  g_autoptr (GString) info = g_string_new (NULL);
  g_autofree char *sum = NULL;
  const char *counts;

  weft_trace_scan (trace, NULL, weft_query_run_get_cursor (run));
  g_assert_true (weft_query_run_finish (run, NULL));
  if (weft_trace_has_graphs (trace))
    g_assert_true (
        weft_igv_write (output, &(WeftIgvExport){ .set = weft_trace_get_graphs (trace) }, NULL));
  g_assert_true (g_output_stream_write_all (output, "", 1, NULL, NULL, NULL));
  sum = dup_checksum (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (output)));

  weft_info_append_json (info, trace);
  counts = strstr (info->str, "\"records\":");

  return g_strdup_printf ("%s, %s, %.*s%s", weft_trace_get_format (trace),
                          weft_trace_is_complete (trace) ? "complete" : "incomplete",
                          (int) (strstr (counts, "\"metadata\":") - counts), counts, sum);
}

static void
add_sample (GArray *samples, const char *path, const WeftLoader *loader)
{
  g_autoptr (WeftTrace) trace = weft_test_load (path);
  Sample sample = {
    .path = g_strdup (path),
    .name = g_path_get_basename (path),
    .folder = loader->find_anchor != NULL ? g_path_get_dirname (path) : NULL,
    .format = loader->id,
    .contents = weft_test_read_unpacked (path),
    .summary = summarise (trace),
  };

  sample.is_text = memchr (sample.contents->str, '\0', sample.contents->len) == NULL;
  g_array_append_val (samples, sample);
}

static gboolean
has_format (const GArray *samples, const char *format)
{
  for (guint i = 0; i < samples->len; i++)
    if (g_str_equal (g_array_index (samples, Sample, i).format, format))
      return TRUE;

  return FALSE;
}

static GArray *
find_samples (void)
{
  static const char *const folders[] = { "tests/fixtures", "data/samples" };
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (Sample));

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *folder = weft_test_source_path (folders[i]);
      g_autoptr (GPtrArray) files = weft_test_list_files (folder);

      for (guint file = 0; file < files->len; file++)
        {
          const WeftLoader *loader = weft_test_sniff (files->pdata[file]);

          if (loader != NULL)
            add_sample (samples, files->pdata[file], loader);
        }
    }

  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    g_assert_true (has_format (samples, (*loader)->id));

  return samples;
}

static void
run_test (gconstpointer func)
{
  static GArray *samples;

  if (samples == NULL)
    samples = find_samples ();

  for (guint i = 0; i < samples->len; i++)
    {
      g_test_message ("%s", g_array_index (samples, Sample, i).path);
      ((SampleFunc) func) (&g_array_index (samples, Sample, i));
    }
}

void
samples_add_test (const char *name, SampleFunc func)
{
  g_test_add_data_func (name, func, run_test);
}
