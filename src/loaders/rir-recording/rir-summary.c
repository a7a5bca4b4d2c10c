/* What is known of each function once all events are in: its lane's properties, its rows in the
 * tables, and findings. */

#include "config.h"

#include "loaders/rir-recording/rir-timeline-private.h"

#include "model/weft-finding.h"
#include "util/weft-format.h"

/* A slot can teach Ř something twice over, so only a third round is a loop. */
#define LOOP_ROUNDS 3
/* Ř's default for PIR_DEOPT_ABANDON. */
#define ABANDON_DEOPTS 12

static gboolean
is_loop (const RirSite *site)
{
  return site->n_rounds >= LOOP_ROUNDS;
}

static gboolean
has_given_up (const RirSubject *subject)
{
  return subject->setback.kind != WEFT_REF_NONE
         && (subject->has_failed || subject->n_deopts >= ABANDON_DEOPTS);
}

/* Returns %NULL if all is well. */
static const char *
get_trouble (const RirSubject *subject)
{
  for (const RirSite *site = subject->sites; site != NULL; site = site->next)
    if (is_loop (site))
      return has_given_up (subject) ? "Deopt loop, gave up" : "Deopt loop";

  return has_given_up (subject) ? "Gave up" : NULL;
}

static void
add_finding (RirTimeline *self, GArray *findings, const char *kind, WeftFinding finding)
{
  if (finding.cost_ns > 0)
    {
      g_autofree char *cost = weft_format_duration (finding.cost_ns);

      g_string_append_printf (self->text, _ (" Time wasted: %s."), cost);
    }

  finding.kind = weft_catalog_add_string (self->catalog, kind);
  finding.summary = weft_catalog_add_string (self->catalog, self->text->str);
  finding.lane = finding.ref.owner;
  g_array_append_val (findings, finding);
  g_string_truncate (self->text, 0);
}

static void
find_trouble (RirTimeline *self, const RirSubject *subject, GArray *findings)
{
  const char *name = rir_timeline_get_string (self, subject->name);
  gint64 wasted_time = 0;

  for (const RirSite *site = subject->sites; site != NULL; site = site->next)
    {
      const char *meaning = rir_deopts_explain (site->reason);
      g_autoptr (GString) place = NULL;

      if (!is_loop (site))
        {
          wasted_time += site->wasted_time;
          continue;
        }

      rir_deopts_describe_site (self, site, place = g_string_new (NULL));
      g_string_printf (self->text, _ ("Deopt loop in %s: %llu versions were lost to %s."), name,
                       (unsigned long long) site->n_rounds, place->str);
      if (meaning != NULL)
        g_string_append_printf (self->text, " %s", _ (meaning));
      add_finding (
          self, findings, "deopt-loop",
          (WeftFinding){ .cost_ns = site->wasted_time, .range = site->range, .ref = site->latest });
    }

  if (!has_given_up (subject))
    return;

  if (subject->has_failed)
    g_string_printf (self->text, _ ("Ř gave up on %s after a compilation failed."), name);
  else
    g_string_printf (self->text, _ ("Ř gave up on %s after %llu deopts."), name,
                     (unsigned long long) subject->n_deopts);

  /* What a loop wasted is charged to the loop. */
  add_finding (self, findings, "gave-up",
               (WeftFinding){
                   .cost_ns = subject->n_deopts == 0 && subject->n_compilations == 0
                                  ? subject->compile_time
                                  : wasted_time,
                   .range = { subject->setback_time, subject->setback_time },
                   .ref = subject->setback,
               });
}

static void
describe_lane (RirTimeline *self, const RirSubject *subject)
{
  RirFacts facts = { .count = 0 };

  rir_timeline_note_text (self, &facts, "Trouble", get_trouble (subject));
  rir_timeline_note (self, &facts, "Compilations", WEFT_VALUE_UNSIGNED, subject->n_compilations);
  if (self->has_times)
    rir_timeline_note (self, &facts, "Compile time", WEFT_VALUE_DURATION, subject->compile_time);
  rir_timeline_note (self, &facts, "Deopts", WEFT_VALUE_UNSIGNED, subject->n_deopts);
  if (self->n_events[RIR_EVENT_INVOCATION] > 0)
    rir_timeline_note (self, &facts, "Calls", WEFT_VALUE_UNSIGNED, subject->n_calls);
  rir_timeline_note (self, &facts, "Address", WEFT_VALUE_ADDRESS,
                     rir_recording_get_function (self->recording, subject->function)->address);

  weft_builder_update_lane (self->builder, subject->id, subject->name,
                            weft_catalog_add_properties (self->catalog, facts.items, facts.count));
}

static WeftTable *
new_function_table (void)
{
  WeftTable *table = weft_table_new ("functions", _ ("Functions"));

  weft_table_add_column (table, "function", _ ("Function"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "environment", _ ("Environment"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "trouble", _ ("Trouble"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "calls", _ ("Calls"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "compilations", _ ("Compilations"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "failures", _ ("Failed"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "compile_ns", _ ("Compile Time"), WEFT_UNIT_NANOSECONDS);
  weft_table_add_column (table, "deopts", _ ("Deopts"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "polluted_compilations", _ ("Polluted"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "pollution", _ ("Pollution"), WEFT_UNIT_FRACTION);
  weft_table_add_column (table, "deopts_by_site", _ ("Deopts by Reason and Slot"), WEFT_UNIT_TEXT);

  return table;
}

static void
add_function_row (RirTimeline *self, const RirSubject *subject, WeftTable *table)
{
  g_autoptr (GString) sites = g_string_new (NULL);

  for (const RirSite *site = subject->sites; site != NULL; site = site->next)
    {
      g_string_append_printf (sites, "%s%" G_GUINT64_FORMAT " × ", sites->len > 0 ? "; " : "",
                              site->n_deopts);
      rir_deopts_describe_site (self, site, sites);
    }

  weft_table_add_row (
      table, WEFT_NONE, (WeftRef){ .kind = WEFT_REF_LANE, .owner = subject->id },
      (WeftCell[]){
          weft_cell_text (rir_timeline_get_string (self, subject->name)),
          weft_cell_text (
              rir_recording_get_function (self->recording, subject->function)->environment),
          weft_cell_text (get_trouble (subject)),
          self->n_events[RIR_EVENT_INVOCATION] > 0 ? weft_cell_integer (subject->n_calls)
                                                   : WEFT_CELL_NONE,
          weft_cell_integer (subject->n_compilations),
          weft_cell_integer (subject->n_failures),
          self->has_times ? weft_cell_integer (subject->compile_time) : WEFT_CELL_NONE,
          weft_cell_integer (subject->n_deopts),
          weft_cell_integer (subject->n_polluted),
          subject->n_compared_slots > 0
              ? weft_cell_real ((double) subject->n_changed_slots / subject->n_compared_slots)
              : WEFT_CELL_NONE,
          weft_cell_text (sites->len > 0 ? sites->str : NULL),
      });
}

static WeftTable *
make_deopt_table (RirTimeline *self)
{
  WeftTable *table = weft_table_new ("deopts", _ ("Deopts"));

  weft_table_add_column (table, "function", _ ("Function"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "reason", _ ("Reason"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "slot", _ ("Slot"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "slot_of", _ ("Slot Of"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "deopts", _ ("Deopts"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "rounds", _ ("Rounds"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "lost_compile_ns", _ ("Compile Time Lost"), WEFT_UNIT_NANOSECONDS);

  WEFT_ID_TABLE_FOREACH (&self->sites, RirSite, site)
    {
      WeftCell cells[] = {
        weft_cell_text (rir_timeline_get_string (self, site->subject->name)),
        weft_cell_text (site->reason),
        weft_cell_text (site->slot),
        weft_cell_text (site->origin != WEFT_NONE ? rir_timeline_get_string (
                            self, rir_timeline_get_subject (self, site->origin)->name)
                                                  : NULL),
        weft_cell_integer (site->n_deopts),
        weft_cell_integer (site->n_rounds),
        self->has_times ? weft_cell_integer (site->wasted_time) : WEFT_CELL_NONE,
      };

      weft_table_add_row (table, WEFT_NONE, site->latest, cells);
    }

  return table;
}

void
rir_summarize (RirTimeline *self)
{
  g_autoptr (WeftTable) functions = new_function_table ();
  g_autoptr (WeftTable) deopts = make_deopt_table (self);
  g_autoptr (GArray) findings = g_array_new (FALSE, FALSE, sizeof (WeftFinding));

  WEFT_ID_TABLE_FOREACH (&self->subjects, RirSubject, subject)
    {
      describe_lane (self, subject);
      add_function_row (self, subject, functions);
      find_trouble (self, subject, findings);
    }

  weft_builder_attach (self->builder, G_OBJECT (functions));
  weft_builder_attach (self->builder, G_OBJECT (deopts));
  weft_builder_attach (self->builder, G_OBJECT (self->compilations));
  weft_builder_add_findings (self->builder, (const WeftFinding *) findings->data, findings->len);
}
