#pragma once

#include <glib-object.h>

#include "model/graphs/weft-graph-set.h"
#include "model/lanes/weft-clock.h"
#include "model/lanes/weft-lane.h"

G_BEGIN_DECLS

/**
 * WeftTrace:
 *
 * An immutable snapshot of what has been loaded, safe to read from any thread.
 */
#define WEFT_TYPE_TRACE (weft_trace_get_type ())
G_DECLARE_FINAL_TYPE (WeftTrace, weft_trace, WEFT, TRACE, GObject)

/* The ticks per second of an axis that is only the order of events. */
#define WEFT_AXIS_ORDER 0
#define WEFT_NANOSECONDS_PER_SECOND 1000000000

typedef enum
{
  WEFT_SEVERITY_NOTE,    /* worth knowing, and normal for the format */
  WEFT_SEVERITY_WARNING, /* something is odd, but all of the input is shown */
  WEFT_SEVERITY_LOSS,    /* part of the input is missing or damaged */
} WeftSeverity;

typedef struct
{
  WeftSeverity severity;
  WeftStringId message;
} WeftDiagnostic;

/**
 * WeftMarker:
 * @lane: the lane that it is about, or %WEFT_NONE for all
 *
 * A named moment or interval that is drawn over the lanes, in recorded time.
 */
typedef struct
{
  WeftRange range;
  WeftNameId name;
  WeftLaneId lane;
  WeftPropertiesId properties;
} WeftMarker;

/* An endpoint: a lane and a row of its #WeftEndpoints. The lane is %WEFT_NONE for none. */
typedef struct
{
  WeftLaneId lane;
  guint32 row;
} WeftEndpointRef;

/**
 * WeftCollective:
 * @members: in order of rank
 * @root: a position in @members, or %WEFT_NONE
 */
typedef struct
{
  const WeftEndpointRef *members;
  guint32 n_members;
  guint32 root;
  WeftOperationId operation;
  WeftPattern pattern;
} WeftCollective;

typedef struct
{
  guint64 records;
  guint64 spans;
  guint64 instants;
  guint64 samples;
  guint64 endpoints;
  guint64 links; /* pairs of any kind, messages included */
  guint64 messages;
  guint64 backward_messages;
  guint64 unmatched_sends;
  guint64 unmatched_receives;
  guint64 collectives;
  guint64 backward_links;
  guint64 longest_link; /* in recorded ticks, forward or backward */
} WeftCounts;

const char *weft_trace_get_title (WeftTrace *self);
const char *weft_trace_get_format (WeftTrace *self);
WeftCatalog *weft_trace_get_catalog (WeftTrace *self);
WeftGraphSet *weft_trace_get_graphs (WeftTrace *self);
const char *weft_trace_get_string (WeftTrace *self, WeftStringId id);
const WeftCounts *weft_trace_get_counts (WeftTrace *self);
const WeftProperty *weft_trace_get_metadata (WeftTrace *self, guint *count);
const WeftDiagnostic *weft_trace_get_diagnostics (WeftTrace *self, guint *count);
gboolean weft_trace_is_complete (WeftTrace *self);
gboolean weft_trace_is_final (WeftTrace *self);
guint16 weft_trace_get_categories (WeftTrace *self);
const char *weft_trace_get_category_name (WeftTrace *self, WeftCategory category);
const char *weft_trace_get_category_label (WeftTrace *self, WeftCategory category);
const char *weft_trace_get_preferred_view (WeftTrace *self);
gpointer weft_trace_get_attachment (WeftTrace *self, GType type, guint position);
GPtrArray *weft_trace_dup_attachments (WeftTrace *self, GType type);

guint64 weft_trace_get_ticks_per_second (WeftTrace *self);
gint64 weft_ticks_to_nanoseconds (WeftTime ticks, guint64 rate);
gint64 weft_trace_to_nanoseconds (WeftTrace *self, WeftTime ticks);
WeftRange weft_trace_get_recorded_range (WeftTrace *self);
WeftTime weft_trace_get_duration (WeftTrace *self);
const WeftClock *weft_trace_get_clock (WeftTrace *self, WeftLaneId lane);
WeftTime weft_trace_get_link_reach (WeftTrace *self);
WeftTrace *weft_trace_dup_with_clocks (WeftTrace *self, const WeftClock *clocks, const char *note);
WeftTrace *weft_trace_get_recorded (WeftTrace *self);

gboolean weft_trace_has_lanes (WeftTrace *self);
gboolean weft_trace_has_graphs (WeftTrace *self);
gboolean weft_trace_has_communication (WeftTrace *self);
guint weft_trace_get_n_lane_groups (WeftTrace *self);
const WeftLaneGroup *weft_trace_get_lane_group (WeftTrace *self, WeftLaneGroupId group);
guint weft_trace_get_n_lanes (WeftTrace *self);
const WeftLaneInfo *weft_trace_get_lane_info (WeftTrace *self, WeftLaneId lane);
const WeftLane *weft_trace_get_lane (WeftTrace *self, WeftLaneId lane);
char *weft_trace_dup_lane_label (WeftTrace *self, WeftLaneId lane);
const WeftMarker *weft_trace_get_markers (WeftTrace *self, guint *count);

const WeftEndpointRef *weft_trace_get_partners (WeftTrace *self, WeftLaneId lane);
WeftEndpointRef weft_trace_get_partner (WeftTrace *self, WeftEndpointRef endpoint);
guint32 weft_trace_find_collective (WeftTrace *self, WeftEndpointRef member);
guint32 weft_trace_get_n_collectives (WeftTrace *self);
WeftCollective weft_trace_get_collective (WeftTrace *self, guint32 collective);

/**
 * WEFT_PARTNER_COLLECTIVE:
 *
 * In the array from weft_trace_get_partners(), a member's entry has this in place of a lane, and
 * its collective in place of a row.
 */
#define WEFT_PARTNER_COLLECTIVE (WEFT_NONE - 1)

static inline gboolean
weft_partner_is_endpoint (WeftEndpointRef partner)
{
  return partner.lane < WEFT_PARTNER_COLLECTIVE;
}

G_END_DECLS
