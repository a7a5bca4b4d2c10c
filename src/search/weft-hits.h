#pragma once

#include <gio/gio.h>

#include "model/weft-table.h"
#include "search/weft-criteria.h"

G_BEGIN_DECLS

#define WEFT_HITS_N_MARKS 2048

/**
 * WeftHits:
 * @marks: whether a hit begins in each equal part of the run
 *
 * The events that a search finds, in order of drawn time: spans, instants, links and parts in
 * collectives. They are kept as a bit for each row and are never sorted, so a list of a hundred
 * million costs a few megabytes. It never changes, and any thread may read it.
 */
typedef struct
{
  WeftTrace *trace;
  guint64 count;
  guint8 marks[WEFT_HITS_N_MARKS];

  /*< private >*/
  GArray *columns;
} WeftHits;

WeftHits *
weft_hits_new (const WeftCriteria *search, const WeftCriteria *filter, GCancellable *cancellable);
void weft_hits_free (WeftHits *self);

guint64 weft_hits_count_before (const WeftHits *self, WeftTime time);
gboolean weft_hits_locate (const WeftHits *self, WeftRef ref, guint64 *position);
GArray *weft_hits_dup_refs (const WeftHits *self, guint64 first, guint64 count);

WeftTable *weft_events_to_table (WeftTrace *trace, const GArray *refs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftHits, weft_hits_free)

G_END_DECLS
