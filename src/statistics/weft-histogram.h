#pragma once

#include "model/weft-category.h"
#include "model/weft-types.h"

G_BEGIN_DECLS

#define WEFT_HISTOGRAM_N_BINS 65

typedef struct
{
  guint64 counts[WEFT_N_CATEGORIES];
  double sum;
  guint64 greatest;
  WeftRef example; /* the greatest */
} WeftBin;

/**
 * WeftHistogram:
 *
 * Bin 0 holds zeroes, and bin k the values from 2^(k-1) to just below 2^k. All zeroes is empty.
 */
typedef struct
{
  WeftBin bins[WEFT_HISTOGRAM_N_BINS];
} WeftHistogram;

static inline void
weft_histogram_add (WeftHistogram *self, guint64 value, WeftCategory category, WeftRef ref)
{
  WeftBin *bin = &self->bins[value == 0 ? 0 : 64 - __builtin_clzll (value)];

  bin->counts[category]++;
  bin->sum += value;
  if (value > bin->greatest || bin->example.kind == WEFT_REF_NONE)
    {
      bin->greatest = value;
      bin->example = ref;
    }
}

void weft_histogram_merge (WeftHistogram *self, const WeftHistogram *other);

G_END_DECLS
