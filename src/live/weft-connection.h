#pragma once

#include "live/weft-capture.h"
#include "loading/weft-feed.h"

G_BEGIN_DECLS

/**
 * WeftConnection:
 * @accepted_groups: (nullable)
 * @patience: how long a silence makes a question, or negative if none does
 * @brisk_until: shared by a listener's clients: the second until which they are expected to wait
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
  GTimeSpan patience;
  int *brisk_until;
  GCancellable *stop;
  void (*changed) (gpointer user_data);
  gpointer user_data;
} WeftConnection;

void weft_connection_prepare_server (GSocket *server);
GFile *weft_connection_serve (const WeftConnection *self);

G_END_DECLS
