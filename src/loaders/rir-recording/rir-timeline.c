/* The lanes of a recording, and the events that need no memory of others. */

#include "config.h"

#include "loaders/rir-recording/rir-timeline-private.h"

#include "loaders/rir-recording/rir-print.h"

RirTimeline *
rir_timeline_new (const RirRecording *recording, WeftBuilder *builder)
{
  RirTimeline *self = g_new0 (RirTimeline, 1);

  self->recording = recording;
  self->builder = builder;
  self->catalog = self->cache.catalog = weft_builder_get_catalog (builder);
  self->subjects = WEFT_ID_TABLE_INIT (RirSubject);
  self->versions = WEFT_ID_TABLE_INIT (RirVersion);
  self->sites = WEFT_ID_TABLE_INIT (RirSite);
  self->site_keys = weft_interner_new ();
  self->text = g_string_new (NULL);
  self->compilations = rir_compilations_new_table ();

  weft_builder_set_ticks_per_second (builder, WEFT_AXIS_ORDER);
  weft_builder_set_category_label (builder, RIR_CATEGORY_NATIVE, N_ ("Compiled code"));
  weft_builder_set_category_label (builder, RIR_CATEGORY_BASELINE, N_ ("Baseline"));
  weft_builder_set_category_label (builder, RIR_CATEGORY_FEEDBACK, N_ ("Feedback"));
  weft_builder_set_category_label (builder, RIR_CATEGORY_FAILED, N_ ("Failed compilation"));
  weft_builder_set_category_label (builder, RIR_CATEGORY_UNKNOWN, N_ ("Other events"));
  weft_builder_set_category_label (builder, WEFT_CATEGORY_PROBLEM, N_ ("Deopt"));

  return self;
}

void
rir_timeline_free (RirTimeline *self)
{
  WEFT_ID_TABLE_FOREACH (&self->subjects, RirSubject, subject)
    {
      weft_vector_clear (&subject->awaiting);
      weft_vector_clear (&subject->slots);
    }
  WEFT_ID_TABLE_FOREACH (&self->versions, RirVersion, version)
    weft_vector_clear (&version->guards);

  weft_catalog_cache_clear (&self->cache);
  weft_id_map_clear (&self->labels);
  weft_id_map_clear (&self->groups);
  weft_id_table_clear (&self->subjects);
  weft_id_table_clear (&self->versions);
  weft_id_table_clear (&self->sites);
  weft_interner_free (self->site_keys);
  weft_vector_clear (&self->sessions);
  weft_vector_clear (&self->lowered);
  pir_body_clear (&self->body);
  g_string_free (self->text, TRUE);
  g_object_unref (self->compilations);
  g_free (self);
}

/* Looking a translation up takes longer than the rest of an event. */
WeftStringId
rir_timeline_get_label (RirTimeline *self, const char *label)
{
  WeftStringId id = weft_id_map_lookup (&self->labels, (gsize) label);

  if (id == WEFT_ID_MAP_MISSING)
    weft_id_map_insert (&self->labels, (gsize) label,
                        id = weft_catalog_add_string (self->catalog, label));

  return id;
}

WeftNameId
rir_timeline_get_name (RirTimeline *self, const char *label, WeftCategory category)
{
  const char *text = rir_timeline_get_string (self, rir_timeline_get_label (self, label));

  return weft_catalog_cache_get_name (&self->cache, text, category);
}

void
rir_timeline_note (RirTimeline *self,
                   RirFacts *facts,
                   const char *label,
                   WeftValueType type,
                   guint64 value)
{
  g_assert (facts->count < G_N_ELEMENTS (facts->items));

  facts->items[facts->count++] =
      weft_property_number (rir_timeline_get_label (self, label), type, value);
}

/* Does nothing if @text is %NULL. */
void
rir_timeline_note_text (RirTimeline *self, RirFacts *facts, const char *label, const char *text)
{
  if (text != NULL)
    rir_timeline_note (self, facts, label, WEFT_VALUE_STRING,
                       weft_catalog_cache_get_string (&self->cache, text));
}

static WeftLaneGroupId
get_group (RirTimeline *self, const char *environment)
{
  WeftLaneGroup group = {
    .name = weft_catalog_add_string (self->catalog,
                                     *environment != '\0' ? environment : "Other environments"),
    .parent = WEFT_NONE,
  };
  WeftLaneGroupId id = weft_id_map_lookup (&self->groups, group.name);

  if (id == WEFT_ID_MAP_MISSING)
    weft_id_map_insert (&self->groups, group.name,
                        id = weft_builder_add_lane_group (self->builder, &group));

  return id;
}

RirSubject *
rir_timeline_get_subject (RirTimeline *self, guint32 row)
{
  RirSubject *subject = weft_id_table_ensure (&self->subjects, row);

  if (subject->lane == NULL)
    {
      const RirFunction *function = rir_recording_get_function (self->recording, row);
      g_autofree char *name =
          *function->name != '\0'
              ? g_strdup (function->name)
              : g_strdup_printf ("<anonymous 0x%llx>", (unsigned long long) function->address);
      WeftLaneInfo info = WEFT_LANE_INFO_INIT;

      subject->function = row;
      subject->name = info.name = weft_catalog_add_string (self->catalog, name);
      subject->group = info.group = get_group (self, function->environment);
      subject->id = weft_builder_add_lane (self->builder, &info);
      subject->lane = weft_builder_open_lane (self->builder, subject->id);
      subject->graphs = WEFT_NONE;
    }

  return subject;
}

RirVersion *
rir_timeline_get_version (RirTimeline *self, RirSubject *subject, const char *context)
{
  WeftStringId id = weft_catalog_cache_get_string (&self->cache, context);
  RirVersion *version =
      weft_id_table_ensure (&self->versions, weft_id_pair (subject->function, id));

  version->subject = subject;
  version->context = id;

  return version;
}

WeftLaneBuilder *
rir_timeline_get_version_lane (RirTimeline *self, RirVersion *version)
{
  if (version->lane == NULL)
    {
      const char *context = rir_timeline_get_string (self, version->context);
      g_autofree char *name = NULL;
      WeftLaneInfo info = WEFT_LANE_INFO_INIT;

      /* Contexts start alike and are long, so a number comes first. */
      if (!g_str_equal (context, RIR_EMPTY_CONTEXT))
        name = g_strdup_printf ("v%u: %s", ++version->subject->n_version_lanes, context);
      info.name = weft_catalog_add_string (self->catalog, name != NULL ? name : "Baseline");
      info.group = version->subject->group;
      info.detail_of = version->subject->id;
      version->lane =
          weft_builder_open_lane (self->builder, weft_builder_add_lane (self->builder, &info));
    }

  return version->lane;
}

WeftRef
rir_timeline_add_instant (RirTimeline *self,
                          RirSubject *subject,
                          WeftNameId name,
                          const RirFacts *facts)
{
  weft_lane_builder_add_instant (subject->lane, self->now, name,
                                 rir_facts_add_to (facts, subject->lane));

  return (WeftRef){ WEFT_REF_INSTANT, subject->id, 0, subject->n_instants++ };
}

/* An arrow to the current event. */
void
rir_timeline_link (RirTimeline *self, RirSpot from, RirSubject *to, const char *label)
{
  WeftScope scope = { .kind = WEFT_LINK_CAUSE, .name = rir_timeline_get_label (self, label) };

  if (from.lane != NULL)
    weft_lane_builder_link (from.lane, from.time, to->lane, self->now,
                            weft_catalog_add_scope (self->catalog, &scope), self->n_links++);
}

static void
add_call (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  WeftLaneBuilder *lane = rir_timeline_get_version_lane (
      self, rir_timeline_get_version (self, subject, event->context));
  WeftNameId name = event->call.is_native
                        ? rir_timeline_get_name (self, "Native call", RIR_CATEGORY_NATIVE)
                        : rir_timeline_get_name (self, "Interpreted call", RIR_CATEGORY_BASELINE);
  RirFacts facts;

  facts.count = 0;
  rir_timeline_note_text (self, &facts, "Call context", event->call.context);
  rir_timeline_note_text (self, &facts, "Called through", event->reason);
  if (event->call.missing_assumption != RIR_ASSUMPTION_NOT_PRESENT)
    rir_timeline_note_text (self, &facts, "Missing assumption",
                            rir_assumption_names[event->call.missing_assumption]);
  if (event->call.address != 0
      && event->call.address
             != rir_recording_get_function (self->recording, subject->function)->address)
    rir_timeline_note (self, &facts, "Closure", WEFT_VALUE_ADDRESS, event->call.address);

  weft_lane_builder_add_instant (lane, self->now, name, rir_facts_add_to (&facts, lane));
  subject->last_call = (RirSpot){ lane, self->now };
  subject->n_calls++;
}

/* The native call before it could not go ahead, and is recorded again. */
static void
withdraw_call (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  WeftLaneBuilder *lane = rir_timeline_get_version_lane (
      self, rir_timeline_get_version (self, subject, event->context));

  weft_lane_builder_add_instant (
      lane, self->now, rir_timeline_get_name (self, "Call withdrawn", RIR_CATEGORY_BASELINE), 0);
  subject->n_calls -= subject->n_calls > 0;
}

static void
add_named_event (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  WeftNameId name = weft_catalog_cache_get_name (&self->cache, event->name, RIR_CATEGORY_UNKNOWN);

  if (subject != NULL)
    rir_timeline_add_instant (self, subject, name, &(RirFacts){ .count = 0 });
  else
    weft_builder_add_marker (self->builder,
                             &(WeftMarker){ { self->now, self->now }, name, WEFT_NONE, 0 });
}

/* A #RirEventFunc. */
gboolean
rir_timeline_add (const RirEvent *event, gpointer timeline, GError **error)
{
  static void (*const handlers[]) (RirTimeline *, RirSubject *, const RirEvent *) = {
    [RIR_EVENT_COMPILE_START] = rir_compilations_start,
    [RIR_EVENT_COMPILE] = rir_compilations_add,
    [RIR_EVENT_COMPILE_END] = rir_compilations_end,
    [RIR_EVENT_DEOPT] = rir_deopts_add,
    [RIR_EVENT_INVOCATION] = add_call,
    [RIR_EVENT_UNREGISTER] = withdraw_call,
    [RIR_EVENT_FEEDBACK] = rir_deopts_add_feedback,
    [RIR_EVENT_CUSTOM] = add_named_event,
    [RIR_EVENT_UNKNOWN] = add_named_event,
  };
  RirTimeline *self = timeline;

  self->now = (WeftTime) event->number;
  self->n_events[event->kind]++;
  handlers[event->kind](
      self, event->function != WEFT_NONE ? rir_timeline_get_subject (self, event->function) : NULL,
      event);
  if (event->kind != RIR_EVENT_DEOPT)
    self->deopt_site = NULL;

  return TRUE;
}

static void
explain_filter (RirTimeline *self, guint64 n_events)
{
  gboolean has_calls = self->n_events[RIR_EVENT_INVOCATION] > 0;
  gboolean has_feedback = self->n_events[RIR_EVENT_FEEDBACK] > 0;

  if (n_events == 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_NOTE, _ ("The recording holds no events"));
  else if (!has_calls || !has_feedback)
    weft_builder_report (
        self->builder, WEFT_SEVERITY_NOTE,
        _ ("%s To see them, record with RIR_RECORD_FILTER=Compile,Deopt,TypeFeedback,Invoke"),
        has_calls      ? _ ("No feedback changes were recorded.")
        : has_feedback ? _ ("No invocations were recorded.")
                       : _ ("Neither invocations nor feedback changes were recorded."));
}

void
rir_timeline_finish (RirTimeline *self)
{
  guint64 n_events = 0;

  for (guint kind = 0; kind < G_N_ELEMENTS (self->n_events); kind++)
    n_events += self->n_events[kind];
  weft_builder_count_records (self->builder, n_events);

  rir_compilations_finish (self);
  rir_summarize (self);
  explain_filter (self, n_events);
  weft_builder_set_preferred_view (self->builder, "timeline");
}
