#include "config.h"

#include "query/weft-record-tree.h"

#include "query/weft-record-list.h"

typedef struct
{
  WeftContextId path;
  guint32 parent;
  guint32 depth;
} Node;

void
weft_record_tree_clear (WeftRecordTree *self)
{
  weft_projection_clear (&self->path);
  weft_vector_clear (&self->nodes_by_path);
  weft_vector_clear (&self->missing);
  weft_vector_clear (&self->nodes);
  weft_vector_clear (&self->record_nodes);
}

static gboolean
is_in_path (const WeftRecordTree *self, WeftAttributeId attribute)
{
  return self->path.keeps (self->path.dictionary, attribute, self->path.user_data);
}

/* Returns %WEFT_NONE for a record that has no place in the tree. */
WeftContextId
weft_record_tree_find_path (WeftRecordTree *self, const WeftRecord *record)
{
  WeftContextId inner = weft_projection_apply (&self->path, record);
  WeftContextId outer = WEFT_NONE;

  for (guint32 i = record->n_fields; i-- > 0;)
    if (is_in_path (self, record->fields[i].attribute))
      outer = weft_dictionary_add_context (self->path.dictionary, outer, record->fields[i]);

  return outer == WEFT_NONE ? inner : weft_projection_join (&self->path, outer, inner);
}

static guint32
add_node (WeftRecordTree *self, WeftContextId path)
{
  guint32 node = WEFT_NONE;

  for (;
       path != WEFT_NONE
       && (node = *weft_vector_reach (&self->nodes_by_path, guint32, path, WEFT_NONE)) == WEFT_NONE;
       path = weft_dictionary_get_parent (self->path.dictionary, path))
    *weft_vector_push (&self->missing, WeftContextId) = path;

  while (self->missing.length > 0)
    {
      Node child = {
        weft_vector_index (&self->missing, WeftContextId, --self->missing.length),
        node,
        node == WEFT_NONE ? 0 : weft_vector_index (&self->nodes, Node, node).depth + 1,
      };

      node = self->nodes.length;
      *weft_vector_push (&self->nodes, Node) = child;
      weft_vector_index (&self->nodes_by_path, guint32, child.path) = node;
    }

  return node;
}

/* Returns the row of @record. If it has no path, that is %WEFT_NONE and nothing is added. */
guint32
weft_record_tree_add (WeftRecordTree *self, const WeftRecord *record)
{
  guint32 node = add_node (self, weft_record_tree_find_path (self, record));

  if (node == WEFT_NONE)
    return WEFT_NONE;

  *weft_vector_push (&self->record_nodes, guint32) = node;

  return self->record_nodes.length - 1;
}

static WeftField
get_label (const WeftRecordTree *self, const Node *node)
{
  return *weft_dictionary_get_innermost (self->path.dictionary, node->path);
}

/* The bytes in the longest label, with @indent for each level above it. */
gsize
weft_record_tree_measure (const WeftRecordTree *self, gsize indent)
{
  gsize longest = 0;

  for (gsize i = 0; i < self->nodes.length; i++)
    {
      const Node *node = &weft_vector_index (&self->nodes, Node, i);
      WeftField label = get_label (self, node);
      WeftFieldBuffer buffer;
      gsize length = indent * node->depth + strlen (weft_field_get_text (&label, &buffer));

      longest = MAX (longest, length);
    }

  return longest;
}

static void
fold_extreme (WeftField *extreme, const WeftField *value, gboolean is_descending)
{
  if (extreme->type == WEFT_FIELD_NONE
      || weft_field_compare (value, extreme) * (is_descending ? 1 : -1) > 0)
    *extreme = *value;
}

/* Sorts all records and all nodes at once, which orders each node's records and children. A node
 * goes by the extreme of its subtree, and records that lack the key go last, turned round. */
static void
sort_by_key (const WeftRecordTree *self, const WeftTreeKey *key, guint32 *rows, guint32 *nodes)
{
  gsize n_rows = self->record_nodes.length;
  g_autofree WeftField *values = g_new (WeftField, n_rows);
  g_autofree WeftField *extremes = g_new0 (WeftField, self->nodes.length);
  g_autofree guint32 *unsorted = g_memdup2 (rows, n_rows * sizeof *rows);
  gsize n_present = 0;
  gsize first_lacking = n_rows;

  for (gsize i = 0; i < n_rows; i++)
    {
      guint32 row = unsorted[i];

      values[row] = weft_field_column_get (key->values, row);
      rows[values[row].type == WEFT_FIELD_NONE ? --first_lacking : n_present++] = row;
      if (values[row].type != WEFT_FIELD_NONE)
        fold_extreme (&extremes[weft_vector_index (&self->record_nodes, guint32, row)],
                      &values[row], key->is_descending);
    }
  weft_sort_rows (rows, n_present, values, key->is_descending);

  for (gsize node = self->nodes.length; node-- > 0;)
    {
      guint32 parent = weft_vector_index (&self->nodes, Node, node).parent;

      if (parent != WEFT_NONE)
        fold_extreme (&extremes[parent], &extremes[node], key->is_descending);
    }
  weft_sort_rows (nodes, self->nodes.length, extremes, key->is_descending);
}

/* Gathers @rows node by node, in their order. Those of a node lie from its start to the next. */
static guint32 *
group_rows (const WeftRecordTree *self, const guint32 *rows, guint32 *starts)
{
  const guint32 *nodes = self->record_nodes.data;
  gsize n_rows = self->record_nodes.length;
  guint32 *grouped = g_new (guint32, n_rows);

  for (gsize row = 0; row < n_rows; row++)
    starts[nodes[row]]++;
  for (gsize node = 1; node <= self->nodes.length; node++)
    starts[node] += starts[node - 1];
  for (gsize i = n_rows; i-- > 0;)
    grouped[--starts[nodes[rows[i]]]] = rows[i];

  return grouped;
}

/**
 * weft_record_tree_walk:
 * @keys: (element-type WeftTreeKey): they sort siblings, and the records of a node
 * @is_newest_first: the order of siblings where @keys leave it open
 * @func: (scope call)
 */
void
weft_record_tree_walk (const WeftRecordTree *self,
                       const GArray *keys,
                       gboolean is_newest_first,
                       WeftTreeLineFunc func,
                       gpointer user_data)
{
  const Node *nodes = self->nodes.data;
  guint32 n_nodes = self->nodes.length;
  g_autofree guint32 *rows = g_new (guint32, self->record_nodes.length);
  g_autofree guint32 *order = g_new (guint32, n_nodes);
  g_autofree guint32 *starts = g_new0 (guint32, n_nodes + 1);
  g_autofree guint32 *grouped = NULL;
  g_autofree guint32 *first_children = g_new (guint32, n_nodes + 1);
  g_autofree guint32 *next_siblings = g_new (guint32, n_nodes);

  for (gsize row = 0; row < self->record_nodes.length; row++)
    rows[row] = row;
  for (guint32 i = 0; i < n_nodes; i++)
    order[i] = is_newest_first ? n_nodes - 1 - i : i;
  for (guint i = 0; i < keys->len; i++)
    sort_by_key (self, &g_array_index (keys, WeftTreeKey, i), rows, order);
  grouped = group_rows (self, rows, starts);

  /* The entry after the last node's lists the nodes at the top. */
  for (guint32 i = 0; i <= n_nodes; i++)
    first_children[i] = WEFT_NONE;
  for (guint32 i = n_nodes; i-- > 0;)
    {
      guint32 *first = &first_children[MIN (nodes[order[i]].parent, n_nodes)];

      next_siblings[order[i]] = *first;
      *first = order[i];
    }

  for (guint32 node = first_children[n_nodes]; node != WEFT_NONE;)
    {
      guint32 next = first_children[node];

      func (&(WeftTreeLine){ get_label (self, &nodes[node]), nodes[node].depth,
                             grouped + starts[node], starts[node + 1] - starts[node] },
            user_data);
      for (; next == WEFT_NONE && node != WEFT_NONE; node = nodes[node].parent)
        next = next_siblings[node];
      node = next;
    }
}
