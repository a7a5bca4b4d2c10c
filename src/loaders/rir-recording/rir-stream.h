#pragma once

#include "loaders/rir-recording/rir-event.h"

G_BEGIN_DECLS

/* A recording as serialized R data: the file that Ř writes, or a copy from saveRDS(). */

WeftConfidence rir_stream_sniff (const char *head, gsize length);
gboolean rir_stream_read (RirRecording *recording, WeftSource *source, GError **error);

G_END_DECLS
