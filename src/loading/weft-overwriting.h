#pragma once

#include <gio/gio.h>

#include "model/weft-trace.h"

G_BEGIN_DECLS

gboolean weft_check_not_input (GFile *output, GFile *input, GError **error);
gboolean weft_check_not_source (GFile *output, WeftTrace *trace, GError **error);

G_END_DECLS
