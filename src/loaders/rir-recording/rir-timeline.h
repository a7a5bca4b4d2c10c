#pragma once

#include "loaders/rir-recording/rir-event.h"

G_BEGIN_DECLS

/**
 * RirTimeline:
 *
 * Follows each function's history through the events, and builds its lanes, graphs, rows in the
 * tables and findings.
 */
typedef struct _RirTimeline RirTimeline;

RirTimeline *rir_timeline_new (const RirRecording *recording, WeftBuilder *builder);
void rir_timeline_free (RirTimeline *self);
gboolean rir_timeline_add (const RirEvent *event, gpointer timeline, GError **error);
void rir_timeline_finish (RirTimeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RirTimeline, rir_timeline_free)

G_END_DECLS
