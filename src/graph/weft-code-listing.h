#pragma once

#include "model/graphs/weft-graph-set.h"

G_BEGIN_DECLS

/**
 * WeftCodeLine:
 * @depth: in the inlining tree
 * @end: the line after it and all that it holds: a method's code, or what a call inlined
 * @n_nodes: that came from it, or from what it holds
 */
typedef struct
{
  const char *text;
  gboolean is_method;
  guint32 depth;
  guint32 end;
  guint32 n_nodes;
} WeftCodeLine;

/**
 * WeftCodeListing:
 * @node_lines: for each node of the graph, the line that it came from, or %WEFT_NONE
 *
 * The code behind a graph: each method's bytecodes or, where the input has none, the source
 * positions of its nodes, with every inlined method below its call.
 */
typedef struct
{
  WeftCodeLine *lines;
  guint32 n_lines;
  guint32 *node_lines;
  GStringChunk *texts;
} WeftCodeListing;

WeftCodeListing *weft_code_listing_new (const WeftGraphSet *set, const WeftGraph *graph);
void weft_code_listing_free (WeftCodeListing *self);

static inline gboolean
weft_code_listing_holds (const WeftCodeListing *self, guint32 line, guint32 node)
{
  return self->node_lines[node] >= line && self->node_lines[node] < self->lines[line].end;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftCodeListing, weft_code_listing_free)

G_END_DECLS
