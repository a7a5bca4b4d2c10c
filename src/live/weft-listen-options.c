#include "config.h"

#include "live/weft-listen-options.h"

#include <glib/gi18n-lib.h>

#include "loading/weft-registry.h"

static int
compare_ports (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftListenPort *) a)->number, ((const WeftListenPort *) b)->number);
}

/**
 * weft_listen_options_new:
 *
 * Returns: (transfer full): the defaults, with the usual port of each loader that has a feed
 */
WeftListenOptions *
weft_listen_options_new (void)
{
  WeftListenOptions *self = g_new0 (WeftListenOptions, 1);

  self->limit_mib = WEFT_LISTEN_DEFAULT_LIMIT_MIB;
  self->patience_ms = WEFT_LISTEN_DEFAULT_PATIENCE_MS;
  self->ports = g_array_new (FALSE, FALSE, sizeof (WeftListenPort));
  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    if ((*loader)->feed != NULL)
      g_array_append_vals (self->ports, &(WeftListenPort){ *loader, (*loader)->feed->port }, 1);
  g_array_sort (self->ports, compare_ports);

  return self;
}

void
weft_listen_options_free (WeftListenOptions *self)
{
  g_free (self->address);
  g_free (self->accepted_groups);
  g_array_unref (self->ports);
  g_free (self);
}

/**
 * weft_listen_options_dup_entries:
 *
 * Returns: (transfer full) (array zero-terminated=1): command-line options that fill in @self
 */
GOptionEntry *
weft_listen_options_dup_entries (WeftListenOptions *self)
{
  const GOptionEntry common[] = {
    { "address", 0, 0, G_OPTION_ARG_STRING, &self->address,
      N_ ("Listen on this address, and not on loopback"), N_ ("IP") },
    { "accept", 0, 0, G_OPTION_ARG_STRING, &self->accepted_groups,
      N_ ("Tell compilers that ask to send only methods that match"), N_ ("REGEX") },
    { "answer-after", 0, 0, G_OPTION_ARG_INT, &self->patience_ms,
      N_ ("Answer a compiler that is silent for this many milliseconds; -1 for never"), N_ ("MS") },
    { "disk-limit", 0, 0, G_OPTION_ARG_INT, &self->limit_mib, N_ ("Keep at most this many MiB"),
      N_ ("MIB") },
  };
  GArray *entries = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  for (guint i = 0; i < self->ports->len; i++)
    {
      WeftListenPort *port = &g_array_index (self->ports, WeftListenPort, i);
      g_autofree char *description =
          g_strdup_printf (_ ("The port for %s (%d); 0 for any, -1 for none"),
                           _ (port->loader->title), port->loader->feed->port);
      GOptionEntry entry = {
        port->loader->feed->port_option, 0,          0, G_OPTION_ARG_INT, &port->number,
        g_intern_string (description),   N_ ("PORT")
      };

      g_array_append_val (entries, entry);
    }
  g_array_append_vals (entries, common, G_N_ELEMENTS (common));

  return (GOptionEntry *) g_array_free (entries, FALSE);
}
