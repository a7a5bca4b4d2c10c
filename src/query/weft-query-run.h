#pragma once

#include <gio/gio.h>

#include "model/records/weft-cursor.h"
#include "model/weft-table.h"
#include "query/weft-query.h"

G_BEGIN_DECLS

/* A table is held whole and sorted at a click, so the window takes no more rows than these. */
#define WEFT_QUERY_MAX_TABLE_ROWS 250000

/**
 * WeftQueryRun:
 *
 * One query over one input. Make it, have a loader or a trace move its cursor, and finish it. It
 * knows nothing of where its records come from.
 */
typedef struct _WeftQueryRun WeftQueryRun;

WeftQueryRun *
weft_query_run_new (const WeftQuery *query, GOutputStream *stream, GCancellable *cancellable);
WeftQueryRun *
weft_query_run_new_for_table (const WeftQuery *query, guint32 max_rows, GCancellable *cancellable);
void weft_query_run_free (WeftQueryRun *self);

WeftCursor *weft_query_run_get_cursor (WeftQueryRun *self);
gboolean weft_query_run_finish (WeftQueryRun *self, GError **error);

WeftTable *weft_query_run_get_table (WeftQueryRun *self);
gboolean weft_query_run_is_cut_short (WeftQueryRun *self);
char *weft_query_run_dup_warning (WeftQueryRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftQueryRun, weft_query_run_free)

G_END_DECLS
