/* Markers are notes that tools and users add to a finished archive, in a file of their own. */

#include "config.h"

#include "loaders/otf2/otf2-archive.h"
#include "loaders/otf2/otf2-framing.h"

typedef struct
{
  Otf2Archive *archive;
  WeftIdTable names; /* WeftNameId */
} Markers;

static OTF2_CallbackCode
on_definition (void *data,
               OTF2_MarkerRef id,
               const char *group,
               const char *category,
               OTF2_MarkerSeverity severity)
{
  static const char *const severities[] = { NULL, "low", "medium", "high" };
  Markers *self = data;
  WeftCatalog *catalog = self->archive->catalog;
  Otf2Definition definition = { 0 };
  WeftName name = {
    .text = weft_catalog_add_string (catalog, category),
    .category = severity == OTF2_SEVERITY_HIGH ? WEFT_CATEGORY_PROBLEM : WEFT_CATEGORY_OTHER,
  };

  otf2_definition_add_text (&definition, self->archive, "group", group);
  otf2_definition_add_text (&definition, self->archive, "severity",
                            otf2_name_in (severities, severity));
  name.properties = otf2_definition_get_properties (&definition, self->archive);
  weft_vector_clear (&definition.properties);
  *(WeftNameId *) weft_id_table_ensure (&self->names, id) = weft_catalog_add_name (catalog, &name);

  return OTF2_CALLBACK_SUCCESS;
}

static WeftLaneId
find_lane (const Otf2Archive *archive, OTF2_MarkerScope scope, guint64 id)
{
  const Otf2Location *location = otf2_archive_find (archive, KIND_LOCATION, id);
  const Otf2Container *group = otf2_archive_find (archive, KIND_LOCATION_GROUP, id);

  if (scope == OTF2_MARKER_SCOPE_LOCATION && location != NULL)
    return location->lane;
  if (scope == OTF2_MARKER_SCOPE_LOCATION_GROUP && group != NULL && group->is_placed)
    return group->first_lane;

  return WEFT_NONE;
}

static OTF2_CallbackCode
on_marker (void *data,
           OTF2_TimeStamp time,
           OTF2_TimeStamp duration,
           OTF2_MarkerRef id,
           OTF2_MarkerScope scope,
           uint64_t scope_id,
           const char *text)
{
  static const Otf2Kind scope_kinds[] = {
    [OTF2_MARKER_SCOPE_LOCATION_GROUP] = KIND_LOCATION_GROUP,
    [OTF2_MARKER_SCOPE_SYSTEM_TREE_NODE] = KIND_SYSTEM_TREE_NODE,
    [OTF2_MARKER_SCOPE_GROUP] = KIND_GROUP,
    [OTF2_MARKER_SCOPE_COMM] = KIND_COMM,
  };
  Markers *self = data;
  Otf2Archive *archive = self->archive;
  const WeftNameId *name = weft_id_table_find (&self->names, id);
  WeftTime begin = otf2_archive_get_time (archive, time);
  Otf2Definition fields = { 0 };
  WeftMarker marker = {
    .range = { begin, MAX (begin, otf2_archive_get_time (archive, time + duration)) },
    .name = name != NULL
                ? *name
                : weft_catalog_add_plain_name (archive->catalog, "Marker", WEFT_CATEGORY_OTHER),
    .lane = find_lane (archive, scope, scope_id),
  };

  otf2_definition_add_text (&fields, archive, "text", text);
  if (scope < G_N_ELEMENTS (scope_kinds))
    otf2_definition_add (&fields, archive, "scope", WEFT_VALUE_STRING,
                         otf2_archive_get_name (archive, scope_kinds[scope], scope_id));
  marker.properties = otf2_definition_get_properties (&fields, archive);
  weft_vector_clear (&fields.properties);
  weft_builder_add_marker (archive->builder, &marker);

  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_ErrorCode
read_markers (Otf2Archive *archive, guint64 count)
{
  g_autoptr (OTF2_Reader) reader = otf2_archive_open_reader (archive);
  OTF2_MarkerReader *marker_reader = reader ? OTF2_Reader_GetMarkerReader (reader) : NULL;
  Markers markers = { archive, WEFT_ID_TABLE_INIT (WeftNameId) };
  OTF2_MarkerReaderCallbacks *callbacks;
  OTF2_ErrorCode code;

  if (marker_reader == NULL)
    return OTF2_ERROR_FILE_CAN_NOT_OPEN;

  callbacks = OTF2_MarkerReaderCallbacks_New ();
  OTF2_MarkerReaderCallbacks_SetDefMarkerCallback (callbacks, on_definition);
  OTF2_MarkerReaderCallbacks_SetMarkerCallback (callbacks, on_marker);
  OTF2_Reader_RegisterMarkerCallbacks (reader, marker_reader, callbacks, &markers);
  OTF2_MarkerReaderCallbacks_Delete (callbacks);

  code = OTF2_Reader_ReadMarkers (reader, marker_reader, count, &count);
  OTF2_Reader_CloseMarkerReader (reader, marker_reader);
  weft_id_table_clear (&markers.names);

  return code;
}

void
otf2_archive_read_markers (Otf2Archive *self)
{
  g_autofree char *path = g_strconcat (self->stem, ".marker", NULL);
  g_autofree char *file = g_path_get_basename (path);
  g_auto (Otf2Framing) framing = otf2_framing_check_definitions (path, self->definition_chunk_size);
  OTF2_ErrorCode code =
      framing.n_records > 0 ? read_markers (self, framing.n_records) : OTF2_SUCCESS;
  const char *damage = code != OTF2_SUCCESS ? OTF2_Error_GetDescription (code) : framing.damage;

  if (damage != NULL && !framing.is_missing)
    weft_file_reports_add (self->reports, 0, WEFT_SEVERITY_LOSS, file, "%s", damage);
}
