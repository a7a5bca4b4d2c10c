#pragma once

#include "analysis/weft-sweep.h"

G_BEGIN_DECLS

/* The most endpoints that logical time is worked out for. */
#define WEFT_MAX_LOGICAL_ENDPOINTS (G_MAXUINT32 / 2)

typedef enum
{
  WEFT_STEPS_LAMPORT, /* from 1: one more than the previous event and all causes */
  WEFT_STEPS_ALIGNED, /* the same within each stage, and stages one after another */
} WeftStepKind;

/**
 * WeftSteps:
 * @of: by lane and row. An endpoint that does not tick has the step of the one before it.
 * @stage_ends: the last step of each stage; Lamport clocks have one stage
 *
 * A logical time for each endpoint of a final trace.
 */
typedef struct
{
  guint32 **of;
  guint32 count;
  guint32 n_stages;
  guint32 *stage_ends;
  WeftCycles cycles;
  WeftArena *arena;
} WeftSteps;

WeftSteps *weft_steps_new (const WeftCauses *causes, WeftStepKind kind);
void weft_steps_free (WeftSteps *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftSteps, weft_steps_free)

G_END_DECLS
