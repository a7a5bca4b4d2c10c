#include "config.h"

#include "app/findings/weft-diagnostician.h"

#include "app/base/weft-job.h"

/* A diagnosis reads every event, so a larger trace gets one only when the user asks. */
#define MOST_RECORDS_UNASKED 30000000

enum
{
  PROP_SHOWS_WAITING = 1,
  PROP_SHOWS_PATH,
  PROP_SHOWS_EFFICIENCY,
  N_PROPS
};

enum
{
  DIAGNOSED,
  OVERLAY_CHANGED,
  N_SIGNALS
};

/* What is known about one trace. The job fills in all but the trace. */
typedef struct
{
  WeftTrace *trace;
  WeftDiagnosis *diagnosis;
  WeftWaitingTimes *waiting;
  WeftTable *profile;
} Results;

typedef struct
{
  WeftDiagnosis *diagnosis;
  guint32 verdict;
  WeftWaitingTimes *chain;
} ChainJob;

struct _WeftDiagnostician
{
  GObject parent_instance;

  WeftSession *session; /* owns us */
  gboolean shows[N_PROPS];
  gboolean is_deferred;

  WeftJobSlot diagnosis_slot;
  WeftJobSlot chain_slot;
  Results results;
  WeftWaitingTimes *chain;
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (WeftDiagnostician, weft_diagnostician, G_TYPE_OBJECT)

static void
clear_results (Results *results)
{
  g_clear_object (&results->trace);
  g_clear_pointer (&results->diagnosis, weft_diagnosis_unref);
  g_clear_pointer (&results->waiting, weft_waiting_times_unref);
  g_clear_object (&results->profile);
}

static void
run_diagnosis_job (gpointer data, GCancellable *cancellable)
{
  Results *job = data;

  job->diagnosis = weft_diagnosis_new (job->trace);
  job->waiting = weft_waiting_times_new (job->diagnosis, WEFT_NONE);
  job->profile =
      weft_critical_path_dup_profile (job->diagnosis->path, job->diagnosis->waits->trace);
}

static void
announce (WeftDiagnostician *self)
{
  g_signal_emit (self, signals[DIAGNOSED], 0);
  g_signal_emit (self, signals[OVERLAY_CHANGED], 0);
}

static void
finish_diagnosis_job (gpointer owner, gpointer data)
{
  WeftDiagnostician *self = owner;
  Results *job = data;

  clear_results (&self->results);
  self->results = *job;
  *job = (Results){ 0 };
  announce (self);
}

static void
free_diagnosis_job (gpointer job)
{
  clear_results (job);
  g_free (job);
}

static void
run_chain_job (gpointer data, GCancellable *cancellable)
{
  ChainJob *job = data;

  job->chain = weft_waiting_times_new (job->diagnosis, job->verdict);
}

static void
set_chain (WeftDiagnostician *self, WeftWaitingTimes *chain)
{
  if (chain == self->chain)
    return;

  g_clear_pointer (&self->chain, weft_waiting_times_unref);
  self->chain = chain;
  g_signal_emit (self, signals[OVERLAY_CHANGED], 0);
}

static void
finish_chain_job (gpointer self, gpointer job)
{
  set_chain (self, g_steal_pointer (&((ChainJob *) job)->chain));
}

static void
free_chain_job (gpointer data)
{
  ChainJob *job = data;

  g_clear_pointer (&job->chain, weft_waiting_times_unref);
  weft_diagnosis_unref (job->diagnosis);
  g_free (job);
}

static void
hide_chain (WeftDiagnostician *self)
{
  weft_job_slot_cancel (&self->chain_slot);
  set_chain (self, NULL);
}

static void
start_diagnosis (WeftDiagnostician *self)
{
  static const WeftJobType type = { run_diagnosis_job, finish_diagnosis_job, free_diagnosis_job };

  self->is_deferred = FALSE;
  weft_job_slot_start (
      &self->diagnosis_slot, &type, self,
      g_memdup2 (&(Results){ .trace = g_object_ref (self->results.trace) }, sizeof (Results)));
}

/* The diagnosis is of the repaired clocks, whichever are shown. */
static void
follow_trace (WeftDiagnostician *self)
{
  WeftTrace *trace = weft_session_get_repaired_trace (self->session);

  if (trace != self->results.trace)
    {
      hide_chain (self);
      weft_job_slot_cancel (&self->diagnosis_slot);
      clear_results (&self->results);
      self->results.trace = g_object_ref (trace);

      self->is_deferred = weft_trace_is_parallel (trace);
      if (self->is_deferred && weft_trace_get_counts (trace)->records <= MOST_RECORDS_UNASKED)
        start_diagnosis (self);
    }

  announce (self);
}

static void
weft_diagnostician_finalize (GObject *object)
{
  WeftDiagnostician *self = WEFT_DIAGNOSTICIAN (object);

  weft_job_slot_clear (&self->diagnosis_slot);
  weft_job_slot_clear (&self->chain_slot);
  clear_results (&self->results);
  g_clear_pointer (&self->chain, weft_waiting_times_unref);

  G_OBJECT_CLASS (weft_diagnostician_parent_class)->finalize (object);
}

static void
weft_diagnostician_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, WEFT_DIAGNOSTICIAN (object)->shows[id]);
}

static void
weft_diagnostician_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WEFT_DIAGNOSTICIAN (object)->shows[id] = g_value_get_boolean (value);
  if (g_value_get_boolean (value))
    weft_diagnostician_ask (WEFT_DIAGNOSTICIAN (object));
  g_signal_emit (object, signals[OVERLAY_CHANGED], 0);
}

static void
weft_diagnostician_class_init (WeftDiagnosticianClass *klass)
{
  static const char *const properties[N_PROPS] = { NULL, "shows-waiting", "shows-path",
                                                   "shows-efficiency" };
  static const char *const names[N_SIGNALS] = { "diagnosed", "overlay-changed" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = weft_diagnostician_finalize;
  object_class->get_property = weft_diagnostician_get_property;
  object_class->set_property = weft_diagnostician_set_property;

  for (guint id = 1; id < N_PROPS; id++)
    g_object_class_install_property (
        object_class, id,
        g_param_spec_boolean (properties[id], NULL, NULL, FALSE,
                              G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  for (guint id = 0; id < N_SIGNALS; id++)
    signals[id] = g_signal_new (names[id], WEFT_TYPE_DIAGNOSTICIAN, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void
weft_diagnostician_init (WeftDiagnostician *self)
{
}

/**
 * weft_diagnostician_for_session:
 *
 * Returns: (transfer none): the one that lives as long as @session does
 */
WeftDiagnostician *
weft_diagnostician_for_session (WeftSession *session)
{
  WeftDiagnostician *self = g_object_get_data (G_OBJECT (session), "weft-diagnostician");

  if (self == NULL)
    {
      self = g_object_new (WEFT_TYPE_DIAGNOSTICIAN, NULL);
      self->session = session;
      g_object_set_data_full (G_OBJECT (session), "weft-diagnostician", self, g_object_unref);
      g_signal_connect_swapped (session, "trace-changed", G_CALLBACK (follow_trace), self);
      g_signal_connect_swapped (session, "selection-changed", G_CALLBACK (hide_chain), self);
      follow_trace (self);
    }

  return self;
}

/* Whether there could be a diagnosis, but it waits for weft_diagnostician_ask(). */
gboolean
weft_diagnostician_is_deferred (WeftDiagnostician *self)
{
  return self->is_deferred;
}

void
weft_diagnostician_ask (WeftDiagnostician *self)
{
  if (!self->is_deferred)
    return;

  start_diagnosis (self);
  announce (self);
}

gboolean
weft_diagnostician_is_busy (WeftDiagnostician *self)
{
  return weft_job_slot_is_busy (&self->diagnosis_slot) || weft_job_slot_is_busy (&self->chain_slot);
}

/**
 * weft_diagnostician_get_diagnosis:
 *
 * Returns: (transfer none) (nullable)
 */
WeftDiagnosis *
weft_diagnostician_get_diagnosis (WeftDiagnostician *self)
{
  return self->results.diagnosis;
}

/**
 * weft_diagnostician_get_profile:
 *
 * Returns: (transfer none) (nullable): of the critical path
 */
WeftTable *
weft_diagnostician_get_profile (WeftDiagnostician *self)
{
  return self->results.profile;
}

/**
 * weft_diagnostician_dup_findings:
 *
 * Returns: (transfer full) (element-type WeftFinding): in the time of the clocks that are shown
 */
GArray *
weft_diagnostician_dup_findings (WeftDiagnostician *self)
{
  GArray *findings = self->results.diagnosis != NULL
                         ? g_array_copy (self->results.diagnosis->findings)
                         : g_array_new (FALSE, FALSE, sizeof (WeftFinding));

  for (guint i = 0; i < findings->len; i++)
    {
      WeftFinding *finding = &g_array_index (findings, WeftFinding, i);

      finding->range =
          weft_convert_range (self->results.trace, weft_session_get_trace (self->session),
                              finding->lane, finding->range);
    }

  return findings;
}

/**
 * weft_diagnostician_dup_overlay:
 *
 * Returns: (transfer full)
 */
WeftOverlay
weft_diagnostician_dup_overlay (WeftDiagnostician *self)
{
  return weft_overlay_copy (&(WeftOverlay){
      .waiting = self->shows[PROP_SHOWS_WAITING] ? self->results.waiting : NULL,
      .chain = self->chain,
      .path = self->shows[PROP_SHOWS_PATH] ? self->results.diagnosis : NULL,
      .shows_efficiency = self->shows[PROP_SHOWS_EFFICIENCY] && self->results.diagnosis != NULL,
  });
}

/* Until the selection changes. Findings from elsewhere have no chain. */
void
weft_diagnostician_show_chain (WeftDiagnostician *self, const WeftFinding *finding)
{
  static const WeftJobType type = { run_chain_job, finish_chain_job, free_chain_job };
  WeftDiagnosis *diagnosis = self->results.diagnosis;

  hide_chain (self);
  for (guint i = 0; diagnosis != NULL && i < diagnosis->verdicts->count; i++)
    if (g_array_index (diagnosis->findings, WeftFinding, i).summary == finding->summary)
      weft_job_slot_start (
          &self->chain_slot, &type, self,
          g_memdup2 (&(ChainJob){ weft_diagnosis_ref (diagnosis), i, NULL }, sizeof (ChainJob)));
}
