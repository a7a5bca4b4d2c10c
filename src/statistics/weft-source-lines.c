#include "config.h"

#include "statistics/weft-source-lines.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "statistics/weft-call-stats.h"
#include "util/weft-error.h"

/* A path from a trace may name anything. What the kernel makes up as it is read has no size. */
static goffset
get_size (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 && S_ISREG (status.st_mode) ? status.st_size : 0;
}

/* The trace was often recorded on another machine, so ever shorter ends of @path are tried. */
static char *
find_file (const char *path, const char *folder)
{
  for (const char *end = path; folder != NULL && end != NULL; end = strchr (end + 1, '/'))
    {
      g_autofree char *candidate = g_build_filename (folder, end, NULL);

      if (get_size (candidate) > 0)
        return g_steal_pointer (&candidate);
    }

  return g_path_is_absolute (path) && get_size (path) > 0 ? g_strdup (path) : NULL;
}

/**
 * weft_read_source_file:
 * @path: as the trace gives it
 * @folder: (nullable): where the user says that the sources are
 *
 * Returns: (transfer full) (nullable): its text, as UTF-8
 */
char *
weft_read_source_file (const char *path, const char *folder, GError **error)
{
  g_autofree char *found = find_file (path, folder);
  g_autofree char *contents = NULL;
  gsize length;

  if (found == NULL)
    weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("%s was not found"), path);
  else if (get_size (found) > WEFT_SOURCE_MAX_BYTES)
    weft_fail (error, WEFT_ERROR_LIMIT, _ ("%s is too large for a source file"), found);
  else if (g_file_get_contents (found, &contents, &length, error))
    return g_utf8_make_valid (contents, (gssize) length);

  return NULL;
}

static void
add_line (WeftTable *table, guint number, const char *text, const WeftTally *tally)
{
  g_autoptr (GString) line = g_string_new (text);
  gboolean has_calls = tally->calls > 0;

  g_string_replace (line, "\t", "        ", 0);
  weft_table_add_row (table, WEFT_NONE, tally->example,
                      (WeftCell[]){ weft_cell_integer (number),
                                    has_calls ? weft_cell_real (tally->own) : WEFT_CELL_NONE,
                                    has_calls ? weft_cell_real (tally->total) : WEFT_CELL_NONE,
                                    weft_cell_text (g_strchomp (line->str)) });
}

/**
 * weft_source_lines_to_table:
 * @file: as the trace's names have it
 *
 * Returns: (transfer full): a row for each line of @text, with the time of the whole run in the
 *   names that are defined there
 */
WeftTable *
weft_source_lines_to_table (WeftTrace *trace, WeftStringId file, const char *text)
{
  WeftTable *table = weft_table_new ("source", _ ("Source"));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  guint n_lines = g_strv_length (lines);
  g_autofree WeftTally *tallies = g_new0 (WeftTally, n_lines);
  g_auto (WeftSubject) subject = { 0 };
  g_autoptr (WeftCallStats) stats = NULL;
  g_autoptr (GArray) functions = NULL;

  weft_subject_init (&subject, trace);
  subject.profile = WEFT_NONE;
  subject.counts_details = TRUE;
  stats = weft_call_stats_new (&subject, WEFT_DETAIL_FUNCTION, NULL, NULL);
  functions = weft_call_stats_dup_functions (stats);

  for (guint i = 0; i < functions->len; i++)
    {
      const WeftFunction *function = &g_array_index (functions, WeftFunction, i);
      const WeftName *name = weft_catalog_get_name (weft_trace_get_catalog (trace), function->name);

      if (name->source_file == file && name->source_line - 1 < n_lines)
        weft_tally_add (&tallies[name->source_line - 1], &function->tally);
    }

  weft_table_add_column (table, "line", _ ("Line"), WEFT_UNIT_ID);
  weft_table_add_column (table, "self", _ ("Self"), stats->unit);
  weft_table_add_column (table, "total", _ ("Total"), stats->unit);
  weft_table_add_column (table, "text", _ ("Source"), WEFT_UNIT_TEXT);
  for (guint i = 0; i < n_lines; i++)
    add_line (table, i + 1, lines[i], &tallies[i]);

  return table;
}
