#pragma once

#include "model/weft-catalog.h"
#include "model/weft-table.h"
#include "util/weft-id-map.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * RprofTotals:
 *
 * Time and memory for each function or each source line, counted as summaryRprof() counts them.
 * All zeroes is empty.
 */
typedef struct
{
  WeftVector entries;
  WeftIdMap rows; /* by name */
  guint64 n_samples;
  WeftTime microseconds;
} RprofTotals;

void rprof_totals_add (RprofTotals *self,
                       const WeftNameId *stack,
                       gsize depth,
                       WeftTime microseconds,
                       double allocated);
void
rprof_totals_fill (RprofTotals *self, WeftCatalog *catalog, gboolean has_memory, WeftTable *table);
void rprof_totals_clear (RprofTotals *self);

G_END_DECLS
