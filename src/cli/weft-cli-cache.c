#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>

#include "index/weft-cache.h"

/* A bare number is refused, since a limit of 5 that was meant as gigabytes would empty the cache.
 */
static gboolean
parse_size (const char *text, guint64 *size, GError **error)
{
  static const char *const units[] = { "B", "kB", "MB", "GB", "TB" };
  char *unit;
  double number = g_ascii_strtod (text, &unit);
  gboolean has_number = unit != text;

  unit += strspn (unit, " ");
  for (gsize i = 0; has_number && i < G_N_ELEMENTS (units); i++)
    {
      if ((g_ascii_strcasecmp (unit, units[i]) == 0 || (number == 0 && *unit == '\0'))
          && number >= 0 && number < (double) G_MAXINT64)
        {
          *size = number;
          return TRUE;
        }
      number *= 1000;
    }

  return weft_fail (error, WEFT_ERROR_USAGE,
                    _ ("“%s” is not a size: give a number with B, kB, MB, GB or TB"), text);
}

static void
describe (GString *text)
{
  WeftCacheUsage usage = weft_cache_get_usage ();
  g_autofree char *folder = weft_cache_dup_folder ();
  g_autofree char *size = g_format_size (usage.size);
  g_autofree char *limit = g_format_size (weft_cache_get_limit ());

  g_string_printf (text, _ ("Folder: %s\nIndexes: %u\nSize: %s\nLimit: %s\n"), folder, usage.count,
                   size, limit);
}

gboolean
weft_cli_cache (WeftCall *call, GError **error)
{
  g_autofree char *new_limit = NULL;
  gboolean clears = FALSE;
  const GOptionEntry entries[] = {
    { "clear", 0, 0, G_OPTION_ARG_NONE, &clears, N_ ("Remove all the indexes in it"), NULL },
    { "limit", 0, 0, G_OPTION_ARG_STRING, &new_limit, N_ ("Set its size limit, such as 50GB"),
      N_ ("SIZE") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GString) text = g_string_new (NULL);
  guint64 limit = 0;

  if (!weft_call_parse (call, entries, 0, error))
    return FALSE;
  if (call->arguments[0] != NULL)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("This command takes no input"));

  if ((new_limit != NULL
       && (!parse_size (new_limit, &limit, error) || !weft_cache_set_limit (limit, error)
           || !weft_cache_shrink (limit, error)))
      || (clears && !weft_cache_clear (error)))
    return FALSE;

  describe (text);

  return weft_call_write_text (call, text, error);
}
