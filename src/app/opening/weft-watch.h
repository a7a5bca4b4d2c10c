#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * WeftWatch:
 *
 * Emits `changed` when the inputs of a trace have been written to and have been quiet since.
 */
#define WEFT_TYPE_WATCH (weft_watch_get_type ())
G_DECLARE_FINAL_TYPE (WeftWatch, weft_watch, WEFT, WATCH, GObject)

WeftWatch *weft_watch_new (GPtrArray *files);
void weft_watch_set_format (WeftWatch *self, const char *format);
void weft_watch_postpone (WeftWatch *self);

G_END_DECLS
