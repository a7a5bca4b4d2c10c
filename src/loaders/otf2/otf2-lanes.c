/* Turns the system tree and the locations into lanes, and ranks into locations. */

#include "config.h"

#include "loaders/otf2/otf2-archive.h"

static const Otf2Location *
find_in_paradigm (const Otf2Archive *self, OTF2_Paradigm paradigm, guint64 index)
{
  const Otf2Definition *all = otf2_archive_find (self, KIND_PARADIGM_LOCATIONS, paradigm);

  if (all == NULL || index >= all->members.length)
    return NULL;

  return otf2_archive_find (self, KIND_LOCATION, weft_vector_index (&all->members, guint64, index));
}

const Otf2Location *
otf2_archive_find_member (const Otf2Archive *self, const Otf2Group *group, guint32 position)
{
  guint64 member;

  if (group == NULL || position >= group->base.members.length)
    return NULL;

  member = weft_vector_index (&group->base.members, guint64, position);
  if (group->type == OTF2_GROUP_TYPE_LOCATIONS)
    return otf2_archive_find (self, KIND_LOCATION, member);

  return find_in_paradigm (self, group->paradigm, member);
}

/* For a rank as an event gives it. */
const Otf2Location *
otf2_archive_find_rank (const Otf2Archive *self, const Otf2Group *group, guint32 rank)
{
  if (group != NULL && group->has_global_ranks)
    return find_in_paradigm (self, group->paradigm, rank);

  return otf2_archive_find_member (self, group, rank);
}

static void
place (Otf2Archive *self, Otf2Container *container, WeftLaneGroupKind kind, WeftLaneGroupId parent)
{
  container->lane_group = weft_builder_add_lane_group (
      self->builder, &(WeftLaneGroup){
                         .name = container->base.name,
                         .kind = kind,
                         .parent = parent,
                         .properties = otf2_definition_get_properties (&container->base, self),
                     });
}

/* Adds the nodes above @process that are not there yet, from the top, and then @process. */
static void
place_process (Otf2Archive *self, Otf2Container *process, WeftLaneId first_lane)
{
  g_autoptr (GPtrArray) path = g_ptr_array_new ();
  Otf2Container *node = process;
  WeftLaneGroupId parent;

  for (; node != NULL && !node->is_placed;
       node = otf2_archive_find (self, KIND_SYSTEM_TREE_NODE, node->parent))
    {
      node->is_placed = TRUE;
      node->lane_group = WEFT_NONE;
      node->first_lane = first_lane;
      node->rank = WEFT_NONE;
      g_ptr_array_add (path, node);
    }

  parent = node != NULL ? node->lane_group : WEFT_NONE;
  for (guint i = path->len; i-- > 0; parent = node->lane_group)
    {
      node = path->pdata[i];
      place (self, node, i == 0 ? WEFT_LANE_GROUP_PROCESS : WEFT_LANE_GROUP_PLAIN, parent);
    }
}

/* The streams of an accelerator run on the clock of the process that drives it, so they go under
 * that process, and say what device they were on. */
static void
describe_device (Otf2Archive *self, Otf2Location *location, const Otf2Container *context)
{
  const Otf2Definition *device = otf2_archive_find (self, KIND_SYSTEM_TREE_NODE, context->parent);

  otf2_definition_add (&location->base, self, "context", WEFT_VALUE_STRING, context->base.name);
  if (device == NULL)
    return;

  otf2_definition_add (&location->base, self, "device", WEFT_VALUE_STRING, device->name);
  for (gsize i = 0; i < device->properties.length; i++)
    *weft_vector_push (&location->base.properties, WeftProperty) =
        weft_vector_index (&device->properties, WeftProperty, i);
}

static Otf2Container *
find_process (Otf2Archive *self, Otf2Location *location)
{
  Otf2Container *group = otf2_archive_find (self, KIND_LOCATION_GROUP, location->group);
  Otf2Container *creator;

  /* A location with no group is a process of its own, under an id that no file can use. */
  if (group == NULL)
    {
      group = weft_id_table_ensure (&self->tables[KIND_LOCATION_GROUP],
                                    weft_id_pair (1, location->lane));
      group->base.name = location->base.name;
      group->parent = OTF2_UNDEFINED_SYSTEM_TREE_NODE;
      return group;
    }

  creator = otf2_archive_find (self, KIND_LOCATION_GROUP, group->creator);
  if (creator == NULL)
    return group;

  describe_device (self, location, group);

  return creator;
}

static void
assign_ranks (Otf2Archive *self, OTF2_Paradigm paradigm)
{
  const Otf2Definition *all = otf2_archive_find (self, KIND_PARADIGM_LOCATIONS, paradigm);

  for (gsize rank = 0; all != NULL && rank < all->members.length; rank++)
    {
      const Otf2Location *location = find_in_paradigm (self, paradigm, rank);

      if (location != NULL && location->process->rank == WEFT_NONE)
        location->process->rank = rank;
    }
}

static void
add_lane (Otf2Archive *self, Otf2Location *location)
{
  guint64 id = weft_id_table_get_entry (location)->id;
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;

  if (location->base.name == 0)
    {
      g_autofree char *name = g_strdup_printf ("%s %" G_GUINT64_FORMAT, "Location", id);

      location->base.name = weft_catalog_add_string (self->catalog, name);
    }
  otf2_definition_add (&location->base, self, "location", WEFT_VALUE_UNSIGNED, id);

  info.name = location->base.name;
  info.kind = location->type == OTF2_LOCATION_TYPE_METRIC               ? WEFT_LANE_METRIC
              : location->type == OTF2_LOCATION_TYPE_ACCELERATOR_STREAM ? WEFT_LANE_DEVICE
                                                                        : WEFT_LANE_THREAD;
  info.group = location->process->lane_group;
  info.rank = self->hides_ranks ? WEFT_NONE : location->process->rank;
  info.properties = otf2_definition_get_properties (&location->base, self);
  location->lane = weft_builder_add_lane (self->builder, &info);
}

void
otf2_archive_add_lanes (Otf2Archive *self)
{
  WEFT_ID_TABLE_FOREACH (&self->tables[KIND_LOCATION], Otf2Location, location)
    {
      location->process = find_process (self, location);
      place_process (self, location->process, location->lane);
    }

  assign_ranks (self, OTF2_PARADIGM_MPI);
  assign_ranks (self, OTF2_PARADIGM_SHMEM);

  WEFT_ID_TABLE_FOREACH (&self->tables[KIND_LOCATION], Otf2Location, location)
    add_lane (self, location);
}
