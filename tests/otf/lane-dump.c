#include "config.h"

#include "otf/lane-dump.h"

static char *
finish (GString *dump)
{
  return g_strchomp (g_string_free (dump, FALSE));
}

char *
dump_instants (WeftTrace *trace, WeftLaneId lane)
{
  const WeftInstants *instants = &weft_trace_get_lane (trace, lane)->instants;
  GString *dump = g_string_new (NULL);

  for (guint32 i = 0; i < instants->count; i++)
    {
      g_autofree char *properties =
          weft_test_dump_properties (trace, lane, weft_column_get (&instants->properties, i));

      g_string_append_printf (dump, "%s@%d{%s} ",
                              weft_catalog_get_name_text (weft_trace_get_catalog (trace),
                                                          weft_column_get (&instants->names, i)),
                              (int) instants->times[i], properties);
    }

  return finish (dump);
}

static void
dump_member (WeftTrace *trace, WeftEndpointRef member, GString *dump)
{
  static const char *const patterns[] = { "all-to-all", "one-to-all", "all-to-one", "scan",
                                          "local" };
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, member.lane)->endpoints;
  WeftCollective collective =
      weft_trace_get_collective (trace, weft_trace_find_collective (trace, member));
  WeftStringId name =
      weft_catalog_get_operation (weft_trace_get_catalog (trace), collective.operation)->name;

  g_string_append_printf (dump, "%s[%d,%d]/%s/%u members", weft_trace_get_string (trace, name),
                          (int) weft_endpoints_get_start (endpoints, member.row),
                          (int) endpoints->times[member.row], patterns[collective.pattern],
                          collective.n_members);
  if (collective.root != WEFT_NONE)
    g_string_append_printf (dump, "/root %u", collective.members[collective.root].lane);
}

char *
dump_endpoints (WeftTrace *trace, WeftLaneId lane)
{
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;
  GString *dump = g_string_new (NULL);

  for (guint32 row = 0; row < endpoints->count; row++, g_string_append_c (dump, ' '))
    {
      WeftRole role = weft_endpoints_get_channel (endpoints, row)->role;
      WeftEndpointRef partner = weft_trace_get_partners (trace, lane)[row];

      if (role == WEFT_ROLE_MEMBER)
        {
          dump_member (trace, (WeftEndpointRef){ lane, row }, dump);
          continue;
        }

      g_string_append_printf (dump, role == WEFT_ROLE_SEND ? "send@%d>" : "recv@%d<",
                              (int) endpoints->times[row]);
      if (weft_partner_is_endpoint (partner))
        g_string_append_printf (
            dump, "%u@%d", partner.lane,
            (int) weft_trace_get_lane (trace, partner.lane)->endpoints.times[partner.row]);
      else
        g_string_append_c (dump, '?');
    }

  return finish (dump);
}

char *
dump_samples (WeftTrace *trace, WeftLaneId lane)
{
  static const char *const modes[] = { "", " in all", " until" };
  const WeftLane *events = weft_trace_get_lane (trace, lane);
  GString *dump = g_string_new (NULL);

  for (const WeftSeries *series = events->series; series < events->series + events->n_series;
       series++)
    {
      const WeftCounter *counter =
          weft_catalog_get_counter (weft_trace_get_catalog (trace), series->counter);

      g_string_append_printf (dump, "%s%s: ", weft_trace_get_string (trace, counter->name),
                              modes[series->mode]);
      for (guint32 i = 0; i < series->count; i++)
        g_string_append_printf (dump, "%g@%d ", series->values[i], (int) series->times[i]);
    }

  return finish (dump);
}

void
assert_load_fails (const char *path, WeftError code, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WeftTrace) trace = weft_test_try_load (path, &error);

  g_assert_null (trace);
  g_assert_error (error, WEFT_ERROR, (int) code);
  if (strstr (error->message, text) == NULL)
    g_error ("“%s” is not in “%s”", text, error->message);
}

void
assert_loss (WeftTrace *trace, const char *text)
{
  g_assert_false (weft_trace_is_complete (trace));
  if (!weft_test_has_diagnostic (trace, text))
    g_error ("no diagnostic says “%s”", text);
}
