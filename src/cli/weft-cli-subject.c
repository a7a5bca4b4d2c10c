#include "config.h"

#include "cli/weft-cli-subject.h"

#include <glib/gi18n.h>

#include "statistics/weft-runs.h"

/**
 * weft_subject_options_extend:
 *
 * Returns: (transfer full): @entries, and then those that fill in @self
 */
GOptionEntry *
weft_subject_options_extend (WeftSubjectOptions *self, const GOptionEntry *entries)
{
  const GOptionEntry own[] = {
    { "from", 0, 0, G_OPTION_ARG_STRING, &self->from,
      N_ ("Start here: nanoseconds, or with us, ms or s"), N_ ("T") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &self->to, N_ ("End here"), N_ ("T") },
    { "filter", 0, 0, G_OPTION_ARG_STRING, &self->filter,
      N_ ("Keep only such calls, lanes and messages"), N_ ("TERMS") },
    { "report", 0, 0, G_OPTION_ARG_STRING, &self->report,
      N_ ("Statistics: functions, tree, callers, lanes, durations, messages and others"),
      N_ ("NAME") },
    { "metric", 0, 0, G_OPTION_ARG_STRING, &self->metric,
      N_ ("Use a counter, or this metric of a profile"), N_ ("NAME") },
    { "per", 0, 0, G_OPTION_ARG_STRING, &self->per, N_ ("Divide by this counter, or by “time”"),
      N_ ("NAME") },
    { "run", 0, 0, G_OPTION_ARG_STRING, &self->run,
      N_ ("Statistics: this one of the input’s profiles, from 0"), N_ ("N") },
    { "rank", 0, 0, G_OPTION_ARG_STRING, &self->rank,
      N_ ("Statistics: one rank of a profile, and not all"), N_ ("N") },
    { "region", 0, 0, G_OPTION_ARG_STRING, &self->region,
      N_ ("Runs: follow this region, and not all calls"), N_ ("NAME") },
    { "against", 0, 0, G_OPTION_ARG_STRING, &self->against,
      N_ ("Runs: plot against this key of the metadata"), N_ ("KEY") },
  };

  return weft_cli_join_options (entries, own, G_N_ELEMENTS (own));
}

void
weft_subject_options_clear (WeftSubjectOptions *self)
{
  g_free (self->report);
  g_free (self->from);
  g_free (self->to);
  g_free (self->filter);
  g_free (self->metric);
  g_free (self->per);
  g_free (self->rank);
  g_free (self->run);
  g_free (self->region);
  g_free (self->against);
}

static gboolean
choose_profile (const WeftSubjectOptions *self, WeftSubject *subject, GError **error)
{
  g_autoptr (GPtrArray) profiles = weft_trace_dup_attachments (subject->trace, WEFT_TYPE_PROFILE);
  guint64 number;

  if (self->run == NULL)
    return subject->profile == WEFT_NONE || profiles->len == 1
           || g_strcmp0 (self->report, "runs") == 0
           || weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                         _ ("%s and %s are profiles of different runs. Choose one with --run, or "
                            "all with --report runs"),
                         weft_profile_get_title (profiles->pdata[0]),
                         weft_profile_get_title (profiles->pdata[1]));

  if (!g_ascii_string_to_unsigned (self->run, 10, 0, G_MAXINT32, &number, NULL)
      || number >= profiles->len)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("This input has no profile “%s”"), self->run);

  subject->profile = number;
  return TRUE;
}

static gboolean
find_metric (WeftProfile *profile, const char *name, guint32 *metric, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (*metric = 0; *metric < weft_profile_get_n_metrics (profile); ++*metric)
    {
      const char *other = weft_profile_get_metric_name (profile, *metric);

      if (name == NULL || g_str_equal (name, other))
        return TRUE;
      g_string_append_printf (names, "%s%s", *metric > 0 ? ", " : "", other);
    }

  return weft_fail (error, WEFT_ERROR_USAGE, _ ("There is no metric “%s”. This profile has: %s"),
                    name, names->str);
}

static gboolean
find_part (WeftProfile *profile, const char *rank, guint32 *part, GError **error)
{
  guint64 number;

  if (rank == NULL)
    return TRUE;

  if (g_ascii_string_to_unsigned (rank, 10, 0, G_MAXINT32, &number, NULL))
    for (*part = 0; *part < weft_profile_get_n_parts (profile); ++*part)
      if (weft_profile_get_part (profile, *part)->rank == number)
        return TRUE;

  return weft_fail (error, WEFT_ERROR_USAGE, _ ("This profile has no rank “%s”"), rank);
}

/* No @name leaves @id alone. */
static gboolean
find_string (WeftTrace *trace,
             GArray *(*list) (WeftTrace *trace),
             const char *name,
             WeftStringId *id,
             GError **error)
{
  g_autoptr (GArray) ids = name != NULL ? list (trace) : NULL;
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; name != NULL && i < ids->len; i++)
    {
      *id = g_array_index (ids, WeftStringId, i);
      if (g_str_equal (name, weft_trace_get_string (trace, *id)))
        return TRUE;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                              weft_trace_get_string (trace, *id));
    }

  return name == NULL
         || weft_fail (error, WEFT_ERROR_USAGE, _ ("“%s” is none of: %s"), name, names->str);
}

/* No @name leaves @counter alone. */
static gboolean
find_counter (WeftTrace *trace, const char *name, WeftCounterId *counter, GError **error)
{
  g_autoptr (GArray) counters = weft_trace_list_counters (trace);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; name != NULL && i < counters->len; i++)
    {
      const char *other;

      *counter = g_array_index (counters, WeftCounterId, i);
      other =
          *counter == WEFT_QUANTITY_TIME ? "time" : weft_quantity_get_term_name (trace, *counter);
      if (g_str_equal (name, other))
        return TRUE;
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", other);
    }

  return name == NULL
         || weft_fail (error, WEFT_ERROR_USAGE,
                       _ ("There is no counter “%s”. This input’s calls have: %s"), name,
                       names->str);
}

static gboolean
apply_to_lanes (const WeftSubjectOptions *self, WeftSubject *subject, GError **error)
{
  WeftTrace *trace = subject->trace;
  WeftQuantity quantity = WEFT_QUANTITY_DEFAULT;

  if (self->rank != NULL)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("--rank is for profiles. For a trace, use --filter rank=%s"), self->rank);
  if (self->region != NULL || self->against != NULL)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("--region and --against are for profiles of several runs"));
  if (!find_counter (trace, self->metric, &quantity.amount, error)
      || !find_counter (trace, self->per, &quantity.per, error))
    return FALSE;

  subject->quantity = weft_quantity_make (trace, quantity.amount, quantity.per);

  return ((self->from == NULL && self->to == NULL)
          || weft_cli_parse_range (trace, self->from, self->to, &subject->range, error))
         && (self->filter == NULL
             || (subject->filter =
                     weft_criteria_new (trace, self->filter, WEFT_CRITERIA_FILTER, error))
                    != NULL);
}

/**
 * weft_subject_options_apply:
 * @subject: (out caller-allocates): has to be cleared even after an error
 */
gboolean
weft_subject_options_apply (const WeftSubjectOptions *self,
                            WeftTrace *trace,
                            WeftSubject *subject,
                            GError **error)
{
  WeftProfile *profile;

  weft_subject_init (subject, trace);
  if (!choose_profile (self, subject, error))
    return FALSE;
  if ((profile = weft_subject_get_profile (subject)) == NULL)
    return apply_to_lanes (self, subject, error);

  if (self->from != NULL || self->to != NULL || self->filter != NULL || self->per != NULL)
    return weft_fail (
        error, WEFT_ERROR_USAGE,
        _ ("A profile has no events, so --from, --to, --filter and --per do not apply"));

  return find_metric (profile, self->metric, &subject->metric, error)
         && find_part (profile, self->rank, &subject->part, error)
         && find_string (trace, weft_runs_list_regions, self->region, &subject->region, error)
         && find_string (trace, weft_runs_list_keys, self->against, &subject->axis, error);
}
