#pragma once

#include "app/statistics/weft-report-view.h"

G_BEGIN_DECLS

/* A run against a baseline, which is another input or another of the input's own runs. */
#define WEFT_TYPE_COMPARE_VIEW (weft_compare_view_get_type ())
G_DECLARE_FINAL_TYPE (WeftCompareView, weft_compare_view, WEFT, COMPARE_VIEW, WeftReportView)

void weft_compare_view_open_baseline (WeftCompareView *self, GPtrArray *files);

G_END_DECLS
