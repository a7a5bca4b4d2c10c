#include "config.h"

#include "model/graphs/weft-graph-private.h"

/* Where the children and the phases of one group are. */
typedef struct
{
  guint32 first_child;
  guint32 n_children;
  guint32 first_phase;
  guint32 n_phases;
} Contents;

struct _WeftGraphSet
{
  WeftGraphStore *store;
  WeftGraphGroup *groups;
  const WeftGraph **graphs;
  const WeftGraph **nested;
  guint32 n_groups;
  guint32 n_graphs;
  guint32 n_nested;
  guint32 n_views;
  guint64 n_nodes;
  guint64 n_edges;

  Contents *contents;
  WeftRef *children;
  WeftGraphId *phases;
};

static Contents *
get_parent_contents (WeftGraphSet *self, WeftRef child)
{
  WeftGraphGroupId parent = child.kind == WEFT_REF_GRAPH ? self->graphs[child.owner]->group
                                                         : self->groups[child.index].parent;

  return &self->contents[_weft_graph_group_get_entry (parent)];
}

static void
sort_into_groups (WeftGraphSet *self, const WeftRef *arrivals, guint32 n_arrivals)
{
  Contents next = { 0 };

  self->contents = g_new0 (Contents, self->n_groups + 1);
  self->children = g_new (WeftRef, n_arrivals + 1);
  self->phases = g_new (WeftGraphId, self->n_graphs + 1);

  for (guint32 i = 0; i < n_arrivals; i++)
    {
      Contents *contents = get_parent_contents (self, arrivals[i]);

      contents->n_children++;
      contents->n_phases += arrivals[i].kind == WEFT_REF_GRAPH;
    }

  for (guint32 i = 0; i <= self->n_groups; i++)
    {
      Contents counted = self->contents[i];

      self->contents[i] = next;
      next.first_child += counted.n_children;
      next.first_phase += counted.n_phases;
    }

  for (guint32 i = 0; i < n_arrivals; i++)
    {
      Contents *contents = get_parent_contents (self, arrivals[i]);

      self->children[contents->first_child + contents->n_children++] = arrivals[i];
      if (arrivals[i].kind == WEFT_REF_GRAPH)
        self->phases[contents->first_phase + contents->n_phases++] = arrivals[i].owner;
    }
}

/**
 * weft_graph_store_snapshot:
 *
 * Returns: (transfer full): what the store holds now; the graphs themselves are shared
 */
WeftGraphSet *
weft_graph_store_snapshot (WeftGraphStore *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftGraphSet *set = g_atomic_rc_box_new0 (WeftGraphSet);

  set->store = weft_graph_store_ref (self);
  set->n_groups = self->groups.length;
  set->n_graphs = self->graphs.length;
  set->n_nested = self->nested.length;
  set->groups = g_memdup2 (self->groups.data, set->n_groups * sizeof *set->groups);
  set->graphs = g_memdup2 (self->graphs.data, set->n_graphs * sizeof *set->graphs);
  set->nested = g_memdup2 (self->nested.data, set->n_nested * sizeof *set->nested);
  sort_into_groups (set, self->arrivals.data, self->arrivals.length);

  for (guint32 i = 0; i < set->n_graphs; i++)
    {
      set->n_views += set->graphs[i]->n_views;
      set->n_nodes += set->graphs[i]->n_nodes;
      set->n_edges += set->graphs[i]->n_edges;
    }

  return set;
}

WeftGraphSet *
weft_graph_set_ref (WeftGraphSet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_graph_set_finalize (gpointer data)
{
  WeftGraphSet *self = data;

  weft_graph_store_unref (self->store);
  g_free (self->groups);
  g_free (self->graphs);
  g_free (self->nested);
  g_free (self->contents);
  g_free (self->children);
  g_free (self->phases);
}

void
weft_graph_set_unref (WeftGraphSet *self)
{
  g_atomic_rc_box_release_full (self, weft_graph_set_finalize);
}

WeftGraphStore *
_weft_graph_set_get_store (const WeftGraphSet *self)
{
  return self->store;
}

WeftCatalog *
weft_graph_set_get_catalog (const WeftGraphSet *self)
{
  return self->store->catalog;
}

guint32
weft_graph_set_get_n_groups (const WeftGraphSet *self)
{
  return self->n_groups;
}

guint32
weft_graph_set_get_n_graphs (const WeftGraphSet *self)
{
  return self->n_graphs;
}

guint64
weft_graph_set_get_n_nodes (const WeftGraphSet *self)
{
  return self->n_nodes;
}

guint64
weft_graph_set_get_n_edges (const WeftGraphSet *self)
{
  return self->n_edges;
}

const WeftGraphGroup *
weft_graph_set_get_group (const WeftGraphSet *self, WeftGraphGroupId group)
{
  return group < self->n_groups ? &self->groups[group] : NULL;
}

const WeftGraph *
weft_graph_set_get_graph (const WeftGraphSet *self, WeftGraphId graph)
{
  guint32 index = graph & ~WEFT_GRAPH_NESTED;

  if (graph & WEFT_GRAPH_NESTED)
    return index < self->n_nested ? self->nested[index] : NULL;

  return index < self->n_graphs ? _weft_graph_store_realize (self->store, self->graphs[index])
                                : NULL;
}

const WeftMethod *
weft_graph_set_get_method (const WeftGraphSet *self, WeftMethodId method)
{
  return weft_graph_store_get_method (self->store, method);
}

const WeftPosition *
weft_graph_set_get_position (const WeftGraphSet *self, WeftPositionId position)
{
  return weft_graph_store_get_position (self->store, position);
}

static Contents
get_contents (const WeftGraphSet *self, WeftGraphGroupId group)
{
  guint32 entry = _weft_graph_group_get_entry (group);

  return entry <= self->n_groups ? self->contents[entry] : (Contents){ 0 };
}

/**
 * weft_graph_set_get_children:
 *
 * Returns: (transfer none) (array length=count): refs of graphs and of groups
 */
const WeftRef *
weft_graph_set_get_children (const WeftGraphSet *self, WeftGraphGroupId group, guint32 *count)
{
  Contents contents = get_contents (self, group);

  *count = contents.n_children;

  return &self->children[contents.first_child];
}

WeftRows
weft_graph_set_get_phases (const WeftGraphSet *self, WeftGraphGroupId group)
{
  Contents contents = get_contents (self, group);

  return (WeftRows){ &self->phases[contents.first_phase], contents.n_phases };
}

WeftStringId
weft_graph_set_get_graph_name (const WeftGraphSet *self, WeftGraphId graph)
{
  return self->graphs[graph]->name;
}

guint32
weft_graph_set_get_n_views (const WeftGraphSet *self)
{
  return self->n_views;
}

/**
 * weft_graph_set_get_view:
 * @graph: (out): the phase that has it
 *
 * Returns: (transfer none)
 */
const WeftSavedView *
weft_graph_set_get_view (const WeftGraphSet *self, guint32 view, WeftGraphId *graph)
{
  g_assert (view < self->n_views);

  for (*graph = 0; view >= self->graphs[*graph]->n_views; (*graph)++)
    view -= self->graphs[*graph]->n_views;

  return &self->graphs[*graph]->views[view];
}

gboolean
weft_graph_set_is_unchanged (const WeftGraphSet *self, WeftGraphId graph)
{
  const WeftGraph *phase = weft_graph_set_get_graph (self, graph);

  return phase != NULL && phase->previous != WEFT_NONE
         && weft_graph_set_get_graph (self, phase->previous)->digest == phase->digest;
}

/* A position that was read from text knows no more of its method than the short name. */
static gboolean
may_be_in (const WeftGraphSet *self, const WeftPosition *frame, WeftMethodId method)
{
  return frame->method == 0
         || weft_graph_set_get_method (self, frame->method)->short_name
                == weft_graph_set_get_method (self, method)->short_name;
}

guint32
weft_graph_set_find_inlined_method (const WeftGraphSet *self,
                                    WeftGraphGroupId group,
                                    WeftPositionId position)
{
  const WeftGraphGroup *owner = weft_graph_set_get_group (self, group);
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  const WeftPosition *caller = NULL;
  guint32 parent = WEFT_NONE;

  for (const WeftPosition *frame; (frame = weft_graph_set_get_position (self, position)) != NULL;
       position = frame->caller)
    g_ptr_array_add (stack, (gpointer) frame);

  /* Callees follow their callers, so one pass goes all the way in. */
  for (guint32 row = 0; owner != NULL && row < owner->n_methods && stack->len > 0; row++)
    {
      const WeftInlinedMethod *inlined = &owner->methods[row];
      const WeftPosition *frame = g_ptr_array_index (stack, stack->len - 1);

      if (inlined->parent == parent && (caller == NULL || caller->bci == inlined->bci)
          && may_be_in (self, frame, inlined->method))
        {
          parent = row;
          caller = g_ptr_array_steal_index (stack, stack->len - 1);
        }
    }

  return stack->len == 0 ? parent : WEFT_NONE;
}

guint32
weft_graph_find_node (const WeftGraph *self, WeftStringId id)
{
  for (guint32 row = 0; row < self->n_nodes; row++)
    if (self->nodes[row].id == id)
      return row;

  return WEFT_NONE;
}
