#pragma once

#include "support/weft-test.h"

G_BEGIN_DECLS

/* Loads @contents from a scratch file. @length may be -1. */
WeftTrace *load_contents (gconstpointer contents, gssize length);
/* The bytes of a file in the source tree, unpacked. */
GBytes *read_unpacked (const char *relative);
/* Pushes @bytes through a loader's feed in seeded pieces of up to @longest, with flushes. */
WeftTrace *load_in_pieces (const char *format, GBytes *bytes, int longest);

const WeftGraph *get_graph (WeftTrace *trace, WeftGraphId id);
/* The node with this id in the file. */
WeftRef find_node (WeftTrace *trace, WeftGraphId graph, const char *id);

/* As "1 Start, 2 Return". */
char *dump_nodes (WeftTrace *trace, WeftGraphId id);
/* As "1.0>2.0 1.0>3.1", with ids and slots. */
char *dump_edges (WeftTrace *trace, WeftGraphId id);
/* The edges of one #WeftFlow, as "1>2 1>3". */
char *dump_flow (WeftTrace *trace, WeftGraphId id, WeftFlow flow);
/* As "B1(3 4)>B2 B2(5)". */
char *dump_blocks (WeftTrace *trace, WeftGraphId id);
/* As "group(graph inner(graph))". */
char *dump_outline (WeftTrace *trace);
/* All that the property panel says about @ref. */
char *dump_description (WeftTrace *trace, WeftRef ref);
/* Every graph with all its properties, edges, blocks and positions. */
char *dump_everything (WeftTrace *trace);

#define assert_text(owned, expected)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *text_ = (owned);                                                              \
    g_assert_cmpstr (text_, ==, (expected));                                                       \
  }                                                                                                \
  G_STMT_END

#define assert_contains(text, part)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr ((text), (part)) == NULL)                                                           \
      g_error ("“%s” is not in:\n%s", (part), (text));                                             \
  }                                                                                                \
  G_STMT_END

G_END_DECLS
