#include "config.h"

#include "util/weft-path-tree.h"

void
weft_path_tree_clear (WeftPathTree *self)
{
  weft_vector_clear (&self->nodes);
  weft_id_map_clear (&self->unlisted);
}

/* The slow half of weft_path_tree_add_by_hash(), for a path that is new. */
guint32
weft_path_tree_append_unlisted (WeftPathTree *self, guint32 parent, guint32 label)
{
  guint32 id = self->nodes.length;

  *weft_vector_push (&self->nodes, WeftPathNode) = (WeftPathNode){ label, parent, 0, 0 };
  weft_id_map_insert (&self->unlisted, weft_id_pair (parent, label), id);

  return id;
}
