#pragma once

#include "support/weft-test.h"

G_BEGIN_DECLS

/**
 * WeftTestProgramShape:
 * @skew: each rank's clock starts up to this far off
 * @drift: and runs up to this much too fast, as a fraction
 * @tick: the clocks advance in steps of this, so that events share times; 0 for 1
 */
typedef struct
{
  guint n_ranks;
  guint n_operations;
  WeftTime skew;
  double drift;
  WeftTime tick;
} WeftTestProgramShape;

/**
 * WeftTestProgram:
 * @causes: by rank, a #GPtrArray with a #GArray of #WeftEndpointRef for each endpoint: those of
 * other ranks that directly cause it. The generator writes these down, and knows nothing of
 * matching.
 *
 * A seeded random MPI run: messages, some never received, and blocking and nonblocking collectives
 * of every pattern on two communicators. Each endpoint is in an MPI call, inside "main".
 */
typedef struct
{
  WeftTrace *trace;
  guint n_ranks;
  GPtrArray **causes;
} WeftTestProgram;

WeftTestProgram *weft_test_program_new (const WeftTestProgramShape *shape);
void weft_test_program_free (WeftTestProgram *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftTestProgram, weft_test_program_free)

G_END_DECLS
