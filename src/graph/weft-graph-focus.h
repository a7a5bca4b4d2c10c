#pragma once

#include "model/graphs/weft-graph.h"

G_BEGIN_DECLS

/* A focus has a byte for each node of a graph, which says whether the node is in it. */

typedef enum
{
  WEFT_TOWARDS_INPUTS = 1 << 0,
  WEFT_TOWARDS_USES = 1 << 1,
  WEFT_TOWARDS_BOTH = WEFT_TOWARDS_INPUTS | WEFT_TOWARDS_USES,
} WeftTowards;

#define WEFT_ALL_STEPS G_MAXUINT32

void weft_focus_grow (guint8 *focus, const WeftGraph *graph, WeftTowards towards, guint32 n_steps);
gboolean weft_focus_add_path (guint8 *focus, const WeftGraph *graph, guint32 from, guint32 to);

GArray *weft_focus_dup_ids (const guint8 *focus, const WeftGraph *graph);
guint8 *weft_focus_new_from_ids (const WeftGraph *graph, const GArray *ids);

G_END_DECLS
