#pragma once

#include "app/statistics/weft-report-view.h"

G_BEGIN_DECLS

/* The reports on the measured or else the visible range, or on one of the input's profiles. */
#define WEFT_TYPE_STATISTICS_VIEW (weft_statistics_view_get_type ())
G_DECLARE_FINAL_TYPE (WeftStatisticsView,
                      weft_statistics_view,
                      WEFT,
                      STATISTICS_VIEW,
                      WeftReportView)

G_END_DECLS
