#pragma once

#include "app/weft-view.h"

G_BEGIN_DECLS

/* A profile as a flame graph above its call tree, with a choice of run, metric and rank. */
#define WEFT_TYPE_STATISTICS_VIEW (weft_statistics_view_get_type ())
G_DECLARE_FINAL_TYPE (WeftStatisticsView, weft_statistics_view, WEFT, STATISTICS_VIEW, WeftView)

G_END_DECLS
