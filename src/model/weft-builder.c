#include "config.h"

#include "model/weft-builder.h"

#include <glib/gi18n-lib.h>

#include "model/lanes/weft-lane-draft.h"
#include "model/lanes/weft-matching-private.h"
#include "util/weft-error.h"
#include "util/weft-format.h"
#include "util/weft-parallel.h"

#define SNAPSHOT_INTERVAL (150 * G_TIME_SPAN_MILLISECOND)
#define MAX_DIAGNOSTICS 1000

typedef struct
{
  guint64 count;
  WeftLaneId first_lane;
} Tally;

struct _WeftBuilder
{
  GObject parent_instance;

  GMutex mutex;
  WeftContents contents;

  GPtrArray *open_lanes; /* by lane; NULL where none is open */
  GSList *spare_lanes;
  GArray *queues;      /* WeftQueues, by lane */
  GArray *first_lanes; /* WeftLaneId, by group */
  Tally oddities[WEFT_N_ODDITIES];
  guint64 n_unlisted_diagnostics;
  gboolean has_overflowed;

  WeftSnapshotFunc snapshot_func;
  gpointer snapshot_data;
  gint64 next_snapshot;
};

G_DEFINE_FINAL_TYPE (WeftBuilder, weft_builder, G_TYPE_OBJECT)

static void
free_lane_builder (gpointer lane)
{
  if (lane != NULL)
    _weft_lane_builder_free (lane);
}

static void
clear_queues (gpointer data)
{
  WeftQueues *queues = data;

  g_free (queues->rows);
  g_free (queues->ends);
}

static void
weft_builder_finalize (GObject *object)
{
  WeftBuilder *self = WEFT_BUILDER (object);

  g_ptr_array_unref (self->open_lanes);
  g_slist_free_full (self->spare_lanes, free_lane_builder);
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
  g_array_set_clear_func (self->queues, clear_queues);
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

/* Tells the user something in a whole sentence, with the count and the place. Repeats are dropped.
 */
void
weft_builder_report (WeftBuilder *self, WeftSeverity severity, const char *format, ...)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  GArray *diagnostics = self->contents.diagnostics;
  WeftDiagnostic diagnostic = { .severity = severity };
  g_autofree char *message = NULL;
  va_list arguments;

  if (severity == WEFT_SEVERITY_LOSS)
    self->contents.is_complete = FALSE;
  if (diagnostics->len >= MAX_DIAGNOSTICS)
    {
      self->n_unlisted_diagnostics++;
      return;
    }

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  diagnostic.message = weft_catalog_add_string (self->contents.catalog, message);

  for (guint i = 0; i < diagnostics->len; i++)
    if (g_array_index (diagnostics, WeftDiagnostic, i).message == diagnostic.message)
      return;

  g_array_append_val (diagnostics, diagnostic);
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

static void
add_to_totals (WeftContents *contents, const WeftLane *lane)
{
  contents->counts.records += lane->n_records;
  contents->counts.instants += lane->instants.count;
  contents->counts.endpoints += lane->endpoints.count;
  contents->categories |= lane->instants.categories;

  for (guint32 i = 0; i < lane->n_series; i++)
    contents->counts.samples += lane->series[i].count;
  for (guint32 i = 0; i < lane->n_tracks; i++)
    {
      contents->counts.spans += lane->tracks[i].n_edges / 2;
      contents->categories |= lane->tracks[i].categories;
    }

  if (lane->has_events)
    {
      if (!contents->has_events)
        contents->range = lane->range;
      contents->has_events = TRUE;
      _weft_range_include (&contents->range, lane->range.begin);
      _weft_range_include (&contents->range, lane->range.end);
    }
}

static void
tally_oddities (WeftBuilder *self, const WeftLaneBuilder *lane)
{
  for (guint i = 0; i < WEFT_N_ODDITIES; i++)
    if (lane->oddities[i] > 0)
      {
        Tally *tally = &self->oddities[i];

        tally->first_lane = tally->count == 0 ? lane->lane : MIN (tally->first_lane, lane->lane);
        tally->count += lane->oddities[i];
      }
}

void
weft_builder_close_lane (WeftBuilder *self, WeftLaneBuilder *lane)
{
  WeftQueues queues = { 0 };
  const WeftLane *events = _weft_lane_builder_finish (lane, self->contents.arena, &queues);
  gboolean is_spare;

  g_mutex_lock (&self->mutex);
  self->open_lanes->pdata[lane->lane] = NULL;
  self->has_overflowed |= events == NULL;
  if (events != NULL)
    {
      _weft_contents_get_lane (&self->contents, lane->lane)->events = events;
      g_array_index (self->queues, WeftQueues, lane->lane) = queues;
      add_to_totals (&self->contents, events);
      tally_oddities (self, lane);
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

static int
compare_severities (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftDiagnostic *) b)->severity,
                       ((const WeftDiagnostic *) a)->severity);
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

  g_array_sort (self->contents.diagnostics, compare_severities);

  return _weft_trace_new (&self->contents);
}

void
weft_builder_publish (WeftBuilder *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (WeftTrace) snapshot = NULL;

  if (self->snapshot_func == NULL || self->contents.is_final
      || g_get_monotonic_time () < self->next_snapshot)
    return;

  /* Under the lock, so that snapshots arrive in order. */
  snapshot = _weft_trace_new (&self->contents);
  self->snapshot_func (snapshot, self->snapshot_data);
  self->next_snapshot = g_get_monotonic_time () + SNAPSHOT_INTERVAL;
}

static void
close_remaining (guint lane, gpointer data)
{
  WeftBuilder *self = data;
  WeftLaneBuilder *open = self->open_lanes->pdata[lane];

  if (open != NULL)
    weft_builder_close_lane (self, open);
}

static void
report_count (WeftBuilder *self, WeftSeverity severity, const char *what, guint64 count)
{
  g_autofree char *number = weft_format_count (count);

  if (count > 0)
    weft_builder_report (self, severity, "%s: %s", what, number);
}

static void
report_oddities (WeftBuilder *self)
{
  static const struct
  {
    WeftSeverity severity;
    const char *what;
  } texts[WEFT_N_ODDITIES] = {
    [WEFT_ODDITY_TIME_REVERSED] = { WEFT_SEVERITY_WARNING, N_ ("Times that run backwards, drawn at "
                                                               "the time before them") },
    [WEFT_ODDITY_STRAY_LEAVE] = { WEFT_SEVERITY_NOTE,
                                  N_ ("Leaves that end no open span, shown as instants") },
    [WEFT_ODDITY_CUT_SHORT] = { WEFT_SEVERITY_NOTE,
                                N_ ("Spans still open when their caller ended, ended with it") },
    [WEFT_ODDITY_LEFT_OPEN] = { WEFT_SEVERITY_NOTE, N_ ("Spans that never end, drawn to the last "
                                                        "event of their lane") },
    [WEFT_ODDITY_OPEN_REQUEST] = { WEFT_SEVERITY_WARNING, N_ ("Requests with no record of "
                                                              "completion, shown as instants") },
  };

  for (guint i = 0; i < WEFT_N_ODDITIES; i++)
    if (self->oddities[i].count > 0)
      {
        g_autofree char *number = weft_format_count (self->oddities[i].count);

        weft_builder_report (self, texts[i].severity, _ ("%s: %s, the first in lane %u"),
                             _ (texts[i].what), number, self->oddities[i].first_lane);
      }
}

static int
compare_markers (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const WeftMarker *) a)->range.begin,
                       ((const WeftMarker *) b)->range.begin);
}

static void
finish_diagnostics (WeftBuilder *self, guint64 n_disagreements)
{
  WeftContents *contents = &self->contents;

  report_oddities (self);
  report_count (self, WEFT_SEVERITY_WARNING, _ ("Sends that no receive matches"),
                contents->counts.unmatched_sends);
  report_count (self, WEFT_SEVERITY_WARNING, _ ("Receives that no send matches"),
                contents->counts.unmatched_receives);
  report_count (self, WEFT_SEVERITY_WARNING,
                _ ("Collectives whose members name different operations"), n_disagreements);
  g_array_sort (contents->diagnostics, compare_severities);

  if (self->n_unlisted_diagnostics > 0)
    {
      g_autofree char *number = weft_format_count (self->n_unlisted_diagnostics);
      g_autofree char *message = g_strdup_printf (_ ("Further problems, not listed: %s"), number);
      WeftDiagnostic rest = { WEFT_SEVERITY_WARNING,
                              weft_catalog_add_string (contents->catalog, message) };

      g_array_append_val (contents->diagnostics, rest);
    }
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

  finish_diagnostics (self,
                      _weft_match_endpoints (contents, (const WeftQueues *) self->queues->data));
  g_array_set_size (self->queues, 0);
  g_array_sort (contents->markers, compare_markers);

  return _weft_trace_new (contents);
}
