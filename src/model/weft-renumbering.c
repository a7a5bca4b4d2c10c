#include "config.h"

#include "model/weft-renumbering.h"

#include "model/weft-catalog-private.h"

/* What the id in a row of a column becomes. */
typedef guint64 (*Translate) (const WeftRenumbering *self,
                              const WeftLane *lane,
                              gsize row,
                              guint64 id);

static guint32
look_up (const WeftVector *ids, guint32 id)
{
  return weft_vector_index (ids, guint32, id);
}

static WeftNameId
look_up_name (const WeftRenumbering *self, WeftNameId name)
{
  return look_up (&self->names, weft_name_id_get_index (name));
}

static guint64
look_up_value (const WeftRenumbering *self, WeftValueType type, guint64 value)
{
  return type == WEFT_VALUE_STRING || type == WEFT_VALUE_TEXT ? look_up (&self->strings, value)
                                                              : value;
}

static void
note (WeftRenumbering *self, WeftVector *ids, guint32 old, guint32 new)
{
  *weft_vector_push (ids, guint32) = new;
  self->is_needed |= new != old;
}

static WeftPropertiesId
merge_properties (const WeftRenumbering *self,
                  WeftCatalog *catalog,
                  const WeftCatalog *other,
                  WeftPropertiesId id)
{
  gsize count;
  const WeftProperty *old = weft_catalog_get_properties (other, id, &count);
  g_autofree WeftProperty *new = g_new (WeftProperty, count);

  for (gsize i = 0; i < count; i++)
    new[i] = weft_property_number (look_up (&self->strings, old[i].key), old[i].type,
                                   look_up_value (self, old[i].type, old[i].number));

  return weft_catalog_add_properties (catalog, new, count);
}

static void
merge_definitions (WeftRenumbering *self, WeftCatalog *catalog, const WeftCatalog *other)
{
  for (guint32 i = 0; i < weft_catalog_get_n_names (other); i++)
    {
      WeftNameId id = weft_catalog_get_nth_name (other, i);
      WeftName name = *weft_catalog_get_name (other, id);

      name.text = look_up (&self->strings, name.text);
      name.source_file = look_up (&self->strings, name.source_file);
      name.properties = look_up (&self->properties, name.properties);
      note (self, &self->names, id, weft_catalog_add_name (catalog, &name));
    }

  for (WeftCounterId id = 0; id < _weft_catalog_count (other, WEFT_CATALOG_COUNTERS); id++)
    {
      WeftCounter counter = *weft_catalog_get_counter (other, id);

      counter.name = look_up (&self->strings, counter.name);
      counter.unit = look_up (&self->strings, counter.unit);
      counter.properties = look_up (&self->properties, counter.properties);
      note (self, &self->counters, id, weft_catalog_add_counter (catalog, &counter));
    }

  for (WeftScopeId id = 0; id < _weft_catalog_count (other, WEFT_CATALOG_SCOPES); id++)
    {
      WeftScope scope = *weft_catalog_get_scope (other, id);

      scope.name = look_up (&self->strings, scope.name);
      scope.properties = look_up (&self->properties, scope.properties);
      note (self, &self->scopes, id, weft_catalog_add_scope (catalog, &scope));
    }

  for (WeftOperationId id = 0; id < _weft_catalog_count (other, WEFT_CATALOG_OPERATIONS); id++)
    {
      WeftOperation operation = *weft_catalog_get_operation (other, id);

      operation.name = look_up (&self->strings, operation.name);
      note (self, &self->operations, id, weft_catalog_add_operation (catalog, &operation));
    }
}

/**
 * weft_catalog_merge:
 *
 * Adds all the definitions of @other.
 *
 * Returns: (transfer full): their ids in @self
 */
WeftRenumbering
weft_catalog_merge (WeftCatalog *self, const WeftCatalog *other)
{
  WeftRenumbering ids = { 0 };

  for (WeftStringId id = 0; id < _weft_catalog_count (other, WEFT_CATALOG_STRINGS); id++)
    note (&ids, &ids.strings, id,
          weft_catalog_add_string (self, weft_catalog_get_string (other, id)));
  for (WeftPropertiesId id = 0; id < _weft_catalog_count (other, WEFT_CATALOG_PROPERTIES); id++)
    note (&ids, &ids.properties, id, merge_properties (&ids, self, other, id));
  merge_definitions (&ids, self, other);

  return ids;
}

void
weft_renumbering_clear (WeftRenumbering *self)
{
  weft_vector_clear (&self->strings);
  weft_vector_clear (&self->properties);
  weft_vector_clear (&self->names);
  weft_vector_clear (&self->counters);
  weft_vector_clear (&self->scopes);
  weft_vector_clear (&self->operations);
}

static guint64
translate_name (const WeftRenumbering *self, const WeftLane *lane, gsize row, guint64 id)
{
  return look_up_name (self, id);
}

static guint64
translate_key (const WeftRenumbering *self, const WeftLane *lane, gsize row, guint64 id)
{
  return look_up (&self->strings, id);
}

static guint64
translate_value (const WeftRenumbering *self, const WeftLane *lane, gsize row, guint64 value)
{
  return look_up_value (self, weft_column_get (&lane->types, row), value);
}

static guint64
translate_tag (const WeftRenumbering *self, const WeftLane *lane, gsize row, guint64 tag)
{
  return weft_endpoints_get_channel (&lane->endpoints, row)->role == WEFT_ROLE_MEMBER
             ? look_up (&self->operations, tag)
             : tag;
}

/* A column in which nothing changes stays where it is. */
G_ALWAYS_INLINE static inline void
renumber_column (const WeftRenumbering *self,
                 const WeftLane *lane,
                 WeftColumn *column,
                 gsize count,
                 Translate translate,
                 WeftArena *arena)
{
  g_auto (WeftVector) scratch = { 0 };
  gsize row = 0;
  guint64 *ids;

  while (row < count
         && translate (self, lane, row, weft_column_get (column, row))
                == weft_column_get (column, row))
    row++;
  if (row == count)
    return;

  ids = weft_vector_array (&scratch, guint64, count);
  for (row = 0; row < count; row++)
    ids[row] = translate (self, lane, row, weft_column_get (column, row));
  *column = weft_column_pack (arena, ids, sizeof *ids, sizeof *ids, count);
}

/* A name keeps its category, so the summaries hold. */
static void
renumber_track (const WeftRenumbering *self, WeftTrack *track, WeftArena *arena)
{
  guint32 edge = 0;
  guint32 *words;

  while (edge < track->n_edges
         && look_up_name (self, weft_track_get_name (track, edge))
                == weft_track_get_name (track, edge))
    edge++;
  if (edge == track->n_edges)
    return;

  words = weft_arena_array (arena, guint32, track->n_edges);
  for (edge = 0; edge < track->n_edges; edge++)
    words[edge] = weft_track_make_word (look_up_name (self, weft_track_get_name (track, edge)),
                                        weft_track_enters (track, edge));
  track->words = words;
}

/**
 * weft_renumbering_apply:
 *
 * Returns: (transfer none): a lane in @arena, which shares the columns that have not changed
 */
const WeftLane *
weft_renumbering_apply (const WeftRenumbering *self, const WeftLane *lane, WeftArena *arena)
{
  WeftLane *copy = weft_arena_copy (arena, lane, sizeof *lane);
  WeftEndpoints *endpoints = &copy->endpoints;
  WeftTrack *tracks = weft_arena_copy (arena, lane->tracks, lane->n_tracks * sizeof *tracks);
  WeftSeries *series = weft_arena_copy (arena, lane->series, lane->n_series * sizeof *series);
  WeftChannel *channels =
      weft_arena_copy (arena, endpoints->channels, endpoints->n_channels * sizeof *channels);

  for (guint32 i = 0; i < lane->n_tracks; i++)
    renumber_track (self, &tracks[i], arena);
  for (guint32 i = 0; i < lane->n_series; i++)
    series[i].counter = look_up (&self->counters, series[i].counter);
  for (guint32 i = 0; i < endpoints->n_channels; i++)
    channels[i].scope = look_up (&self->scopes, channels[i].scope);
  copy->tracks = tracks;
  copy->series = series;
  endpoints->channels = channels;

  renumber_column (self, lane, &endpoints->tags, endpoints->count, translate_tag, arena);
  renumber_column (self, lane, &copy->instants.names, lane->instants.count, translate_name, arena);
  renumber_column (self, lane, &copy->keys, lane->n_property_rows, translate_key, arena);
  renumber_column (self, lane, &copy->values, lane->n_property_rows, translate_value, arena);

  return copy;
}
