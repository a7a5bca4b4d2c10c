#pragma once

#include "loading/weft-loader.h"

G_BEGIN_DECLS

/**
 * REvent:
 * @length: -1 if it is not known
 * @object: an address, or 0 if it is not known; likewise @environment and @source
 * @source: what was copied or coerced
 * @note: what the line's note holds beyond the fields here
 *
 * One line of the log. Strings that are not known are empty.
 */
typedef struct
{
  WeftTime time;
  guint64 pid;
  const char *kind;
  const char *name;
  const char *type;
  gint64 length;
  guint64 object;
  guint64 environment;
  guint64 source;
  gboolean is_unwound;
  const char *note;
} REvent;

/* Turns events into a lane for each process. */
typedef struct _REventsTimeline REventsTimeline;

REventsTimeline *r_events_timeline_new (WeftBuilder *builder);
void r_events_timeline_free (REventsTimeline *self);
void r_events_timeline_add (REventsTimeline *self, const REvent *event);
void r_events_timeline_finish (REventsTimeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (REventsTimeline, r_events_timeline_free)

G_END_DECLS
