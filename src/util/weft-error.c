#include "config.h"

#include "util/weft-error.h"

GQuark
weft_error_quark (void)
{
  return g_quark_from_static_string ("weft-error-quark");
}

/**
 * weft_fail:
 *
 * Sets @error in the %WEFT_ERROR domain.
 *
 * Returns: %FALSE, for the caller to return
 */
gboolean
weft_fail (GError **error, WeftError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (WEFT_ERROR, code, format, arguments));
  va_end (arguments);

  return FALSE;
}
