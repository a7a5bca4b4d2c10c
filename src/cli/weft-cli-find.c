#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>

#include "export/weft-table-writer.h"
#include "search/weft-hits.h"
#include "util/weft-format.h"

#define DEFAULT_LIMIT 1000

static gboolean
print_hits (WeftCall *call,
            const WeftHits *hits,
            guint64 limit,
            WeftTableFormat format,
            GError **error)
{
  g_autoptr (GArray) refs = weft_hits_dup_refs (hits, 0, limit);
  g_autoptr (WeftTable) table = weft_events_to_table (hits->trace, refs);
  g_autofree char *count = weft_format_count (hits->count);
  g_autofree char *warning =
      g_strdup_printf (_ ("These are the first of %s; --limit gives more"), count);

  if (refs->len < hits->count)
    weft_cli_complain (_ ("warning"), warning);

  return weft_call_write (call, weft_table_export_write,
                          &(WeftTableExport){ table, WEFT_TABLE_UNSORTED, format }, error);
}

gboolean
weft_cli_find (WeftCall *call, GError **error)
{
  g_autofree char *format_name = NULL;
  gboolean wants_count = FALSE;
  int limit = DEFAULT_LIMIT;
  const GOptionEntry entries[] = {
    { "count", 0, 0, G_OPTION_ARG_NONE, &wants_count, N_ ("Print only how many there are"), NULL },
    { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("Print at most this many (1000)"), N_ ("N") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &format_name, N_ ("Print text, csv or json"),
      N_ ("FORMAT") },
    G_OPTION_ENTRY_NULL,
  };
  WeftTableFormat format = WEFT_TABLE_FORMAT_TEXT;
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftCriteria) search = NULL;
  g_autoptr (WeftHits) hits = NULL;
  g_autoptr (GString) count = g_string_new (NULL);

  if (!weft_call_parse (call, entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error)
      || (format_name != NULL && !weft_table_format_parse (format_name, &format, error)))
    return FALSE;
  if (call->arguments[0] == NULL)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("Say what to look for, and then name the input"));
  if (limit < 1)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("--limit has to be at least 1"));
  if ((trace = weft_call_load (call, call->arguments + 1, error)) == NULL
      || (search = weft_criteria_new (trace, call->arguments[0], WEFT_CRITERIA_SEARCH, error))
             == NULL)
    return FALSE;
  if (!weft_trace_has_lanes (trace))
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("%s has no lanes of events"),
                      weft_trace_get_title (trace));

  hits = weft_hits_new (search, NULL, NULL);
  if (!wants_count)
    return print_hits (call, hits, limit, format, error);

  weft_append_unsigned (count, hits->count);

  return weft_call_write_text (call, g_string_append_c (count, '\n'), error);
}
