#include "config.h"

#include "live/weft-listener.h"

#include <glib/gi18n-lib.h>

#include "live/weft-connection.h"

#define SNAPSHOT_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define RETRY_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define BACKLOG 1024

/* A listening socket, and the thread that accepts its clients. */
typedef struct
{
  WeftListener *listener;
  const WeftLoader *loader;
  GSocket *socket;
  GThread *thread;
} Door;

typedef struct
{
  const WeftLoader *loader;
  GSocket *socket;
} Client;

struct _WeftListener
{
  GInetAddress *address;
  GArray *ports; /* WeftListenPort, as bound */
  GArray *doors; /* Door */
  GRegex *accepted_groups;
  GTimeSpan patience;
  int brisk_until;
  WeftCapture *capture;
  GCancellable *stop;
  GThreadPool *clients;

  WeftListenFunc func;
  gpointer user_data;
  WeftBuilder *builder; /* %NULL if each connection has its own */
  GThread *publisher;

  GMutex mutex;
  GCond condition;
  guint n_connections;
  gboolean has_changed;
  gboolean has_ended;
};

static void
note_change (gpointer data)
{
  WeftListener *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (!self->has_changed)
    g_cond_broadcast (&self->condition);
  self->has_changed = TRUE;
}

static gboolean
wait_for_change (WeftListener *self, gint64 not_before)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  while (!self->has_ended && g_cond_wait_until (&self->condition, &self->mutex, not_before))
    continue;
  while (!self->has_ended && !self->has_changed)
    g_cond_wait (&self->condition, &self->mutex);
  self->has_changed = FALSE;

  return !self->has_ended;
}

static void
hand_over (WeftListener *self, WeftTrace *trace, GFile *file)
{
  if (trace != NULL)
    self->func (trace, file, self->user_data);
  g_clear_object (&trace);
}

static gpointer
publish (gpointer data)
{
  WeftListener *self = data;

  for (gint64 next = 0; wait_for_change (self, next);
       next = g_get_monotonic_time () + SNAPSHOT_INTERVAL)
    hand_over (self, weft_builder_snapshot (self->builder), NULL);
  hand_over (self, weft_builder_snapshot (self->builder), NULL);

  return NULL;
}

static void
serve_client (gpointer data, gpointer listener)
{
  WeftListener *self = listener;
  g_autofree Client *client = data;
  g_autoptr (GSocket) socket = client->socket;
  g_autoptr (WeftBuilder) builder =
      self->builder != NULL ? g_object_ref (self->builder) : weft_builder_new ("");
  g_autoptr (GFile) file = weft_connection_serve (&(WeftConnection){
      .socket = socket,
      .feed = client->loader->feed,
      .capture = self->capture,
      .builder = builder,
      .accepted_groups = self->accepted_groups,
      .patience = self->patience,
      .brisk_until = &self->brisk_until,
      .stop = self->stop,
      .changed = note_change,
      .user_data = self,
  });
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (self->builder == NULL && file != NULL)
    hand_over (self, weft_builder_finish (builder, NULL), file);
  self->n_connections--;
  g_cond_broadcast (&self->condition);
}

static void
wait_for_room (WeftListener *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  while (self->n_connections >= WEFT_LISTEN_MAX_CONNECTIONS)
    g_cond_wait (&self->condition, &self->mutex);
  self->n_connections++;
}

static gboolean
admit (Door *door)
{
  Client client = { door->loader, g_socket_accept (door->socket, NULL, NULL) };

  if (client.socket == NULL)
    return FALSE;

  wait_for_room (door->listener);
  g_thread_pool_push (door->listener->clients, g_memdup2 (&client, sizeof client), NULL);

  return TRUE;
}

static gpointer
keep_door (gpointer data)
{
  Door *door = data;

  /* Accepting fails while the process is out of descriptors; the client stays in the queue. */
  while (g_socket_condition_wait (door->socket, G_IO_IN, door->listener->stop, NULL))
    if (!admit (door))
      g_usleep (RETRY_INTERVAL);

  /* Those in the queue may have sent all they had, and left. */
  for (guint i = 0; i < BACKLOG && admit (door); i++)
    continue;
  g_socket_close (door->socket, NULL);

  return NULL;
}

static GSocket *
bind_socket (WeftListener *self, WeftListenPort *port, GError **error)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new (self->address, port->number);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GSocket) socket = g_socket_new (g_inet_address_get_family (self->address),
                                             G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);

  if (socket == NULL)
    return NULL;

  if (port->loader->feed->handshake != NULL)
    weft_connection_prepare_server (socket);
  g_socket_set_blocking (socket, FALSE);
  g_socket_set_listen_backlog (socket, BACKLOG);
  if (!g_socket_bind (socket, wanted, TRUE, error) || !g_socket_listen (socket, error)
      || (bound = g_socket_get_local_address (socket, error)) == NULL)
    return NULL;

  port->number = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));

  return g_steal_pointer (&socket);
}

static gboolean
add_door (WeftListener *self, WeftListenPort port, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autofree char *address = NULL;
  Door door = { self, port.loader, NULL, NULL };

  if (port.number > G_MAXUINT16)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("There is no port %d"), port.number);

  door.socket = bind_socket (self, &port, &problem);
  if (door.socket != NULL)
    {
      g_array_append_val (self->doors, door);
      g_array_append_val (self->ports, port);
      return TRUE;
    }

  address = weft_listener_dup_address (self, &port);
  if (g_error_matches (problem, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE,
                 _ ("%s is in use, perhaps by IGV or another Weft. Close that, or choose another "
                    "port with --%s"),
                 address, port.loader->feed->port_option);
  else
    g_propagate_error (error, g_steal_pointer (&problem));

  return FALSE;
}

static gboolean
configure (WeftListener *self, const WeftListenOptions *options, GError **error)
{
  g_autoptr (GError) problem = NULL;

  self->address = options->address != NULL ? g_inet_address_new_from_string (options->address)
                                           : g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4);
  if (self->address == NULL)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("“%s” is not an IP address"), options->address);
  if (options->limit_mib <= 0)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("The disk limit must be at least 1 MiB"));

  if (options->accepted_groups != NULL
      && (self->accepted_groups = g_regex_new (options->accepted_groups, 0, 0, &problem)) == NULL)
    return weft_fail (error, WEFT_ERROR_USAGE, "%s", problem->message);

  for (guint i = 0; i < options->ports->len; i++)
    {
      WeftListenPort port = g_array_index (options->ports, WeftListenPort, i);

      if (port.number >= 0 && !add_door (self, port, error))
        return FALSE;
    }

  return self->doors->len > 0
         || weft_fail (error, WEFT_ERROR_USAGE, _ ("There is no port to listen on"));
}

static void
clear_door (gpointer data)
{
  Door *door = data;

  g_clear_pointer (&door->thread, g_thread_join);
  g_object_unref (door->socket);
}

/**
 * weft_listener_new:
 * @folder: for the files of the capture
 * @builder: (nullable): every client adds to it, and @func gets snapshots. Without one, @func gets
 * a trace for each connection that has ended, and nothing stays in memory
 *
 * Returns: (transfer full) (nullable): a listener that is accepting clients
 */
WeftListener *
weft_listener_new (const WeftListenOptions *options,
                   GFile *folder,
                   WeftBuilder *builder,
                   WeftListenFunc func,
                   gpointer user_data,
                   GError **error)
{
  g_autoptr (WeftListener) self = g_new0 (WeftListener, 1);

  self->ports = g_array_new (FALSE, FALSE, sizeof (WeftListenPort));
  self->doors = g_array_new (FALSE, FALSE, sizeof (Door));
  g_array_set_clear_func (self->doors, clear_door);
  self->stop = g_cancellable_new ();
  self->clients = g_thread_pool_new (serve_client, self, -1, FALSE, NULL);
  self->patience = options->patience_ms * G_TIME_SPAN_MILLISECOND;
  self->func = func;
  self->user_data = user_data;
  g_mutex_init (&self->mutex);
  g_cond_init (&self->condition);

  if (!configure (self, options, error)
      || (self->capture = weft_capture_new (folder, (guint64) options->limit_mib << 20, error))
             == NULL)
    return NULL;

  if (builder != NULL)
    {
      self->builder = g_object_ref (builder);
      self->publisher = g_thread_new ("weft-publisher", publish, self);
    }
  for (guint i = 0; i < self->doors->len; i++)
    {
      Door *door = &g_array_index (self->doors, Door, i);

      door->thread = g_thread_new ("weft-listener", keep_door, door);
    }

  return g_steal_pointer (&self);
}

/**
 * weft_listener_free:
 *
 * Stops listening, and waits until all that has arrived is written and parsed. The function is
 * called with a last snapshot before this returns.
 */
void
weft_listener_free (WeftListener *self)
{
  g_cancellable_cancel (self->stop);
  g_array_unref (self->doors);
  g_thread_pool_free (self->clients, FALSE, TRUE);

  g_mutex_lock (&self->mutex);
  self->has_ended = TRUE;
  g_cond_broadcast (&self->condition);
  g_mutex_unlock (&self->mutex);
  g_clear_pointer (&self->publisher, g_thread_join);

  g_clear_object (&self->builder);
  g_clear_object (&self->address);
  g_clear_pointer (&self->accepted_groups, g_regex_unref);
  g_clear_pointer (&self->capture, weft_capture_free);
  g_array_unref (self->ports);
  g_object_unref (self->stop);
  g_mutex_clear (&self->mutex);
  g_cond_clear (&self->condition);
  g_free (self);
}

/**
 * weft_listener_get_ports:
 *
 * Returns: (transfer none) (array length=count): the ports that are open, with their real numbers
 */
const WeftListenPort *
weft_listener_get_ports (const WeftListener *self, guint *count)
{
  *count = self->ports->len;

  return (const WeftListenPort *) self->ports->data;
}

/**
 * weft_listener_dup_address:
 *
 * Returns: (transfer full): such as "127.0.0.1:4444"
 */
char *
weft_listener_dup_address (const WeftListener *self, const WeftListenPort *port)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new (self->address, port->number);

  return g_socket_connectable_to_string (G_SOCKET_CONNECTABLE (address));
}
