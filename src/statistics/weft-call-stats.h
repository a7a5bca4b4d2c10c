#pragma once

#include <gio/gio.h>
#include <math.h>

#include "model/weft-call-tree.h"
#include "statistics/weft-histogram.h"
#include "statistics/weft-subject.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * WeftTally:
 * @own: without the calls inside
 * @total: with them; a call inside another of the same tally is not counted again
 * @sum: of every call's total, for the mean
 * @own_per: what @own is divided by, if the quantity is a quotient; likewise @total_per
 * @example: the greatest call, or a node of a profile
 *
 * Some calls added up. A profile tells only @own and @total.
 */
typedef struct
{
  guint64 calls;
  double own;
  double total;
  double sum;
  double least;
  double greatest;
  double own_per;
  double total_per;
  WeftRef example;
} WeftTally;

#define WEFT_TALLY_NONE ((WeftTally){ .least = HUGE_VAL, .greatest = -HUGE_VAL })

void weft_tally_add (WeftTally *self, const WeftTally *other);

/* How much of a call's path tells it apart. A profile that the input brings has whole paths. */
typedef enum
{
  WEFT_DETAIL_FUNCTION,
  WEFT_DETAIL_DURATIONS,      /* the same, and there is a histogram */
  WEFT_DETAIL_CALLER,         /* a node under the root stands for a caller, whatever called that */
  WEFT_DETAIL_PATH,           /* down to a depth, if there are too many */
  WEFT_DETAIL_PATH_OR_CALLER, /* the latter if there are too many; the stats then say which */
} WeftDetail;

/**
 * WeftCallStats:
 * @tree: of the input's profile, or of one that is made from the lanes, with a part for each
 * @tallies: (array length=n_nodes): by node of that profile
 * @shares: (element-type WeftProfileCell): each node's own amount in each part, part after part.
 *   Of lanes, only for %WEFT_DETAIL_FUNCTION. Empty for a quotient, and where a profile does not
 * tell
 * @durations: of single calls, if the detail asks for them
 * @depth_limit: if there are too many paths, deeper calls have no nodes; else %WEFT_NONE
 *
 * The calls of a subject, by call path. Every table of calls is made from this.
 */
typedef struct
{
  WeftCallTree *tree;
  const WeftProfileNode *nodes;
  WeftTally *tallies;
  guint32 n_nodes;
  WeftVector shares;
  WeftHistogram durations;
  WeftDetail detail;
  guint32 depth_limit;
  WeftUnit unit;
  gboolean has_calls;
  gboolean has_only_totals;
  gboolean is_quotient;
} WeftCallStats;

/**
 * WeftFunction:
 * @n_parts: in which it occurs
 * @least_share: of its own amounts in those
 */
typedef struct
{
  WeftNameId name;
  WeftTally tally;
  guint32 n_parts;
  double least_share;
  double greatest_share;
} WeftFunction;

WeftCallStats *weft_call_stats_new (const WeftSubject *subject,
                                    WeftDetail detail,
                                    GCancellable *cancellable,
                                    GError **error);
void weft_call_stats_free (WeftCallStats *self);
GArray *weft_call_stats_dup_functions (const WeftCallStats *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftCallStats, weft_call_stats_free)

G_END_DECLS
