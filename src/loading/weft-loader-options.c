#include "config.h"

#include "loading/weft-loader-options.h"

#include <glib/gi18n-lib.h>

#include "util/weft-error.h"

/**
 * weft_parse_loader_options:
 * @pairs: (nullable) (array zero-terminated=1): the arguments of `--option`
 *
 * Returns: (transfer full) (nullable) (element-type utf8 utf8)
 */
GHashTable *
weft_parse_loader_options (char *const *pairs, GError **error)
{
  g_autoptr (GHashTable) options = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (; pairs != NULL && *pairs != NULL; pairs++)
    {
      const char *equals = strchr (*pairs, '=');

      if (equals == NULL)
        {
          weft_fail (error, WEFT_ERROR_USAGE, _ ("--option takes KEY=VALUE, not “%s”"), *pairs);
          return NULL;
        }
      g_hash_table_insert (options, g_strndup (*pairs, equals - *pairs), g_strdup (equals + 1));
    }

  return g_steal_pointer (&options);
}
