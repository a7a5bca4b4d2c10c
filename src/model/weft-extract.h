#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

/**
 * WeftExtract:
 * @range: in drawn time, with both of its ends
 * @lanes: (array length=n_lanes): at least one, in rising order
 *
 * A piece of a trace that is to be saved.
 */
typedef struct
{
  WeftTrace *trace;
  WeftRange range;
  const WeftLaneId *lanes;
  guint n_lanes;
} WeftExtract;

G_END_DECLS
