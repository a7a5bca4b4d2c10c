#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * WeftCapture:
 *
 * A folder with a numbered file for each connection, and a limit on what is added to it. Any thread
 * may use it.
 */
typedef struct _WeftCapture WeftCapture;

WeftCapture *weft_capture_new (GFile *folder, guint64 limit, GError **error);
void weft_capture_free (WeftCapture *self);

GFileIOStream *
weft_capture_add_file (WeftCapture *self, const char *extension, GFile **file, GError **error);
gboolean weft_capture_append (WeftCapture *self,
                              GFileIOStream *stream,
                              const char *bytes,
                              gsize length,
                              GError **error);

gboolean
weft_capture_copy (GFile *folder, GFile *destination, GCancellable *cancellable, GError **error);

G_END_DECLS
