#include "config.h"

#include "loaders/shiviz/shiviz-pattern.h"

#include <glib/gi18n-lib.h>

enum
{
  GROUP_HOST,
  GROUP_CLOCK,
  GROUP_EVENT,
  N_GROUPS
};

struct _ShivizPattern
{
  GRegex *regex;
  int groups[N_GROUPS];
  GPtrArray *field_names; /* of the other named groups */
};

/* It matches bytes, since a log need not be valid UTF-8. */
GRegex *
shiviz_compile (const char *source, GError **error)
{
  g_autoptr (GError) problem = NULL;
  GRegex *regex =
      g_regex_new (source, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, &problem);

  if (regex == NULL)
    weft_fail (error, WEFT_ERROR_INVALID, "%s", problem->message);

  return regex;
}

/* Empty for a group that took no part. */
ShivizText
shiviz_fetch (const GMatchInfo *match, int group)
{
  const char *text = g_match_info_get_string (match);
  int start, end;

  if (group < 0 || !g_match_info_fetch_pos (match, group, &start, &end) || start < 0 || end < start)
    start = end = 0;

  return (ShivizText){ text + start, text + end };
}

/* GRegex cannot list the names of its groups. */
static void
list_fields (ShivizPattern *self, const char *const *known)
{
  for (const char *at = g_regex_get_pattern (self->regex); (at = strchr (at, '<')) != NULL;)
    {
      g_autofree char *name = g_strndup (at + 1, strcspn (at + 1, "<>"));

      at++;
      if (g_regex_get_string_number (self->regex, name) > 0 && !g_strv_contains (known, name))
        g_ptr_array_add (self->field_names, g_steal_pointer (&name));
    }
}

ShivizPattern *
shiviz_pattern_new (const char *source, GError **error)
{
  static const char *const names[N_GROUPS + 1] = { "host", "clock", "event", NULL };
  g_autoptr (ShivizPattern) self = g_new0 (ShivizPattern, 1);

  self->field_names = g_ptr_array_new_with_free_func (g_free);
  self->regex = shiviz_compile (source, error);
  if (self->regex == NULL)
    return NULL;

  for (guint i = 0; i < N_GROUPS; i++)
    {
      self->groups[i] = g_regex_get_string_number (self->regex, names[i]);
      if (self->groups[i] < 0)
        {
          weft_fail (error, WEFT_ERROR_INVALID, _ ("The pattern lacks the group (?<%s>…)"),
                     names[i]);
          return NULL;
        }
    }
  list_fields (self, names);

  return g_steal_pointer (&self);
}

void
shiviz_pattern_free (ShivizPattern *self)
{
  g_clear_pointer (&self->regex, g_regex_unref);
  g_ptr_array_unref (self->field_names);
  g_free (self);
}

static void
fetch_fields (ShivizPattern *self,
              ShivizExecution *execution,
              const GMatchInfo *match,
              WeftProperty *fields)
{
  for (guint i = 0; i < self->field_names->len; i++)
    {
      const char *name = self->field_names->pdata[i];
      ShivizText text = shiviz_fetch (match, g_regex_get_string_number (self->regex, name));

      fields[i] = weft_property_string (
          weft_string_cache_add (execution->strings, name, strlen (name)),
          weft_string_cache_add (execution->strings, text.start, shiviz_text_get_length (text)));
    }
}

/* Moves @rest on to the line that holds @place. Clocks in lines that no match touches are lost. */
static void
pass_lines (ShivizExecution *execution,
            ShivizEntry *entry,
            ShivizText *rest,
            const char *place,
            WeftVector *lost_members)
{
  const char *newline;

  while (place > rest->start && (newline = memchr (rest->start, '\n', place - rest->start)) != NULL)
    {
      ShivizText clock;

      if (lost_members != NULL
          && shiviz_clock_find ((ShivizText){ rest->start, newline }, &clock, lost_members))
        shiviz_execution_report (execution, SHIVIZ_FLAW_UNMATCHED, entry->file, entry->line,
                                 WEFT_NONE);
      rest->start = newline + 1;
      entry->line++;
    }
  rest->start = MAX (rest->start, place);
}

gboolean
shiviz_pattern_read (ShivizPattern *self,
                     ShivizExecution *execution,
                     const ShivizSection *section,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autofree WeftProperty *fields = g_new (WeftProperty, self->field_names->len);
  g_auto (WeftVector) members = { 0 };
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (GError) problem = NULL;
  ShivizEntry entry = { section->file, section->first_line, .members = &members, .fields = fields,
                        .n_fields = self->field_names->len };
  ShivizText rest = section->text;

  for (g_regex_match_full (self->regex, rest.start, shiviz_text_get_length (rest), 0, 0, &match,
                           &problem);
       problem == NULL && g_match_info_matches (match); g_match_info_next (match, &problem))
    {
      ShivizText clock = shiviz_fetch (match, self->groups[GROUP_CLOCK]);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      pass_lines (execution, &entry, &rest, shiviz_fetch (match, 0).start, &members);
      pass_lines (execution, &entry, &rest, clock.start, NULL);
      entry.host = shiviz_text_strip (shiviz_fetch (match, self->groups[GROUP_HOST]));
      entry.event = shiviz_fetch (match, self->groups[GROUP_EVENT]);
      fetch_fields (self, execution, match, fields);

      if (shiviz_clock_find (clock, &entry.clock, &members))
        shiviz_execution_add (execution, &entry);
      else
        shiviz_execution_report (execution, SHIVIZ_FLAW_UNREADABLE, entry.file, entry.line,
                                 WEFT_NONE);
      pass_lines (execution, &entry, &rest, shiviz_fetch (match, 0).end, NULL);
    }

  if (problem != NULL)
    return weft_fail (error, WEFT_ERROR_LIMIT, _ ("after line %u: %s"), entry.line,
                      problem->message);

  pass_lines (execution, &entry, &rest, rest.end, &members);

  return TRUE;
}
