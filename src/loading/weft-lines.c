#include "config.h"

#include "loading/weft-lines.h"

#include <glib/gi18n-lib.h>

#include "util/weft-error.h"

static WeftLineFate
take_line (const WeftLine *line, WeftLineFunc func, gpointer user_data, GError **error)
{
  /* Such a file would pass for one long line. */
  if (line->number == 1 && !line->is_terminated && memchr (line->text, '\r', line->length) != NULL)
    {
      weft_fail (error, WEFT_ERROR_UNSUPPORTED,
                 _ ("the lines end in CR alone; save the file with LF or CRLF"));
      return WEFT_LINE_FAILED;
    }

  /* A crash can leave zeroes in place of many lines, which a loader would take for the end of one.
   */
  return memchr (line->text, '\0', line->length) != NULL ? WEFT_LINE_DAMAGED
                                                         : func (line, user_data, error);
}

/**
 * weft_read_lines:
 * @func: (scope call)
 *
 * Passes each line to @func, and tells the user about damaged lines and about packed data that
 * stops early. The latter is an error only if no line was used. Errors get the line's number.
 */
gboolean
weft_read_lines (WeftSource *source,
                 WeftBuilder *builder,
                 WeftLineFunc func,
                 gpointer user_data,
                 GError **error)
{
  g_autoptr (GError) failure = NULL;
  unsigned long long number = 0, first_damaged = 0, n_damaged = 0;
  gboolean has_used = FALSE;
  WeftLine line;

  while (weft_source_read_line (source, &line, &failure))
    {
      WeftLineFate fate = take_line (&line, func, user_data, error);

      number = line.number;
      has_used |= fate == WEFT_LINE_USED;
      if (fate == WEFT_LINE_DAMAGED && n_damaged++ == 0)
        first_damaged = number;
      if (fate == WEFT_LINE_FAILED)
        {
          g_prefix_error (error, _ ("line %llu: "), number);
          return FALSE;
        }
    }

  if (failure != NULL && (failure->domain != WEFT_ERROR || !has_used))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  if (failure != NULL)
    weft_builder_report (builder, WEFT_SEVERITY_LOSS, _ ("%s: reading stopped after line %llu: %s"),
                         weft_source_get_name (source), number, failure->message);
  if (n_damaged == 1)
    weft_builder_report (builder, WEFT_SEVERITY_LOSS,
                         _ ("%s: line %llu is cut or damaged, and was left out"),
                         weft_source_get_name (source), first_damaged);
  else if (n_damaged > 1)
    weft_builder_report (
        builder, WEFT_SEVERITY_LOSS,
        _ ("%s: %llu lines are cut or damaged, and were left out; the first is line %llu"),
        weft_source_get_name (source), n_damaged, first_damaged);

  return TRUE;
}
