#pragma once

#include "analysis/weft-steps.h"

G_BEGIN_DECLS

/* Each endpoint ends two intervals of its lane. */
typedef enum
{
  WEFT_PART_COMPUTATION, /* since the operation before */
  WEFT_PART_OPERATION,
  WEFT_N_PARTS,
} WeftPart;

/**
 * WeftMeasure:
 * @WEFT_MEASURE_LATENESS: when the part ended, minus the earliest time at which any lane had got as
 *   far in the same stage
 * @WEFT_MEASURE_DIFFERENTIAL_LATENESS: the lateness that its direct causes do not account for
 */
typedef enum
{
  WEFT_MEASURE_DURATION,
  WEFT_MEASURE_LATENESS,
  WEFT_MEASURE_DIFFERENTIAL_LATENESS,
} WeftMeasure;

/**
 * WeftLogical:
 *
 * A final trace in logical time. It does not change, so threads can share it.
 */
typedef struct
{
  WeftCauses *causes;
  WeftSteps *steps[2]; /* by #WeftStepKind */

  /*< private >*/
  WeftTime *earliest_ends;  /* by aligned step and part */
  WeftTime *entry_lateness; /* by collective: the greatest among the members that are waited for */
} WeftLogical;

WeftLogical *weft_logical_new (WeftTrace *trace, GError **error);
WeftLogical *weft_logical_ref (WeftLogical *self);
void weft_logical_unref (WeftLogical *self);

WeftTime weft_logical_measure (const WeftLogical *self,
                               WeftMeasure measure,
                               WeftEndpointRef endpoint,
                               WeftPart part);
char *weft_cycles_dup_warning (WeftCycles cycles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftLogical, weft_logical_unref)

G_END_DECLS
