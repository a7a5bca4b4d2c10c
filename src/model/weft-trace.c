#include "config.h"

#include "model/weft-contents-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (WeftTrace, weft_trace, G_TYPE_OBJECT)

static void
weft_trace_finalize (GObject *object)
{
  WeftTrace *self = WEFT_TRACE (object);

  _weft_contents_clear (&self->contents);
  g_clear_object (&self->recorded);

  G_OBJECT_CLASS (weft_trace_parent_class)->finalize (object);
}

static void
weft_trace_class_init (WeftTraceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_trace_finalize;
}

static void
weft_trace_init (WeftTrace *self)
{
  static const WeftTime zero = 0;

  self->plain_clock = (WeftClock){ 1, &self->contents.range.begin, &zero };
}

WeftTrace *
_weft_trace_new (const WeftContents *contents)
{
  WeftTrace *self = g_object_new (WEFT_TYPE_TRACE, NULL);

  _weft_contents_copy (contents, &self->contents);
  self->duration = contents->range.end - contents->range.begin;

  return self;
}

const char *
weft_trace_get_title (WeftTrace *self)
{
  return weft_trace_get_string (self, self->contents.title);
}

/* The id of the loader that read it. */
const char *
weft_trace_get_format (WeftTrace *self)
{
  return weft_trace_get_string (self, self->contents.format);
}

/**
 * weft_trace_get_catalog:
 *
 * Returns: (transfer none)
 */
WeftCatalog *
weft_trace_get_catalog (WeftTrace *self)
{
  return self->contents.catalog;
}

/**
 * weft_trace_get_graphs:
 *
 * Returns: (transfer none): its groups of graphs, of which there may be none
 */
WeftGraphSet *
weft_trace_get_graphs (WeftTrace *self)
{
  return self->contents.graphs;
}

const char *
weft_trace_get_string (WeftTrace *self, WeftStringId id)
{
  return weft_catalog_get_string (self->contents.catalog, id);
}

const WeftCounts *
weft_trace_get_counts (WeftTrace *self)
{
  return &self->contents.counts;
}

/**
 * weft_trace_get_metadata:
 * @count: (out)
 *
 * Returns: (transfer none) (array length=count)
 */
const WeftProperty *
weft_trace_get_metadata (WeftTrace *self, guint *count)
{
  *count = self->contents.metadata->len;

  return (const WeftProperty *) self->contents.metadata->data;
}

/**
 * weft_trace_get_diagnostics:
 * @count: (out)
 *
 * Returns: (transfer none) (array length=count): the most severe first
 */
const WeftDiagnostic *
weft_trace_get_diagnostics (WeftTrace *self, guint *count)
{
  *count = self->contents.diagnostics->len;

  return (const WeftDiagnostic *) self->contents.diagnostics->data;
}

/* %FALSE if part of the input is known to be missing or damaged. */
gboolean
weft_trace_is_complete (WeftTrace *self)
{
  return self->contents.is_complete;
}

/* %FALSE for a snapshot of a load that goes on. */
gboolean
weft_trace_is_final (WeftTrace *self)
{
  return self->contents.is_final;
}

/* A bit for each category that a span or an instant has. */
guint16
weft_trace_get_categories (WeftTrace *self)
{
  return self->contents.categories & ~(1 << WEFT_CATEGORY_NONE);
}

/* Untranslated, like every string of a trace that a query can ask for. */
const char *
weft_trace_get_category_name (WeftTrace *self, WeftCategory category)
{
  WeftStringId label = self->contents.category_labels[category];

  return label != 0 ? weft_trace_get_string (self, label) : weft_category_get_name (category);
}

const char *
weft_trace_get_category_label (WeftTrace *self, WeftCategory category)
{
  return _ (weft_trace_get_category_name (self, category));
}

/* Empty if the loader has no preference. */
const char *
weft_trace_get_preferred_view (WeftTrace *self)
{
  return weft_trace_get_string (self, self->contents.preferred_view);
}

/**
 * weft_trace_get_attachment:
 * @position: among the attachments of @type
 *
 * Returns: (transfer none) (nullable) (type GObject)
 */
gpointer
weft_trace_get_attachment (WeftTrace *self, GType type, guint position)
{
  const GPtrArray *attachments = self->contents.attachments;

  for (guint i = 0; i < attachments->len; i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (attachments->pdata[i], type) && position-- == 0)
      return attachments->pdata[i];

  return NULL;
}

/**
 * weft_trace_dup_attachments:
 *
 * Returns: (transfer container) (element-type GObject): the attachments of @type, in order
 */
GPtrArray *
weft_trace_dup_attachments (WeftTrace *self, GType type)
{
  return _weft_contents_dup_attachments (&self->contents, type);
}

/* %WEFT_AXIS_ORDER if the input has no clock. */
guint64
weft_trace_get_ticks_per_second (WeftTrace *self)
{
  return self->contents.ticks_per_second;
}

/* Rounds towards 0. On an axis of order, ticks stay as they are. */
gint64
weft_ticks_to_nanoseconds (WeftTime ticks, guint64 rate)
{
  __int128 nanoseconds;

  if (rate == WEFT_AXIS_ORDER || rate == WEFT_NANOSECONDS_PER_SECOND)
    return ticks;

  nanoseconds = (__int128) ticks * WEFT_NANOSECONDS_PER_SECOND / rate;

  return CLAMP (nanoseconds, G_MININT64, G_MAXINT64);
}

gint64
weft_trace_to_nanoseconds (WeftTrace *self, WeftTime ticks)
{
  return weft_ticks_to_nanoseconds (ticks, self->contents.ticks_per_second);
}

WeftRange
weft_trace_get_recorded_range (WeftTrace *self)
{
  return self->contents.range;
}

/* The drawn time of the last event. */
WeftTime
weft_trace_get_duration (WeftTrace *self)
{
  return self->duration;
}

/**
 * weft_trace_get_clock:
 * @lane: or %WEFT_NONE, for what belongs to no lane and so follows the first
 *
 * Returns: (transfer none)
 */
const WeftClock *
weft_trace_get_clock (WeftTrace *self, WeftLaneId lane)
{
  return self->clocks == NULL ? &self->plain_clock : &self->clocks[lane == WEFT_NONE ? 0 : lane];
}

/* The two ends of a link are drawn no further apart than this. */
WeftTime
weft_trace_get_link_reach (WeftTrace *self)
{
  return MIN ((WeftTime) self->contents.counts.longest_link, WEFT_TIME_LIMIT) + self->clock_spread;
}

static WeftTime
measure_spread (const WeftClock *clocks, guint count)
{
  WeftRange offsets = { G_MAXINT64, G_MININT64 };

  for (const WeftClock *clock = clocks; clock < clocks + count; clock++)
    for (guint32 knot = 0; knot < clock->n_knots; knot++)
      {
        offsets.begin = MIN (offsets.begin, clock->drawn[knot] - clock->recorded[knot]);
        offsets.end = MAX (offsets.end, clock->drawn[knot] - clock->recorded[knot]);
      }

  return count > 0
             ? MIN ((guint64) offsets.end - (guint64) offsets.begin, (guint64) WEFT_TIME_LIMIT)
             : 0;
}

/**
 * weft_trace_dup_with_clocks:
 * @clocks: (transfer none): one for each lane; neighbours that share their knots go on doing so
 * @note: tells the user what was done
 *
 * Returns: (transfer full): the same events, drawn by other clocks
 */
WeftTrace *
weft_trace_dup_with_clocks (WeftTrace *self, const WeftClock *clocks, const char *note)
{
  WeftTrace *copy = _weft_trace_new (&self->contents);
  WeftArena *arena = self->contents.arena;
  WeftClock *own = weft_arena_array (arena, WeftClock, self->contents.lanes->len);
  WeftDiagnostic diagnostic = { WEFT_SEVERITY_NOTE,
                                weft_catalog_add_string (self->contents.catalog, note) };

  copy->recorded = g_object_ref (weft_trace_get_recorded (self));
  copy->clocks = own;
  copy->clock_spread = measure_spread (clocks, self->contents.lanes->len);
  copy->duration = 0;
  g_array_append_val (copy->contents.diagnostics, diagnostic);

  for (WeftLaneId lane = 0; lane < self->contents.lanes->len; lane++)
    {
      const WeftLane *events = weft_trace_get_lane (self, lane);
      gsize size = clocks[lane].n_knots * sizeof (WeftTime);

      if (lane > 0 && clocks[lane].drawn == clocks[lane - 1].drawn)
        own[lane] = own[lane - 1];
      else
        own[lane] =
            (WeftClock){ clocks[lane].n_knots, weft_arena_copy (arena, clocks[lane].recorded, size),
                         weft_arena_copy (arena, clocks[lane].drawn, size) };

      if (events->has_events)
        copy->duration = MAX (copy->duration, weft_clock_to_drawn (&own[lane], events->range.end));
    }

  return copy;
}

/**
 * weft_trace_get_recorded:
 *
 * Returns: (transfer none): the trace with its clocks as recorded, which may be @self
 */
WeftTrace *
weft_trace_get_recorded (WeftTrace *self)
{
  return self->recorded != NULL ? self->recorded : self;
}

gboolean
weft_trace_has_graphs (WeftTrace *self)
{
  return weft_graph_set_get_n_graphs (weft_trace_get_graphs (self)) > 0;
}

gboolean
weft_trace_has_lanes (WeftTrace *self)
{
  return self->contents.lanes->len > 0;
}

/* Whether there is anything to put in logical time. */
gboolean
weft_trace_has_communication (WeftTrace *self)
{
  const WeftCounts *counts = &self->contents.counts;

  return counts->links + counts->unmatched_sends + counts->unmatched_receives
             + self->contents.n_collectives
         > 0;
}

guint
weft_trace_get_n_lane_groups (WeftTrace *self)
{
  return self->contents.groups->len;
}

const WeftLaneGroup *
weft_trace_get_lane_group (WeftTrace *self, WeftLaneGroupId group)
{
  return &g_array_index (self->contents.groups, WeftLaneGroup, group);
}

guint
weft_trace_get_n_lanes (WeftTrace *self)
{
  return self->contents.lanes->len;
}

const WeftLaneInfo *
weft_trace_get_lane_info (WeftTrace *self, WeftLaneId lane)
{
  return &_weft_contents_get_lane (&self->contents, lane)->info;
}

/* In a snapshot, a lane that is still being read has no events. */
const WeftLane *
weft_trace_get_lane (WeftTrace *self, WeftLaneId lane)
{
  static const WeftLane no_events;
  const WeftLane *events = _weft_contents_get_lane (&self->contents, lane)->events;

  return events != NULL ? events : &no_events;
}

/**
 * weft_trace_dup_lane_label:
 *
 * Tracers call every first thread the same, so a lane goes by its process wherever that is enough.
 *
 * Returns: (transfer full): a name that tells the lane from those of other processes
 */
char *
weft_trace_dup_lane_label (WeftTrace *self, WeftLaneId lane)
{
  const WeftLaneInfo *info = weft_trace_get_lane_info (self, lane);
  const char *name = weft_trace_get_string (self, info->name);
  WeftLaneGroupId group = info->group;
  const char *process;

  while (group != WEFT_NONE
         && weft_trace_get_lane_group (self, group)->kind != WEFT_LANE_GROUP_PROCESS)
    group = weft_trace_get_lane_group (self, group)->parent;
  process = group == WEFT_NONE
                ? ""
                : weft_trace_get_string (self, weft_trace_get_lane_group (self, group)->name);

  if (*process == '\0')
    return *name != '\0' ? g_strdup (name) : g_strdup_printf (_ ("Lane %u"), lane);
  if (*name == '\0' || g_str_equal (name, process)
      || _weft_contents_get_lane (&self->contents, info->process)->n_process_lanes == 1)
    return g_strdup (process);

  return g_strdup_printf ("%s · %s", process, name);
}

/**
 * weft_trace_get_markers:
 * @count: (out)
 *
 * Returns: (transfer none) (array length=count): in a final trace, in order of time
 */
const WeftMarker *
weft_trace_get_markers (WeftTrace *self, guint *count)
{
  *count = self->contents.markers->len;

  return (const WeftMarker *) self->contents.markers->data;
}

/**
 * weft_trace_get_partners:
 *
 * Returns: (transfer none) (nullable): what each endpoint of @lane meets; %NULL in a snapshot
 */
const WeftEndpointRef *
weft_trace_get_partners (WeftTrace *self, WeftLaneId lane)
{
  return _weft_contents_get_lane (&self->contents, lane)->partners;
}

/* The other end of a link. Its lane is %WEFT_NONE if there is none. */
WeftEndpointRef
weft_trace_get_partner (WeftTrace *self, WeftEndpointRef endpoint)
{
  const WeftEndpointRef *partners = weft_trace_get_partners (self, endpoint.lane);

  if (partners == NULL || !weft_partner_is_endpoint (partners[endpoint.row]))
    return (WeftEndpointRef){ WEFT_NONE, WEFT_NONE };

  return partners[endpoint.row];
}

/* The collective that an endpoint is a member of, or %WEFT_NONE. */
guint32
weft_trace_find_collective (WeftTrace *self, WeftEndpointRef member)
{
  const WeftEndpointRef *partners = weft_trace_get_partners (self, member.lane);

  return partners != NULL && partners[member.row].lane == WEFT_PARTNER_COLLECTIVE
             ? partners[member.row].row
             : WEFT_NONE;
}

/* Teams of threads included. */
guint32
weft_trace_get_n_collectives (WeftTrace *self)
{
  return self->contents.n_collectives;
}

WeftCollective
weft_trace_get_collective (WeftTrace *self, guint32 collective)
{
  const WeftStoredCollective *stored = &self->contents.collectives[collective];

  return (WeftCollective){ self->contents.members + stored->first_member, stored->n_members,
                           stored->root, stored->operation, stored->pattern };
}
