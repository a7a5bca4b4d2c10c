#include "config.h"

#include "text-test.h"

WeftTrace *
text_try_load (const char *text, const char *option, GError **error)
{
  g_autofree char *path = weft_test_write ("input", text, -1);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GHashTable) options = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) pair = option != NULL ? g_strsplit (option, "=", 2) : NULL;

  if (pair != NULL)
    g_hash_table_insert (options, pair[0], pair[1]);

  return weft_load (&file, 1, &(WeftLoadOptions){ .options = options }, NULL, error);
}

WeftTrace *
text_load (const char *text, const char *option)
{
  g_autoptr (GError) error = NULL;
  WeftTrace *trace = text_try_load (text, option, &error);

  g_assert_no_error (error);

  return trace;
}

void
text_assert_fails (const char *text, const char *option, const char *message)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WeftTrace) trace = text_try_load (text, option, &error);

  g_assert_null (trace);
  if (strstr (error->message, message) == NULL)
    g_assert_cmpstr (error->message, ==, message);
}

void
text_assert_track (WeftTrace *trace, WeftLaneId lane, guint track, const char *expected)
{
  g_autofree char *dump = weft_test_dump_track (trace, lane, track);

  g_assert_cmpstr (dump, ==, expected);
}

void
text_assert_lanes (WeftTrace *trace, const char *expected)
{
  g_autoptr (GString) dump = g_string_new (NULL);

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      const WeftLaneInfo *info = weft_trace_get_lane_info (trace, lane);

      g_string_append (dump, lane > 0 ? ", " : "");
      if (info->group != WEFT_NONE)
        g_string_append_printf (
            dump, "%s/",
            weft_trace_get_string (trace, weft_trace_get_lane_group (trace, info->group)->name));
      g_string_append (dump, weft_trace_get_string (trace, info->name));
    }

  g_assert_cmpstr (dump->str, ==, expected);
}

void
text_assert_links (WeftTrace *trace, const char *expected)
{
  g_autoptr (GString) dump = g_string_new (NULL);

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, lane)->endpoints;

      for (guint32 row = 0; row < endpoints->count; row++)
        {
          WeftEndpointRef other = weft_trace_get_partners (trace, lane)[row];

          if (weft_endpoints_get_channel (endpoints, row)->role == WEFT_ROLE_SEND
              && weft_partner_is_endpoint (other))
            g_string_append_printf (
                dump, "%u@%" G_GINT64_FORMAT ">%u@%" G_GINT64_FORMAT " ", lane,
                endpoints->times[row], other.lane,
                weft_trace_get_lane (trace, other.lane)->endpoints.times[other.row]);
        }
    }

  g_assert_cmpstr (g_strchomp (dump->str), ==, expected);
}

void
text_assert_properties (WeftTrace *trace,
                        WeftLaneId lane,
                        const WeftColumn *sets,
                        guint32 row,
                        const char *expected)
{
  g_autofree char *dump = weft_test_dump_properties (trace, lane, weft_column_get (sets, row));

  g_assert_cmpstr (dump, ==, expected);
}

void
text_check_sample (const char *relative)
{
  g_autofree char *source = weft_test_source_path (relative);
  g_autoptr (WeftTrace) clean = weft_test_load (source);
  g_autoptr (WeftTrace) saved = NULL;
  g_autoptr (GString) text = g_string_new ("\xef\xbb\xbf");
  g_autofree char *contents = NULL;
  g_autofree char *path = NULL;

  g_assert_true (g_file_get_contents (source, &contents, NULL, NULL));
  g_string_replace (g_string_append (text, g_strchomp (contents)), "\n", "\r\n\r\n", 0);
  saved = text_load (text->str, NULL);

  g_assert_true (weft_trace_is_complete (clean) && weft_trace_is_complete (saved));
  g_assert_cmpuint (weft_trace_get_counts (clean)->messages, >, 10);
  g_assert_cmpmem (weft_trace_get_counts (clean), sizeof (WeftCounts),
                   weft_trace_get_counts (saved), sizeof (WeftCounts));

  path = weft_test_write ("damaged", contents, -1);
  weft_test_sweep_damage (path, path, 300, NULL);
}
