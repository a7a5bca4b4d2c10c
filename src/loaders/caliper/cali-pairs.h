#pragma once

#include "loaders/caliper/cali-threads.h"

G_BEGIN_DECLS

/* In place of the position of a begin: an end of what a set started, which is no span. */
#define CALI_ENDS_A_SET (WEFT_NONE - 1)

/**
 * CaliPairs:
 * @partners: for each position in the thread. A begin has that of its end, and an end that of its
 *   begin; either has %WEFT_NONE if there is none
 * @is_aside: for each position of a begin, whether its span lies beside the call stack
 */
typedef struct
{
  guint32 *partners;
  guint8 *is_aside;
} CaliPairs;

void cali_pairs_find (CaliPairs *self, const CaliThread *thread);
void cali_pairs_clear (CaliPairs *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CaliPairs, cali_pairs_clear)

G_END_DECLS
