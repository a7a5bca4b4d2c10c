#include "config.h"

#include "cli/weft-cli-graph.h"

#include <glib/gi18n.h>

#include "graph/weft-graph-request.h"

/**
 * weft_graph_options_extend:
 * @entries: (array zero-terminated=1): those of the command
 *
 * Returns: (transfer container): @entries, and those that fill @self
 */
GOptionEntry *
weft_graph_options_extend (WeftGraphOptions *self, const GOptionEntry *entries)
{
  const GOptionEntry own[] = {
    { "graph", 0, 0, G_OPTION_ARG_STRING, &self->graph,
      N_ ("Graphs: which one, as “weft-cli list” numbers them (0)"), N_ ("N") },
    { "compare", 0, 0, G_OPTION_ARG_STRING, &self->compare,
      N_ ("Graphs: mark what has changed since this one"), N_ ("N") },
    { "show", 0, 0, G_OPTION_ARG_STRING, &self->show, N_ ("Graphs: nodes, clusters or blocks"),
      N_ ("WHAT") },
    { "filters", 0, 0, G_OPTION_ARG_FILENAME, &self->filters,
      N_ ("Graphs: default, none, or a file of filters"), N_ ("FILTERS") },
    { "long-edges", 0, 0, G_OPTION_ARG_STRING, &self->long_edges,
      N_ ("Graphs: cut (the default) or keep"), N_ ("HOW") },
  };

  return weft_cli_join_options (entries, own, G_N_ELEMENTS (own));
}

void
weft_graph_options_clear (WeftGraphOptions *self)
{
  g_free (self->graph);
  g_free (self->filters);
  g_free (self->long_edges);
  g_free (self->show);
  g_free (self->compare);
}

/* @set has at least one graph. With no @text, it is the first. */
gboolean
weft_cli_parse_graph (const char *option,
                      const char *text,
                      WeftGraphSet *set,
                      WeftGraphId *id,
                      GError **error)
{
  guint32 last = weft_graph_set_get_n_graphs (set) - 1;
  guint64 number = 0;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, 0, last, &number, NULL))
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("%s takes a number from 0 to %u, not “%s”"),
                      option, last, text);

  *id = number;
  return TRUE;
}

static gboolean
parse_filters (const char *filters, WeftFilterBook **book, GError **error)
{
  if (g_strcmp0 (filters, "none") == 0)
    return TRUE;

  if (filters == NULL || g_str_equal (filters, "default"))
    *book = weft_filter_book_new ();
  else if (g_file_test (filters, G_FILE_TEST_EXISTS))
    *book = weft_filter_book_load (filters, error);
  else
    weft_fail (error, WEFT_ERROR_USAGE, _ ("--filters takes default, none or a file, not “%s”"),
               filters);

  return *book != NULL;
}

/**
 * weft_graph_options_lay_out:
 *
 * Returns: (transfer full) (nullable): the chosen graph of @trace
 */
WeftGraphScene *
weft_graph_options_lay_out (const WeftGraphOptions *self, WeftTrace *trace, GError **error)
{
  static const char *const modes[] = { "nodes", "clusters", "blocks", NULL };
  static const char *const long_edges[] = { "cut", "keep", NULL };
  WeftGraphRequest request = { .set = weft_trace_get_graphs (trace) };
  g_autoptr (WeftFilterBook) book = NULL;
  guint mode, keeps = FALSE;

  if (!weft_trace_has_graphs (trace))
    {
      weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("%s has no graphs"),
                 weft_trace_get_title (trace));
      return NULL;
    }
  if (!weft_cli_parse_graph ("--graph", self->graph, request.set, &request.graph, error)
      || !weft_cli_parse_graph ("--compare", self->compare, request.set, &request.base, error)
      || !parse_filters (self->filters, &book, error))
    return NULL;

  /* Without filters, every node and edge is to be drawn. */
  mode =
      book != NULL && weft_graph_set_get_graph (request.set, request.graph)->dialect->prefers_blocks
          ? WEFT_GRAPH_MODE_BLOCKS
          : WEFT_GRAPH_MODE_NODES;
  if (!weft_cli_parse_choice ("--show", self->show, modes, &mode, error)
      || !weft_cli_parse_choice ("--long-edges", self->long_edges, long_edges, &keeps, error))
    return NULL;

  request.base_set = self->compare != NULL ? request.set : NULL;
  request.mode = mode;
  request.keeps_long_edges = keeps;
  request.book = book;

  return weft_graph_request_run (&request, NULL, error);
}
