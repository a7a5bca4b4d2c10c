#pragma once

#include "model/weft-table.h"
#include "support/weft-test.h"

G_BEGIN_DECLS

#define N_FUNCTIONS 5
#define N_LANES 3

/* A call as the generator made it. @parent is a position in the list, or %WEFT_NONE. */
typedef struct
{
  WeftLaneId lane;
  guint function;
  guint32 parent;
  WeftRange range;
} Call;

/**
 * make_random_calls:
 * @calls: (element-type Call): gets every call, each after its caller
 *
 * A seeded run from time 0 in which "f0" to "f4" call each other and themselves, and many events
 * share a time. Even functions are computation and odd ones MPI; each call has the property
 * "depth". The counter "work" rises by 3 a tick, and the level "load" is 2.
 */
WeftTrace *make_random_calls (GArray *calls);

/* NaN for an empty cell. */
double get_number (WeftTable *table, guint32 row, const char *key);
/* By its first cell; %WEFT_NONE if there is none. */
guint32 find_row (WeftTable *table, const char *name);

G_END_DECLS
