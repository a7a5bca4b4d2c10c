#pragma once

#include "loading/weft-source.h"
#include "model/weft-builder.h"

G_BEGIN_DECLS

/**
 * WeftHandshake:
 * @accept: what lets a waiting client go on, after it connects and after it asks
 * @decline: what refuses the group that it asked about
 * @get_question: the name of a group that the client may be asking about, or %NULL. It sets
 *   `is_certain` if what the client has sent shows that it does wait
 * @answer: settles that question; a declined group is not shown
 *
 * For clients that wait for answers. Those that speak first never read, and get none.
 */
typedef struct
{
  const char *accept;
  const char *decline;
  const char *(*get_question) (gpointer parser, gboolean *is_certain);
  void (*answer) (gpointer parser, gboolean is_accepted);
} WeftHandshake;

/**
 * WeftFeed:
 * @port: where producers send this format unless told otherwise
 * @port_option: the command line's option to choose another
 * @extension: for a capture
 * @open: makes a parser that fills the builder; @origin names the input in diagnostics
 * @write: takes the next bytes, split anywhere; it may hold work back
 * @flush: catches up on what was held back
 * @finish: ends the input, and fails if that is too early
 * @has_content: whether anything sound has been added
 * @handshake: (nullable)
 *
 * A parser that is pushed its bytes, so that they may come from a socket. One thread at a time uses
 * a parser. After a call has failed, only @has_content and @free are left.
 */
typedef struct
{
  guint16 port;
  const char *port_option;
  const char *extension;
  gpointer (*open) (WeftBuilder *builder, const char *origin);
  gboolean (*write) (gpointer parser, const char *bytes, gsize length, GError **error);
  gboolean (*flush) (gpointer parser, GError **error);
  gboolean (*finish) (gpointer parser, GError **error);
  gboolean (*has_content) (gpointer parser);
  void (*free) (gpointer parser);
  const WeftHandshake *handshake;
} WeftFeed;

gboolean
weft_feed_load (const WeftFeed *self, WeftSource *source, WeftBuilder *builder, GError **error);

G_END_DECLS
