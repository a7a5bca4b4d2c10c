#include "config.h"

#include "app/base/weft-session.h"

#include "model/weft-navigate.h"

struct _WeftSession
{
  GObject parent_instance;

  WeftTrace *trace;
  gboolean shows_raw_clocks;
  WeftRef selection;
  WeftRef second_selection;
  WeftRange visible;
  WeftRange measured;
  gboolean has_measured;
};

enum
{
  PROP_RAW_CLOCKS = 1
};
enum
{
  TRACE_CHANGED,
  SELECTION_CHANGED,
  REVEAL,
  RANGE_CHANGED,
  MEASURE_CHANGED,
  MESSAGE,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (WeftSession, weft_session, G_TYPE_OBJECT)

/* A view of the whole trace stays one when the trace gets longer or shorter. */
static void
switch_trace (WeftSession *self, WeftTrace *trace, gboolean shows_raw_clocks)
{
  gboolean shows_all =
      self->trace == NULL
      || (self->visible.begin <= 0
          && self->visible.end >= weft_trace_get_duration (weft_session_get_trace (self)));

  g_set_object (&self->trace, trace);
  self->shows_raw_clocks = shows_raw_clocks;
  if (shows_all)
    self->visible = (WeftRange){ 0, weft_trace_get_duration (weft_session_get_trace (self)) };

  g_signal_emit (self, signals[TRACE_CHANGED], 0);
}

static void
weft_session_finalize (GObject *object)
{
  g_clear_object (&WEFT_SESSION (object)->trace);

  G_OBJECT_CLASS (weft_session_parent_class)->finalize (object);
}

static void
weft_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, WEFT_SESSION (object)->shows_raw_clocks);
}

static void
weft_session_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WeftSession *self = WEFT_SESSION (object);

  if (self->shows_raw_clocks != g_value_get_boolean (value))
    switch_trace (self, self->trace, !self->shows_raw_clocks);
}

static guint
add_signal (const char *name, GType argument)
{
  return g_signal_new (name, WEFT_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       argument != G_TYPE_NONE, argument);
}

static void
weft_session_class_init (WeftSessionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = weft_session_finalize;
  object_class->get_property = weft_session_get_property;
  object_class->set_property = weft_session_set_property;

  g_object_class_install_property (
      object_class, PROP_RAW_CLOCKS,
      g_param_spec_boolean ("raw-clocks", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  signals[TRACE_CHANGED] = add_signal ("trace-changed", G_TYPE_NONE);
  signals[SELECTION_CHANGED] = add_signal ("selection-changed", G_TYPE_NONE);
  signals[REVEAL] = add_signal ("reveal", G_TYPE_NONE);
  signals[RANGE_CHANGED] = add_signal ("range-changed", G_TYPE_OBJECT);
  signals[MEASURE_CHANGED] = add_signal ("measure-changed", G_TYPE_NONE);
  signals[MESSAGE] = add_signal ("message", G_TYPE_STRING);
}

static void
weft_session_init (WeftSession *self)
{
}

/**
 * weft_session_new:
 *
 * Returns: (transfer full): a session for one load, of which @trace may be an early snapshot
 */
WeftSession *
weft_session_new (WeftTrace *trace)
{
  WeftSession *self = g_object_new (WEFT_TYPE_SESSION, NULL);

  weft_session_set_trace (self, trace);

  return self;
}

/**
 * weft_session_get_trace:
 *
 * Returns: (transfer none): the trace to show, with the clocks that the user chose
 */
WeftTrace *
weft_session_get_trace (WeftSession *self)
{
  return self->shows_raw_clocks ? weft_trace_get_recorded (self->trace) : self->trace;
}

/**
 * weft_session_get_repaired_trace:
 *
 * Returns: (transfer none): the trace with consistent clocks, whichever are shown
 */
WeftTrace *
weft_session_get_repaired_trace (WeftSession *self)
{
  return self->trace;
}

void
weft_session_set_trace (WeftSession *self, WeftTrace *trace)
{
  switch_trace (self, trace, self->shows_raw_clocks);
}

WeftRef
weft_session_get_selection (WeftSession *self)
{
  return self->selection;
}

/* An event to compare the selection with, or nothing. */
WeftRef
weft_session_get_second_selection (WeftSession *self)
{
  return self->second_selection;
}

void
weft_session_select (WeftSession *self, WeftRef ref)
{
  if (weft_ref_equal (ref, self->selection) && self->second_selection.kind == WEFT_REF_NONE)
    return;

  self->selection = ref;
  self->second_selection = (WeftRef){ 0 };
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

/* Only two events can be compared; anything else simply becomes the selection. */
void
weft_session_select_second (WeftSession *self, WeftRef ref)
{
  if (!weft_ref_is_event (ref) || !weft_ref_is_event (self->selection)
      || weft_ref_equal (ref, self->selection))
    {
      weft_session_select (self, ref);
      return;
    }

  self->second_selection = ref;
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

/* Selects @ref and brings it into sight, in another view if need be. */
void
weft_session_reveal (WeftSession *self, WeftRef ref)
{
  weft_session_select (self, ref);
  g_signal_emit (self, signals[REVEAL], 0);
}

WeftRange
weft_session_get_visible_range (WeftSession *self)
{
  return self->visible;
}

void
weft_session_set_visible_range (WeftSession *self, WeftRange range, gpointer origin)
{
  if (range.begin == self->visible.begin && range.end == self->visible.end)
    return;

  self->visible = range;
  g_signal_emit (self, signals[RANGE_CHANGED], 0, origin);
}

/**
 * weft_session_get_measured_range:
 *
 * Returns: (transfer none) (nullable): the range that the user has marked
 */
const WeftRange *
weft_session_get_measured_range (WeftSession *self)
{
  return self->has_measured ? &self->measured : NULL;
}

/**
 * weft_session_set_measured_range:
 * @range: (nullable)
 */
void
weft_session_set_measured_range (WeftSession *self, const WeftRange *range)
{
  if (range == NULL && !self->has_measured)
    return;

  self->has_measured = range != NULL;
  if (range != NULL)
    self->measured = *range;
  g_signal_emit (self, signals[MEASURE_CHANGED], 0);
}

void
weft_session_tell (WeftSession *self, const char *text)
{
  g_signal_emit (self, signals[MESSAGE], 0, text);
}
