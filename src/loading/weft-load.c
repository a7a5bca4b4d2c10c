#include "config.h"

#include "loading/weft-inputs-private.h"

#include <glib/gi18n-lib.h>

#include "loading/weft-origin.h"
#include "loading/weft-registry.h"

/* One load. The sources go to a loader's load(), or to one of its exporters. */
typedef struct
{
  WeftLoadRequest request;
  WeftBuilder *builder;
  const char *exporter;
  GOutputStream *output;
  WeftCursor *cursor;

  const WeftLoader *loader; /* of the first input that has one */
  GPtrArray *waiting;       /* for a loader that does not take them one by one */
  GHashTable *seen_files;
  guint n_loaded;
  guint n_ignored;
  GError *first_problem;
} Load;

static gboolean
is_cancelled (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static gboolean
run_exporter (Load *self, const WeftLoader *loader, GError **error)
{
  for (const WeftExporter *exporter = loader->exporters; exporter != NULL && exporter->id != NULL;
       exporter++)
    if (exporter->write != NULL && g_str_equal (exporter->id, self->exporter))
      return exporter->write (&self->request, self->builder, self->output, error);

  return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("This input (%s) cannot be exported as %s"),
                    _ (loader->title), self->exporter);
}

static void
attach_origin (Load *self, const WeftLoader *loader)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (WeftOrigin) origin = NULL;

  for (guint i = 0; i < self->request.n_sources; i++)
    g_ptr_array_add (files, g_object_ref (weft_source_get_file (self->request.sources[i])));
  origin = weft_origin_new (loader, files, self->request.options);
  weft_builder_attach (self->builder, G_OBJECT (origin));
}

static gboolean
run_loader (Load *self,
            const WeftLoader *loader,
            WeftSource *const *sources,
            guint n_sources,
            GError **error)
{
  gboolean is_read;

  self->request.sources = sources;
  self->request.n_sources = n_sources;

  if (self->exporter != NULL)
    is_read = run_exporter (self, loader, error);
  else if (self->cursor != NULL && loader->read_records != NULL)
    is_read = loader->read_records (&self->request, self->builder, self->cursor, error);
  else
    is_read = loader->load (&self->request, self->builder, error);
  if (!is_read)
    return FALSE;

  if (loader->read_records != NULL)
    attach_origin (self, loader);
  self->n_loaded++;

  return !g_cancellable_set_error_if_cancelled (self->request.cancellable, error);
}

static GFile *
follow_links (GFile *file)
{
  g_autofree char *path = g_file_is_native (file) ? realpath (g_file_peek_path (file), NULL) : NULL;

  return path != NULL ? g_file_new_for_path (path) : g_object_ref (file);
}

static gboolean
take_input (Load *self, WeftInput *input, GError **error)
{
  const WeftLoader *loader = input->loader;

  if (!g_hash_table_add (self->seen_files, follow_links (weft_source_get_file (input->source))))
    return TRUE;

  if (self->loader == NULL)
    {
      self->loader = loader;
      weft_builder_set_format (self->builder, loader->id);
    }

  if (self->loader->inputs == WEFT_INPUTS_EACH && loader->inputs == WEFT_INPUTS_EACH)
    return run_loader (self, loader, &input->source, 1, error);

  if (loader != self->loader)
    return weft_fail (
        error, WEFT_ERROR_USAGE,
        _ ("Its format (%s) is not that of the files before it (%s); open them separately"),
        _ (loader->title), _ (self->loader->title));
  if (loader->inputs == WEFT_INPUTS_ONE && self->waiting->len > 0)
    {
      /* With its folder, since the anchors of all runs have one name. */
      g_autofree char *first =
          g_file_get_parse_name (weft_source_get_file (self->waiting->pdata[0]));

      return weft_fail (error, WEFT_ERROR_USAGE,
                        _ ("It is another trace than %s; open them one at a time"), first);
    }

  g_ptr_array_add (self->waiting, g_object_ref (input->source));

  return TRUE;
}

/* A bad file among several is reported, and the rest go on. */
static gboolean
visit_input (Load *self, WeftInput *input, const WeftLoader *chosen, GError **error)
{
  g_autoptr (GError) problem = NULL;

  if (_weft_input_identify (input, chosen, &self->request, &problem)
      && take_input (self, input, &problem))
    return TRUE;

  if (!input->is_named && g_error_matches (problem, WEFT_ERROR, WEFT_ERROR_UNKNOWN_FORMAT))
    {
      self->n_ignored++;
      return TRUE;
    }

  g_prefix_error (&problem, "%s: ", weft_source_get_name (input->source));
  if (is_cancelled (problem) || g_error_matches (problem, WEFT_ERROR, WEFT_ERROR_USAGE))
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }

  weft_builder_report (self->builder, WEFT_SEVERITY_LOSS, "%s", problem->message);
  if (self->first_problem == NULL)
    self->first_problem = g_steal_pointer (&problem);

  return TRUE;
}

/* A process that died before it wrote anything leaves a file that only its name tells from others.
 */
static void
report_empty_inputs (Load *self, const GArray *inputs)
{
  for (guint i = 0; i < inputs->len; i++)
    {
      const WeftInput *input = &g_array_index (inputs, WeftInput, i);
      const char *name = weft_source_get_name (input->source);
      gsize length;

      for (const char *const *pattern = self->loader->patterns;
           input->loader == NULL && pattern != NULL && *pattern != NULL; pattern++)
        if (g_pattern_match_simple (*pattern, name)
            && weft_source_peek (input->source, 1, &length, NULL) != NULL && length == 0)
          weft_builder_report (self->builder, WEFT_SEVERITY_LOSS, "%s: %s", name,
                               _ ("The file is empty"));
      weft_source_close (input->source);
    }
}

static gboolean
read_inputs (Load *self,
             GArray *inputs,
             const WeftLoader *chosen,
             const char *title,
             GError **error)
{
  for (guint i = 0; i < inputs->len; i++)
    {
      WeftInput *input = &g_array_index (inputs, WeftInput, i);

      if (!visit_input (self, input, chosen, error))
        return FALSE;
      if (inputs->len > 1)
        weft_source_close (input->source);
    }

  if (self->waiting->len > 0
      && !run_loader (self, self->loader, (WeftSource *const *) self->waiting->pdata,
                      self->waiting->len, error))
    {
      if (self->waiting->len == 1)
        g_prefix_error (error, "%s: ", weft_source_get_name (self->waiting->pdata[0]));
      return FALSE;
    }

  if (self->n_loaded == 0 && self->first_problem != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->first_problem));
      return FALSE;
    }
  if (self->n_loaded == 0)
    return weft_fail (error, WEFT_ERROR_UNKNOWN_FORMAT,
                      _ ("%s: The folder holds no file that Weft knows"), title);

  if (self->n_ignored > 0 && self->loader->inputs != WEFT_INPUTS_ONE)
    {
      report_empty_inputs (self, inputs);
      weft_builder_report (self->builder, WEFT_SEVERITY_NOTE,
                           _ ("Files in the folder that are empty or in no known format: %u"),
                           self->n_ignored);
    }

  return TRUE;
}

/* A misspelt option would else give a wrong trace without a word. */
static void
report_unused_options (Load *self)
{
  g_autoptr (GList) keys =
      g_list_sort (g_hash_table_get_keys (self->request.options), (GCompareFunc) strcmp);

  for (const GList *key = keys; key != NULL; key = key->next)
    if (!g_hash_table_contains (self->request.used_options, key->data))
      weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                           _ ("This input (%s) takes no option “%s”"), _ (self->loader->title),
                           (const char *) key->data);
}

/**
 * weft_load_dup_title:
 * @inputs: (array length=n_inputs)
 *
 * Returns: (transfer full): what a trace made from @inputs is called
 */
char *
weft_load_dup_title (GFile *const *inputs, guint n_inputs)
{
  g_autofree char *basename = g_file_get_basename (inputs[0]);
  g_autofree char *name = g_filename_display_name (basename);

  return n_inputs == 1 ? g_steal_pointer (&name)
                       : g_strdup_printf (_ ("%s and %u more"), name, n_inputs - 1);
}

/**
 * weft_load_and_export:
 * @inputs: (array length=n_inputs): files or folders
 * @options: (nullable)
 * @exporter: (nullable): the id of one of the loader's exporters
 *
 * Returns: (transfer full) (nullable): with an exporter, a trace that holds only diagnostics
 */
WeftTrace *
weft_load_and_export (GFile *const *inputs,
                      guint n_inputs,
                      const WeftLoadOptions *options,
                      const char *exporter,
                      GOutputStream *output,
                      GCancellable *cancellable,
                      GError **error)
{
  const WeftLoadOptions *given = options != NULL ? options : &(WeftLoadOptions){ 0 };
  const WeftLoader *chosen = given->format != NULL ? weft_registry_find (given->format) : NULL;
  WeftProgress unwatched = { 0 };
  g_autofree char *title = weft_load_dup_title (inputs, n_inputs);
  g_autoptr (WeftBuilder) builder = weft_builder_new (title);
  g_autoptr (GHashTable) no_options = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) used_options =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) seen_files =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GArray) listed = NULL;
  gboolean is_read;
  Load self = {
    .request.options = given->options != NULL ? given->options : no_options,
    .request.builder = builder,
    .request.progress = given->progress != NULL ? given->progress : &unwatched,
    .request.cancellable = cancellable,
    .request.offers = given->offers,
    .request.is_preview = given->is_preview,
    .request.used_options = used_options,
    .builder = builder,
    .exporter = exporter,
    .output = output,
    .cursor = given->cursor,
    .waiting = waiting,
    .seen_files = seen_files,
  };

  if (given->format != NULL && chosen == NULL)
    {
      weft_fail (error, WEFT_ERROR_USAGE, _ ("No loader is called “%s”"), given->format);
      return NULL;
    }

  /* For weft_check_not_source(). */
  for (guint i = 0; i < n_inputs; i++)
    weft_builder_attach (builder, G_OBJECT (inputs[i]));
  if (given->file != NULL)
    weft_builder_set_file (builder, given->file);
  weft_builder_set_snapshot_func (builder, given->snapshot_func, given->snapshot_data);
  listed = _weft_inputs_list (inputs, n_inputs, &self.request, error);
  is_read = listed != NULL && read_inputs (&self, listed, chosen, title, error);
  g_clear_error (&self.first_problem);
  if (is_read)
    report_unused_options (&self);

  return is_read ? weft_builder_finish (builder, error) : NULL;
}

/**
 * weft_load:
 * @inputs: (array length=n_inputs): files or folders, at least one
 * @options: (nullable)
 *
 * Reads one trace, with its clocks as recorded. It blocks, so the window calls it on a thread.
 *
 * Returns: (transfer full) (nullable)
 */
WeftTrace *
weft_load (GFile *const *inputs,
           guint n_inputs,
           const WeftLoadOptions *options,
           GCancellable *cancellable,
           GError **error)
{
  return weft_load_and_export (inputs, n_inputs, options, NULL, NULL, cancellable, error);
}
