#include "config.h"

#include "model/weft-builder-private.h"

#include <glib/gi18n-lib.h>

#include "model/lanes/weft-lane-draft.h"
#include "model/lanes/weft-matching-private.h"
#include "model/weft-coding-private.h"
#include "util/weft-error.h"
#include "util/weft-parallel.h"

#define SNAPSHOT_INTERVAL (150 * G_TIME_SPAN_MILLISECOND)

/* At most this part of a load goes into snapshots, however many lanes each has to list. */
#define LOAD_PER_SNAPSHOT 10

G_DEFINE_FINAL_TYPE (WeftBuilder, weft_builder, G_TYPE_OBJECT)

static void
free_lane_builder (gpointer lane)
{
  if (lane != NULL)
    _weft_lane_builder_free (lane);
}

static void
weft_builder_finalize (GObject *object)
{
  WeftBuilder *self = WEFT_BUILDER (object);

  g_ptr_array_unref (self->open_lanes);
  g_slist_free_full (self->spare_lanes, free_lane_builder);
  g_clear_pointer (&self->queue_arena, weft_arena_unref);
  g_array_unref (self->queues);
  g_array_unref (self->first_lanes);
  _weft_contents_clear (&self->contents);
  g_mutex_clear (&self->mutex);

  G_OBJECT_CLASS (weft_builder_parent_class)->finalize (object);
}

static void
weft_builder_class_init (WeftBuilderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_builder_finalize;
}

static void
weft_builder_init (WeftBuilder *self)
{
  g_mutex_init (&self->mutex);
  _weft_contents_init (&self->contents);
  self->open_lanes = g_ptr_array_new_with_free_func (free_lane_builder);
  self->first_lanes = g_array_new (FALSE, FALSE, sizeof (WeftLaneId));
  self->queues = g_array_new (FALSE, TRUE, sizeof (WeftQueues));
  self->queue_arena = weft_arena_new ();
  weft_arena_use_huge_pages (self->queue_arena);
  self->team = weft_team_get_alone ();
}

/**
 * weft_builder_new:
 * @title: what the user calls the input
 *
 * Returns: (transfer full): an empty builder
 */
WeftBuilder *
weft_builder_new (const char *title)
{
  WeftBuilder *self = g_object_new (WEFT_TYPE_BUILDER, NULL);

  self->contents.title = weft_catalog_add_string (self->contents.catalog, title);

  return self;
}

static void
set_string (WeftBuilder *self, WeftStringId *field, const char *text)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  *field = weft_catalog_add_string (self->contents.catalog, text);
}

static void
append (WeftBuilder *self, GArray *array, gconstpointer element)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_array_append_vals (array, element, 1);
}

void
weft_builder_set_format (WeftBuilder *self, const char *format)
{
  set_string (self, &self->contents.format, format);
}

void
weft_builder_set_snapshot_func (WeftBuilder *self, WeftSnapshotFunc func, gpointer user_data)
{
  self->snapshot_func = func;
  self->snapshot_data = user_data;
  self->next_snapshot = g_get_monotonic_time () + SNAPSHOT_INTERVAL;
}

/**
 * weft_builder_set_file:
 *
 * Each lane goes to @file as it is closed, and is mapped from there. If that fails, it stays in
 * memory. Call this before any lane is opened.
 *
 * If the file has a team, the loader fills only this rank's share of the lanes, and only the root
 * gets a whole trace.
 */
void
weft_builder_set_file (WeftBuilder *self, WeftBlockFile *file)
{
  self->file = weft_block_file_ref (file);
  self->team = weft_block_file_get_team (file);
  weft_arena_keep (self->contents.arena, self->file, (GDestroyNotify) weft_block_file_unref);
}

const WeftTeam *
weft_builder_get_team (WeftBuilder *self)
{
  return self->team;
}

/**
 * weft_builder_get_catalog:
 *
 * Returns: (transfer none): where the loader adds its strings and other definitions
 */
WeftCatalog *
weft_builder_get_catalog (WeftBuilder *self)
{
  return self->contents.catalog;
}

/**
 * weft_builder_get_graphs:
 *
 * Returns: (transfer none): where the loader adds groups and graphs
 */
WeftGraphStore *
weft_builder_get_graphs (WeftBuilder *self)
{
  return self->contents.graph_store;
}

/**
 * weft_builder_set_ticks_per_second:
 * @ticks_per_second: or %WEFT_AXIS_ORDER
 */
void
weft_builder_set_ticks_per_second (WeftBuilder *self, guint64 ticks_per_second)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->contents.ticks_per_second = ticks_per_second;
}

void
weft_builder_set_category_label (WeftBuilder *self, WeftCategory category, const char *label)
{
  g_return_if_fail (category < WEFT_N_CATEGORIES);

  set_string (self, &self->contents.category_labels[category], label);
}

/**
 * weft_builder_set_preferred_view:
 * @view: the view to open in, by its name on the command line, such as "logical"
 */
void
weft_builder_set_preferred_view (WeftBuilder *self, const char *view)
{
  set_string (self, &self->contents.preferred_view, view);
}

void
weft_builder_add_metadata (WeftBuilder *self, WeftProperty property)
{
  append (self, self->contents.metadata, &property);
}

/**
 * weft_builder_add_metadata_string:
 * @value: (nullable): nothing is added if it is missing or empty
 */
void
weft_builder_add_metadata_string (WeftBuilder *self, const char *key, const char *value)
{
  WeftCatalog *catalog = self->contents.catalog;

  if (value != NULL && *value != '\0')
    weft_builder_add_metadata (self,
                               weft_property_string (weft_catalog_add_string (catalog, key),
                                                     weft_catalog_add_string (catalog, value)));
}

void
weft_builder_include_range (WeftBuilder *self, WeftRange range)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  _weft_contents_count_lane (&self->contents, &(WeftLane){ .range = range, .has_events = TRUE });
}

void
weft_builder_add_marker (WeftBuilder *self, const WeftMarker *marker)
{
  append (self, self->contents.markers, marker);
}

/**
 * weft_builder_attach:
 * @attachment: (transfer none): must not change afterwards
 */
void
weft_builder_attach (WeftBuilder *self, GObject *attachment)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_ptr_array_add (self->contents.attachments, g_object_ref (attachment));
}

/* For records that belong to no lane. */
void
weft_builder_count_records (WeftBuilder *self, guint64 count)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->contents.counts.records += count;
}

/* A group's parent is added before it. */
WeftLaneGroupId
weft_builder_add_lane_group (WeftBuilder *self, const WeftLaneGroup *group)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  const WeftLaneId no_lane = WEFT_NONE;

  g_return_val_if_fail (group->parent == WEFT_NONE || group->parent < self->contents.groups->len,
                        WEFT_NONE);

  g_array_append_val (self->first_lanes, no_lane);
  g_array_append_vals (self->contents.groups, group, 1);

  return self->contents.groups->len - 1;
}

static WeftLaneId
join_process (WeftBuilder *self, WeftLaneGroupId group, WeftLaneId lane)
{
  const WeftLaneGroup *groups = (const WeftLaneGroup *) self->contents.groups->data;
  WeftLaneId *first;

  while (group != WEFT_NONE && groups[group].kind != WEFT_LANE_GROUP_PROCESS)
    group = groups[group].parent;
  if (group == WEFT_NONE)
    return lane;

  first = &g_array_index (self->first_lanes, WeftLaneId, group);
  *first = MIN (*first, lane);

  return *first;
}

/* The lane's group, and the lane that it is a detail of, are added before it. */
WeftLaneId
weft_builder_add_lane (WeftBuilder *self, const WeftLaneInfo *info)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftLaneId lane = self->contents.lanes->len;
  WeftLaneEntry entry = { .info = *info };

  g_return_val_if_fail (info->group == WEFT_NONE || info->group < self->contents.groups->len,
                        WEFT_NONE);
  g_return_val_if_fail (info->detail_of == WEFT_NONE || info->detail_of < lane, WEFT_NONE);

  entry.info.process = join_process (self, info->group, lane);
  g_array_append_val (self->contents.lanes, entry);
  _weft_contents_get_lane (&self->contents, entry.info.process)->n_process_lanes++;
  g_ptr_array_add (self->open_lanes, NULL);
  g_array_set_size (self->queues, lane + 1);

  return lane;
}

/**
 * weft_builder_add_drafted_lane:
 * @draft: (transfer full)
 */
WeftLaneId
weft_builder_add_drafted_lane (WeftBuilder *self, const WeftLaneInfo *info, WeftLaneBuilder *draft)
{
  WeftLaneId lane = weft_builder_add_lane (self, info);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  draft->lane = lane;
  self->open_lanes->pdata[lane] = draft;

  return lane;
}

/* For what is known only once the lane has been read. */
void
weft_builder_update_lane (WeftBuilder *self,
                          WeftLaneId lane,
                          WeftStringId name,
                          WeftPropertiesId properties)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_return_if_fail (lane < self->contents.lanes->len);

  _weft_contents_get_lane (&self->contents, lane)->info.name = name;
  _weft_contents_get_lane (&self->contents, lane)->info.properties = properties;
}

/**
 * weft_builder_open_lane:
 *
 * Returns: (transfer none): where the events of @lane go, until it is closed
 */
WeftLaneBuilder *
weft_builder_open_lane (WeftBuilder *self, WeftLaneId lane)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftLaneBuilder *opened;

  g_return_val_if_fail (lane < self->open_lanes->len && self->open_lanes->pdata[lane] == NULL,
                        NULL);
  g_return_val_if_fail (_weft_contents_get_lane (&self->contents, lane)->events == NULL, NULL);

  if (self->spare_lanes != NULL)
    {
      opened = self->spare_lanes->data;
      self->spare_lanes = g_slist_delete_link (self->spare_lanes, self->spare_lanes);
    }
  else
    {
      opened = _weft_lane_builder_new (self->contents.catalog);
    }

  _weft_lane_builder_start (opened, lane);
  self->open_lanes->pdata[lane] = opened;

  return opened;
}

/* Packs the events into columns. Returns %NULL if there are too many. */
static const WeftLane *
finish_lane (WeftBuilder *self, WeftLaneBuilder *lane, WeftQueues *queues)
{
  WeftArena *arena = self->contents.arena;
  WeftLaneEntry entry = { 0 };

  if (self->file == NULL)
    return _weft_lane_builder_finish (lane, arena, queues);

  if (lane->scratch == NULL)
    {
      lane->scratch = weft_arena_new ();
      weft_arena_use_huge_pages (lane->scratch);
    }

  entry.events = _weft_lane_builder_finish (lane, lane->scratch, queues);
  if (_weft_lane_entry_move (&entry, self->file, arena))
    weft_arena_reset (lane->scratch);
  else
    weft_arena_keep (arena, g_steal_pointer (&lane->scratch), (GDestroyNotify) weft_arena_unref);

  return entry.events;
}

void
weft_builder_close_lane (WeftBuilder *self, WeftLaneBuilder *lane)
{
  WeftQueues queues = { .arena = self->queue_arena };
  const WeftLane *events = finish_lane (self, lane, &queues);
  gboolean is_spare;

  g_mutex_lock (&self->mutex);
  self->open_lanes->pdata[lane->lane] = NULL;
  self->has_overflowed |= events == NULL;
  if (events != NULL)
    {
      _weft_contents_get_lane (&self->contents, lane->lane)->events = events;
      g_array_index (self->queues, WeftQueues, lane->lane) = queues;
      _weft_contents_count_lane (&self->contents, events);
      for (WeftOddity oddity = 0; oddity < WEFT_N_ODDITIES; oddity++)
        _weft_builder_tally (self, oddity, (WeftTally){ lane->oddities[oddity], lane->lane });
    }
  is_spare = events != NULL && !self->contents.is_final
             && g_slist_length (self->spare_lanes) < weft_parallel_get_n_threads ();
  if (is_spare)
    self->spare_lanes = g_slist_prepend (self->spare_lanes, lane);
  g_mutex_unlock (&self->mutex);

  if (!is_spare)
    _weft_lane_builder_free (lane);
  weft_builder_publish (self);
}

/**
 * weft_builder_snapshot:
 *
 * Returns: (transfer full): what is finished so far
 */
WeftTrace *
weft_builder_snapshot (WeftBuilder *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  _weft_builder_sort_diagnostics (self);

  return _weft_trace_new (&self->contents);
}

void
weft_builder_publish (WeftBuilder *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (WeftTrace) snapshot = NULL;
  gint64 start = g_get_monotonic_time ();
  gint64 end;

  if (self->snapshot_func == NULL || self->contents.is_final || start < self->next_snapshot)
    return;

  /* Under the lock, so that snapshots arrive in order. */
  snapshot = _weft_trace_new (&self->contents);
  self->snapshot_func (snapshot, self->snapshot_data);
  end = g_get_monotonic_time ();
  self->next_snapshot = end + MAX (SNAPSHOT_INTERVAL, LOAD_PER_SNAPSHOT * (end - start));
}

static void
close_remaining (guint lane, gpointer data)
{
  WeftBuilder *self = data;
  WeftLaneBuilder *open = self->open_lanes->pdata[lane];

  if (open != NULL)
    weft_builder_close_lane (self, open);
}

static int
compare_markers (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftMarker *) a)->range.begin,
                       ((const WeftMarker *) b)->range.begin);
}

static void
move_partners (guint lane, gpointer data)
{
  WeftBuilder *self = data;

  _weft_lane_entry_move (_weft_contents_get_lane (&self->contents, lane), self->file,
                         self->contents.arena);
}

/* Returns how many collectives have members that disagree. */
static guint64
match_endpoints (WeftBuilder *self)
{
  WeftContents *contents = &self->contents;
  g_autoptr (WeftArena) scratch = g_steal_pointer (&self->queue_arena);
  guint64 n_disagreements =
      _weft_match_endpoints (contents, (const WeftQueues *) self->queues->data, self->team,
                             self->file != NULL ? scratch : contents->arena);

  if (self->file != NULL)
    weft_parallel_for (contents->lanes->len, move_partners, self);
  if (self->file != NULL && !weft_block_file_check (self->file, NULL))
    weft_arena_keep (contents->arena, g_steal_pointer (&scratch),
                     (GDestroyNotify) weft_arena_unref);

  return n_disagreements;
}

/**
 * weft_builder_finish:
 *
 * Closes the open lanes and matches the endpoints. The builder cannot be used afterwards.
 *
 * Returns: (transfer full) (nullable): the final trace, or %NULL if it is past a limit
 */
WeftTrace *
weft_builder_finish (WeftBuilder *self, GError **error)
{
  static const WeftLane no_events;
  WeftContents *contents = &self->contents;
  guint64 n_disagreements;

  g_return_val_if_fail (!contents->is_final, NULL);

  contents->is_final = TRUE;
  g_clear_slist (&self->spare_lanes, free_lane_builder);
  weft_parallel_for (contents->lanes->len, close_remaining, self);

  if (self->has_overflowed)
    {
      weft_fail (error, WEFT_ERROR_LIMIT, _ ("A lane has more than %u events of one kind"),
                 WEFT_MAX_ROWS);
      return NULL;
    }
  if (weft_catalog_get_n_names (contents->catalog) > WEFT_MAX_NAMES)
    {
      weft_fail (error, WEFT_ERROR_LIMIT, _ ("The trace has more than %u distinct names"),
                 WEFT_MAX_NAMES);
      return NULL;
    }

  for (WeftLaneId lane = 0; lane < contents->lanes->len; lane++)
    if (_weft_contents_get_lane (contents, lane)->events == NULL)
      _weft_contents_get_lane (contents, lane)->events = &no_events;

  if (self->team->size > 1)
    _weft_builder_unify_catalogs (self);
  n_disagreements = match_endpoints (self);
  if (self->team->size > 1 && !_weft_builder_gather_lanes (self, error))
    return NULL;

  _weft_builder_finish_diagnostics (self, n_disagreements);
  g_array_sort (contents->markers, compare_markers);

  return _weft_trace_new (contents);
}
