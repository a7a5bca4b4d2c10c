#pragma once

#include "model/weft-trace.h"
#include "util/weft-codec.h"

G_BEGIN_DECLS

void weft_trace_write (WeftTrace *self, WeftCodec *codec);
WeftTrace *weft_trace_read (WeftCodec *codec, const char *title, GPtrArray *attachments);

G_END_DECLS
