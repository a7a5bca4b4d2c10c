#include "config.h"

#include "live/mock-compiler.h"

#include <gio/gnetworking.h>
#include <string.h>

#define PATIENCE_SECONDS 30

GSocket *
mock_connect (int port)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  GSocket *socket =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
  g_autoptr (GError) error = NULL;

  /* As in Java and HotSpot; GLib turns the algorithm of Nagle off. */
  g_socket_set_option (socket, IPPROTO_TCP, TCP_NODELAY, FALSE, NULL);
  g_socket_set_timeout (socket, PATIENCE_SECONDS);
  g_socket_connect (socket, address, NULL, &error);
  g_assert_no_error (error);

  return socket;
}

void
mock_send_bytes (GSocket *socket, gconstpointer bytes, gsize length)
{
  g_autoptr (GError) error = NULL;

  for (gsize sent = 0; sent < length;)
    {
      sent += g_socket_send (socket, (const char *) bytes + sent, length - sent, NULL, &error);
      g_assert_no_error (error);
    }
}

void
mock_send (GSocket *socket, const char *text)
{
  mock_send_bytes (socket, text, strlen (text));
}

guint8
mock_read_answer (GSocket *socket)
{
  g_autoptr (GError) error = NULL;
  guint8 answer = 0;

  g_socket_receive (socket, (char *) &answer, 1, NULL, &error);
  g_assert_no_error (error);

  return answer;
}

guint8
mock_graal_2011 (int port, const char *dump)
{
  const char *graphs = strstr (dump, "</method>\n") + strlen ("</method>\n");
  g_autoptr (GSocket) socket = NULL;
  guint8 answer;

  /* It first looks whether anybody is there. */
  g_object_unref (mock_connect (port));

  socket = mock_connect (port);
  g_assert_cmpint (mock_read_answer (socket), ==, 'y');
  mock_send_bytes (socket, dump, graphs - dump);
  answer = mock_read_answer (socket);
  if (answer == 'y')
    mock_send (socket, graphs);

  return answer;
}
