#include "config.h"

#include "app/search/weft-finder.h"

#include "app/base/weft-job.h"

struct _WeftFinder
{
  GObject parent_instance;

  WeftSession *session; /* which owns us */

  char *search_text;
  WeftJobSlot searching;
  WeftHits *hits;
  GError *error;
  gboolean marks_hits;

  char *filter_text;
  WeftCriteria *filter;
  WeftQuantity colouring;
  WeftJobSlot tinting;
  WeftTint *tint;
};

typedef struct
{
  WeftSubject subject;
  char *text;
  WeftHits *hits;
  GError *error;
  WeftTint *tint;
} Job;

enum
{
  FILTER_CHANGED,
  HITS_CHANGED,
  TINT_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (WeftFinder, weft_finder, G_TYPE_OBJECT)

static Job *
make_job (WeftFinder *self)
{
  Job *job = g_new0 (Job, 1);

  weft_subject_init (&job->subject, weft_session_get_trace (self->session));
  job->subject.filter = weft_finder_dup_filter (self);
  job->subject.quantity = self->colouring;
  job->text = g_strdup (self->search_text);

  return job;
}

static void
free_job (gpointer data)
{
  g_autofree Job *job = data;

  weft_subject_clear (&job->subject);
  g_free (job->text);
  g_clear_pointer (&job->hits, weft_hits_free);
  g_clear_error (&job->error);
  g_clear_pointer (&job->tint, weft_tint_unref);
}

static void
run_search (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_autoptr (WeftCriteria) search =
      weft_criteria_new (job->subject.trace, job->text, WEFT_CRITERIA_SEARCH, &job->error);

  if (search != NULL)
    job->hits = weft_hits_new (search, job->subject.filter, cancellable);
}

static void
finish_search (gpointer owner, gpointer data)
{
  WeftFinder *self = owner;
  Job *job = data;

  g_clear_pointer (&self->hits, weft_hits_free);
  g_clear_error (&self->error);
  self->hits = g_steal_pointer (&job->hits);
  self->error = g_steal_pointer (&job->error);
  self->marks_hits = job->text != NULL && *job->text != '\0';
  g_signal_emit (self, signals[HITS_CHANGED], 0);
}

static void
start_search (WeftFinder *self)
{
  static const WeftJobType type = { run_search, finish_search, free_job };

  weft_job_slot_cancel (&self->searching);
  if (self->search_text != NULL)
    weft_job_slot_start (&self->searching, &type, self, make_job (self));
  else
    finish_search (self, &(Job){ 0 });
}

static void
run_tint (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->tint = weft_tint_new (&job->subject);
}

static void
finish_tint (gpointer owner, gpointer data)
{
  WeftFinder *self = owner;

  g_clear_pointer (&self->tint, weft_tint_unref);
  self->tint = g_steal_pointer (&((Job *) data)->tint);
  g_signal_emit (self, signals[TINT_CHANGED], 0);
}

static void
start_tint (WeftFinder *self)
{
  static const WeftJobType type = { run_tint, finish_tint, free_job };

  weft_job_slot_cancel (&self->tinting);
  if (self->filter != NULL || !weft_quantity_is_time (self->colouring))
    weft_job_slot_start (&self->tinting, &type, self, make_job (self));
  else if (self->tint != NULL)
    finish_tint (self, &(Job){ 0 });
}

static void
on_trace_changed (WeftFinder *self)
{
  start_search (self);
  start_tint (self);
}

static void
weft_finder_finalize (GObject *object)
{
  WeftFinder *self = WEFT_FINDER (object);

  weft_job_slot_clear (&self->searching);
  weft_job_slot_clear (&self->tinting);
  g_free (self->search_text);
  g_free (self->filter_text);
  g_clear_pointer (&self->hits, weft_hits_free);
  g_clear_error (&self->error);
  g_clear_pointer (&self->filter, weft_criteria_unref);
  g_clear_pointer (&self->tint, weft_tint_unref);

  G_OBJECT_CLASS (weft_finder_parent_class)->finalize (object);
}

static void
weft_finder_class_init (WeftFinderClass *klass)
{
  static const char *const names[N_SIGNALS] = { "filter-changed", "hits-changed", "tint-changed" };

  G_OBJECT_CLASS (klass)->finalize = weft_finder_finalize;

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], WEFT_TYPE_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
weft_finder_init (WeftFinder *self)
{
  self->colouring = WEFT_QUANTITY_DEFAULT;
}

/**
 * weft_finder_for_session:
 *
 * Returns: (transfer none)
 */
WeftFinder *
weft_finder_for_session (WeftSession *session)
{
  WeftFinder *self = g_object_get_data (G_OBJECT (session), "weft-finder");

  if (self == NULL)
    {
      self = g_object_new (WEFT_TYPE_FINDER, NULL);
      self->session = session;
      g_object_set_data_full (G_OBJECT (session), "weft-finder", self, g_object_unref);
      g_signal_connect_swapped (session, "trace-changed", G_CALLBACK (on_trace_changed), self);
    }

  return self;
}

void
weft_finder_search (WeftFinder *self, const char *text)
{
  if (g_strcmp0 (text, self->search_text) == 0)
    return;

  g_free (self->search_text);
  self->search_text = g_strdup (text);
  start_search (self);
}

/* %NULL without a search. */
const char *
weft_finder_get_search_text (WeftFinder *self)
{
  return self->search_text;
}

gboolean
weft_finder_is_searching (WeftFinder *self)
{
  return weft_job_slot_is_busy (&self->searching);
}

/**
 * weft_finder_get_hits:
 *
 * Returns: (transfer none) (nullable): those of the last search that has ended, which may be of an
 *   earlier snapshot
 */
const WeftHits *
weft_finder_get_hits (WeftFinder *self)
{
  return self->hits;
}

/* Likewise, unless they are simply all events. */
const WeftHits *
weft_finder_get_marked_hits (WeftFinder *self)
{
  return self->marks_hits ? self->hits : NULL;
}

/* What is wrong with the text of the search, or %NULL. */
const GError *
weft_finder_get_error (WeftFinder *self)
{
  return self->error;
}

/* An empty @text removes the filter, and one with an error leaves it as it is. */
gboolean
weft_finder_set_filter (WeftFinder *self, const char *text, GError **error)
{
  WeftCriteria *filter = NULL;

  if (*text != '\0'
      && (filter = weft_criteria_new (weft_session_get_trace (self->session), text,
                                      WEFT_CRITERIA_FILTER, error))
             == NULL)
    return FALSE;

  g_clear_pointer (&self->filter, weft_criteria_unref);
  g_free (self->filter_text);
  self->filter = filter;
  self->filter_text = filter != NULL ? g_strdup (text) : NULL;
  on_trace_changed (self);
  g_signal_emit (self, signals[FILTER_CHANGED], 0);

  return TRUE;
}

/* %NULL without a filter. */
const char *
weft_finder_get_filter_text (WeftFinder *self)
{
  return self->filter_text;
}

/**
 * weft_finder_dup_filter:
 *
 * Returns: (transfer full) (nullable): for the session's trace as it is now
 */
WeftCriteria *
weft_finder_dup_filter (WeftFinder *self)
{
  WeftTrace *trace = weft_session_get_trace (self->session);

  if (self->filter != NULL && self->filter->trace != trace)
    {
      weft_criteria_unref (self->filter);
      self->filter = weft_criteria_new (trace, self->filter_text, WEFT_CRITERIA_FILTER, NULL);
    }

  return self->filter != NULL ? weft_criteria_ref (self->filter) : NULL;
}

/* Plain time gives the usual colours. */
void
weft_finder_set_colouring (WeftFinder *self, WeftQuantity quantity)
{
  if (quantity.amount == self->colouring.amount && quantity.per == self->colouring.per)
    return;

  self->colouring = quantity;
  start_tint (self);
}

/**
 * weft_finder_get_tint:
 *
 * Returns: (transfer none) (nullable): for the session's trace as it is now
 */
WeftTint *
weft_finder_get_tint (WeftFinder *self)
{
  return self->tint != NULL && self->tint->subject.trace == weft_session_get_trace (self->session)
             ? self->tint
             : NULL;
}
