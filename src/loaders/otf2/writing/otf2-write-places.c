/* The system tree, the location groups and the locations of an extract. */

#include "config.h"

#include "loaders/otf2/writing/otf2-writer.h"

/* The key of the node that is made up where the lanes have no common top. */
#define COMMON_ROOT WEFT_NONE

typedef enum
{
  OWNER_NODE,
  OWNER_GROUP,
  OWNER_LOCATION,
} Owner;

/* A node's class is part of its definition, and a location's number is the extract's own. */
static void
define_properties (Otf2Writer *self, Owner owner, guint32 id, WeftPropertiesId set)
{
  static const char *const left_out[] = { "class", NULL, "location" };
  gsize count;
  const WeftProperty *properties = weft_catalog_get_properties (self->catalog, set, &count);

  for (gsize i = 0; i < count; i++)
    {
      OTF2_AttributeValue value = { 0 };
      OTF2_Type type = otf2_writer_convert (self, &properties[i], &value);
      const char *key = weft_catalog_get_string (self->catalog, properties[i].key);

      if (type == OTF2_TYPE_NONE || g_strcmp0 (key, left_out[owner]) == 0)
        continue;

      if (owner == OWNER_NODE)
        DEFINE (self, SystemTreeNodeProperty, id, otf2_writer_get_text (self, key), type, value);
      else if (owner == OWNER_GROUP)
        DEFINE (self, LocationGroupProperty, id, otf2_writer_get_text (self, key), type, value);
      else
        DEFINE (self, LocationProperty, id, otf2_writer_get_text (self, key), type, value);
    }
}

static const char *
get_class (const Otf2Writer *self, const WeftLaneGroup *group)
{
  gsize count;
  const WeftProperty *properties =
      weft_catalog_get_properties (self->catalog, group->properties, &count);

  for (gsize i = 0; i < count; i++)
    if (properties[i].type == WEFT_VALUE_STRING
        && g_str_equal (weft_catalog_get_string (self->catalog, properties[i].key), "class"))
      return weft_catalog_get_string (self->catalog, properties[i].number);

  return "group";
}

/* The group of the process of @lane, or %WEFT_NONE if the lane is a process of its own. */
static WeftLaneGroupId
find_process (WeftTrace *trace, WeftLaneId lane)
{
  WeftLaneGroupId group = weft_trace_get_lane_info (trace, lane)->group;

  while (group != WEFT_NONE
         && weft_trace_get_lane_group (trace, group)->kind != WEFT_LANE_GROUP_PROCESS)
    group = weft_trace_get_lane_group (trace, group)->parent;

  return group;
}

/* The group that the process of @lane is in, or %WEFT_NONE. */
static WeftLaneGroupId
find_host (WeftTrace *trace, WeftLaneId lane)
{
  WeftLaneGroupId process = find_process (trace, lane);

  return process != WEFT_NONE ? weft_trace_get_lane_group (trace, process)->parent
                              : weft_trace_get_lane_info (trace, lane)->group;
}

static gboolean
has_common_top (const Otf2Writer *self)
{
  WeftLaneGroupId first = WEFT_NONE;

  for (guint i = 0; i < self->extract->n_lanes; i++)
    {
      WeftLaneGroupId top = find_host (self->trace, self->extract->lanes[i]);

      while (top != WEFT_NONE && weft_trace_get_lane_group (self->trace, top)->parent != WEFT_NONE)
        top = weft_trace_get_lane_group (self->trace, top)->parent;
      if (top == WEFT_NONE || (i > 0 && top != first))
        return FALSE;
      first = top;
    }

  return TRUE;
}

/* Defines @group, after those above it that are not there yet. */
static OTF2_SystemTreeNodeRef
get_node (Otf2Writer *self, WeftLaneGroupId group)
{
  g_auto (WeftVector) path = { 0 };
  OTF2_SystemTreeNodeRef node;

  for (; (node = weft_id_map_lookup (&self->defined[DEFINED_NODE], group)) == WEFT_ID_MAP_MISSING
         && group != COMMON_ROOT;
       group = weft_trace_get_lane_group (self->trace, group)->parent)
    *weft_vector_push (&path, WeftLaneGroupId) = group;

  while (path.length > 0)
    {
      OTF2_SystemTreeNodeRef parent = node;
      const WeftLaneGroup *own;

      group = weft_vector_index (&path, WeftLaneGroupId, --path.length);
      own = weft_trace_get_lane_group (self->trace, group);
      otf2_writer_number (self, DEFINED_NODE, group, &node);
      DEFINE (self, SystemTreeNode, node, otf2_writer_get_string (self, own->name),
              otf2_writer_get_text (self, get_class (self, own)), parent);
      define_properties (self, OWNER_NODE, node, own->properties);
    }

  return node;
}

static void
define_process (Otf2Writer *self, OTF2_LocationGroupRef id, WeftLaneId lane)
{
  WeftLaneGroupId process = find_process (self->trace, lane);
  const WeftLaneGroup *own =
      process != WEFT_NONE ? weft_trace_get_lane_group (self->trace, process) : NULL;
  g_autofree char *label = weft_trace_dup_lane_label (self->trace, lane);

  DEFINE (self, LocationGroup, id,
          own != NULL ? otf2_writer_get_string (self, own->name)
                      : otf2_writer_get_text (self, label),
          OTF2_LOCATION_GROUP_TYPE_PROCESS, get_node (self, find_host (self->trace, lane)),
          OTF2_UNDEFINED_LOCATION_GROUP);
  if (own != NULL)
    define_properties (self, OWNER_GROUP, id, own->properties);
}

static void
define_location (Otf2Writer *self, OTF2_LocationRef id, OTF2_LocationGroupRef group)
{
  static const OTF2_LocationType types[] = {
    [WEFT_LANE_THREAD] = OTF2_LOCATION_TYPE_CPU_THREAD,
    [WEFT_LANE_DEVICE] = OTF2_LOCATION_TYPE_ACCELERATOR_STREAM,
    [WEFT_LANE_METRIC] = OTF2_LOCATION_TYPE_METRIC,
  };
  const Otf2Stream *stream = &weft_vector_index (&self->streams, Otf2Stream, id);
  const WeftLaneInfo *info = weft_trace_get_lane_info (self->trace, stream->lane);
  g_autofree char *label = info->name != 0
                               ? g_strdup (weft_trace_get_string (self->trace, info->name))
                               : weft_trace_dup_lane_label (self->trace, stream->lane);
  g_autofree char *name = stream->track == 0
                              ? g_strdup (label)
                              : g_strdup_printf ("%s, track %u", label, stream->track + 1);

  DEFINE (self, Location, id, otf2_writer_get_text (self, name), types[info->kind],
          stream->n_events, group);
}

static void
define_origin (Otf2Writer *self, OTF2_LocationRef id, const char *key, guint32 was, guint32 now)
{
  if (was != WEFT_NONE && was != now)
    DEFINE (self, LocationProperty, id, otf2_writer_get_text (self, key), OTF2_TYPE_UINT64,
            (OTF2_AttributeValue){ .uint64 = was });
}

/* Follows the events, whose numbers the locations state. */
void
otf2_writer_define_locations (Otf2Writer *self)
{
  g_auto (WeftIdMap) groups = { 0 };
  OTF2_SystemTreeNodeRef root;

  if (!has_common_top (self) && otf2_writer_number (self, DEFINED_NODE, COMMON_ROOT, &root))
    DEFINE (self, SystemTreeNode, root,
            otf2_writer_get_text (self, weft_trace_get_title (self->trace)),
            otf2_writer_get_text (self, "machine"), OTF2_UNDEFINED_SYSTEM_TREE_NODE);

  for (gsize id = 0; id < self->streams.length; id++)
    {
      WeftLaneId lane = weft_vector_index (&self->streams, Otf2Stream, id).lane;
      WeftLaneId process = weft_trace_get_lane_info (self->trace, lane)->process;

      if (weft_id_map_lookup (&groups, process) == WEFT_ID_MAP_MISSING)
        {
          define_process (self, groups.count, lane);
          weft_id_map_insert (&groups, process, groups.count);
        }
      define_location (self, id, weft_id_map_lookup (&groups, process));
    }

  /* A property may name any location. */
  for (guint id = 0; id < self->extract->n_lanes; id++)
    {
      const WeftLaneInfo *info = weft_trace_get_lane_info (self->trace, self->extract->lanes[id]);

      define_properties (self, OWNER_LOCATION, id, info->properties);
      define_origin (self, id, "original lane", self->extract->lanes[id], id);
      define_origin (self, id, "original rank", info->rank,
                     weft_id_map_lookup (&self->world_ranks, info->process));
    }
}
