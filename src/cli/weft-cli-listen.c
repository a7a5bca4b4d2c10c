#include "config.h"

#include "cli/weft-cli.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "live/weft-listener.h"

/* Whoever started the listener waits for these lines, often through a pipe. */
static void
print_line (const char *subject, const char *text)
{
  printf ("%s: %s\n", subject, text);
  fflush (stdout);
}

static void
print_connection (WeftTrace *trace, GFile *file, gpointer user_data)
{
  guint n_graphs = weft_graph_set_get_n_graphs (weft_trace_get_graphs (trace));
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *text = g_strdup_printf (ngettext ("%u graph", "%u graphs", n_graphs), n_graphs);

  weft_cli_print_warnings (trace);
  print_line (name, text);
}

static gboolean
quit (gpointer loop)
{
  g_main_loop_quit (loop);

  return G_SOURCE_REMOVE;
}

gboolean
weft_cli_listen (WeftCall *call, GError **error)
{
  g_autoptr (WeftListenOptions) options = weft_listen_options_new ();
  g_autofree GOptionEntry *entries = weft_listen_options_dup_entries (options);
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autoptr (WeftListener) listener = NULL;
  g_autoptr (GFile) folder = NULL;
  const WeftListenPort *ports;
  guint n_ports;

  if (!weft_call_parse (call, entries, WEFT_CALL_WRITES, error))
    return FALSE;
  if (call->output == NULL || call->arguments[0] != NULL)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("Name the folder for the capture with -o, and no input"));

  g_unix_signal_add (SIGINT, quit, loop);
  g_unix_signal_add (SIGTERM, quit, loop);

  folder = g_file_new_for_path (call->output);
  listener = weft_listener_new (options, folder, NULL, print_connection, NULL, error);
  if (listener == NULL)
    return FALSE;

  ports = weft_listener_get_ports (listener, &n_ports);
  for (guint i = 0; i < n_ports; i++)
    {
      g_autofree char *address = weft_listener_dup_address (listener, &ports[i]);

      print_line (ports[i].loader->id, address);
    }

  g_main_loop_run (loop);

  return TRUE;
}
