/* `weft-cli export` for the formats that take a piece of a trace. */

#include "config.h"

#include "cli/weft-cli-extract.h"

#include <glib/gi18n.h>

void
weft_extract_options_clear (WeftExtractOptions *self)
{
  g_free (self->from);
  g_free (self->to);
  g_free (self->lanes);
}

static gboolean
mark_lanes (const char *part, guint n_lanes, guint8 *is_chosen, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (part, "-", 2);
  guint64 first, last;

  if (ends[0] == NULL
      || !g_ascii_string_to_unsigned (g_strstrip (ends[0]), 10, 0, G_MAXUINT64, &first, NULL)
      || !g_ascii_string_to_unsigned (g_strstrip (ends[ends[1] != NULL]), 10, first, G_MAXUINT64,
                                      &last, NULL))
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("--lanes takes numbers and rising ranges, such as 0,4-7, and not “%s”"),
                      part);
  if (last >= n_lanes)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("There is no lane %llu: they are numbered from 0, and this input has %u"),
                      (unsigned long long) last, n_lanes);

  memset (is_chosen + first, TRUE, last - first + 1);

  return TRUE;
}

/* No @list means all lanes. */
static gboolean
parse_lanes (const char *list, guint n_lanes, GArray *lanes, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (list != NULL ? list : "", ",", -1);
  g_autofree guint8 *is_chosen = g_new0 (guint8, n_lanes);

  if (list != NULL && *list == '\0')
    return mark_lanes (list, n_lanes, is_chosen, error);
  for (char **part = parts; *part != NULL; part++)
    if (!mark_lanes (*part, n_lanes, is_chosen, error))
      return FALSE;

  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    if (list == NULL || is_chosen[lane])
      g_array_append_val (lanes, lane);

  return TRUE;
}

gboolean
weft_cli_extract (WeftCall *call,
                  const WeftLoader *format,
                  const WeftExtractOptions *options,
                  GError **error)
{
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (WeftLaneId));
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (GFile) output = NULL;
  WeftRange range;

  if (call->output == NULL || g_str_equal (call->output, "-"))
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("This format has several files: name a folder for them with -o"));

  trace = weft_call_load (call, call->arguments, error);
  if (trace == NULL)
    return FALSE;
  if (!weft_trace_has_lanes (trace))
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("This input has no lanes"));

  output = g_file_new_for_path (call->output);

  return weft_cli_parse_range (trace, options->from, options->to, &range, error)
         && parse_lanes (options->lanes, weft_trace_get_n_lanes (trace), lanes, error)
         && format->write_extract (
             &(WeftExtract){ trace, range, (const WeftLaneId *) lanes->data, lanes->len }, output,
             error);
}
