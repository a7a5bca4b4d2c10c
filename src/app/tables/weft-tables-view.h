#pragma once

#include "app/views/weft-view.h"

G_BEGIN_DECLS

/* The tables that a loader attached to the trace. */
#define WEFT_TYPE_TABLES_VIEW (weft_tables_view_get_type ())
G_DECLARE_FINAL_TYPE (WeftTablesView, weft_tables_view, WEFT, TABLES_VIEW, WeftView)

gboolean weft_trace_has_tables (WeftTrace *trace);

G_END_DECLS
