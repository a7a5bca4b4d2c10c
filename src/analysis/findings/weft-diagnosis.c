#include "config.h"

#include "analysis/findings/weft-diagnosis.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "analysis/findings/weft-wording.h"

/* Shares of all threads' time from which waiting is worth a note. */
#define MUCH_WAITING 0.1
#define SOME_WAITING 0.001

#define GOOD_BALANCE 0.8

/* The share of the run that the busiest thread has to spend on useful work or on waiting. */
#define LEAST_USE 0.5

static double
sum_waiting (const WeftWaits *waits)
{
  double total = 0;

  for (WeftWaitKind kind = 0; kind < WEFT_WAIT_IDLE; kind++)
    total += waits->totals[kind];

  return total;
}

/* Each of these is a reason not to call the run balanced. */
static void
add_doubts (WeftDiagnosis *self)
{
  const WeftWaits *waits = self->waits;
  const WeftCounts *counts = weft_trace_get_counts (waits->trace);
  double scattered = sum_waiting (waits);

  if (!weft_trace_is_complete (waits->trace))
    g_ptr_array_add (self->notes,
                     g_strdup (_ ("Part of the input is missing, and so are the waits in it.")));

  if (waits->unrecorded > (counts->messages > 0 ? SOME_WAITING * waits->thread_time : 0))
    g_ptr_array_add (self->notes,
                     g_strdup (_ ("The tracer left out the messages of some calls. Who waited for "
                                  "whom in those is inferred from when the calls were made.")));

  for (guint i = 0; i < self->verdicts->count; i++)
    scattered -= self->verdicts->verdicts[i].cost;

  if (self->verdicts->n_left_out > 0)
    g_ptr_array_add (self->notes, g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                                                "%u lesser cause is not listed.",
                                                                "%u lesser causes are not listed.",
                                                                self->verdicts->n_left_out),
                                                   self->verdicts->n_left_out));
  else if (scattered > MUCH_WAITING * waits->thread_time)
    g_ptr_array_add (self->notes,
                     g_strdup_printf (_ ("Waiting for which no single cause stands out takes "
                                         "%.0f%% of the threads’ time."),
                                      100 * scattered / waits->thread_time));
}

/* Work that is evenly spread is no news if there is hardly any. */
static void
note_overhead (WeftDiagnosis *self, WeftEfficiency efficiency)
{
  const WeftWaits *waits = self->waits;
  double ticks;
  WeftNameId name;

  if (efficiency.communication + sum_waiting (waits) / waits->thread_time >= LEAST_USE
      || (name = weft_find_main_overhead (waits->trace, &ticks)) == 0)
    return;

  g_ptr_array_add (
      self->notes,
      g_strdup_printf (_ ("No thread does useful work for more than %.1f%% of the run. "
                          "%s takes %.1f%% of the threads’ time."),
                       ceil (1000 * efficiency.communication) / 10,
                       weft_catalog_get_name_text (weft_trace_get_catalog (waits->trace), name),
                       100 * ticks / waits->thread_time));
}

/**
 * weft_diagnosis_new:
 * @trace: with repaired clocks; weft_trace_is_parallel() holds for it
 *
 * Returns: (transfer full)
 */
WeftDiagnosis *
weft_diagnosis_new (WeftTrace *trace)
{
  WeftDiagnosis *self = g_atomic_rc_box_new0 (WeftDiagnosis);
  g_autoptr (WeftTrace) aligned = weft_remove_skew (trace);
  g_autoptr (WeftHabits) habits = NULL;
  WeftEfficiency efficiency = weft_measure_efficiency (trace, (WeftRange){ 0, G_MAXINT64 });
  WeftFinding finding;

  self->waits = weft_waits_new (aligned);
  habits = weft_habits_new (self->waits);
  self->blame = weft_blame_new (self->waits, habits);
  self->verdicts = weft_verdicts_new (self->waits, habits, self->blame);
  self->path = weft_critical_path_new (self->waits);

  self->findings = g_array_new (FALSE, FALSE, sizeof (WeftFinding));
  for (guint i = 0; i < self->verdicts->count; i++)
    {
      finding = weft_word_verdict (&self->verdicts->verdicts[i], self->waits, habits);
      finding.range = weft_convert_range (aligned, trace, finding.lane, finding.range);
      g_array_append_val (self->findings, finding);
    }
  if (weft_word_unmatched (trace, &finding))
    g_array_append_val (self->findings, finding);

  self->notes = g_ptr_array_new_with_free_func (g_free);
  add_doubts (self);
  note_overhead (self, efficiency);
  self->is_balanced =
      self->findings->len == 0 && self->notes->len == 0 && efficiency.load_balance >= GOOD_BALANCE;
  if (weft_trace_get_recorded (aligned) != aligned)
    g_ptr_array_add (self->notes, g_strdup (_ ("These results rest on repaired clocks.")));

  return self;
}

WeftDiagnosis *
weft_diagnosis_ref (WeftDiagnosis *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_diagnosis (gpointer data)
{
  WeftDiagnosis *self = data;

  g_ptr_array_unref (self->notes);
  g_array_unref (self->findings);
  weft_critical_path_free (self->path);
  weft_verdicts_free (self->verdicts);
  weft_blame_free (self->blame);
  weft_waits_free (self->waits);
}

void
weft_diagnosis_unref (WeftDiagnosis *self)
{
  g_atomic_rc_box_release_full (self, clear_diagnosis);
}

/**
 * weft_diagnosis_dup_wait_table:
 *
 * Returns: (transfer full): the time in each kind of wait, whatever caused it
 */
WeftTable *
weft_diagnosis_dup_wait_table (const WeftDiagnosis *self)
{
  const WeftWaits *waits = self->waits;
  WeftTable *table = weft_table_new ("waiting", _ ("Waiting"));

  weft_table_add_column (table, "kind", _ ("Waiting"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "time_ns", _ ("All Threads"), WEFT_UNIT_NANOSECONDS);
  weft_table_add_column (table, "share", _ ("Share"), WEFT_UNIT_FRACTION);

  for (WeftWaitKind kind = 0; kind < WEFT_WAIT_IDLE; kind++)
    if (waits->totals[kind] > 0)
      weft_table_add_row (
          table, WEFT_NONE, (WeftRef){ 0 },
          (WeftCell[]){
              weft_cell_text (weft_wait_kind_get_label (kind)),
              weft_cell_integer (weft_sum_to_nanoseconds (waits->trace, waits->totals[kind])),
              weft_cell_real (waits->totals[kind] / waits->thread_time),
          });

  return table;
}
