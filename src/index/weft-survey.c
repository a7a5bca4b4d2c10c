#include "config.h"

#include "index/weft-survey.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "loading/weft-inputs-private.h"
#include "loading/weft-registry.h"
#include "util/weft-hash.h"
#include "util/weft-install.h"

#define FILES_PER_BATCH 2048

typedef struct
{
  WeftSurvey *survey;
  guint n_listed; /* the files before those that the loader adds */
  GMutex mutex;
} Measuring;

static guint64
hash_text (guint64 hash, const char *text)
{
  return weft_hash_mix (hash, weft_hash_bytes (text, strlen (text)));
}

static guint64
hash_name (guint64 hash, const char *path)
{
  const char *slash = strrchr (path, '/');

  return hash_text (hash, slash != NULL ? slash + 1 : path);
}

/* No program can set the time of the last change of status. It shows a rewrite that kept the size
 * and the date, and ties an index to these very files: one that came in an archive never fits. */
static guint64
hash_status (guint64 hash, const struct stat *status)
{
  const gint64 facts[] = { status->st_size, status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                           status->st_ctim.tv_sec, status->st_ctim.tv_nsec };

  return weft_hash_mix (hash, weft_hash_bytes (facts, sizeof facts));
}

/* Those that are listed are read in their order, while a loader lists parts in any. A lone file
 * goes by the name that it has behind any link. */
static guint64
hash_place (const Measuring *self, guint index)
{
  const WeftSurvey *survey = self->survey;

  return hash_name (MIN (index, self->n_listed) + 1,
                    index == 0 && self->n_listed == 1 ? survey->path : survey->files->pdata[index]);
}

/* Who may not enter a folder may not read what is in it either. */
static mode_t
find_readers (const struct stat *status, gid_t group)
{
  gboolean is_folder = S_ISDIR (status->st_mode);

  if (status->st_mode & (is_folder ? S_IXOTH : S_IROTH))
    return S_IRGRP | S_IROTH;

  return status->st_mode & (is_folder ? S_IXGRP : S_IRGRP) && status->st_gid == group ? S_IRGRP : 0;
}

static void
measure_batch (guint batch, gpointer data)
{
  Measuring *self = data;
  WeftSurvey *survey = self->survey;
  guint end = MIN ((batch + 1) * FILES_PER_BATCH, survey->files->len);
  g_autofree char *last_folder = NULL;
  guint64 size = 0, fingerprint = 0;
  mode_t readers = S_IRGRP | S_IROTH;

  for (guint i = batch * FILES_PER_BATCH; i < end; i++)
    {
      char *folder = g_path_get_dirname (survey->files->pdata[i]);
      struct stat status;

      if (stat (survey->files->pdata[i], &status) == 0)
        {
          size += status.st_size;
          fingerprint += hash_status (hash_place (self, i), &status);
          readers &= find_readers (&status, survey->group);
        }
      if (g_strcmp0 (folder, last_folder) != 0 && stat (folder, &status) == 0)
        readers &= find_readers (&status, survey->group);
      g_free (last_folder);
      last_folder = folder;
    }

  g_mutex_lock (&self->mutex);
  survey->size += size;
  survey->fingerprint += fingerprint;
  survey->readers &= readers;
  g_mutex_unlock (&self->mutex);
}

/* Adds the other files of a trace of many, and fills in what is known of them all. It asks the file
 * system about each, so only one process of a team does it. */
void
weft_survey_measure (WeftSurvey *self)
{
  Measuring measuring = { .survey = self, .n_listed = self->files->len };
  struct stat status = { 0 };

  if (self->loader->list_parts != NULL)
    self->loader->list_parts (self->anchor, self->files);

  stat (self->path, &status);
  self->group = status.st_gid;
  self->readers = find_readers (&status, self->group);

  g_mutex_init (&measuring.mutex);
  weft_parallel_for ((self->files->len + FILES_PER_BATCH - 1) / FILES_PER_BATCH, measure_batch,
                     &measuring);
  g_mutex_clear (&measuring.mutex);

  self->fingerprint = weft_hash_mix (self->fingerprint, self->variant);
}

/* The digest of Weft's sources knows nothing of a loader that was built elsewhere. */
static guint64
find_loader_version (const WeftLoader *loader)
{
  g_autofree char *bundled = weft_install_dup_loader_folder ();
  g_autofree char *folder = NULL;
  struct stat status;
  Dl_info plugin;

  if (dladdr ((void *) loader->load, &plugin) == 0 || stat (plugin.dli_fname, &status) != 0)
    return 0;
  folder = g_path_get_dirname (plugin.dli_fname);

  return g_str_equal (folder, bundled) ? 0 : hash_status (1, &status);
}

static guint64
find_variant (const WeftSurvey *self)
{
  guint64 variant = self->format != NULL ? hash_text (1, self->format) : 0;
  GHashTableIter options;
  gpointer key, value;

  g_hash_table_iter_init (&options, self->options);
  while (g_hash_table_iter_next (&options, &key, &value))
    variant += hash_text (hash_text (2, key), value);
  for (guint i = 1; i < self->inputs->len; i++)
    variant = hash_name (variant + 1, g_file_peek_path (self->inputs->pdata[i]));

  /* A loader may show the name of a file, but finds the parts of a trace behind a link. */
  if (self->files->len == 1 && self->loader->list_parts == NULL
      && hash_name (0, self->files->pdata[0]) != hash_name (0, self->path))
    variant = hash_name (variant + 1, self->files->pdata[0]);

  return variant;
}

/* A pipe can be read only once, and has nothing to tell by later whether it is the same. */
static gboolean
check_inputs (GFile *const *inputs, guint n_inputs, GError **error)
{
  for (guint i = 0; i < n_inputs; i++)
    {
      const char *path = g_file_peek_path (inputs[i]);
      struct stat status;

      if (path == NULL
          || (stat (path, &status) == 0 && !S_ISREG (status.st_mode) && !S_ISDIR (status.st_mode)))
        return weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                          _ ("Only local files and folders can be indexed"));
    }

  return TRUE;
}

/* Takes the loader of the first file that has one, as a load does. */
static gboolean
find_loader (WeftSurvey *self, GArray *listed, GError **error)
{
  const WeftLoader *chosen = self->format != NULL ? weft_registry_find (self->format) : NULL;
  g_autoptr (GError) problem = NULL;

  for (guint i = 0; i < listed->len; i++)
    {
      WeftInput *input = &g_array_index (listed, WeftInput, i);

      g_clear_error (&problem);
      if (!_weft_input_identify (input, chosen, &(WeftLoadRequest){ 0 }, &problem))
        {
          g_prefix_error (&problem, "%s: ", weft_source_get_name (input->source));
          weft_source_close (input->source);
          continue;
        }

      self->loader = input->loader;
      self->anchor = g_object_ref (input->source);
      weft_source_close (self->anchor);
      if (self->loader->find_anchor != NULL && self->loader->list_parts == NULL)
        return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("This input (%s) cannot be indexed"),
                          _ (self->loader->title));
      return TRUE;
    }

  if (problem == NULL)
    return weft_fail (error, WEFT_ERROR_UNKNOWN_FORMAT, _ ("The folder is empty"));
  g_propagate_error (error, g_steal_pointer (&problem));

  return FALSE;
}

static gboolean
find_files (WeftSurvey *self, GError **error)
{
  g_autoptr (GArray) listed = _weft_inputs_list ((GFile *const *) self->inputs->pdata,
                                                 self->inputs->len, &(WeftLoadRequest){ 0 }, error);
  const char *named = g_file_peek_path (self->inputs->pdata[0]);

  if (listed == NULL || !find_loader (self, listed, error))
    return FALSE;

  for (guint i = 0; i < listed->len; i++)
    g_ptr_array_add (self->files, g_file_get_path (weft_source_get_file (
                                      g_array_index (listed, WeftInput, i).source)));

  /* A trace of many files has one index, by whichever of them it is opened. */
  if (listed->len == 1)
    named = self->files->pdata[0];
  self->path = realpath (named, NULL);
  if (self->path == NULL)
    self->path = g_strdup (named);

  return TRUE;
}

/**
 * weft_survey_new:
 * @inputs: (array length=n_inputs)
 *
 * Returns: (transfer full) (nullable): %NULL if the inputs cannot be indexed
 */
WeftSurvey *
weft_survey_new (GFile *const *inputs,
                 guint n_inputs,
                 const WeftLoadOptions *options,
                 GError **error)
{
  g_autoptr (WeftSurvey) self = g_atomic_rc_box_new0 (WeftSurvey);

  self->inputs = g_ptr_array_new_with_free_func (g_object_unref);
  self->files = g_ptr_array_new_with_free_func (g_free);
  self->format = g_strdup (options->format);
  self->options = options->options != NULL ? g_hash_table_ref (options->options)
                                           : g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < n_inputs; i++)
    g_ptr_array_add (self->inputs, g_object_ref (inputs[i]));

  if (!check_inputs (inputs, n_inputs, error) || !find_files (self, error))
    return NULL;

  self->loader_version = find_loader_version (self->loader);
  self->variant = find_variant (self);

  return g_steal_pointer (&self);
}

WeftSurvey *
weft_survey_ref (WeftSurvey *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_survey_finalize (gpointer data)
{
  WeftSurvey *self = data;

  g_ptr_array_unref (self->inputs);
  g_ptr_array_unref (self->files);
  g_hash_table_unref (self->options);
  g_clear_object (&self->anchor);
  g_free (self->format);
  g_free (self->path);
}

void
weft_survey_unref (WeftSurvey *self)
{
  g_atomic_rc_box_release_full (self, weft_survey_finalize);
}

/* Whether the files are still as they were. */
gboolean
weft_survey_is_current (const WeftSurvey *self)
{
  g_autoptr (WeftSurvey) again = weft_survey_new (
      (GFile *const *) self->inputs->pdata, self->inputs->len,
      &(WeftLoadOptions){ .format = self->format, .options = self->options }, NULL);

  if (again == NULL)
    return FALSE;
  weft_survey_measure (again);

  return again->fingerprint == self->fingerprint;
}

/**
 * weft_survey_dup_index_path:
 *
 * Returns: (transfer full) (type filename): where an index beside the trace is, if there is one
 */
char *
weft_survey_dup_index_path (const WeftSurvey *self)
{
  if (self->variant == 0)
    return g_strconcat (self->path, WEFT_INDEX_SUFFIX, NULL);

  return g_strdup_printf ("%s.%08x" WEFT_INDEX_SUFFIX, self->path, (guint32) self->variant);
}
