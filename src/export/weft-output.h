#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef gboolean (*WeftWriteFunc) (GOutputStream *output, gpointer user_data, GError **error);

gboolean weft_output_replace (GFile *file,
                              WeftWriteFunc write,
                              gpointer user_data,
                              GCancellable *cancellable,
                              GError **error);
gboolean weft_output_flush (GOutputStream *output, GString *text, GError **error);
gboolean weft_output_flush_if_full (GOutputStream *output, GString *text, GError **error);

G_END_DECLS
