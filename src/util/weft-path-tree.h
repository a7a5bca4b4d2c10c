#pragma once

#include "util/weft-id-table.h"

G_BEGIN_DECLS

/* In place of a node: the parent of those at the top. */
#define WEFT_PATH_NONE G_MAXUINT32

/* A node's first children are in a list, and any more in a hash table. */
#define WEFT_PATH_MOST_LISTED 10

typedef struct
{
  guint32 label;
  guint32 parent;
  guint32 first_child; /* 0 for none, which is nobody's child or next sibling */
  guint32 next_sibling;
} WeftPathNode;

/**
 * WeftPathTree:
 *
 * Numbers paths from 0 in order of first sight, so a parent comes before its children. A path is
 * its parent and one more label. Statistics, profiles and queries all group calls by these numbers.
 *
 * Where there are millions of paths, most are new and have a new parent. Its list of children is
 * then in the cache, which a slot in one great hash table would not be.
 *
 * It belongs to one thread. All zeroes is empty.
 */
typedef struct
{
  WeftVector nodes;
  WeftIdMap unlisted;
} WeftPathTree;

void weft_path_tree_clear (WeftPathTree *self);
guint32 weft_path_tree_append_unlisted (WeftPathTree *self, guint32 parent, guint32 label);

static inline guint32
weft_path_tree_get_count (const WeftPathTree *self)
{
  return self->nodes.length;
}

static inline const WeftPathNode *
weft_path_tree_get (const WeftPathTree *self, guint32 id)
{
  return &weft_vector_index (&self->nodes, WeftPathNode, id);
}

/* Like weft_path_tree_add(). A caller that uses it for one child of a parent has to for all. */
static inline guint32
weft_path_tree_add_by_hash (WeftPathTree *self, guint32 parent, guint32 label)
{
  guint32 id = weft_id_map_lookup (&self->unlisted, weft_id_pair (parent, label));

  return id != WEFT_ID_MAP_MISSING ? id : weft_path_tree_append_unlisted (self, parent, label);
}

/* The path is new if its number equals the count before the call. */
static inline guint32
weft_path_tree_add (WeftPathTree *self, guint32 parent, guint32 label)
{
  WeftPathNode *nodes = self->nodes.data;
  guint32 *link;
  guint32 id;

  if (parent == WEFT_PATH_NONE)
    return weft_path_tree_add_by_hash (self, parent, label);

  link = &nodes[parent].first_child;
  for (guint n_seen = 1; (id = *link) != 0; n_seen++, link = &nodes[id].next_sibling)
    if (nodes[id].label == label)
      return id;
    else if (n_seen == WEFT_PATH_MOST_LISTED)
      return weft_path_tree_add_by_hash (self, parent, label);

  id = *link = self->nodes.length;
  *weft_vector_push (&self->nodes, WeftPathNode) = (WeftPathNode){ label, parent, 0, 0 };

  return id;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftPathTree, weft_path_tree_clear)

G_END_DECLS
