/* What a builder tells the user about the input. */

#include "config.h"

#include "model/weft-builder-private.h"

#include <glib/gi18n-lib.h>

#include "util/weft-format.h"

/* Each severity has room for this many more, so that notes cannot crowd out a loss. */
#define MAX_DIAGNOSTICS 1000

/* Tells the user something in a whole sentence, with the count and the place. Repeats are dropped.
 */
void
weft_builder_report (WeftBuilder *self, WeftSeverity severity, const char *format, ...)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GArray *diagnostics = self->contents.diagnostics;
  WeftDiagnostic diagnostic = { .severity = severity };
  g_autofree char *message = NULL;
  va_list arguments;

  if (severity == WEFT_SEVERITY_LOSS)
    self->contents.is_complete = FALSE;
  if (diagnostics->len >= MAX_DIAGNOSTICS * (severity + 1))
    {
      self->n_unlisted_diagnostics++;
      return;
    }

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  diagnostic.message = weft_catalog_add_string (self->contents.catalog, message);

  for (guint i = 0; i < diagnostics->len; i++)
    if (g_array_index (diagnostics, WeftDiagnostic, i).message == diagnostic.message)
      return;

  g_array_append_val (diagnostics, diagnostic);
}

void
_weft_builder_tally (WeftBuilder *self, WeftOddity oddity, WeftTally tally)
{
  WeftTally *total = &self->oddities[oddity];

  if (tally.count > 0 && (total->count == 0 || tally.first_lane < total->first_lane))
    total->first_lane = tally.first_lane;
  total->count += tally.count;
}

static int
compare_severities (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftDiagnostic *) b)->severity,
                       ((const WeftDiagnostic *) a)->severity);
}

void
_weft_builder_sort_diagnostics (WeftBuilder *self)
{
  g_array_sort (self->contents.diagnostics, compare_severities);
}

static void
report_count (WeftBuilder *self, WeftSeverity severity, const char *what, guint64 count)
{
  g_autofree char *number = weft_format_count (count);

  if (count > 0)
    weft_builder_report (self, severity, "%s: %s", what, number);
}

static void
report_oddities (WeftBuilder *self)
{
  static const struct
  {
    WeftSeverity severity;
    const char *what;
  } texts[WEFT_N_ODDITIES] = {
    [WEFT_ODDITY_TIME_REVERSED] = { WEFT_SEVERITY_WARNING, N_ ("Times that run backwards, drawn at "
                                                               "the time before them") },
    [WEFT_ODDITY_STRAY_LEAVE] = { WEFT_SEVERITY_NOTE,
                                  N_ ("Leaves that end no open span, shown as instants") },
    [WEFT_ODDITY_CUT_SHORT] = { WEFT_SEVERITY_NOTE,
                                N_ ("Spans still open when their caller ended, ended with it") },
    [WEFT_ODDITY_LEFT_OPEN] = { WEFT_SEVERITY_NOTE, N_ ("Spans that never end, drawn to the last "
                                                        "event of their lane") },
    [WEFT_ODDITY_OPEN_REQUEST] = { WEFT_SEVERITY_WARNING, N_ ("Requests with no record of "
                                                              "completion, shown as instants") },
  };

  for (guint i = 0; i < WEFT_N_ODDITIES; i++)
    if (self->oddities[i].count > 0)
      {
        g_autofree char *number = weft_format_count (self->oddities[i].count);

        weft_builder_report (self, texts[i].severity, _ ("%s: %s, the first in lane %u"),
                             _ (texts[i].what), number, self->oddities[i].first_lane);
      }
}

void
_weft_builder_finish_diagnostics (WeftBuilder *self, guint64 n_disagreements)
{
  WeftContents *contents = &self->contents;

  report_oddities (self);
  report_count (self, WEFT_SEVERITY_WARNING, _ ("Sends that no receive matches"),
                contents->counts.unmatched_sends);
  report_count (self, WEFT_SEVERITY_WARNING, _ ("Receives that no send matches"),
                contents->counts.unmatched_receives);
  report_count (self, WEFT_SEVERITY_WARNING,
                _ ("Collectives whose members name different operations"), n_disagreements);
  _weft_builder_sort_diagnostics (self);

  if (self->n_unlisted_diagnostics > 0)
    {
      g_autofree char *number = weft_format_count (self->n_unlisted_diagnostics);
      g_autofree char *message = g_strdup_printf (_ ("Further problems, not listed: %s"), number);
      WeftDiagnostic rest = { WEFT_SEVERITY_WARNING,
                              weft_catalog_add_string (contents->catalog, message) };

      g_array_append_val (contents->diagnostics, rest);
    }
}
