#pragma once

#include "graph/weft-schedule.h"

G_BEGIN_DECLS

guint32 *weft_schedule_estimate (WeftSchedule *self, const WeftGraph *graph);

G_END_DECLS
