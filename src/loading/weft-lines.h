#pragma once

#include "loading/weft-source.h"
#include "model/weft-builder.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_LINE_USED,
  WEFT_LINE_IGNORED, /* blank, or otherwise nothing to show */
  WEFT_LINE_DAMAGED, /* left out, and reported as a loss */
  WEFT_LINE_FAILED,  /* the error is set, and the load ends */
} WeftLineFate;

typedef WeftLineFate (*WeftLineFunc) (const WeftLine *line, gpointer user_data, GError **error);

gboolean weft_read_lines (WeftSource *source,
                          WeftBuilder *builder,
                          WeftLineFunc func,
                          gpointer user_data,
                          GError **error);

G_END_DECLS
