#pragma once

#include "live/weft-capture.h"
#include "loading/weft-feed.h"

G_BEGIN_DECLS

/**
 * WeftConnection:
 * @accepted_groups: (nullable)
 * @stop: asks the connection to take what has arrived, and end
 * @changed: called when the builder may have got more
 *
 * One client, and what is needed to serve it. Nothing here is owned.
 */
typedef struct
{
  GSocket *socket;
  const WeftFeed *feed;
  WeftCapture *capture;
  WeftBuilder *builder;
  GRegex *accepted_groups;
  GCancellable *stop;
  void (*changed) (gpointer user_data);
  gpointer user_data;
} WeftConnection;

GFile *weft_connection_serve (const WeftConnection *self);

G_END_DECLS
