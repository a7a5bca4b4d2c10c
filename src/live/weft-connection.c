/* Bytes go from the socket to the disk first, and are parsed from there while the socket is quiet.
 * So a compiler never waits for the parser, and what it sent is safe whatever happens to either. */

#include "config.h"

#include "live/weft-connection.h"

#include <gio/gnetworking.h>
#include <glib/gi18n-lib.h>

#define BUFFER_SIZE (256 << 10)

/* A byte that a client leaves unread turns its close into a reset, which drops what has not yet
 * left it. So only silence is answered, and this short a one only where the client is known to
 * wait. */
#define BRISK_DELAY (200 * G_TIME_SPAN_MILLISECOND)

/* A compiler that connects for each method is expected back for so many seconds. */
#define BRISK_SECONDS 10

/* Under half of the 8 KiB that compilers buffer. */
#define SEGMENT_SIZE 4000

#define FLUSH_DELAY (20 * G_TIME_SPAN_MILLISECOND)

/* How long a client may go on sending once the listener is stopping. */
#define STOP_DELAY G_TIME_SPAN_SECOND

typedef struct
{
  const WeftConnection *connection;
  const WeftFeed *feed;
  char *buffer;

  GFile *file;
  char *name;
  GFileIOStream *stream;
  goffset n_stored;
  goffset n_parsed;
  gboolean is_dropping;

  gpointer parser; /* %NULL before the first byte */
  gboolean has_failed;
  gboolean needs_flush;
  gboolean is_greeted;
  gboolean has_answered;
  gboolean has_declined;
} Session;

static void
report (Session *self, const GError *error, const char *consequence)
{
  weft_builder_report (self->connection->builder, WEFT_SEVERITY_LOSS, "%s: %s. %s", self->name,
                       error->message, consequence);
  self->connection->changed (self->connection->user_data);
}

static gboolean
start_file (Session *self, GError **error)
{
  self->stream =
      weft_capture_add_file (self->connection->capture, self->feed->extension, &self->file, error);
  self->name = g_file_get_basename (self->file);
  self->parser = self->feed->open (self->connection->builder, self->name);

  return self->stream != NULL;
}

/* With nowhere to put them, bytes are still read, since hanging up can abort a compiler. */
static void
store (Session *self, gsize length)
{
  g_autoptr (GError) error = NULL;

  if (self->is_dropping)
    return;

  if ((self->parser != NULL || start_file (self, &error))
      && weft_capture_append (self->connection->capture, self->stream, self->buffer, length,
                              &error))
    {
      self->n_stored += (goffset) length;
      return;
    }

  self->is_dropping = TRUE;
  report (self, error, _ ("The rest of this connection is dropped"));
}

static void
note_result (Session *self, const GError *error)
{
  self->has_failed = error != NULL;
  if (error != NULL)
    report (self, error, _ ("All that came before is shown"));
  else
    self->connection->changed (self->connection->user_data);
}

static gboolean
has_backlog (const Session *self)
{
  return !self->has_failed && self->n_parsed < self->n_stored;
}

static void
parse_some (Session *self)
{
  GInputStream *input = g_io_stream_get_input_stream (G_IO_STREAM (self->stream));
  gsize length = MIN (BUFFER_SIZE, self->n_stored - self->n_parsed);
  g_autoptr (GError) error = NULL;

  self->n_parsed += (goffset) length;
  self->needs_flush =
      g_seekable_seek (G_SEEKABLE (self->stream), self->n_parsed - (goffset) length, G_SEEK_SET,
                       NULL, &error)
      && g_input_stream_read_all (input, self->buffer, length, &length, NULL, &error)
      && self->feed->write (self->parser, self->buffer, length, &error);
  note_result (self, error);
}

static void
flush (Session *self)
{
  g_autoptr (GError) error = NULL;

  self->needs_flush = FALSE;
  self->feed->flush (self->parser, &error);
  note_result (self, error);
}

/* If this fails the client has gone, which the next read will tell. */
static void
say (Session *self, const char *word)
{
  g_socket_send (self->connection->socket, word, strlen (word), NULL, NULL);
}

/**
 * weft_connection_prepare_server:
 * @server: before it listens for clients that may be answered
 *
 * Nagle's algorithm holds a short segment back until the last short one is acknowledged, and that
 * is put off for up to 40 ms. On loopback anything under 64 KiB is short, so a reset would drop a
 * client's last several writes. Two full segments are acknowledged at once.
 */
void
weft_connection_prepare_server (GSocket *server)
{
  g_socket_set_option (server, IPPROTO_TCP, TCP_MAXSEG, SEGMENT_SIZE, NULL);
}

/* A client that is only slow to start will not read its greeting. It loses only what has not left
 * when it closes, so this side needs a large buffer. SO_RCVBUF is capped far lower
 * than what Linux grants to whoever asks to be woken only for a lot of data, and that room stays.
 */
static void
make_room (GSocket *socket)
{
  g_socket_set_option (socket, SOL_SOCKET, SO_RCVLOWAT, G_MAXINT, NULL);
  g_socket_set_option (socket, SOL_SOCKET, SO_RCVLOWAT, 1, NULL);
}

static void
greet (Session *self)
{
  make_room (self->connection->socket);
  self->is_greeted = TRUE;
  say (self, self->feed->handshake->accept);
}

static int
get_seconds (void)
{
  return (int) (g_get_monotonic_time () / G_TIME_SPAN_SECOND);
}

static GTimeSpan
get_patience (const Session *self, gboolean is_brisk)
{
  return MIN (self->connection->patience, is_brisk ? BRISK_DELAY : G_MAXINT64);
}

static gboolean
awaits_greeting (const Session *self)
{
  return self->feed->handshake != NULL && self->connection->patience >= 0 && self->parser == NULL
         && !self->is_greeted;
}

static const char *
get_question (const Session *self, gboolean *is_certain)
{
  *is_certain = FALSE;
  if (!self->is_greeted || self->parser == NULL || self->has_failed)
    return NULL;

  return self->feed->handshake->get_question (self->parser, is_certain);
}

static void
answer (Session *self)
{
  const WeftHandshake *handshake = self->feed->handshake;
  const GRegex *accepted_groups = self->connection->accepted_groups;
  gboolean is_certain;
  const char *name = get_question (self, &is_certain);
  gboolean is_accepted = accepted_groups == NULL || g_regex_match (accepted_groups, name, 0, NULL);

  if (is_certain)
    g_atomic_int_set (self->connection->brisk_until, get_seconds () + BRISK_SECONDS);
  handshake->answer (self->parser, is_accepted);
  self->has_answered = TRUE;
  self->has_declined |= !is_accepted;
  say (self, is_accepted ? handshake->accept : handshake->decline);
  note_result (self, NULL);
}

/* What is sent is no longer parsed, so any silence may be a question; unanswered, it would hang
 * the compiler. */
static void
hang_up_on_questions (Session *self)
{
  self->is_greeted = FALSE;
  g_socket_shutdown (self->connection->socket, FALSE, TRUE, NULL);
}

/* What to do if the socket stays quiet, and for how long it has to. */
typedef struct
{
  void (*run) (Session *self);
  GTimeSpan delay;
} Chore;

static Chore
choose_chore (const Session *self)
{
  gboolean is_certain;

  if (has_backlog (self))
    return (Chore){ parse_some, 0 };
  if (self->is_greeted && (self->has_failed || self->is_dropping))
    return (Chore){ hang_up_on_questions, 0 };
  if (self->needs_flush)
    return (Chore){ flush, FLUSH_DELAY };
  if (awaits_greeting (self))
    return (Chore){ greet, get_patience (self, get_seconds () < g_atomic_int_get (
                                                   self->connection->brisk_until)) };

  /* After one answer, either the client asks or the harm is done. */
  if (get_question (self, &is_certain) != NULL)
    return (Chore){ answer, get_patience (self, is_certain || self->has_answered) };

  return (Chore){ NULL, -1 };
}

/* Returns %FALSE when the client has gone. A reset counts as a cut, which the parser notices. */
static gboolean
receive (Session *self)
{
  gssize length =
      g_socket_receive (self->connection->socket, self->buffer, BUFFER_SIZE, NULL, NULL);

  if (length > 0)
    store (self, length);

  return length > 0;
}

static void
converse (Session *self)
{
  GSocket *socket = self->connection->socket;
  GCancellable *stop = self->connection->stop;
  gint64 deadline;

  while (!g_cancellable_is_cancelled (stop))
    {
      Chore chore = choose_chore (self);

      if (g_socket_condition_timed_wait (socket, G_IO_IN, chore.delay, stop, NULL))
        {
          if (!receive (self))
            return;
        }
      else if (chore.run != NULL && !g_cancellable_is_cancelled (stop))
        {
          chore.run (self);
        }
    }

  deadline = g_get_monotonic_time () + STOP_DELAY;
  while (g_get_monotonic_time () < deadline
         && g_socket_condition_timed_wait (socket, G_IO_IN, FLUSH_DELAY, NULL, NULL)
         && receive (self))
    continue;
}

static void
finish_parsing (Session *self)
{
  g_autoptr (GError) error = NULL;

  while (has_backlog (self))
    parse_some (self);
  if (self->has_failed)
    return;

  /* After a drop the stream is bound to be cut, and that has been said. */
  self->feed->finish (self->parser, self->is_dropping ? NULL : &error);
  note_result (self, error);
}

/**
 * weft_connection_serve:
 *
 * Serves a client until it leaves or the listener stops, and closes the socket.
 *
 * Returns: (transfer full) (nullable): the file of the capture, or %NULL for a probe that sent
 *   nothing and for a client whose only group was declined
 */
GFile *
weft_connection_serve (const WeftConnection *self)
{
  g_autofree char *buffer = g_malloc (BUFFER_SIZE);
  Session session = { .connection = self, .feed = self->feed, .buffer = buffer };
  gboolean has_content;

  converse (&session);
  g_socket_close (self->socket, NULL);
  if (session.parser == NULL)
    return NULL;

  finish_parsing (&session);
  has_content = self->feed->has_content (session.parser);
  self->feed->free (session.parser);
  g_clear_object (&session.stream);

  if (session.n_stored == 0 || (session.has_declined && !has_content))
    g_file_delete (session.file, NULL, NULL);
  if (session.has_declined && !has_content)
    g_clear_object (&session.file);
  else if (!has_content && !session.has_failed && !session.is_dropping)
    weft_builder_report (self->builder, WEFT_SEVERITY_WARNING, _ ("%s: The client sent no graphs"),
                         session.name);

  self->changed (self->user_data);
  g_free (session.name);

  return session.file;
}
