#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/caliper/cali-reader.h"
#include "loaders/caliper/cali-run.h"

typedef struct
{
  const WeftLoadRequest *request;
  WeftBuilder *builder;
  CaliFile *files;
} Reading;

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  if (g_str_has_prefix (head + strspn (head, " \t\r\n"), "__rec="))
    return WEFT_CONFIDENCE_CERTAIN;

  /* A program that writes its stream to standard output has other lines in between. */
  return strstr (head, "\n__rec=node,") != NULL ? WEFT_CONFIDENCE_LIKELY : WEFT_CONFIDENCE_NONE;
}

/* Among several files, a bad one is named and left out. Returns %FALSE if the load has to end. */
static gboolean
pass_over (const WeftLoadRequest *request,
           WeftBuilder *builder,
           guint index,
           gboolean is_last_hope,
           const GError *problem,
           GError **error)
{
  const char *name = weft_source_get_name (request->sources[index]);

  if (!is_last_hope && !g_error_matches (problem, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      weft_builder_report (builder, WEFT_SEVERITY_LOSS, "%s: %s", name, problem->message);
      return TRUE;
    }

  g_propagate_error (error, g_error_copy (problem));
  if (request->n_sources > 1)
    g_prefix_error (error, "%s: ", name);

  return FALSE;
}

static void
read_file (guint index, gpointer user_data)
{
  Reading *reading = user_data;

  cali_file_read (&reading->files[index], reading->request->sources[index], reading->builder);
}

static gboolean
build (CaliRun *run, GError **error)
{
  gboolean has_time;

  cali_run_add_metadata (run);
  if (!cali_run_add_threads (run, error))
    return FALSE;
  for (guint i = 0; i < run->files->len; i++)
    cali_run_add_devices (run, run->files->pdata[i]);

  has_time = run->groups.count > 0;
  has_time |= cali_run_add_series (run);
  if (cali_run_add_profiles (run) > 0 && !has_time)
    weft_builder_set_preferred_view (run->builder, "statistics");
  else if (run->groups.count == 0)
    weft_builder_report (run->builder, WEFT_SEVERITY_WARNING, _ ("The input holds no snapshots"));

  return TRUE;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_autofree CaliFile *files = g_new0 (CaliFile, request->n_sources);
  g_autoptr (GPtrArray) sound = g_ptr_array_new ();
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (CaliThread));
  CaliRun run = {
    .request = request,
    .builder = builder,
    .catalog = weft_builder_get_catalog (builder),
    .files = sound,
    .threads = threads,
  };
  gboolean is_loaded = TRUE;

  g_array_set_clear_func (threads, cali_thread_clear);
  weft_parallel_for (request->n_sources, read_file, &(Reading){ request, builder, files });

  for (guint i = 0; i < request->n_sources && is_loaded; i++)
    if (files[i].error == NULL)
      g_ptr_array_add (sound, &files[i]);
    else
      is_loaded = pass_over (request, builder, i, sound->len == 0 && i + 1 == request->n_sources,
                             files[i].error, error);
  is_loaded = is_loaded && build (&run, error);

  for (guint i = 0; i < request->n_sources; i++)
    cali_file_clear (&files[i]);
  weft_id_map_clear (&run.lanes_by_rank);
  weft_id_map_clear (&run.groups);
  weft_id_map_clear (&run.shared_globals);

  return is_loaded;
}

static gboolean
read_records (const WeftLoadRequest *request,
              WeftBuilder *builder,
              WeftCursor *cursor,
              GError **error)
{
  gboolean has_read_any = FALSE;

  for (guint i = 0; i < request->n_sources && !cursor->is_done; i++)
    {
      g_autoptr (GError) problem = NULL;

      if (cali_read (request->sources[i], cursor, builder, &problem))
        has_read_any = TRUE;
      else if (!pass_over (request, builder, i, !has_read_any && i + 1 == request->n_sources,
                           problem, error))
        return FALSE;
    }

  return TRUE;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.cali", NULL };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "caliper",
    .title = N_ ("Caliper stream"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_TOGETHER,
    .sniff = sniff,
    .load = load,
    .read_records = read_records,
  };

  return &loader;
}
