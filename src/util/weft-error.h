#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define WEFT_ERROR (weft_error_quark ())

/**
 * WeftError:
 * @WEFT_ERROR_UNKNOWN_FORMAT: no loader recognises the input
 * @WEFT_ERROR_INVALID: the input breaks the rules of its format
 * @WEFT_ERROR_UNSUPPORTED: the input or the request is sound, but Weft cannot serve it
 * @WEFT_ERROR_LIMIT: the input is past a limit of size or nesting
 * @WEFT_ERROR_MISSING_SIBLINGS: the other files of a trace cannot be seen from this one
 * @WEFT_ERROR_USAGE: an option or an argument is wrong
 */
typedef enum
{
  WEFT_ERROR_UNKNOWN_FORMAT,
  WEFT_ERROR_INVALID,
  WEFT_ERROR_UNSUPPORTED,
  WEFT_ERROR_LIMIT,
  WEFT_ERROR_MISSING_SIBLINGS,
  WEFT_ERROR_USAGE,
} WeftError;

GQuark weft_error_quark (void);

gboolean weft_fail (GError **error, WeftError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

G_END_DECLS
