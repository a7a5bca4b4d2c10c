#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

/* In place of a counter. */
#define WEFT_QUANTITY_TIME (WEFT_NONE - 1)

/**
 * WeftQuantity:
 * @amount: a counter, or %WEFT_QUANTITY_TIME
 * @per: what it is divided by: a counter, %WEFT_QUANTITY_TIME for a rate, or %WEFT_NONE
 *
 * What is added up in calls. A counter that is a level is weighted by time, so it is always
 * divided.
 */
typedef struct
{
  WeftCounterId amount;
  WeftCounterId per;
} WeftQuantity;

#define WEFT_QUANTITY_DEFAULT ((WeftQuantity){ WEFT_QUANTITY_TIME, WEFT_NONE })

static inline gboolean
weft_quantity_is_time (WeftQuantity self)
{
  return self.amount == WEFT_QUANTITY_TIME && self.per == WEFT_NONE;
}

GArray *weft_trace_list_counters (WeftTrace *trace);
const char *weft_quantity_get_term_name (WeftTrace *trace, WeftCounterId counter);
WeftQuantity weft_quantity_make (WeftTrace *trace, WeftCounterId amount, WeftCounterId per);
char *weft_quantity_dup_name (WeftQuantity self, WeftTrace *trace);
double weft_quantity_get_scale (WeftQuantity self, WeftTrace *trace, WeftCounterId term);

/**
 * WeftSamples:
 * @amount: (array) (nullable): for each lane, or %NULL if that side of the quantity is no counter;
 *   likewise @per
 *
 * Where the lanes find a quantity's counters: among their own, or else in a lane of their process
 * that holds only counters, as for its memory or its energy.
 */
typedef struct
{
  const WeftSeries **amount;
  const WeftSeries **per;
} WeftSamples;

WeftSamples weft_samples_find (WeftTrace *trace, WeftQuantity quantity);
void weft_samples_clear (WeftSamples *self);
gboolean weft_samples_cover (const WeftSamples *self, WeftLaneId lane);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftSamples, weft_samples_clear)

/**
 * WeftMeter:
 *
 * How much of a counter, or of time, a lane has used up to a moment. Between two samples, a running
 * total rises evenly and a level holds. The moments must not go back.
 */
typedef struct
{
  const WeftSeries *series;
  WeftTime origin;
  guint32 row;
  double so_far;
} WeftMeter;

WeftMeter weft_meter_start (const WeftSeries *const *side, WeftLaneId lane, WeftTime time);
double weft_meter_read_series (WeftMeter *self, WeftTime time);

static inline double
weft_meter_read (WeftMeter *self, WeftTime time)
{
  return self->series == NULL ? (double) (time - self->origin)
                              : weft_meter_read_series (self, time);
}

G_END_DECLS
