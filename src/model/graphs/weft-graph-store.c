#include "config.h"

#include "model/graphs/weft-graph-private.h"

/**
 * weft_graph_store_new:
 *
 * Returns: (transfer full): an empty store, whose strings and properties are in @catalog
 */
WeftGraphStore *
weft_graph_store_new (WeftCatalog *catalog)
{
  WeftGraphStore *self = g_atomic_rc_box_new0 (WeftGraphStore);

  self->catalog = weft_catalog_ref (catalog);
  self->arena = weft_arena_new ();
  self->methods = weft_interner_new ();
  self->positions = weft_interner_new ();
  g_mutex_init (&self->mutex);
  *weft_vector_push (&self->latest_phase, WeftGraphId) = WEFT_NONE;

  return self;
}

WeftGraphStore *
weft_graph_store_ref (WeftGraphStore *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_graph_store_finalize (gpointer data)
{
  WeftGraphStore *self = data;

  weft_catalog_unref (self->catalog);
  weft_arena_unref (self->arena);
  weft_interner_free (self->methods);
  weft_interner_free (self->positions);
  g_mutex_clear (&self->mutex);
  weft_vector_clear (&self->groups);
  weft_vector_clear (&self->graphs);
  weft_vector_clear (&self->nested);
  weft_vector_clear (&self->arrivals);
  weft_vector_clear (&self->latest_phase);
}

void
weft_graph_store_unref (WeftGraphStore *self)
{
  g_atomic_rc_box_release_full (self, weft_graph_store_finalize);
}

WeftGraphGroupId
weft_graph_store_add_group (WeftGraphStore *self,
                            WeftGraphGroupId parent,
                            WeftStringId name,
                            WeftPropertiesId properties)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftGraphGroupId id = self->groups.length;

  g_return_val_if_fail (parent == WEFT_NONE || parent < id, WEFT_NONE);

  *weft_vector_push (&self->groups, WeftGraphGroup) =
      (WeftGraphGroup){ .parent = parent, .name = name, .properties = properties };
  *weft_vector_push (&self->latest_phase, WeftGraphId) = WEFT_NONE;
  *weft_vector_push (&self->arrivals, WeftRef) = weft_ref_for_graph_group (id);

  return id;
}

static WeftGraphGroup *
get_group (WeftGraphStore *self, WeftGraphGroupId id)
{
  g_assert (id < self->groups.length);

  return &weft_vector_index (&self->groups, WeftGraphGroup, id);
}

void
weft_graph_store_update_group (WeftGraphStore *self,
                               WeftGraphGroupId group,
                               WeftStringId name,
                               WeftPropertiesId properties)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  get_group (self, group)->name = name;
  get_group (self, group)->properties = properties;
}

void
weft_graph_store_set_group_origin (WeftGraphStore *self,
                                   WeftGraphGroupId group,
                                   WeftStringId origin,
                                   WeftPropertiesId document)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  get_group (self, group)->origin = origin;
  get_group (self, group)->document = document;
}

/**
 * weft_graph_store_add_inlined_method:
 *
 * Returns: the row of @method in the inlining tree of @group
 */
guint32
weft_graph_store_add_inlined_method (WeftGraphStore *self,
                                     WeftGraphGroupId group,
                                     const WeftInlinedMethod *method)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftGraphGroup *owner = get_group (self, group);
  WeftInlinedMethod *rows = (WeftInlinedMethod *) owner->methods;
  guint32 count = owner->n_methods;

  /* The room doubles at each power of two. Snapshots go on reading the rows that they know. */
  if ((count & (count - 1)) == 0)
    {
      rows = weft_arena_array (self->arena, WeftInlinedMethod, MAX (1, 2 * (gsize) count));
      if (count > 0)
        memcpy (rows, owner->methods, count * sizeof *rows);
      owner->methods = rows;
    }
  rows[count] = *method;

  return owner->n_methods++;
}

WeftMethodId
weft_graph_store_add_method (WeftGraphStore *self, const WeftMethod *method)
{
  return weft_interner_add (self->methods, method, sizeof *method) + 1;
}

WeftPositionId
weft_graph_store_add_position (WeftGraphStore *self, const WeftPosition *position)
{
  return weft_interner_add (self->positions, position, sizeof *position) + 1;
}

gboolean
weft_graph_store_is_empty (WeftGraphStore *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->arrivals.length == 0;
}

static gconstpointer
get_definition (const WeftInterner *definitions, guint32 id)
{
  if (id == 0 || id > weft_interner_get_count (definitions))
    return NULL;

  return weft_interner_get (definitions, id - 1, NULL);
}

const WeftMethod *
weft_graph_store_get_method (const WeftGraphStore *self, WeftMethodId method)
{
  return get_definition (self->methods, method);
}

const WeftPosition *
weft_graph_store_get_position (const WeftGraphStore *self, WeftPositionId position)
{
  return get_definition (self->positions, position);
}

void
_weft_graph_store_add_graph (WeftGraphStore *self, WeftGraph *graph, gboolean is_nested)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  guint32 entry = _weft_graph_group_get_entry (graph->group);
  WeftGraphId *latest;

  g_assert (entry < self->latest_phase.length);

  if (is_nested)
    {
      graph->id = self->nested.length | WEFT_GRAPH_NESTED;
      graph->previous = WEFT_NONE;
      *weft_vector_push (&self->nested, const WeftGraph *) = graph;
      return;
    }

  latest = &weft_vector_index (&self->latest_phase, WeftGraphId, entry);
  graph->previous = *latest;
  graph->id = *latest = self->graphs.length;
  *weft_vector_push (&self->graphs, const WeftGraph *) = graph;
  *weft_vector_push (&self->arrivals, WeftRef) = weft_ref_for_graph (graph->id);
}
