#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Clients that behave as compilers do, for a port on loopback that the test has opened. */

GSocket *mock_connect (int port);
void mock_send (GSocket *socket, const char *text);
void mock_send_bytes (GSocket *socket, gconstpointer bytes, gsize length);
/* The next byte from the server, or 0 if it has closed the connection. */
guint8 mock_read_answer (GSocket *socket);

/* Sends a dump as Graal did in 2011, waiting for both answers. Returns the second. */
guint8 mock_graal_2011 (int port, const char *dump);

G_END_DECLS
