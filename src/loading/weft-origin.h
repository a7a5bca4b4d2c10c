#pragma once

#include "loading/weft-loader.h"

G_BEGIN_DECLS

/**
 * WeftOrigin:
 *
 * The files of a trace whose loader has records of its own, so that a query can read them again.
 * Such a trace has one as an attachment.
 */
#define WEFT_TYPE_ORIGIN (weft_origin_get_type ())
G_DECLARE_FINAL_TYPE (WeftOrigin, weft_origin, WEFT, ORIGIN, GObject)

WeftOrigin *weft_origin_new (const WeftLoader *loader, GPtrArray *files, GHashTable *options);
const GPtrArray *weft_origin_get_files (WeftOrigin *self);
WeftOrigin *weft_trace_get_origin (WeftTrace *trace);
gboolean
weft_origin_read (WeftOrigin *self, WeftCursor *cursor, GCancellable *cancellable, GError **error);

G_END_DECLS
