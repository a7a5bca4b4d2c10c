#pragma once

#include "model/graphs/weft-graph-builder.h"
#include "model/lanes/weft-lane-builder.h"
#include "model/weft-trace.h"
#include "util/weft-block-file.h"

G_BEGIN_DECLS

/**
 * WeftBuilder:
 *
 * What a loader fills. Every call may come from any thread, so lanes can be read in parallel.
 */
#define WEFT_TYPE_BUILDER (weft_builder_get_type ())
G_DECLARE_FINAL_TYPE (WeftBuilder, weft_builder, WEFT, BUILDER, GObject)

/**
 * WeftSnapshotFunc:
 * @snapshot: (transfer none): what is finished so far; links appear only in the final trace
 *
 * Called from a loading thread.
 */
typedef void (*WeftSnapshotFunc) (WeftTrace *snapshot, gpointer user_data);

/* For whoever runs a load. */
WeftBuilder *weft_builder_new (const char *title);
void weft_builder_set_format (WeftBuilder *self, const char *format);
void weft_builder_set_snapshot_func (WeftBuilder *self, WeftSnapshotFunc func, gpointer user_data);
void weft_builder_set_file (WeftBuilder *self, WeftBlockFile *file);

const WeftTeam *weft_builder_get_team (WeftBuilder *self);
WeftTrace *weft_builder_snapshot (WeftBuilder *self);
WeftTrace *weft_builder_finish (WeftBuilder *self, GError **error);

/* For loaders. The axis is nanoseconds unless one says otherwise. */
WeftCatalog *weft_builder_get_catalog (WeftBuilder *self);
WeftGraphStore *weft_builder_get_graphs (WeftBuilder *self);
void weft_builder_set_ticks_per_second (WeftBuilder *self, guint64 ticks_per_second);
void weft_builder_set_category_label (WeftBuilder *self, WeftCategory category, const char *label);
void weft_builder_set_preferred_view (WeftBuilder *self, const char *view);
void weft_builder_add_metadata (WeftBuilder *self, WeftProperty property);
void weft_builder_add_metadata_string (WeftBuilder *self, const char *key, const char *value);
/* For a time that belongs to the run, though no lane may have an event then. */
void weft_builder_include_range (WeftBuilder *self, WeftRange range);
void weft_builder_add_marker (WeftBuilder *self, const WeftMarker *marker);
/* For whole objects that a trace carries and does not look into, such as tables and profiles. */
void weft_builder_attach (WeftBuilder *self, GObject *attachment);
void weft_builder_count_records (WeftBuilder *self, guint64 count);
void weft_builder_report (WeftBuilder *self, WeftSeverity severity, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

WeftLaneGroupId weft_builder_add_lane_group (WeftBuilder *self, const WeftLaneGroup *group);
WeftLaneId weft_builder_add_lane (WeftBuilder *self, const WeftLaneInfo *info);
void weft_builder_update_lane (WeftBuilder *self,
                               WeftLaneId lane,
                               WeftStringId name,
                               WeftPropertiesId properties);

gboolean weft_builder_owns_lane (WeftBuilder *self, WeftLaneId lane);

/* A lane is opened once. Closing it at once frees its scratch memory for the next, and shows it
 * to the user; weft_builder_finish() closes the rest, in parallel. */
WeftLaneBuilder *weft_builder_open_lane (WeftBuilder *self, WeftLaneId lane);
void weft_builder_close_lane (WeftBuilder *self, WeftLaneBuilder *lane);

/* Offers a snapshot, unless one was made a moment ago. Closing a lane does this by itself. */
void weft_builder_publish (WeftBuilder *self);

G_END_DECLS
