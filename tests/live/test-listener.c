#include "config.h"

#include <signal.h>

#include "dumps/graph-dump.h"
#include "live/mock-compiler.h"
#include "live/weft-listener.h"

#define GRAAL_2011 "data/samples/graal2011-pick.igv.xml"
#define PATIENCE_MS 300
#define GROUP(name) "<group><properties><p name='name'>" name "</p></properties>"

typedef struct
{
  WeftListenOptions *options;
  WeftListener *listener;
  char *folder;
  int xml_port;
  int bgv_port;
  GAsyncQueue *snapshots;
  WeftTrace *trace;
} Fixture;

static void
set_up (Fixture *self, gconstpointer name)
{
  self->options = weft_listen_options_new ();
  for (guint i = 0; i < self->options->ports->len; i++)
    g_array_index (self->options->ports, WeftListenPort, i).number = 0;
  self->options->patience_ms = PATIENCE_MS;
  self->folder = weft_test_scratch_path (name);
  self->snapshots = g_async_queue_new_full (g_object_unref);
}

static void
tear_down (Fixture *self, gconstpointer name)
{
  g_clear_pointer (&self->listener, weft_listener_free);
  weft_listen_options_free (self->options);
  g_async_queue_unref (self->snapshots);
  g_clear_object (&self->trace);
  g_free (self->folder);
}

static void
on_snapshot (WeftTrace *trace, GFile *file, gpointer snapshots)
{
  g_async_queue_push (snapshots, g_object_ref (trace));
}

static WeftListener *
try_listening (Fixture *self, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (self->folder);
  g_autoptr (WeftBuilder) builder = weft_builder_new ("live");

  return weft_listener_new (self->options, folder, builder, on_snapshot, self->snapshots, error);
}

static void
start (Fixture *self)
{
  const WeftListenPort *ports;
  guint count;

  self->listener = try_listening (self, NULL);
  ports = weft_listener_get_ports (self->listener, &count);
  g_assert_cmpstr (ports[0].loader->id, ==, "igv-xml");
  g_assert_cmpstr (ports[1].loader->id, ==, "bgv");
  self->xml_port = ports[0].number;
  self->bgv_port = ports[1].number;
}

static void
take_snapshot (Fixture *self)
{
  g_clear_object (&self->trace);
  self->trace = g_async_queue_timeout_pop (self->snapshots, 60 * G_TIME_SPAN_SECOND);
  g_assert_nonnull (self->trace);
}

static void
wait_for_graphs (Fixture *self, guint32 count)
{
  while (self->trace == NULL
         || weft_graph_set_get_n_graphs (weft_trace_get_graphs (self->trace)) < count)
    take_snapshot (self);
}

static void
stop (Fixture *self)
{
  g_clear_pointer (&self->listener, weft_listener_free);
  while (g_async_queue_length (self->snapshots) > 0)
    take_snapshot (self);
}

static char *
read_text (const char *relative)
{
  g_autoptr (GBytes) bytes = read_unpacked (relative);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static guint
count_files (const char *folder)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (files) != NULL)
    count++;

  return count;
}

static void
assert_captured (const char *folder, const char *name, const char *expected)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_true (g_str_equal (contents, expected));
}

static void
test_graal_2011 (Fixture *self, gconstpointer name)
{
  g_autofree char *dump = read_text (GRAAL_2011);

  start (self);
  g_assert_cmpint (mock_graal_2011 (self->xml_port, dump), ==, 'y');
  wait_for_graphs (self, 2);
  stop (self);

  g_assert_true (weft_trace_is_complete (self->trace));
  g_assert_cmpuint (count_files (self->folder), ==, 1);
  assert_captured (self->folder, "000001.igv.xml", dump);
}

static void
test_declining (Fixture *self, gconstpointer name)
{
  g_autofree char *dump = read_text (GRAAL_2011);

  self->options->accepted_groups = g_strdup ("fib|sum");
  start (self);
  g_assert_cmpint (mock_graal_2011 (self->xml_port, dump), ==, 'n');
  stop (self);

  assert_text (dump_outline (self->trace), "");
  g_assert_true (weft_trace_is_complete (self->trace));
  g_assert_cmpuint (count_files (self->folder), ==, 0);
}

/* It asks about each method on one connection, and sends a refused one as an empty group. */
static void
test_c2_of_jdk8 (Fixture *self, gconstpointer name)
{
  g_autoptr (GSocket) socket = NULL;

  self->options->accepted_groups = g_strdup ("fib");
  start (self);
  socket = mock_connect (self->xml_port);
  g_assert_cmpint (mock_read_answer (socket), ==, 'y');
  mock_send (socket, "<graphDocument>" GROUP ("hashCode"));
  g_assert_cmpint (mock_read_answer (socket), ==, 'n');
  mock_send (socket, "</group>" GROUP ("Work.fib"));
  g_assert_cmpint (mock_read_answer (socket), ==, 'y');
  mock_send (socket, "<graph name='g'/></group></graphDocument>");
  g_clear_object (&socket);
  stop (self);

  assert_text (dump_outline (self->trace), "Work.fib(g)");
  g_assert_true (weft_trace_is_complete (self->trace));
}

/* It waits for one answer, stays connected, and here crashes in the middle of a graph. */
static void
test_c2_crashing (Fixture *self, gconstpointer name)
{
#define SENT "<graphDocument>" GROUP ("m") "<graph name='1'/>"
  g_autoptr (GSocket) socket = NULL;

  start (self);
  socket = mock_connect (self->xml_port);
  g_assert_cmpint (mock_read_answer (socket), ==, 'y');
  mock_send (socket, SENT);
  wait_for_graphs (self, 1);
  assert_captured (self->folder, "000001.igv.xml", SENT);

  mock_send (socket, "<graph name='2'/><graph name='3'><nodes");
  wait_for_graphs (self, 2);
  g_clear_object (&socket);
  stop (self);

  assert_text (dump_outline (self->trace), "m(1 2)");
  g_assert_true (weft_test_has_diagnostic (self->trace,
                                           "000001.igv.xml: Cut at line 1, inside the graph “3”"));
}

static char *
make_long_dump (gsize size, guint32 *n_graphs)
{
  g_autofree char *dump = read_text (GRAAL_2011);
  const char *group = strstr (dump, "<group>");
  GString *text = g_string_new ("<graphDocument>");

  for (*n_graphs = 0; text->len < size; *n_graphs += 2)
    g_string_append_len (text, group, strstr (dump, "</graphDocument>") - group);

  return g_string_free (g_string_append (text, "</graphDocument>"), FALSE);
}

static gboolean
is_written_to (GSocket *socket, int within_ms)
{
  return g_socket_condition_timed_wait (socket, G_IO_IN, within_ms * G_TIME_SPAN_MILLISECOND, NULL,
                                        NULL);
}

/* With the default patience. It starts late, and pauses just where others wait for an answer. */
static void
test_client_that_never_reads (Fixture *self, gconstpointer name)
{
  guint32 n_graphs;
  g_autofree char *dump = make_long_dump (8 << 20, &n_graphs);
  gsize head = strstr (dump, "</properties>") + strlen ("</properties>") - dump;
  g_autoptr (GSocket) socket = NULL;

  self->options->patience_ms = WEFT_LISTEN_DEFAULT_PATIENCE_MS;
  start (self);
  socket = mock_connect (self->xml_port);

  g_assert_false (is_written_to (socket, 500));
  mock_send_bytes (socket, dump, head);
  g_assert_false (is_written_to (socket, 400));
  mock_send (socket, dump + head);
  g_clear_object (&socket);
  wait_for_graphs (self, n_graphs);
  stop (self);

  g_assert_true (weft_trace_is_complete (self->trace));
  assert_captured (self->folder, "000001.igv.xml", dump);
}

/* It is greeted, leaves that unread, writes through Java's buffer, and closes at once. */
static void
test_client_that_starts_too_late (Fixture *self, gconstpointer name)
{
  guint32 n_graphs;
  g_autofree char *dump = make_long_dump (4 << 20, &n_graphs);
  gsize size = strlen (dump);

  self->options->patience_ms = 20;
  start (self);
  for (guint i = 1; i <= 3; i++)
    {
      g_autoptr (GSocket) socket = mock_connect (self->xml_port);
      g_autofree char *file = g_strdup_printf ("%06u.igv.xml", i);

      g_assert_true (is_written_to (socket, 30000));
      for (gsize at = 0; at < size; at += 8192)
        mock_send_bytes (socket, dump + at, MIN (8192, size - at));
      g_clear_object (&socket);

      wait_for_graphs (self, i * n_graphs);
      assert_captured (self->folder, file, dump);
    }
}

/* It reads one answer, so a second would cost it its end. It pauses where JDK 8 asks. */
static void
assert_no_second_answer (Fixture *self, const char *before_pause)
{
  g_autoptr (GSocket) socket = NULL;

  start (self);
  socket = mock_connect (self->xml_port);
  g_assert_cmpint (mock_read_answer (socket), ==, 'y');
  mock_send (socket, before_pause);
  g_assert_false (is_written_to (socket, 2 * PATIENCE_MS));
}

static void
test_c2_of_jdk11 (Fixture *self, gconstpointer name)
{
  assert_no_second_answer (self, "<graphDocument>" GROUP ("a") "<graph/></group>" GROUP ("b"));
}

static void
test_c2_of_jdk21 (Fixture *self, gconstpointer name)
{
  assert_no_second_answer (
      self, "<graphDocument><group><properties><p name='compilationId'>1</p></properties>");
}

/* Its pauses make it neither miss an answer nor get one too many. */
static void
test_slow_graal_2011 (Fixture *self, gconstpointer name)
{
  g_autofree char *dump = read_text (GRAAL_2011);
  const char *const stops[] = { "<properties>", " <method", " <graph", "</group>" };
  const guint8 answers[] = { 0, 'y', 0, 0 };
  g_autoptr (GSocket) socket = NULL;
  const char *at = dump;

  start (self);
  socket = mock_connect (self->xml_port);
  g_assert_cmpint (mock_read_answer (socket), ==, 'y');
  for (gsize i = 0; i < G_N_ELEMENTS (stops); i++)
    {
      const char *next = strstr (at, stops[i]);

      mock_send_bytes (socket, at, next - at);
      at = next;
      if (answers[i] != 0)
        g_assert_cmpint (mock_read_answer (socket), ==, answers[i]);
      else
        g_assert_false (is_written_to (socket, PATIENCE_MS + 100));
    }
  mock_send (socket, at);
  g_clear_object (&socket);
  stop (self);

  assert_captured (self->folder, "000001.igv.xml", dump);
}

static void
test_never_answering (Fixture *self, gconstpointer name)
{
  g_autoptr (GSocket) socket = NULL;

  self->options->patience_ms = -1;
  start (self);
  socket = mock_connect (self->xml_port);
  g_assert_false (is_written_to (socket, PATIENCE_MS));
}

static void
test_many_at_once (Fixture *self, gconstpointer name)
{
  g_autoptr (GBytes) bytes = read_unpacked ("data/samples/graal-fib.bgv.gz");
  gsize size;
  const char *dump = g_bytes_get_data (bytes, &size);
  GSocket *sockets[8];
  WeftGraphSet *set;

  start (self);
  for (gsize i = 0; i < G_N_ELEMENTS (sockets); i++)
    sockets[i] = mock_connect (self->bgv_port);
  g_assert_false (is_written_to (sockets[0], PATIENCE_MS + 100));
  for (gsize at = 0; at < size; at += 5000)
    for (gsize i = 0; i < G_N_ELEMENTS (sockets); i++)
      mock_send_bytes (sockets[i], dump + at, MIN (5000, size - at));

  /* The last graphs show although nobody has hung up. */
  wait_for_graphs (self, 8 * 48);
  for (gsize i = 0; i < G_N_ELEMENTS (sockets); i++)
    g_object_unref (sockets[i]);

  set = weft_trace_get_graphs (self->trace);
  g_assert_cmpuint (weft_graph_set_get_n_nodes (set), ==, 8 * 2347);
  for (WeftGraphGroupId group = 0; group < 8; group++)
    g_assert_cmpuint (weft_graph_set_get_phases (set, group).count, ==, 48);
}

static void
send_whole (int port, const char *text)
{
  g_autoptr (GSocket) socket = mock_connect (port);

  mock_send (socket, text);
}

static void
test_more_clients_than_room (Fixture *self, gconstpointer name)
{
  g_autoptr (GPtrArray) idlers = g_ptr_array_new_with_free_func (g_object_unref);

  start (self);
  for (guint i = 0; i < WEFT_LISTEN_MAX_CONNECTIONS; i++)
    g_ptr_array_add (idlers, mock_connect (self->xml_port));
  send_whole (self->xml_port, "<graphDocument><graph name='late'/></graphDocument>");
  g_assert_null (g_async_queue_timeout_pop (self->snapshots, 300 * G_TIME_SPAN_MILLISECOND));

  g_ptr_array_remove_index (idlers, 0);
  wait_for_graphs (self, 1);
}

static void
test_disk_limit (Fixture *self, gconstpointer name)
{
  guint32 n_graphs;
  g_autofree char *dump = make_long_dump (3 << 20, &n_graphs);
  g_autofree char *path = g_build_filename (self->folder, "000001.igv.xml", NULL);
  g_autofree char *kept = NULL;
  gsize size;

  self->options->limit_mib = 1;
  start (self);
  send_whole (self->xml_port, dump);
  stop (self);

  g_assert_true (weft_test_has_diagnostic (self->trace, "reached its limit of 1.0"));
  g_assert_true (g_file_get_contents (path, &kept, &size, NULL));
  g_assert_cmpuint (size, <=, 1 << 20);
  g_assert_true (g_str_has_prefix (dump, kept));
  g_assert_cmpuint (weft_graph_set_get_n_graphs (weft_trace_get_graphs (self->trace)), >, 0);
}

static void
test_bad_clients (Fixture *self, gconstpointer name)
{
  g_free (weft_test_write ("bad-clients/000001.bgv", "earlier", -1));
  start (self);
  send_whole (self->bgv_port, "<graphDocument/>");
  while (self->trace == NULL || weft_trace_is_complete (self->trace))
    take_snapshot (self);
  send_whole (self->xml_port, "hello\n");
  stop (self);

  g_assert_true (weft_test_has_diagnostic (self->trace, "The header is not that of a BGV stream"));
  g_assert_true (weft_test_has_diagnostic (self->trace, "The client sent no graphs"));
  assert_captured (self->folder, "000001.bgv", "earlier");
  assert_captured (self->folder, "000002.bgv", "<graphDocument/>");
}

static void
test_port_in_use (Fixture *self, gconstpointer name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *expected = NULL;

  start (self);
  g_array_index (self->options->ports, WeftListenPort, 1).number = self->bgv_port;
  expected = g_strdup_printf ("127.0.0.1:%d is in use", self->bgv_port);

  g_assert_null (try_listening (self, &error));
  assert_contains (error->message, expected);
  assert_contains (error->message, "--bgv-port");
}

static void
test_command (Fixture *self, gconstpointer name)
{
  g_autofree char *dump = read_text (GRAAL_2011);
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, weft_test_get_cli (), "listen", "-o",
                        self->folder, "--port=0", "--bgv-port=-1", NULL);
  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));
  g_autofree char *address = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  g_autoptr (WeftTrace) trace = NULL;

  g_assert_true (g_str_has_prefix (address, "igv-xml: 127.0.0.1:"));
  mock_graal_2011 ((int) g_ascii_strtoull (strrchr (address, ':') + 1, NULL, 10), dump);
  assert_text (g_data_input_stream_read_line (lines, NULL, NULL, NULL), "000001.igv.xml: 2 graphs");
  g_subprocess_send_signal (process, SIGINT);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));

  trace = weft_test_load (self->folder);
  g_assert_cmpuint (weft_graph_set_get_n_nodes (weft_trace_get_graphs (trace)), ==, 30);
}

static void
add_test (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_autofree char *path = g_strconcat ("/listener/", name, NULL);

  g_test_add (path, Fixture, name, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  add_test ("graal-2011", test_graal_2011);
  add_test ("declining", test_declining);
  add_test ("c2-of-jdk8", test_c2_of_jdk8);
  add_test ("c2-crashing", test_c2_crashing);
  add_test ("client-that-never-reads", test_client_that_never_reads);
  add_test ("client-that-starts-too-late", test_client_that_starts_too_late);
  add_test ("c2-of-jdk11", test_c2_of_jdk11);
  add_test ("c2-of-jdk21", test_c2_of_jdk21);
  add_test ("slow-graal-2011", test_slow_graal_2011);
  add_test ("never-answering", test_never_answering);
  add_test ("many-at-once", test_many_at_once);
  add_test ("more-clients-than-room", test_more_clients_than_room);
  add_test ("disk-limit", test_disk_limit);
  add_test ("bad-clients", test_bad_clients);
  add_test ("port-in-use", test_port_in_use);
  add_test ("command", test_command);

  return g_test_run ();
}
