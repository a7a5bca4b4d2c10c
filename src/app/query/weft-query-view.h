#pragma once

#include "app/views/weft-view.h"

G_BEGIN_DECLS

/* An editor for CalQL, above its result. */
#define WEFT_TYPE_QUERY_VIEW (weft_query_view_get_type ())
G_DECLARE_FINAL_TYPE (WeftQueryView, weft_query_view, WEFT, QUERY_VIEW, WeftView)

gboolean weft_trace_can_be_queried (WeftTrace *trace);

G_END_DECLS
