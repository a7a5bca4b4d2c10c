#include "config.h"

#include "app/base/weft-causality.h"

#include "app/base/weft-job.h"
#include "model/weft-navigate.h"

/* Up to here logical time costs too little to wait until somebody asks for it. */
#define MOST_ENDPOINTS_UNASKED 100000

struct _WeftCausality
{
  GObject parent_instance;

  WeftSession *session; /* owns us */
  gboolean shows_cones;
  gboolean wants_logical;

  WeftJobSlot logical_slot;
  WeftJobSlot selection_slot;
  WeftLogical *logical;
  WeftCone *cone;
  WeftDescription *order;
};

typedef struct
{
  WeftTrace *trace;
  WeftLogical *logical;
  GError *error;
} LogicalJob;

typedef struct
{
  WeftTrace *trace;
  WeftLogical *logical; /* saves listing the causes again, if it is there */
  WeftRef first;
  WeftRef second;
  gboolean wants_cone;
  WeftCone *cone;
  WeftDescription *order;
} SelectionJob;

enum
{
  PROP_SHOWS_CONES = 1
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (WeftCausality, weft_causality, G_TYPE_OBJECT)

static void
run_logical_job (gpointer data, GCancellable *cancellable)
{
  LogicalJob *job = data;

  job->logical = weft_logical_new (job->trace, &job->error);
}

static void
finish_logical_job (gpointer owner, gpointer data)
{
  WeftCausality *self = owner;
  LogicalJob *job = data;
  g_autofree char *problem =
      job->error != NULL
          ? g_strdup (job->error->message)
          : weft_cycles_dup_warning (job->logical->steps[WEFT_STEPS_LAMPORT]->cycles);

  self->logical = g_steal_pointer (&job->logical);
  if (problem != NULL)
    weft_session_tell (self->session, problem);
  g_signal_emit (self, changed_signal, 0);
}

static void
free_logical_job (gpointer data)
{
  LogicalJob *job = data;

  g_clear_pointer (&job->logical, weft_logical_unref);
  g_clear_error (&job->error);
  g_object_unref (job->trace);
  g_free (job);
}

static void
run_selection_job (gpointer data, GCancellable *cancellable)
{
  SelectionJob *job = data;
  g_autoptr (WeftCauses) own = job->logical == NULL ? weft_causes_new (job->trace) : NULL;
  const WeftCauses *causes = job->logical != NULL ? job->logical->causes : own;

  if (job->wants_cone)
    job->cone = weft_cone_new (causes, job->first);
  if (job->second.kind != WEFT_REF_NONE)
    job->order = weft_describe_order (causes, job->first, job->second);
}

static void
set_results (WeftCausality *self, WeftCone *cone, WeftDescription *order)
{
  if (cone == self->cone && order == self->order)
    return;

  g_clear_pointer (&self->cone, weft_cone_unref);
  g_clear_pointer (&self->order, weft_description_free);
  self->cone = cone;
  self->order = order;
  g_signal_emit (self, changed_signal, 0);
}

static void
finish_selection_job (gpointer self, gpointer data)
{
  SelectionJob *job = data;

  set_results (self, g_steal_pointer (&job->cone), g_steal_pointer (&job->order));
}

static void
free_selection_job (gpointer data)
{
  SelectionJob *job = data;

  g_clear_pointer (&job->logical, weft_logical_unref);
  g_clear_pointer (&job->cone, weft_cone_unref);
  g_clear_pointer (&job->order, weft_description_free);
  g_object_unref (job->trace);
  g_free (job);
}

/* The old cone stays until the new one is there, so that the lanes do not flash. */
static void
follow_selection (WeftCausality *self)
{
  static const WeftJobType type = { run_selection_job, finish_selection_job, free_selection_job };
  SelectionJob job = {
    .trace = weft_session_get_trace (self->session),
    .logical = self->logical,
    .first = weft_session_get_selection (self->session),
    .second = weft_session_get_second_selection (self->session),
    .wants_cone = self->shows_cones,
  };

  if (!weft_trace_is_final (job.trace) || !weft_ref_is_event (job.first)
      || (!job.wants_cone && job.second.kind == WEFT_REF_NONE))
    {
      weft_job_slot_cancel (&self->selection_slot);
      set_results (self, NULL, NULL);
      return;
    }

  g_object_ref (job.trace);
  if (job.logical != NULL)
    weft_logical_ref (job.logical);
  weft_job_slot_start (&self->selection_slot, &type, self, g_memdup2 (&job, sizeof job));
}

static void
start_logical (WeftCausality *self)
{
  static const WeftJobType type = { run_logical_job, finish_logical_job, free_logical_job };
  WeftTrace *trace = weft_session_get_trace (self->session);

  if (weft_trace_has_communication (trace)
      && (self->wants_logical
          || weft_trace_get_counts (trace)->endpoints <= MOST_ENDPOINTS_UNASKED))
    weft_job_slot_start (
        &self->logical_slot, &type, self,
        g_memdup2 (&(LogicalJob){ .trace = g_object_ref (trace) }, sizeof (LogicalJob)));
}

static void
follow_trace (WeftCausality *self)
{
  weft_job_slot_cancel (&self->logical_slot);
  g_clear_pointer (&self->logical, weft_logical_unref);
  start_logical (self);
  follow_selection (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
weft_causality_finalize (GObject *object)
{
  WeftCausality *self = WEFT_CAUSALITY (object);

  weft_job_slot_clear (&self->logical_slot);
  weft_job_slot_clear (&self->selection_slot);
  g_clear_pointer (&self->logical, weft_logical_unref);
  g_clear_pointer (&self->cone, weft_cone_unref);
  g_clear_pointer (&self->order, weft_description_free);

  G_OBJECT_CLASS (weft_causality_parent_class)->finalize (object);
}

static void
weft_causality_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, WEFT_CAUSALITY (object)->shows_cones);
}

static void
weft_causality_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WEFT_CAUSALITY (object)->shows_cones = g_value_get_boolean (value);
  follow_selection (WEFT_CAUSALITY (object));
}

static void
weft_causality_class_init (WeftCausalityClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = weft_causality_finalize;
  object_class->get_property = weft_causality_get_property;
  object_class->set_property = weft_causality_set_property;

  g_object_class_install_property (
      object_class, PROP_SHOWS_CONES,
      g_param_spec_boolean ("shows-cones", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  changed_signal = g_signal_new ("changed", WEFT_TYPE_CAUSALITY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
weft_causality_init (WeftCausality *self)
{
}

/**
 * weft_causality_for_session:
 *
 * Returns: (transfer none): the one that lives as long as @session does
 */
WeftCausality *
weft_causality_for_session (WeftSession *session)
{
  WeftCausality *self = g_object_get_data (G_OBJECT (session), "weft-causality");

  if (self != NULL)
    return self;

  self = g_object_new (WEFT_TYPE_CAUSALITY, NULL);
  self->session = session;
  g_object_set_data_full (G_OBJECT (session), "weft-causality", self, g_object_unref);
  g_signal_connect_swapped (session, "trace-changed", G_CALLBACK (follow_trace), self);
  g_signal_connect_swapped (session, "selection-changed", G_CALLBACK (follow_selection), self);
  start_logical (self);

  return self;
}

void
weft_causality_want_logical (WeftCausality *self)
{
  gboolean is_under_way =
      self->wants_logical || self->logical != NULL || weft_job_slot_is_busy (&self->logical_slot);

  self->wants_logical = TRUE;
  if (!is_under_way)
    start_logical (self);
}

/**
 * weft_causality_get_logical:
 *
 * Returns: (transfer none) (nullable)
 */
WeftLogical *
weft_causality_get_logical (WeftCausality *self)
{
  return self->logical;
}

/**
 * weft_causality_get_cone:
 *
 * Returns: (transfer none) (nullable)
 */
WeftCone *
weft_causality_get_cone (WeftCausality *self)
{
  return self->cone;
}

/**
 * weft_causality_get_order:
 *
 * Returns: (transfer none) (nullable)
 */
const WeftDescription *
weft_causality_get_order (WeftCausality *self)
{
  return self->order;
}
