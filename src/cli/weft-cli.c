/* What the commands share: options, loading with progress, and output. */

#include "config.h"

#include "cli/weft-cli.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "describe/weft-description.h"
#include "index/weft-open.h"
#include "loading/weft-loader-options.h"
#include "loading/weft-overwriting.h"
#include "loading/weft-registry.h"
#include "util/weft-format.h"

void
weft_call_clear (WeftCall *self)
{
  g_strfreev (self->arguments);
  g_strfreev (self->loader_options);
  g_free (self->output);
  g_free (self->input_format);
}

/* Writes a line to standard error. @kind may be %NULL. */
void
weft_cli_complain (const char *kind, const char *message)
{
  g_autofree char *printable = weft_format_printable (message);

  fprintf (stderr, "%s: %s%s%s\n", g_get_prgname (), kind != NULL ? kind : "",
           kind != NULL ? ": " : "", printable);
}

/**
 * weft_call_parse:
 * @entries: (nullable): the command's own options
 */
gboolean
weft_call_parse (WeftCall *self, const GOptionEntry *entries, WeftCallFlags flags, GError **error)
{
  const GOptionEntry choosing[] = {
    { "input-format", 0, 0, G_OPTION_ARG_STRING, &self->input_format,
      N_ ("Use this loader, whatever the content"), N_ ("FORMAT") },
    { "option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->loader_options,
      N_ ("Pass an option to the loader"), N_ ("KEY=VALUE") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry loading[] = {
    { "no-index", 0, 0, G_OPTION_ARG_NONE, &self->ignores_indexes,
      N_ ("Neither read nor make an index"), NULL },
    { "raw-clocks", 0, 0, G_OPTION_ARG_NONE, &self->wants_raw_clocks,
      N_ ("Keep times as recorded, even where they break causality"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry writing[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output, N_ ("Write to this file"),
      N_ ("OUT") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *usage = g_strconcat (self->command, " ", self->synopsis, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_autoptr (GStrvBuilder) rest = g_strv_builder_new ();
  gboolean has_seen_separator = FALSE;

  g_option_context_set_summary (context, self->summary);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (flags & WEFT_CALL_WRITES)
    g_option_context_add_main_entries (context, writing, GETTEXT_PACKAGE);
  if (flags & (WEFT_CALL_CHOOSES_LOADER | WEFT_CALL_LOADS))
    g_option_context_add_main_entries (context, choosing, GETTEXT_PACKAGE);
  if (flags & WEFT_CALL_LOADS)
    g_option_context_add_main_entries (context, loading, GETTEXT_PACKAGE);

  if (!g_option_context_parse_strv (context, &self->arguments, error))
    return FALSE;

  for (guint i = 1; self->arguments[i] != NULL; i++)
    if (!has_seen_separator && g_str_equal (self->arguments[i], "--"))
      has_seen_separator = TRUE;
    else
      g_strv_builder_add (rest, self->arguments[i]);
  g_strfreev (self->arguments);
  self->arguments = g_strv_builder_end (rest);

  return TRUE;
}

/**
 * weft_cli_join_options:
 * @entries: (array zero-terminated=1)
 *
 * Returns: (transfer full) (array zero-terminated=1)
 */
GOptionEntry *
weft_cli_join_options (const GOptionEntry *entries, const GOptionEntry *more, guint n_more)
{
  GArray *all = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  for (; entries->long_name != NULL; entries++)
    g_array_append_vals (all, entries, 1);
  g_array_append_vals (all, more, n_more);

  return (GOptionEntry *) g_array_free (all, FALSE);
}

void
weft_cli_print_warnings (WeftTrace *trace)
{
  guint count = 0;
  const WeftDiagnostic *diagnostics =
      trace != NULL ? weft_trace_get_diagnostics (trace, &count) : NULL;

  for (const char *const *refusal = weft_registry_get_refusals (); *refusal != NULL; refusal++)
    weft_cli_complain (_ ("warning"), *refusal);

  for (guint i = 0; i < count; i++)
    if (diagnostics[i].severity != WEFT_SEVERITY_NOTE)
      weft_cli_complain (_ ("warning"), weft_trace_get_string (trace, diagnostics[i].message));
}

static GFile *
new_input (const char *argument)
{
  return g_file_new_for_path (g_str_equal (argument, "-") ? "/dev/stdin" : argument);
}

/* What to load, and how. */
typedef struct
{
  GPtrArray *files;
  WeftLoadOptions options;
} Order;

static void
order_clear (Order *self)
{
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_pointer (&self->options.options, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Order, order_clear)

static gboolean
take_order (WeftCall *self, char *const *inputs, Order *order, GError **error)
{
  order->files = g_ptr_array_new_with_free_func (g_object_unref);
  order->options.format = self->input_format;
  order->options.cursor = self->cursor;
  order->options.options = weft_parse_loader_options (self->loader_options, error);
  if (order->options.options == NULL)
    return FALSE;

  /* An empty name is an unset shell variable, which GIO would take for the current folder. */
  if (*inputs == NULL || g_strv_contains ((const char *const *) inputs, ""))
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("No input is named"));

  for (; *inputs != NULL; inputs++)
    g_ptr_array_add (order->files, new_input (*inputs));

  return TRUE;
}

/**
 * weft_call_survey:
 *
 * Returns: (transfer full) (nullable)
 */
WeftSurvey *
weft_call_survey (WeftCall *self, char *const *inputs, GError **error)
{
  g_auto (Order) order = { 0 };

  if (!take_order (self, inputs, &order, error))
    return NULL;

  return weft_survey_new ((GFile *const *) order.files->pdata, order.files->len, &order.options,
                          error);
}

/**
 * weft_call_load:
 *
 * Returns: (transfer full) (nullable): the trace, with its clocks repaired unless the user said not
 * to
 */
WeftTrace *
weft_call_load (WeftCall *self, char *const *inputs, GError **error)
{
  WeftOpenPolicy policy = WEFT_OPEN_POLICY_INIT;
  g_autoptr (WeftTrace) trace = NULL;
  g_autofree char *notice = NULL;
  g_auto (Order) order = { 0 };
  WeftProgressLine *meter;

  if (!take_order (self, inputs, &order, error))
    return NULL;

  meter = weft_progress_line_new (self->cursor == NULL);
  order.options.progress = &meter->progress;
  policy.ignores_indexes = self->ignores_indexes;
  trace = weft_open ((GFile *const *) order.files->pdata, order.files->len, &order.options, &policy,
                     &notice, NULL, error);
  weft_progress_line_free (meter);

  if (notice != NULL)
    weft_cli_complain (_ ("warning"), notice);
  weft_cli_print_warnings (trace);

  return trace != NULL && self->wants_raw_clocks ? g_object_ref (weft_trace_get_recorded (trace))
                                                 : g_steal_pointer (&trace);
}

/* Runs an exporter of the inputs' loader. */
gboolean
weft_call_export (WeftCall *self,
                  char *const *inputs,
                  const char *exporter,
                  GOutputStream *output,
                  GError **error)
{
  g_autoptr (WeftTrace) diagnostics = NULL;
  g_auto (Order) order = { 0 };

  if (!take_order (self, inputs, &order, error))
    return FALSE;

  diagnostics = weft_load_and_export ((GFile *const *) order.files->pdata, order.files->len,
                                      &order.options, exporter, output, NULL, error);
  weft_cli_print_warnings (diagnostics);

  return diagnostics != NULL;
}

gboolean
weft_call_write (WeftCall *self, WeftWriteFunc write, gpointer user_data, GError **error)
{
  g_autoptr (GOutputStream) standard_output = NULL;
  g_autoptr (GFile) file = NULL;

  if (self->output == NULL || g_str_equal (self->output, "-"))
    {
      standard_output = g_unix_output_stream_new (STDOUT_FILENO, FALSE);
      return write (standard_output, user_data, error);
    }

  file = g_file_new_for_path (self->output);
  for (guint i = 0; self->arguments[i] != NULL; i++)
    {
      g_autoptr (GFile) input = new_input (self->arguments[i]);

      if (!weft_check_not_input (file, input, error))
        return FALSE;
    }

  return weft_output_replace (file, write, user_data, NULL, error);
}

static gboolean
write_text (GOutputStream *output, gpointer text, GError **error)
{
  return weft_output_flush (output, text, error);
}

gboolean
weft_call_write_text (WeftCall *self, GString *text, GError **error)
{
  return weft_call_write (self, write_text, text, error);
}

/**
 * weft_cli_parse_choice:
 * @value: (nullable): %NULL leaves @chosen alone
 * @choices: (array zero-terminated=1)
 * @chosen: (inout): the position of @value in @choices
 */
gboolean
weft_cli_parse_choice (const char *option,
                       const char *value,
                       const char *const *choices,
                       guint *chosen,
                       GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (char **) choices);

  for (guint i = 0; value != NULL && choices[i] != NULL; i++)
    if (g_str_equal (choices[i], value))
      {
        *chosen = i;
        return TRUE;
      }

  return value == NULL
         || weft_fail (error, WEFT_ERROR_USAGE, _ ("%s takes one of: %s"), option, list);
}

void
weft_cli_warn_of_cycles (const WeftSteps *steps)
{
  g_autofree char *warning = weft_cycles_dup_warning (steps->cycles);

  if (warning != NULL)
    weft_cli_complain (_ ("warning"), warning);
}

/**
 * parse_time:
 * @text: (nullable): %NULL leaves @ticks alone
 * @ticks: (inout): a drawn time. On an axis of order, @text is the number of an event.
 */
static gboolean
parse_time (WeftTrace *trace, const char *text, WeftTime *ticks, GError **error)
{
  static const struct
  {
    const char *suffix;
    double nanoseconds;
  } units[] = { { "", 1 }, { "ns", 1 }, { "us", 1e3 }, { "µs", 1e3 }, { "ms", 1e6 }, { "s", 1e9 } };
  const WeftTime limit = WEFT_TIME_LIMIT;
  guint64 rate = weft_trace_get_ticks_per_second (trace);
  char *suffix;
  double number = text != NULL ? g_ascii_strtod (text, &suffix) : 0;

  if (text == NULL)
    return TRUE;

  for (gsize i = 0; suffix != text && i < (rate == WEFT_AXIS_ORDER ? 1 : G_N_ELEMENTS (units)); i++)
    {
      long double exact =
          rate == WEFT_AXIS_ORDER
              ? (long double) number - weft_trace_get_recorded_range (trace).begin
              : (long double) (number * units[i].nanoseconds) * rate / WEFT_NANOSECONDS_PER_SECOND;

      if (g_str_equal (suffix + strspn (suffix, " "), units[i].suffix) && fabsl (exact) < limit)
        {
          *ticks = llroundl (exact);
          return TRUE;
        }
    }

  if (rate == WEFT_AXIS_ORDER)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("This input has no clock, so “%s” has to be the number of an event"),
                      text);

  return weft_fail (error, WEFT_ERROR_USAGE,
                    _ ("“%s” is not a time: give nanoseconds, or a number with us, ms or s"), text);
}

/**
 * weft_cli_parse_range:
 * @from: (nullable): the value of `--from`
 * @to: (nullable): the value of `--to`
 * @range: (out): in drawn time
 */
gboolean
weft_cli_parse_range (WeftTrace *trace,
                      const char *from,
                      const char *to,
                      WeftRange *range,
                      GError **error)
{
  WeftTime duration = weft_trace_get_duration (trace);
  g_autofree char *end = weft_trace_format_time (trace, duration);

  *range = (WeftRange){ 0, duration };
  if (!parse_time (trace, from, &range->begin, error)
      || !parse_time (trace, to, &range->end, error))
    return FALSE;

  if (range->begin > duration)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("--from is after the last event, at %s"), end);
  if ((from != NULL || to != NULL) && range->end <= MAX (range->begin, 0))
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("--to has to be later than --from, and than the first event"));

  return TRUE;
}
