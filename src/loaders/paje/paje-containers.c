/* The tree of containers, and how it becomes lanes and their groups. */

#include "config.h"

#include "loaders/paje/paje-run.h"

void
paje_directory_add (PajeDirectory *self, guint64 alias, guint64 name, guint32 value)
{
  if ((WeftStringId) alias != 0)
    weft_id_map_insert (&self->aliases, alias, value);
  weft_id_map_insert (&self->names, name, value);
}

/* Returns %WEFT_ID_MAP_MISSING if nothing is called @key. */
guint32
paje_directory_find (const PajeDirectory *self, guint64 key)
{
  guint32 value = weft_id_map_lookup (&self->aliases, key);

  return value != WEFT_ID_MAP_MISSING ? value : weft_id_map_lookup (&self->names, key);
}

void
paje_directory_clear (PajeDirectory *self)
{
  weft_id_map_clear (&self->aliases);
  weft_id_map_clear (&self->names);
}

WeftStringId
paje_run_intern (PajeRun *self, PajeWord word)
{
  return weft_string_cache_add (self->strings, word.text, word.length);
}

/* A type is only a name here, so one that the file does not define is called what it says. */
WeftStringId
paje_run_get_type (PajeRun *self, PajeWord word)
{
  WeftStringId given = paje_run_intern (self, word);
  guint32 name = paje_directory_find (&self->types, given);

  return name != WEFT_ID_MAP_MISSING ? name : given;
}

static PajeContainer *
add_container (PajeRun *self, WeftStringId alias, WeftStringId name, WeftTime time)
{
  PajeContainer *container = g_new0 (PajeContainer, 1);

  container->index = self->containers->len;
  container->name = name != 0 ? name : alias;
  container->life = (WeftRange){ time, time };
  container->main_type = WEFT_NONE;
  g_ptr_array_add (self->containers, container);
  paje_directory_add (&self->container_ids, alias, name, container->index);

  return container;
}

static gboolean
is_root (PajeWord word)
{
  return g_str_equal (word.text, "0") || g_str_equal (word.text, "/");
}

/* The events of a container that was never created are still shown. */
PajeContainer *
paje_run_get_container (PajeRun *self, PajeWord word, WeftTime time)
{
  WeftStringId given = paje_run_intern (self, word);
  guint32 index = paje_directory_find (&self->container_ids, given);

  if (G_LIKELY (index != WEFT_ID_MAP_MISSING))
    return self->containers->pdata[index];

  if (!is_root (word) && self->n_undefined++ == 0)
    self->first_undefined = self->line;

  return add_container (self, 0, given, time);
}

void
paje_run_create_container (PajeRun *self, const PajeRecord *record, WeftTime time)
{
  PajeWord above = record->words[PAJE_CONTAINER];
  /* A rank may be called "0" too. */
  gboolean is_at_top =
      is_root (above)
      && weft_id_map_lookup (&self->container_ids.aliases, paje_run_intern (self, above))
             == WEFT_ID_MAP_MISSING;
  PajeContainer *parent = is_at_top ? NULL : paje_run_get_container (self, above, time);
  PajeContainer *container = add_container (self, paje_run_intern (self, record->words[PAJE_ALIAS]),
                                            paje_run_intern (self, record->words[PAJE_NAME]), time);

  container->type = paje_run_get_type (self, record->words[PAJE_TYPE]);
  container->parent = parent;
  if (parent != NULL)
    {
      container->next_sibling = parent->first_child;
      parent->first_child = container;
      parent->has_children = TRUE;
    }
}

WeftLaneBuilder *
paje_run_get_events (PajeRun *self, PajeContainer *container)
{
  if (G_UNLIKELY (container->events == NULL))
    container->events = weft_lane_draft_new (self->catalog);

  return container->events;
}

/* Ends states until @depth are left: those in @slot, or without one those of the main type. */
void
paje_container_end_states (PajeContainer *self, PajeSlot *slot, WeftTime time, gsize depth)
{
  while (slot == NULL && weft_lane_builder_get_depth (self->events) > depth)
    weft_lane_builder_leave (self->events, time, 0, 0);

  while (slot != NULL && slot->states.length > depth)
    {
      PajeState state = weft_vector_index (&slot->states, PajeState, --slot->states.length);

      weft_lane_builder_add_span (self->events, (WeftRange){ state.begin, time }, state.name,
                                  WEFT_SPAN_ASIDE, state.properties);
    }
}

static void
end_all_states (PajeContainer *self, WeftTime time)
{
  if (self->events != NULL)
    paje_container_end_states (self, NULL, time, 0);
  for (PajeSlot *slot = self->side_states; slot != NULL; slot = slot->next)
    paje_container_end_states (self, slot, time, 0);
}

/* What it contains goes with it. */
void
paje_container_destroy (PajeContainer *self, WeftTime time)
{
  for (PajeContainer *at = self; at != self->parent;)
    {
      PajeContainer *child = at->first_child;

      if (child != NULL)
        {
          at->first_child = child->next_sibling;
          at = child;
          continue;
        }

      if (!at->is_destroyed)
        {
          end_all_states (at, time);
          at->life.end = time;
          at->is_destroyed = TRUE;
        }
      at = at->parent;
    }
}

void
paje_container_free (gpointer data)
{
  PajeContainer *self = data;

  g_clear_pointer (&self->events, weft_lane_draft_free);
  g_free (self);
}

/* A container with children is a group, and if it has events of its own, also its first lane. */
void
paje_run_add_lanes (PajeRun *self)
{
  WeftStringId type_key = weft_catalog_add_string (self->catalog, "type");

  for (guint i = 0; i < self->containers->len; i++)
    {
      PajeContainer *container = self->containers->pdata[i];
      WeftProperty type = weft_property_string (type_key, container->type);
      WeftLaneInfo info = WEFT_LANE_INFO_INIT;

      info.name = container->name;
      info.properties = weft_catalog_add_properties (self->catalog, &type, container->type != 0);
      if (container->parent != NULL)
        info.group = container->parent->group;
      if (container->has_children)
        info.group = container->group = weft_builder_add_lane_group (
            self->builder,
            &(WeftLaneGroup){ info.name, WEFT_LANE_GROUP_PLAIN, info.group, info.properties });
      if (container->has_children && container->events == NULL)
        continue;

      end_all_states (container, self->last_time);
      weft_lane_builder_include_time (paje_run_get_events (self, container), container->life.begin);
      weft_lane_builder_include_time (container->events, container->life.end);
      weft_builder_add_drafted_lane (self->builder, &info, g_steal_pointer (&container->events));
    }
}
