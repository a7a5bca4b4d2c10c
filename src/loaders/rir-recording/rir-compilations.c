/* Runs of the compiler, the versions that they make, and how long those live. */

#include "config.h"

#include "loaders/rir-recording/rir-timeline-private.h"

#include <stdlib.h>

#include "loaders/rir-recording/rir-print.h"
#include "util/weft-format.h"

/* Anything longer is damage, and sums of such times could overflow. */
#define MAX_MILLISECONDS (1000 * 3600 * 24)

WeftTable *
rir_compilations_new_table (void)
{
  WeftTable *table = weft_table_new ("compilations", _ ("Compilations"));

  weft_table_add_column (table, "event", _ ("Event"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "function", _ ("Function"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "role", _ ("Compiled As"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "deopt_exits", _ ("Deopt Exits"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "slots", _ ("Slots"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "changed_slots", _ ("Changed"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "pollution", _ ("Pollution"), WEFT_UNIT_FRACTION);
  weft_table_add_column (table, "context", _ ("Context"), WEFT_UNIT_TEXT);

  return table;
}

/* In the function's own lane, one bar says that it has compiled code. Compilations interrupt it. */
static void
update_bar (RirTimeline *self, RirSubject *subject)
{
  gboolean is_wanted = subject->n_live_versions > 0 && subject->n_sessions_open == 0;
  WeftNameId name = rir_timeline_get_name (self, "Compiled", RIR_CATEGORY_NATIVE);

  if (is_wanted && !subject->is_bar_open)
    weft_lane_builder_enter (subject->lane, self->now, name, 0);
  else if (!is_wanted && subject->is_bar_open)
    weft_lane_builder_leave (subject->lane, self->now, name, 0);
  subject->is_bar_open = is_wanted;
}

static void
note_code (RirTimeline *self, const RirVersion *version, RirFacts *facts)
{
  if (version->has_graph)
    rir_timeline_note (self, facts, "PIR", WEFT_VALUE_GRAPH, version->graph);
  if (version->listing.key != 0)
    facts->items[facts->count++] = version->listing;
}

static void
end_life (RirTimeline *self, RirVersion *version, const char *label)
{
  WeftLaneBuilder *lane;
  RirFacts facts = { .count = 0 };

  if (!version->is_alive)
    return;

  lane = rir_timeline_get_version_lane (self, version);
  rir_timeline_note (self, &facts, "Context", WEFT_VALUE_STRING, version->context);
  rir_timeline_note (self, &facts, "Ended by", WEFT_VALUE_STRING,
                     rir_timeline_get_label (self, label));
  note_code (self, version, &facts);
  weft_lane_builder_add_span (lane, (WeftRange){ version->born, self->now },
                              rir_timeline_get_name (self, "Version", RIR_CATEGORY_NATIVE),
                              WEFT_SPAN_NESTED, rir_facts_add_to (&facts, lane));

  version->is_alive = FALSE;
  version->subject->n_live_versions--;
}

/* Ends the life of @version, if it is alive. @label says why. */
void
rir_compilations_retire (RirTimeline *self, RirVersion *version, const char *label)
{
  end_life (self, version, label);
  update_bar (self, version->subject);
}

static void
link_from_deopts (RirTimeline *self, RirSubject *subject)
{
  for (gsize i = 0; i < subject->awaiting.length; i++)
    rir_timeline_link (self, weft_vector_index (&subject->awaiting, RirSpot, i), subject,
                       "Recompilation");
  subject->awaiting.length = 0;
}

void
rir_compilations_start (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  static const char *const labels[RIR_N_CAUSES][2] = {
    [RIR_CAUSE_HEURISTIC] = { "Heuristic", "Invocations before" },
    [RIR_CAUSE_CONDITION] = { "Condition", "Condition count" },
    [RIR_CAUSE_OSR] = { "On-stack replacement", "Iterations before" },
  };
  RirSession session = {
    .subject = subject,
    .is_osr = event->start.causes[RIR_CAUSE_OSR] != NULL,
    .first_lowered = self->lowered.length,
  };
  RirFacts facts = { .count = 0 };

  for (RirCause cause = 0; cause < RIR_N_CAUSES; cause++)
    {
      rir_timeline_note_text (self, &facts, labels[cause][0], event->start.causes[cause]);
      if (event->start.counts[cause] >= 0)
        rir_timeline_note (self, &facts, labels[cause][1], WEFT_VALUE_INTEGER,
                           event->start.counts[cause]);
    }

  *weft_vector_push (&self->sessions, RirSession) = session;
  subject->n_sessions_open++;
  update_bar (self, subject);
  weft_lane_builder_enter (subject->lane, self->now,
                           rir_timeline_get_name (self, "Compilation", WEFT_CATEGORY_COMPILATION),
                           rir_facts_add_to (&facts, subject->lane));

  rir_timeline_link (self, subject->last_call, subject, "Triggered compilation");
  subject->last_call.lane = NULL;
  link_from_deopts (self, subject);
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const RirSlot *a = first;
  const RirSlot *b = second;

  return WEFT_COMPARE (weft_id_pair (a->kind, a->index), weft_id_pair (b->kind, b->index));
}

/* Returns the slot with the kind and index of @place as it was last compiled, or %NULL. */
const RirSlot *
rir_subject_find_slot (const RirSubject *self, const RirSlot *place)
{
  if (self->slots.length == 0)
    return NULL;

  return bsearch (place, self->slots.data, self->slots.length, sizeof *place, compare_places);
}

static void
append_slot (GString *text, const RirSlot *slot, const RirSlot *before)
{
  g_string_append (text, rir_slot_kind_names[slot->kind]);
  g_string_append_c (text, '#');
  weft_append_unsigned (text, slot->index);
  g_string_append (text, "  ");
  if (before != NULL)
    g_string_append_printf (text, "%s → ", before->state);
  g_string_append_c (g_string_append (text, slot->state), '\n');
}

static void
note_listing (RirTimeline *self, RirFacts *facts, const char *label)
{
  if (self->text->len > 0)
    rir_timeline_note (
        self, facts, label, WEFT_VALUE_PACKED,
        weft_catalog_pack_text (self->catalog, self->text->str, self->text->len - 1));
  g_string_truncate (self->text, 0);
}

/* Lists the slots that differ from the function's previous compilation, and returns how many. */
static guint
note_changed_slots (RirTimeline *self, RirSubject *subject, const RirEvent *event, RirFacts *facts)
{
  g_autofree char *summary = NULL;
  guint n_changed = 0;

  for (guint i = 0; i < event->compile.n_slots; i++)
    {
      const RirSlot *slot = &event->compile.slots[i];
      const RirSlot *before = rir_subject_find_slot (subject, slot);

      if (before == NULL || before->state != slot->state || before->callees != slot->callees)
        {
          append_slot (self->text, slot, before);
          n_changed++;
        }
    }

  subject->n_compared_slots += event->compile.n_slots;
  subject->n_changed_slots += n_changed;
  subject->n_polluted += n_changed > 0;

  summary = g_strdup_printf ("%u of %u", n_changed, event->compile.n_slots);
  rir_timeline_note (self, facts, "Slots changed", WEFT_VALUE_STRING,
                     weft_catalog_add_string (self->catalog, summary));
  note_listing (self, facts, "Changes since the last compilation");

  return n_changed;
}

static void
remember_slots (RirTimeline *self, RirSubject *subject, const RirEvent *event, RirFacts *facts)
{
  subject->slots.length = 0;
  for (guint i = 0; i < event->compile.n_slots; i++)
    {
      append_slot (self->text, &event->compile.slots[i], NULL);
      *weft_vector_push (&subject->slots, RirSlot) = event->compile.slots[i];
    }

  weft_sort (subject->slots.data, subject->slots.length, sizeof (RirSlot), compare_places);
  note_listing (self, facts, "Feedback slots");
}

/* Fills in the graph and the listing of @code. */
static void
add_code (RirTimeline *self, RirVersion *code, const RirEvent *event)
{
  RirSubject *subject = code->subject;
  PirGraphInfo info = { .text = event->compile.pir.text, .length = event->compile.pir.length };
  g_autofree char *name = NULL;

  code->listing.key = 0;
  if (event->compile.llvm.length > 0)
    code->listing =
        weft_property_number (rir_timeline_get_label (self, "LLVM IR"), WEFT_VALUE_PACKED,
                              weft_catalog_pack_text (self->catalog, event->compile.llvm.text,
                                                      event->compile.llvm.length));

  code->has_graph = info.length > 0;
  if (!code->has_graph)
    return;

  if (subject->graphs == WEFT_NONE)
    subject->graphs = weft_graph_store_add_group (weft_builder_get_graphs (self->builder),
                                                  WEFT_NONE, subject->name, 0);

  name = g_strdup_printf ("Event %llu", (unsigned long long) event->number);
  info.group = subject->graphs;
  info.name = weft_catalog_add_string (self->catalog, name);
  info.properties[info.n_properties++] =
      weft_property_string (rir_timeline_get_label (self, "Context"), code->context);
  if (code->listing.key != 0)
    info.properties[info.n_properties++] = code->listing;

  pir_body_parse (&self->body, info.text, info.length);
  code->graph = pir_graph_add (self->builder, &self->body, &info);
}

static void
add_row (RirTimeline *self, const RirEvent *event, WeftRef ref, const char *role, gint64 n_changed)
{
  guint n_slots = event->compile.n_slots;
  WeftCell cells[] = {
    weft_cell_integer (self->now),
    weft_cell_text (
        rir_timeline_get_string (self, rir_timeline_get_subject (self, event->function)->name)),
    weft_cell_text (role),
    weft_cell_integer ((gint64) event->compile.n_exits),
    weft_cell_integer (n_slots),
    n_changed >= 0 ? weft_cell_integer (n_changed) : WEFT_CELL_NONE,
    n_changed >= 0 && n_slots > 0 ? weft_cell_real ((double) n_changed / n_slots) : WEFT_CELL_NONE,
    weft_cell_text (event->context),
  };

  weft_table_add_row (self->compilations, WEFT_NONE, ref, cells);
}

void
rir_compilations_add (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  RirSession *session =
      self->sessions.length > 0 ? &weft_vector_last (&self->sessions, RirSession) : NULL;
  RirVersion *version = rir_timeline_get_version (self, subject, event->context);
  gboolean is_own = session == NULL || session->subject == subject;
  gboolean is_osr = session != NULL && is_own && session->is_osr;
  gboolean is_lowered = event->compile.llvm.n_characters > 0;
  const char *role = is_osr       ? "OSR continuation"
                     : is_own     ? "Target"
                     : is_lowered ? "Callee"
                                  : "Callee, not lowered";
  RirVersion unused = { .subject = subject, .context = version->context };
  /* Neither code that never runs nor a continuation takes the place of a version that lives. */
  RirVersion *code =
      (is_osr ? !version->is_alive : is_lowered || !version->has_graph) ? version : &unused;
  RirFacts facts = { .count = 0 };
  gint64 n_changed = -1;

  if (is_lowered && !is_osr)
    end_life (self, version, "A newer version");
  add_code (self, code, event);
  if (code == version && code->has_graph)
    rir_deopts_find_guards (self, version);

  rir_timeline_note_text (self, &facts, "Context", event->context);
  rir_timeline_note (self, &facts, "Compiled as", WEFT_VALUE_STRING,
                     rir_timeline_get_label (self, role));
  if (!is_own)
    rir_timeline_note (self, &facts, "Together with", WEFT_VALUE_LANE, session->subject->id);
  rir_timeline_note (self, &facts, "Deopt exits", WEFT_VALUE_UNSIGNED, event->compile.n_exits);
  note_code (self, code, &facts);
  if (subject->n_compilations++ > 0)
    n_changed = note_changed_slots (self, subject, event, &facts);
  remember_slots (self, subject, event, &facts);

  add_row (self, event,
           rir_timeline_add_instant (
               self, subject,
               rir_timeline_get_name (self, "Version compiled", WEFT_CATEGORY_COMPILATION), &facts),
           rir_timeline_get_string (self, rir_timeline_get_label (self, role)), n_changed);

  if (session != NULL && is_own && (is_lowered || session->facts.count == 0))
    session->facts = facts;
  if (is_lowered)
    link_from_deopts (self, subject);
  if (is_lowered && !is_osr)
    *weft_vector_push (&self->lowered, RirVersion *) = version;
}

static void
install (RirTimeline *self, RirVersion *version, gint64 compile_time)
{
  version->subject->n_live_versions += !version->is_alive;
  version->subject->setback = (WeftRef){ 0 };
  version->subject->has_failed = FALSE;
  version->is_alive = TRUE;
  version->born = self->now;
  version->compile_time = compile_time;
}

/* @event is %NULL for a session that the recording leaves open. */
static void
close_session (RirTimeline *self, const RirEvent *event)
{
  RirSession session = weft_vector_last (&self->sessions, RirSession);
  RirSubject *subject = session.subject;
  gboolean is_timed =
      event != NULL && event->end.milliseconds >= 0 && event->end.milliseconds <= MAX_MILLISECONDS;
  gint64 time = is_timed ? event->end.milliseconds * (WEFT_NANOSECONDS_PER_SECOND / 1000) : 0;

  if (is_timed)
    rir_timeline_note (self, &session.facts, "Compile time", WEFT_VALUE_DURATION, time);
  if (event != NULL)
    rir_timeline_note (self, &session.facts, "Succeeded", WEFT_VALUE_BOOLEAN, event->end.succeeded);
  weft_lane_builder_leave (subject->lane, self->now, 0,
                           rir_facts_add_to (&session.facts, subject->lane));

  self->sessions.length--;
  self->has_times |= is_timed;
  subject->n_sessions_open--;
  subject->compile_time += time;

  for (; self->lowered.length > session.first_lowered; self->lowered.length--)
    {
      RirVersion *version = weft_vector_last (&self->lowered, RirVersion *);

      if (event != NULL && event->end.succeeded)
        install (self, version, version->subject == subject ? time : 0);
      update_bar (self, version->subject);
    }
  update_bar (self, subject);
}

void
rir_compilations_end (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  gboolean is_osr;

  if (subject->n_sessions_open == 0)
    {
      rir_timeline_add_instant (
          self, subject,
          rir_timeline_get_name (self, "End of a compilation", WEFT_CATEGORY_COMPILATION),
          &(RirFacts){ .count = 0 });
      self->n_unpaired++;
      return;
    }

  for (; weft_vector_last (&self->sessions, RirSession).subject != subject; self->n_unpaired++)
    close_session (self, NULL);
  is_osr = weft_vector_last (&self->sessions, RirSession).is_osr;
  close_session (self, event);

  if (!event->end.succeeded)
    {
      WeftRef ref = rir_timeline_add_instant (
          self, subject, rir_timeline_get_name (self, "Compilation failed", RIR_CATEGORY_FAILED),
          &(RirFacts){ .count = 0 });

      subject->n_failures++;
      if (!is_osr)
        {
          subject->has_failed = TRUE;
          subject->setback = ref;
          subject->setback_time = self->now;
        }
    }
}

void
rir_compilations_finish (RirTimeline *self)
{
  for (; self->sessions.length > 0; self->n_unpaired++)
    close_session (self, NULL);

  WEFT_ID_TABLE_FOREACH (&self->versions, RirVersion, version)
    rir_compilations_retire (self, version, "The end of the recording");

  if (self->n_unpaired > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                         _ ("Compilations that lack their start or their end: %llu"),
                         (unsigned long long) self->n_unpaired);
}
