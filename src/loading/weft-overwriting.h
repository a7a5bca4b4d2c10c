#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

gboolean weft_check_not_input (GFile *output, GFile *input, GError **error);

G_END_DECLS
