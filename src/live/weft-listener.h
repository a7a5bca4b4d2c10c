#pragma once

#include "live/weft-listen-options.h"

G_BEGIN_DECLS

/**
 * WeftListener:
 *
 * Takes what compilers send to a graph viewer, from many of them at once, and writes each
 * connection to a file as it arrives. It runs on threads of its own, and calls back from them, one
 * at a time.
 */
typedef struct _WeftListener WeftListener;

/**
 * WeftListenFunc:
 * @trace: (transfer none): a snapshot of the shared builder, or what one connection has sent
 * @file: (nullable): where that connection was written
 */
typedef void (*WeftListenFunc) (WeftTrace *trace, GFile *file, gpointer user_data);

WeftListener *weft_listener_new (const WeftListenOptions *options,
                                 GFile *folder,
                                 WeftBuilder *builder,
                                 WeftListenFunc func,
                                 gpointer user_data,
                                 GError **error);
void weft_listener_free (WeftListener *self);

const WeftListenPort *weft_listener_get_ports (const WeftListener *self, guint *count);
char *weft_listener_dup_address (const WeftListener *self, const WeftListenPort *port);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftListener, weft_listener_free)

G_END_DECLS
