#include "config.h"

#include "statistics/weft-report-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "util/weft-error.h"

/* Up to here, a double holds every whole number. */
#define MOST_EXACT 0x1p53

static gboolean
has_spans (const WeftSubject *subject)
{
  return subject->profile == WEFT_NONE && weft_trace_get_counts (subject->trace)->spans > 0;
}

static gboolean
has_calls (const WeftSubject *subject)
{
  return subject->profile != WEFT_NONE || has_spans (subject);
}

static gboolean
has_parts (const WeftSubject *subject)
{
  WeftProfile *profile = weft_subject_get_profile (subject);

  return profile != NULL ? weft_profile_get_n_parts (profile) > 1 : has_spans (subject);
}

static gboolean
has_messages (const WeftSubject *subject)
{
  const WeftCounts *counts = weft_trace_get_counts (subject->trace);

  return subject->profile == WEFT_NONE && counts->messages + counts->unmatched_sends > 0;
}

static gboolean
has_devices (const WeftSubject *subject)
{
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (subject->trace); lane++)
    if (weft_trace_get_lane_info (subject->trace, lane)->kind == WEFT_LANE_DEVICE)
      return has_spans (subject);

  return FALSE;
}

static gboolean
has_runs (const WeftSubject *subject)
{
  g_autoptr (GPtrArray) profiles = weft_trace_dup_attachments (subject->trace, WEFT_TYPE_PROFILE);

  return subject->profile != WEFT_NONE && profiles->len > 1;
}

static gboolean
both_have_calls (const WeftSubject *subject)
{
  return has_calls (subject) && has_calls (subject->baseline);
}

static const WeftReportKind comparisons[] = {
  { "functions", N_ ("Functions"), both_have_calls, _weft_report_function_changes },
  { "tree", N_ ("Call Tree"), both_have_calls, _weft_report_tree_changes },
};

static const WeftReportKind kinds[] = {
  { "functions", N_ ("Functions"), has_calls, _weft_report_functions },
  { "tree", N_ ("Call Tree"), has_calls, _weft_report_call_tree },
  { "callers", N_ ("Callers"), has_calls, _weft_report_callers },
  { "lanes", N_ ("Processes and Threads"), has_parts, _weft_report_lanes },
  { "durations", N_ ("Durations"), has_spans, _weft_report_durations },
  { "messages", N_ ("Message Counts"), has_messages, _weft_report_message_counts },
  { "message-bytes", N_ ("Message Bytes"), has_messages, _weft_report_message_bytes },
  { "message-times", N_ ("Message Times"), has_messages, _weft_report_message_times },
  { "message-sizes", N_ ("Message Sizes"), has_messages, _weft_report_message_sizes },
  { "devices", N_ ("Devices"), has_devices, _weft_report_devices },
  { "runs", N_ ("Runs"), has_runs, _weft_report_runs },
};

/**
 * weft_report_kinds_get:
 *
 * Returns: (transfer none) (array length=count)
 */
const WeftReportKind *
weft_report_kinds_get (guint *count)
{
  *count = G_N_ELEMENTS (kinds);

  return kinds;
}

/**
 * weft_report_kind_find:
 * @id: (nullable): %NULL for the first that suits @subject
 *
 * Returns: (transfer none) (nullable)
 */
const WeftReportKind *
weft_report_kind_find (const char *id, const WeftSubject *subject, GError **error)
{
  const WeftReportKind *list = subject->baseline != NULL ? comparisons : kinds;
  gsize count = subject->baseline != NULL ? G_N_ELEMENTS (comparisons) : G_N_ELEMENTS (kinds);
  g_autoptr (GString) ids = g_string_new (NULL);

  for (gsize i = 0; i < count; i++)
    if (list[i].suits (subject))
      {
        if (id == NULL || g_str_equal (id, list[i].id))
          return &list[i];
        g_string_append_printf (ids, "%s%s", ids->len > 0 ? ", " : "", list[i].id);
      }

  if (ids->len == 0)
    weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("%s has no calls, messages or profiles"),
               weft_trace_get_title (subject->baseline != NULL && has_calls (subject)
                                         ? subject->baseline->trace
                                         : subject->trace));
  else
    weft_fail (error, WEFT_ERROR_USAGE, _ ("There is no report “%s”. This input has: %s"), id,
               ids->str);

  return NULL;
}

static void
find_extremes (WeftReport *self)
{
  double low = HUGE_VAL, high = -HUGE_VAL;

  for (guint32 row = 0; row < self->marks.length; row++)
    {
      double value = weft_report_get_value (self, row);

      self->least_row = value < low ? row : self->least_row;
      self->greatest_row = value > high ? row : self->greatest_row;
      low = fmin (low, value);
      high = fmax (high, value);
    }
}

/**
 * weft_report_new:
 *
 * Returns: (transfer full) (nullable)
 */
WeftReport *
weft_report_new (const WeftReportKind *kind,
                 const WeftSubject *subject,
                 GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (WeftReport) self = g_atomic_rc_box_new0 (WeftReport);

  self->trace = g_object_ref (subject->trace);
  self->table = weft_table_new (kind->id, _ (kind->title));
  self->labels = g_ptr_array_new_with_free_func (g_free);

  if (!kind->fill (self, subject, cancellable, error))
    return NULL;
  find_extremes (self);

  return g_steal_pointer (&self);
}

WeftReport *
weft_report_ref (WeftReport *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_report_finalize (gpointer data)
{
  WeftReport *self = data;

  g_object_unref (self->trace);
  g_object_unref (self->table);
  g_clear_pointer (&self->tree, weft_call_tree_unref);
  g_free (self->note);
  weft_vector_clear (&self->marks);
  g_ptr_array_unref (self->labels);
}

void
weft_report_unref (WeftReport *self)
{
  g_atomic_rc_box_release_full (self, weft_report_finalize);
}

/* NaN for a cell that has none. */
double
weft_report_get_number (const WeftReport *self, guint32 row, guint column)
{
  WeftCell cell = weft_table_get_cell (self->table, row, column);

  if (cell.type == WEFT_CELL_INTEGER)
    return (double) cell.integer;

  return cell.type == WEFT_CELL_REAL ? cell.real : (double) NAN;
}

/* What the chart shows for @row. */
double
weft_report_get_value (const WeftReport *self, guint32 row)
{
  return weft_report_get_number (self, row, self->value_column);
}

/* The first row that points at @ref, or %WEFT_NONE. A call of a profile is the same in any part. */
guint32
weft_report_find_row (const WeftReport *self, WeftRef ref)
{
  for (guint32 row = 0; ref.kind != WEFT_REF_NONE && row < weft_table_get_n_rows (self->table);
       row++)
    {
      WeftRef own = weft_table_get_ref (self->table, row);

      if (ref.kind == WEFT_REF_CALL && self->chart == WEFT_CHART_FLAME)
        own.series = ref.series;
      if (weft_ref_equal (own, ref))
        return row;
    }

  return WEFT_NONE;
}

/* Does nothing for %WEFT_NONE. */
void
_weft_report_note_depth_limit (WeftReport *self, guint32 depth)
{
  if (depth != WEFT_NONE)
    self->note = g_strdup_printf (_ ("There are too many call paths, so the tree stops at depth "
                                     "%u. Narrow the range to see more"),
                                  depth);
}

/* The key of a time ends in its unit. */
void
_weft_report_add_column (WeftReport *self, const char *key, const char *title, WeftUnit unit)
{
  g_autofree char *full_key = g_strconcat (key, unit == WEFT_UNIT_NANOSECONDS ? "_ns" : "", NULL);

  weft_table_add_column (self->table, full_key, title, unit);
}

WeftBar *
_weft_report_add_bar (WeftReport *self)
{
  return memset (weft_vector_push (&self->marks, WeftBar), 0, sizeof (WeftBar));
}

/* A whole number is written as one, and what is not a number is left empty. */
WeftCell
_weft_cell_amount (double value)
{
  if (!isfinite (value))
    return WEFT_CELL_NONE;

  return value == floor (value) && fabs (value) <= MOST_EXACT ? weft_cell_integer ((gint64) value)
                                                              : weft_cell_real (value);
}
