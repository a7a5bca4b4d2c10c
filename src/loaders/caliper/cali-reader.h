#pragma once

#include "loading/weft-loader.h"
#include "model/records/weft-cursor.h"

G_BEGIN_DECLS

gboolean cali_read (WeftSource *source, WeftCursor *cursor, WeftBuilder *builder, GError **error);

G_END_DECLS
