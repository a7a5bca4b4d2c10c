#pragma once

#include "cli/weft-cli.h"
#include "graph/weft-graph-scene.h"

G_BEGIN_DECLS

/* The options that `render` and `export` take for graphs, as they were given. */
typedef struct
{
  char *graph;
  char *filters;
  char *long_edges;
  char *show;
  char *compare;
} WeftGraphOptions;

GOptionEntry *weft_graph_options_extend (WeftGraphOptions *self, const GOptionEntry *entries);
WeftGraphScene *
weft_graph_options_lay_out (const WeftGraphOptions *self, WeftTrace *trace, GError **error);
void weft_graph_options_clear (WeftGraphOptions *self);

gboolean weft_cli_parse_graph (const char *option,
                               const char *text,
                               WeftGraphSet *set,
                               WeftGraphId *id,
                               GError **error);

G_END_DECLS
