#pragma once

#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * WeftSolver:
 *
 * Places things along one axis: it keeps least distances between some, and lowers the weighted sum
 * of distances between others. Layers, columns and rows are all such problems. Network simplex
 * would find the optimum, in quadratic time; this comes close in nearly linear time.
 */
typedef struct
{
  guint32 n_variables;
  WeftVector arcs;
} WeftSolver;

/* x[b] >= x[a] + gap, and each unit beyond that costs @weight. These must form no cycle. */
void weft_solver_keep_apart (WeftSolver *self, guint32 a, guint32 b, int gap, int weight);
/* Each unit between x[b] and x[a] + offset costs @weight. */
void weft_solver_attract (WeftSolver *self, guint32 a, guint32 b, int offset, int weight);

void weft_solver_solve (const WeftSolver *self, int *x, guint max_cycles);
void weft_solver_clear (WeftSolver *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftSolver, weft_solver_clear)

G_END_DECLS
