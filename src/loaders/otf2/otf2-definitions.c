/* Reads the global definitions into tables. Producers write them in any order, so the strings are
 * read first, in a pass of their own, and other references are followed when they are used. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/otf2/otf2-archive.h"
#include "loaders/otf2/otf2-framing.h"

#define DEFINITION(Record, ...) static OTF2_CallbackCode on_##Record (void *self, __VA_ARGS__)

void
otf2_archive_init_tables (Otf2Archive *self)
{
  static const gsize sizes[N_KINDS] = {
    [KIND_LOCATION] = sizeof (Otf2Location),
    [KIND_REGION] = sizeof (Otf2Region),
    [KIND_GROUP] = sizeof (Otf2Group),
    [KIND_PARADIGM_LOCATIONS] = sizeof (Otf2Group),
    [KIND_COMM] = sizeof (Otf2Comm),
    [KIND_RMA_WIN] = sizeof (Otf2CommUser),
    [KIND_CART_TOPOLOGY] = sizeof (Otf2CommUser),
    [KIND_CALLING_CONTEXT] = sizeof (Otf2CallingContext),
    [KIND_LOCATION_GROUP] = sizeof (Otf2Container),
    [KIND_SYSTEM_TREE_NODE] = sizeof (Otf2Container),
    [KIND_METRIC_MEMBER] = sizeof (Otf2MetricMember),
  };

  for (guint kind = 0; kind < N_KINDS; kind++)
    self->tables[kind].record_size = MAX (sizes[kind], sizeof (Otf2Definition));
}

void
otf2_archive_clear_tables (Otf2Archive *self)
{
  for (guint kind = 0; kind < N_KINDS; kind++)
    {
      WEFT_ID_TABLE_FOREACH (&self->tables[kind], Otf2Definition, definition)
        {
          weft_vector_clear (&definition->properties);
          weft_vector_clear (&definition->members);
        }
      weft_id_table_clear (&self->tables[kind]);
    }
  weft_id_map_clear (&self->metric_recorders);
}

/* Every task has a reader of its own, which needs no locks. */
OTF2_Reader *
otf2_archive_open_reader (const Otf2Archive *self)
{
  g_autofree char *path = g_strconcat (self->stem, ".otf2", NULL);
  g_autoptr (OTF2_Reader) reader = OTF2_Reader_Open (path);

  if (reader == NULL || OTF2_Reader_SetSerialCollectiveCallbacks (reader) != OTF2_SUCCESS)
    return NULL;

  return g_steal_pointer (&reader);
}

WeftStringId
otf2_archive_get_name (const Otf2Archive *self, Otf2Kind kind, guint64 id)
{
  const Otf2Definition *definition = otf2_archive_find (self, kind, id);

  return definition != NULL ? definition->name : 0;
}

gpointer
otf2_archive_define (Otf2Archive *self, Otf2Kind kind, guint64 id, OTF2_StringRef name)
{
  Otf2Definition *definition = weft_id_table_ensure (&self->tables[kind], id);

  definition->name = otf2_archive_get_name (self, KIND_STRING, name);

  return definition;
}

/* A reference becomes the name of what it refers to, and stays a number if that has none. */
static WeftProperty
convert_reference (const Otf2Archive *self, WeftStringId key, OTF2_Type type, guint32 id)
{
  WeftStringId name = type <= KIND_LOCATION_GROUP ? otf2_archive_get_name (self, type, id) : 0;

  if (name != 0 || type == OTF2_TYPE_STRING || id == OTF2_UNDEFINED_UINT32)
    return weft_property_string (key, name);

  return weft_property_number (key, WEFT_VALUE_UNSIGNED, id);
}

WeftProperty
otf2_archive_convert (const Otf2Archive *self,
                      WeftStringId key,
                      OTF2_Type type,
                      OTF2_AttributeValue value)
{
  const Otf2Location *location;

  switch (type)
    {
    case OTF2_TYPE_UINT8:
      return weft_property_number (key, WEFT_VALUE_UNSIGNED, value.uint8);
    case OTF2_TYPE_UINT16:
      return weft_property_number (key, WEFT_VALUE_UNSIGNED, value.uint16);
    case OTF2_TYPE_UINT32:
      return weft_property_number (key, WEFT_VALUE_UNSIGNED, value.uint32);
    case OTF2_TYPE_UINT64:
      return weft_property_number (key, WEFT_VALUE_UNSIGNED, value.uint64);
    case OTF2_TYPE_INT8:
      return weft_property_integer (key, value.int8);
    case OTF2_TYPE_INT16:
      return weft_property_integer (key, value.int16);
    case OTF2_TYPE_INT32:
      return weft_property_integer (key, value.int32);
    case OTF2_TYPE_INT64:
      return weft_property_integer (key, value.int64);
    case OTF2_TYPE_FLOAT:
      return weft_property_real (key, (double) value.float32);
    case OTF2_TYPE_DOUBLE:
      return weft_property_real (key, value.float64);
    case OTF2_TYPE_LOCATION:
      location = otf2_archive_find (self, KIND_LOCATION, value.locationRef);
      if (location == NULL)
        return weft_property_number (key, WEFT_VALUE_UNSIGNED, value.locationRef);
      return weft_property_number (key, WEFT_VALUE_LANE, location->lane);
    default:
      return convert_reference (self, key, type, value.uint32);
    }
}

/* Empty strings are left out. */
void
otf2_definition_add (Otf2Definition *self,
                     const Otf2Archive *archive,
                     const char *key,
                     WeftValueType type,
                     guint64 value)
{
  if (type != WEFT_VALUE_STRING || value != 0)
    *weft_vector_push (&self->properties, WeftProperty) =
        weft_property_number (weft_catalog_add_string (archive->catalog, key), type, value);
}

void
otf2_definition_add_text (Otf2Definition *self,
                          const Otf2Archive *archive,
                          const char *key,
                          const char *text)
{
  if (text != NULL)
    otf2_definition_add (self, archive, key, WEFT_VALUE_STRING,
                         weft_catalog_add_string (archive->catalog, text));
}

WeftPropertiesId
otf2_definition_get_properties (const Otf2Definition *self, const Otf2Archive *archive)
{
  return weft_catalog_add_properties (archive->catalog, self->properties.data,
                                      self->properties.length);
}

static OTF2_CallbackCode
define_text (Otf2Archive *self, Otf2Kind kind, guint64 id, const char *text)
{
  Otf2Definition *definition = weft_id_table_ensure (&self->tables[kind], id);

  definition->name = weft_catalog_add_string (self->catalog, text);

  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
define_name (Otf2Archive *self, Otf2Kind kind, guint64 id, OTF2_StringRef name)
{
  otf2_archive_define (self, kind, id, name);

  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
define_property (Otf2Archive *self,
                 Otf2Definition *owner,
                 OTF2_StringRef name,
                 OTF2_Type type,
                 OTF2_AttributeValue value)
{
  if (owner != NULL)
    *weft_vector_push (&owner->properties, WeftProperty) =
        otf2_archive_convert (self, otf2_archive_get_name (self, KIND_STRING, name), type, value);

  return OTF2_CALLBACK_SUCCESS;
}

/* clang-format off */

/* Definitions of which only the name is shown, with the parameters that follow it. */
#define NAMES(X) \
  X (Attribute, KIND_ATTRIBUTE, OTF2_StringRef description, OTF2_Type type) \
  X (Parameter, KIND_PARAMETER, OTF2_ParameterType type) \
  X (IoRegularFile, KIND_IO_FILE, OTF2_SystemTreeNodeRef scope) \
  X (IoDirectory, KIND_IO_FILE, OTF2_SystemTreeNodeRef scope) \
  X (CartDimension, KIND_CART_DIMENSION, uint32_t size, OTF2_CartPeriodicity periodicity) \
  X (InterruptGenerator, KIND_INTERRUPT_GENERATOR, \
     OTF2_InterruptGeneratorMode mode, OTF2_Base base, int64_t exponent, uint64_t period)

#define PROPERTIES(X) \
  X (SystemTreeNodeProperty, KIND_SYSTEM_TREE_NODE, OTF2_SystemTreeNodeRef) \
  X (LocationGroupProperty, KIND_LOCATION_GROUP, OTF2_LocationGroupRef) \
  X (LocationProperty, KIND_LOCATION, OTF2_LocationRef) \
  X (CallingContextProperty, KIND_CALLING_CONTEXT, OTF2_CallingContextRef)

#define OTHERS(X) \
  X (ClockProperties,) X (SystemTreeNode,) X (LocationGroup,) X (Location,) X (Group,) X (Comm,) \
  X (InterComm,) X (RmaWin,) X (CartTopology,) X (CartCoordinate,) X (MetricClass,) \
  X (MetricInstance,) X (SourceCodeLocation,) X (CallingContext,) X (IoParadigm,) X (IoHandle,)

#define DEFINE_NAME(Record, kind, ...) \
  DEFINITION (Record, uint32_t id, OTF2_StringRef name, __VA_ARGS__) \
  { return define_name (self, kind, id, name); }

#define DEFINE_PROPERTY(Record, kind, Ref) \
  DEFINITION (Record, Ref id, OTF2_StringRef name, OTF2_Type type, OTF2_AttributeValue value) \
  { return define_property (self, otf2_archive_find (self, kind, id), name, type, value); }

NAMES (DEFINE_NAME)
PROPERTIES (DEFINE_PROPERTY)

/* clang-format on */

DEFINITION (String, OTF2_StringRef id, const char *text)
{
  return define_text (self, KIND_STRING, id, text);
}

DEFINITION (ClockProperties, uint64_t resolution, uint64_t offset, uint64_t length, uint64_t date)
{
  Otf2Archive *archive = self;
  g_autoptr (GDateTime) start = g_date_time_new_from_unix_utc (date / 1000000000);
  g_autofree char *start_text = g_date_time_format_iso8601 (start);

  archive->origin = offset;
  archive->length = length;
  archive->ticks_per_second = resolution;
  if (resolution > 0)
    weft_builder_set_ticks_per_second (archive->builder, resolution);
  if (date != OTF2_UNDEFINED_TIMESTAMP && date != 0)
    weft_builder_add_metadata_string (archive->builder, "date", start_text);

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (SystemTreeNode,
            OTF2_SystemTreeNodeRef id,
            OTF2_StringRef name,
            OTF2_StringRef class_name,
            OTF2_SystemTreeNodeRef parent)
{
  Otf2Container *node = otf2_archive_define (self, KIND_SYSTEM_TREE_NODE, id, name);
  const char *text = otf2_archive_get_text (self, KIND_STRING, name);
  const char *class_text = otf2_archive_get_text (self, KIND_STRING, class_name);
  g_autofree char *label = g_strjoin (" ", class_text, text, NULL);

  node->parent = parent;
  otf2_definition_add_text (&node->base, self, "class", class_text);

  /* A socket or a device is named by its number alone. */
  if (text[strspn (text, "0123456789")] == '\0')
    define_text (self, KIND_SYSTEM_TREE_NODE, id, g_strstrip (label));

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (LocationGroup,
            OTF2_LocationGroupRef id,
            OTF2_StringRef name,
            OTF2_LocationGroupType type,
            OTF2_SystemTreeNodeRef parent,
            OTF2_LocationGroupRef creator)
{
  Otf2Container *group = otf2_archive_define (self, KIND_LOCATION_GROUP, id, name);

  group->parent = parent;
  group->creator =
      type == OTF2_LOCATION_GROUP_TYPE_ACCELERATOR ? creator : OTF2_UNDEFINED_LOCATION_GROUP;

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (Location,
            OTF2_LocationRef id,
            OTF2_StringRef name,
            OTF2_LocationType type,
            uint64_t n_events,
            OTF2_LocationGroupRef group)
{
  Otf2Location *location = otf2_archive_define (self, KIND_LOCATION, id, name);

  location->type = type;
  location->group = group;
  location->n_stated_events = n_events;
  location->lane = weft_id_table_get_entry (location)->position;

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (Group,
            OTF2_GroupRef id,
            OTF2_StringRef name,
            OTF2_GroupType type,
            OTF2_Paradigm paradigm,
            OTF2_GroupFlag flags,
            uint32_t n_members,
            const uint64_t *members)
{
  /* These go by paradigm, which also keeps apart the two groups that EZTrace numbers 0. */
  Otf2Group *group = type == OTF2_GROUP_TYPE_COMM_LOCATIONS
                         ? otf2_archive_define (self, KIND_PARADIGM_LOCATIONS, paradigm, name)
                         : otf2_archive_define (self, KIND_GROUP, id, name);

  group->type = type;
  group->paradigm = paradigm;
  group->has_global_ranks = (flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS) != 0;
  group->base.members.length = 0;
  for (guint32 i = 0; i < n_members; i++)
    *weft_vector_push (&group->base.members, guint64) = members[i];

  /* A communicator may name such a group itself, in place of a COMM_GROUP of everyone. */
  if (type == OTF2_GROUP_TYPE_COMM_LOCATIONS && otf2_archive_find (self, KIND_GROUP, id) == NULL)
    on_Group (self, id, name, OTF2_GROUP_TYPE_LOCATIONS, paradigm, 0, n_members, members);

  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
define_comm (Otf2Archive *self,
             OTF2_CommRef id,
             OTF2_StringRef name,
             OTF2_GroupRef first,
             OTF2_GroupRef second,
             OTF2_CommRef parent)
{
  Otf2Comm *comm = otf2_archive_define (self, KIND_COMM, id, name);
  g_autofree char *label = g_strdup_printf ("Communicator %u", id);

  comm->is_inter = second != OTF2_UNDEFINED_GROUP;
  comm->groups[0] = first;
  comm->groups[1] = second;
  otf2_definition_add (&comm->base, self, "parent", WEFT_VALUE_STRING,
                       otf2_archive_get_name (self, KIND_COMM, parent));

  return comm->base.name != 0 ? OTF2_CALLBACK_SUCCESS : define_text (self, KIND_COMM, id, label);
}

DEFINITION (Comm,
            OTF2_CommRef id,
            OTF2_StringRef name,
            OTF2_GroupRef group,
            OTF2_CommRef parent,
            OTF2_CommFlag flags)
{
  return define_comm (self, id, name, group, OTF2_UNDEFINED_GROUP, parent);
}

DEFINITION (InterComm,
            OTF2_CommRef id,
            OTF2_StringRef name,
            OTF2_GroupRef first,
            OTF2_GroupRef second,
            OTF2_CommRef common,
            OTF2_CommFlag flags)
{
  return define_comm (self, id, name, first, second, common);
}

DEFINITION (RmaWin,
            OTF2_RmaWinRef id,
            OTF2_StringRef name,
            OTF2_CommRef comm,
            OTF2_RmaWinFlag flags)
{
  ((Otf2CommUser *) otf2_archive_define (self, KIND_RMA_WIN, id, name))->comm = comm;

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (CartTopology,
            OTF2_CartTopologyRef id,
            OTF2_StringRef name,
            OTF2_CommRef comm,
            uint8_t n_dimensions,
            const OTF2_CartDimensionRef *dimensions)
{
  ((Otf2CommUser *) otf2_archive_define (self, KIND_CART_TOPOLOGY, id, name))->comm = comm;

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (CartCoordinate,
            OTF2_CartTopologyRef id,
            uint32_t rank,
            uint8_t n_dimensions,
            const uint32_t *coordinates)
{
  const Otf2CommUser *topology = otf2_archive_find (self, KIND_CART_TOPOLOGY, id);
  const Otf2Comm *comm = topology ? otf2_archive_find (self, KIND_COMM, topology->comm) : NULL;
  const Otf2Group *group = comm ? otf2_archive_find (self, KIND_GROUP, comm->groups[0]) : NULL;
  Otf2Definition *location = (Otf2Definition *) otf2_archive_find_rank (self, group, rank);
  g_autofree char *key =
      g_strdup_printf ("coordinates in %s", otf2_archive_get_text (self, KIND_CART_TOPOLOGY, id));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n_dimensions; i++)
    g_string_append_printf (text, "%s%u", i > 0 ? ", " : "", coordinates[i]);
  if (location != NULL)
    otf2_definition_add_text (location, self, key, text->str);

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (MetricClass,
            OTF2_MetricRef id,
            uint8_t n_members,
            const OTF2_MetricMemberRef *members,
            OTF2_MetricOccurrence occurrence,
            OTF2_RecorderKind recorder_kind)
{
  Otf2Definition *metric = otf2_archive_define (self, KIND_METRIC, id, OTF2_UNDEFINED_STRING);

  for (guint i = 0; i < n_members; i++)
    *weft_vector_push (&metric->members, guint64) = members[i];
  if (n_members > 0)
    metric->name = otf2_archive_get_name (self, KIND_METRIC_MEMBER, members[0]);

  return OTF2_CALLBACK_SUCCESS;
}

/* One location may record a metric for several things, such as the energy of each socket. */
static void
give_own_counters (Otf2Archive *self, Otf2Definition *metric, OTF2_MetricRef id, const char *scope)
{
  for (gsize i = 0; i < metric->members.length; i++)
    {
      guint64 *member_id = &weft_vector_index (&metric->members, guint64, i);
      const Otf2MetricMember *shared = otf2_archive_find (self, KIND_METRIC_MEMBER, *member_id);
      g_autofree char *name = NULL;
      Otf2MetricMember *own;
      WeftCounter counter;
      double scale;

      if (shared == NULL)
        continue;

      scale = shared->scale;
      counter = *weft_catalog_get_counter (self->catalog, shared->counter);
      name =
          g_strdup_printf ("%s (%s)", weft_catalog_get_string (self->catalog, counter.name), scope);
      counter.name = weft_catalog_add_string (self->catalog, name);

      *member_id = weft_id_pair (i + 1, id);
      own = otf2_archive_define (self, KIND_METRIC_MEMBER, *member_id, OTF2_UNDEFINED_STRING);
      own->counter = weft_catalog_add_counter (self->catalog, &counter);
      own->scale = scale;
    }
}

DEFINITION (MetricInstance,
            OTF2_MetricRef id,
            OTF2_MetricRef class_id,
            OTF2_LocationRef recorder,
            OTF2_MetricScope scope_kind,
            uint64_t scope)
{
  static const Otf2Kind scope_kinds[] = { KIND_LOCATION, KIND_LOCATION_GROUP, KIND_SYSTEM_TREE_NODE,
                                          KIND_GROUP };
  Otf2Archive *archive = self;
  guint64 recording = weft_hash_mix (weft_hash_mix (1, class_id), recorder);
  const Otf2Definition *class = otf2_archive_find (self, KIND_METRIC, class_id);
  Otf2Definition *location = otf2_archive_find (self, KIND_LOCATION, recorder);
  Otf2Definition *metric;

  if (class == NULL || id == class_id)
    return OTF2_CALLBACK_SUCCESS;

  metric = otf2_archive_define (self, KIND_METRIC, id, OTF2_UNDEFINED_STRING);
  metric->name = class->name;
  for (gsize i = 0; i < MIN (class->members.length, G_MAXUINT8); i++)
    *weft_vector_push (&metric->members, guint64) = weft_vector_index (&class->members, guint64, i);

  if (weft_id_map_lookup (&archive->metric_recorders, recording) != WEFT_ID_MAP_MISSING
      && scope_kind < G_N_ELEMENTS (scope_kinds))
    give_own_counters (archive, metric, id,
                       otf2_archive_get_text (archive, scope_kinds[scope_kind], scope));
  weft_id_map_insert (&archive->metric_recorders, recording, id);

  /* A location that exists only to record one metric has no name. */
  if (location != NULL && location->name == 0 && scope_kind < G_N_ELEMENTS (scope_kinds))
    {
      location->name = metric->name;
      otf2_definition_add (location, self, "measures", WEFT_VALUE_STRING,
                           otf2_archive_get_name (self, scope_kinds[scope_kind], scope));
    }

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (SourceCodeLocation, OTF2_SourceCodeLocationRef id, OTF2_StringRef file, uint32_t line)
{
  g_autofree char *text =
      g_strdup_printf ("%s:%u", otf2_archive_get_text (self, KIND_STRING, file), line);

  return define_text (self, KIND_SOURCE_PLACE, id, text);
}

DEFINITION (CallingContext,
            OTF2_CallingContextRef id,
            OTF2_RegionRef region,
            OTF2_SourceCodeLocationRef place,
            OTF2_CallingContextRef parent_id)
{
  /* A parent comes before its children and none is defined twice, so there are no circles. */
  const Otf2CallingContext *parent = otf2_archive_find (self, KIND_CALLING_CONTEXT, parent_id);
  Otf2CallingContext *context;

  if (otf2_archive_find (self, KIND_CALLING_CONTEXT, id) != NULL)
    return OTF2_CALLBACK_SUCCESS;

  context = otf2_archive_define (self, KIND_CALLING_CONTEXT, id, OTF2_UNDEFINED_STRING);
  context->base.name = otf2_archive_get_name (self, KIND_REGION, region);
  context->region = region;
  context->place = place;
  context->parent = parent;
  context->depth = parent != NULL ? parent->depth + 1 : 1;

  return OTF2_CALLBACK_SUCCESS;
}

DEFINITION (IoParadigm,
            OTF2_IoParadigmRef id,
            OTF2_StringRef identification,
            OTF2_StringRef name,
            OTF2_IoParadigmClass class,
            OTF2_IoParadigmFlag flags,
            uint8_t n_properties,
            const OTF2_IoParadigmProperty *properties,
            const OTF2_Type *types,
            const OTF2_AttributeValue *values)
{
  return define_name (self, KIND_IO_PARADIGM, id, name);
}

DEFINITION (IoHandle,
            OTF2_IoHandleRef id,
            OTF2_StringRef name,
            OTF2_IoFileRef file,
            OTF2_IoParadigmRef paradigm,
            OTF2_IoHandleFlag flags,
            OTF2_CommRef comm,
            OTF2_IoHandleRef parent)
{
  Otf2Definition *handle = otf2_archive_define (self, KIND_IO_HANDLE, id, name);

  otf2_definition_add (handle, self, "file", WEFT_VALUE_STRING,
                       otf2_archive_get_name (self, KIND_IO_FILE, file));
  otf2_definition_add (handle, self, "I/O paradigm", WEFT_VALUE_STRING,
                       otf2_archive_get_name (self, KIND_IO_PARADIGM, paradigm));

  return OTF2_CALLBACK_SUCCESS;
}

static void
set_string_callback (OTF2_GlobalDefReaderCallbacks *callbacks)
{
  OTF2_GlobalDefReaderCallbacks_SetStringCallback (callbacks, on_String);
}

static void
set_other_callbacks (OTF2_GlobalDefReaderCallbacks *callbacks)
{
#define SET(Record, ...)                                                                           \
  OTF2_GlobalDefReaderCallbacks_Set##Record##Callback (callbacks, on_##Record);
  NAMES (SET);
  PROPERTIES (SET);
  OTHERS (SET);
#undef SET
  otf2_regions_set_callbacks (callbacks);
}

static OTF2_ErrorCode
read_pass (Otf2Archive *self,
           guint64 count,
           void (*set_callbacks) (OTF2_GlobalDefReaderCallbacks *))
{
  g_autoptr (OTF2_Reader) reader = otf2_archive_open_reader (self);
  OTF2_GlobalDefReader *definitions = reader ? OTF2_Reader_GetGlobalDefReader (reader) : NULL;
  OTF2_GlobalDefReaderCallbacks *callbacks;

  if (definitions == NULL)
    return OTF2_ERROR_FILE_CAN_NOT_OPEN;

  callbacks = OTF2_GlobalDefReaderCallbacks_New ();
  set_callbacks (callbacks);
  OTF2_Reader_RegisterGlobalDefCallbacks (reader, definitions, callbacks, self);
  OTF2_GlobalDefReaderCallbacks_Delete (callbacks);

  return OTF2_Reader_ReadGlobalDefinitions (reader, definitions, count, &count);
}

gboolean
otf2_archive_read_definitions (Otf2Archive *self, GError **error)
{
  g_autofree char *path = g_strconcat (self->stem, ".def", NULL);
  g_autofree char *file = g_filename_display_basename (path);
  g_auto (Otf2Framing) framing = otf2_framing_check_definitions (path, self->definition_chunk_size);
  const char *damage = framing.damage;

  if (framing.is_missing)
    return weft_fail (error, WEFT_ERROR_MISSING_SIBLINGS,
                      _ ("This is only the anchor of an OTF2 trace: “%s” is not beside it"), file);

  if (framing.n_records > 0)
    {
      OTF2_ErrorCode code;

      read_pass (self, framing.n_records, set_string_callback);
      code = read_pass (self, framing.n_records, set_other_callbacks);
      if (code != OTF2_SUCCESS)
        damage = OTF2_Error_GetDescription (code);
    }

  if (self->tables[KIND_LOCATION].length == 0)
    return weft_fail (error, WEFT_ERROR_INVALID, "%s: %s", file,
                      damage != NULL ? damage : _ ("no locations are defined"));

  if (damage != NULL)
    weft_file_reports_add (self->reports, 0, WEFT_SEVERITY_LOSS, file, "%s", damage);
  if (self->ticks_per_second == 0)
    weft_file_reports_add (self->reports, 0, WEFT_SEVERITY_LOSS, file, "%s",
                           _ ("the clock is not defined, so a tick is shown as a nanosecond"));

  return TRUE;
}
