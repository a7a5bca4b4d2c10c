#pragma once

#include "model/graphs/weft-graph-set.h"

G_BEGIN_DECLS

/* A group or a graph, as one line of the outline. */
typedef struct
{
  WeftRef ref;
  guint32 depth;
  gboolean is_open;
} WeftOutlineRow;

/**
 * WeftOutlineChoices:
 * @open_groups: a set of #WeftGraphGroupId
 * @filter: only names that hold this text, in any case, with what is around and in them
 * @kept: a graph that is listed even if it is to be skipped
 */
typedef struct
{
  GHashTable *open_groups;
  const char *filter;
  gboolean skips_unchanged;
  WeftGraphId kept;
} WeftOutlineChoices;

GArray *weft_graph_outline_list (const WeftGraphSet *set, const WeftOutlineChoices *choices);
char *weft_graph_set_dup_short_name (const WeftGraphSet *set, const WeftGraph *phase);

guint32
weft_graph_set_find_phase (const WeftGraphSet *set, const WeftGraph *graph, WeftRows *phases);
WeftGraphId weft_graph_set_step (const WeftGraphSet *set,
                                 WeftGraphId from,
                                 int direction,
                                 gboolean skips_unchanged);

G_END_DECLS
