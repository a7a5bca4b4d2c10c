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

typedef enum
{
  WEFT_LISTEN_TOGETHER, /* the function gets snapshots of one trace, which grows with every client
                         */
  WEFT_LISTEN_APART, /* it gets a trace for each connection that has ended, and nothing is kept */
} WeftListenMode;

/**
 * WeftListenFunc:
 * @trace: (transfer none)
 * @file: (nullable): with %WEFT_LISTEN_APART, where the connection was written
 */
typedef void (*WeftListenFunc) (WeftTrace *trace, GFile *file, gpointer user_data);

WeftListener *weft_listener_new (const WeftListenOptions *options,
                                 GFile *folder,
                                 WeftListenMode mode,
                                 WeftListenFunc func,
                                 gpointer user_data,
                                 GError **error);
void weft_listener_free (WeftListener *self);

const WeftListenPort *weft_listener_get_ports (const WeftListener *self, guint *count);
char *weft_listener_dup_address (const WeftListener *self, const WeftListenPort *port);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftListener, weft_listener_free)

G_END_DECLS
