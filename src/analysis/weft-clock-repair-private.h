#pragma once

#include "analysis/weft-sweep.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_SHIFTS_NEEDLESS, /* the clocks are consistent as they are */
  WEFT_SHIFTS_ENOUGH,
  WEFT_SHIFTS_TOO_RIGID, /* the shifts suit the start of the run only */
} WeftShiftsResult;

WeftShiftsResult _weft_find_shifts (const WeftCauses *causes, WeftTime *shifts);

/* The knots of a clock, as #WeftTime. */
typedef struct
{
  WeftVector recorded;
  WeftVector drawn;
} WeftKnots;

WeftCycles _weft_correct_drift (const WeftCauses *causes, const WeftTime *shifts, WeftKnots *knots);

static inline void
_weft_knots_add (WeftKnots *self, WeftTime recorded, WeftTime drawn)
{
  *weft_vector_push (&self->recorded, WeftTime) = recorded;
  *weft_vector_push (&self->drawn, WeftTime) = drawn;
}

G_END_DECLS
