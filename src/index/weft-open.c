/* Decides how an input is opened: from an index, into one, or just into memory. */

#include "config.h"

#include "index/weft-open.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/mman.h>

#include "analysis/weft-clock-repair.h"
#include "index/weft-cache.h"
#include "index/weft-index-places.h"
#include "index/weft-reader.h"
#include "loading/weft-option.h"

/* An index is at most about twice the size of its input, unless that is packed. */
#define MOST_GROWTH 2
#define LARGEST_PART_OF_MEMORY 8

typedef struct
{
  WeftSurvey *survey;
  const WeftLoadOptions *options;
  gboolean isolates;
  GCancellable *cancellable;
} Opening;

/* A load that is to be indexed in the background. */
typedef struct
{
  WeftSurvey *survey;
  WeftTrace *trace;
  GPtrArray *offers;
} Chore;

static GMutex chores_mutex;
static GThreadPool *chores;

static WeftBlockFile *
open_blocks (int fd)
{
  return weft_block_file_new (fcntl (fd, F_DUPFD_CLOEXEC, 0), weft_team_get_alone ());
}

static void
do_chore (gpointer data, gpointer user_data)
{
  g_autofree Chore *chore = data;
  g_autofree char *path = weft_cache_dup_index_path (chore->survey);
  g_autoptr (WeftPartFile) part = weft_index_begin (chore->survey, path, FALSE, NULL);
  g_autoptr (WeftBlockFile) file = part != NULL ? open_blocks (part->fd) : NULL;

  weft_thread_step_back (10);
  if (file != NULL && weft_index_write (chore->survey, file, chore->trace, chore->offers, NULL))
    weft_index_publish (chore->survey, part, NULL);

  weft_survey_unref (chore->survey);
  g_object_unref (chore->trace);
  g_ptr_array_unref (chore->offers);
}

static void
index_later (WeftSurvey *survey, WeftTrace *trace, GPtrArray *offers)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&chores_mutex);
  Chore chore = { weft_survey_ref (survey), g_object_ref (trace), g_ptr_array_ref (offers) };

  /* Exclusive, since the thread gives up priority that it cannot get back. */
  if (chores == NULL)
    chores = g_thread_pool_new (do_chore, NULL, 1, TRUE, NULL);
  g_thread_pool_push (chores, g_memdup2 (&chore, sizeof chore), NULL);
}

/* Waits for the indexes that are being written in the background. Without this, they are lost when
 * the program ends, and nothing of them is left. */
void
weft_open_finish_indexing (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&chores_mutex);

  if (chores != NULL)
    g_thread_pool_free (g_steal_pointer (&chores), FALSE, TRUE);
}

static WeftTrace *
load_here (GFile *const *inputs,
           guint n_inputs,
           const WeftLoadOptions *options,
           GCancellable *cancellable,
           GError **error)
{
  g_autoptr (WeftTrace) recorded = weft_load (inputs, n_inputs, options, cancellable, error);

  return recorded != NULL ? weft_repair_clocks (recorded) : NULL;
}

/**
 * load_into:
 * @path: (nullable): what the file is to be called
 */
static WeftTrace *
load_into (const Opening *self, int fd, const char *path, GError **error)
{
  g_autoptr (WeftBlockFile) file = open_blocks (fd);
  g_autoptr (WeftThrift) thrift =
      path != NULL && !self->isolates ? weft_index_limit_memory (path) : NULL;
  gboolean is_built =
      self->isolates
          ? weft_reader_run (self->survey, file, path, self->options, self->cancellable, error)
          : weft_index_build (self->survey, file, self->options, self->cancellable, error);

  if (!is_built || !weft_index_check_head (self->survey, file, error))
    return NULL;

  g_ptr_array_set_size (self->options->offers, 0);

  return weft_index_read (self->survey, file, self->options->offers, error);
}

/* Returns %NULL without an error if the index cannot be written there. */
static WeftTrace *
load_into_index (const Opening *self, const char *path, GError **error)
{
  g_autoptr (WeftPartFile) part = weft_index_begin (self->survey, path, FALSE, NULL);
  WeftTrace *trace = part != NULL ? load_into (self, part->fd, path, error) : NULL;

  /* One that cannot be kept still serves for as long as the trace is open. */
  if (trace != NULL)
    weft_index_publish (self->survey, part, NULL);

  if (*error != NULL && (*error)->domain == WEFT_INDEX_ERROR)
    {
      g_clear_error (error);
      g_ptr_array_set_size (self->options->offers, 0);
      if (self->options->progress != NULL)
        weft_progress_set (self->options->progress, 0, 0);
    }

  return trace;
}

static WeftTrace *
load_into_memory (const Opening *self, GError **error)
{
  const GPtrArray *inputs = self->survey->inputs;
  WeftTrace *trace;
  int fd;

  if (!self->isolates)
    return load_here ((GFile *const *) inputs->pdata, inputs->len, self->options, self->cancellable,
                      error);

  fd = memfd_create ("weft-trace", MFD_CLOEXEC);
  trace = load_into (self, fd, NULL, error);
  close (fd);

  return trace;
}

static gboolean
is_too_large_to_load (const WeftSurvey *survey, const WeftOpenPolicy *policy)
{
  return survey->size >= weft_spill_get_memory_size () / LARGEST_PART_OF_MEMORY
         || (survey->size >= policy->large_size
             && survey->size * MOST_GROWTH <= weft_cache_get_limit ());
}

/* Returns %NULL without an error if there is none that fits. @unfit is then set if there is one. */
static WeftTrace *
find_index (const Opening *self, const char *path, char **unfit, GError **error)
{
  WeftTrace *trace =
      weft_index_open (self->survey, path, self->options->offers, self->cancellable, error);

  if (g_error_matches (*error, WEFT_INDEX_ERROR, WEFT_INDEX_ERROR_UNFIT))
    {
      *unfit = g_steal_pointer (&(*error)->message);
      g_clear_error (error);
    }

  return trace;
}

/* That of a colleague may be of another version of Weft, and still serve them. */
static gboolean
is_ours (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 && status.st_uid == geteuid ();
}

static WeftTrace *
open_indexed (const Opening *self, const WeftOpenPolicy *policy, char **notice, GError **error)
{
  g_autofree char *beside = weft_survey_dup_index_path (self->survey);
  g_autofree char *cached = weft_cache_dup_index_path (self->survey);
  g_autofree char *unfit_beside = NULL;
  g_autofree char *unfit_cached = NULL;
  WeftTrace *trace = find_index (self, beside, &unfit_beside, error);
  gint64 start;

  if (trace == NULL && *error == NULL)
    trace = find_index (self, cached, &unfit_cached, error);

  if (trace == NULL && *error == NULL && unfit_beside != NULL)
    {
      g_autofree char *name = g_filename_display_basename (beside);

      *notice = g_strdup_printf (_ ("The index %s was not used: %s"), name, unfit_beside);
      if (is_ours (beside))
        trace = load_into_index (self, beside, error);
    }
  if (trace == NULL && *error == NULL
      && (unfit_cached != NULL || is_too_large_to_load (self->survey, policy)))
    trace = load_into_index (self, cached, error);
  if (trace != NULL || *error != NULL)
    return trace;

  start = g_get_monotonic_time ();
  trace = load_into_memory (self, error);
  if (trace != NULL && g_get_monotonic_time () - start >= policy->slow_time
      && self->survey->size >= policy->least_size && self->survey->size <= weft_cache_get_limit ())
    index_later (self->survey, trace, self->options->offers);

  return trace;
}

/**
 * weft_open:
 * @inputs: (array length=n_inputs)
 * @notice: (out) (nullable) (transfer full): why an index beside the trace was passed over
 *
 * Like weft_load(), but with indexes. An index of the user's that does not fit is built again.
 *
 * Returns: (transfer full) (nullable): the trace, with its clocks repaired
 */
WeftTrace *
weft_open (GFile *const *inputs,
           guint n_inputs,
           const WeftLoadOptions *options,
           const WeftOpenPolicy *policy,
           char **notice,
           GCancellable *cancellable,
           GError **error)
{
  g_autoptr (WeftSurvey) survey = weft_survey_new (inputs, n_inputs, options, NULL);
  g_autoptr (GPtrArray) offers =
      options->offers != NULL ? g_ptr_array_ref (options->offers) : weft_option_array_new ();
  WeftLoadOptions own = *options;
  Opening self = { survey, &own, FALSE, cancellable };
  GError *problem = NULL;
  WeftTrace *trace;

  *notice = NULL;
  if (survey == NULL || (options->cursor != NULL && survey->loader->read_records != NULL))
    return load_here (inputs, n_inputs, options, cancellable, error);

  if (!policy->ignores_indexes)
    weft_survey_measure (survey);
  own.offers = offers;
  self.isolates = policy->isolates && (survey->loader->flags & WEFT_LOADER_MAY_CRASH) != 0;
  trace = policy->ignores_indexes ? load_into_memory (&self, &problem)
                                  : open_indexed (&self, policy, notice, &problem);
  if (problem != NULL)
    g_propagate_error (error, problem);

  return trace;
}
