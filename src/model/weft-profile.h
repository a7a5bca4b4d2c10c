#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_METRIC_EXCLUSIVE, /* a node's own share; those of a subtree add up */
  WEFT_METRIC_INCLUSIVE, /* already counts the node's children */
  WEFT_METRIC_PLAIN,     /* describes its node alone, as the longest call does */
} WeftMetricScope;

/* How several values for one node become one. */
typedef enum
{
  WEFT_FOLD_SUM,
  WEFT_FOLD_LEAST,
  WEFT_FOLD_GREATEST,
  WEFT_FOLD_MEAN,
} WeftFold;

/**
 * WeftMetric:
 * @unit: of a metric that is not a time
 * @nanoseconds: in a value of 1, if the metric is a time; else 0
 */
typedef struct
{
  WeftStringId name;
  WeftStringId unit;
  double nanoseconds;
  WeftMetricScope scope;
  WeftFold fold;
} WeftMetric;

/* The least or the greatest totals of a call and of its children are those of different ranks, so
 * their difference is nobody's own amount. */
static inline gboolean
weft_metric_has_only_totals (const WeftMetric *self)
{
  return self->scope == WEFT_METRIC_INCLUSIVE
         && (self->fold == WEFT_FOLD_LEAST || self->fold == WEFT_FOLD_GREATEST);
}

/**
 * WeftProfileNode:
 *
 * A call path. Parents come before their children, and siblings are in order of first call.
 */
typedef struct
{
  WeftNameId name;
  guint32 parent;
} WeftProfileNode;

/**
 * WeftProfilePart:
 * @rank: in the MPI world, or %WEFT_NONE
 */
typedef struct
{
  const char *label;
  guint32 rank;
} WeftProfilePart;

typedef struct
{
  guint32 node;
  guint32 part;
  double value;
} WeftProfileCell;

/* The node with no name and no parent. Its own values lie outside every call. */
#define WEFT_PROFILE_ROOT 0

/* In place of a part: all of them, folded. */
#define WEFT_PROFILE_ALL_PARTS WEFT_NONE

/**
 * WeftProfile:
 *
 * A call tree with metrics, each measured in one or more *parts*: ranks, threads or lanes. A loader
 * or an analysis fills it from one thread and then hands it on, after which it never changes.
 * Those of a loader are attachments of the trace.
 */
#define WEFT_TYPE_PROFILE (weft_profile_get_type ())
G_DECLARE_FINAL_TYPE (WeftProfile, weft_profile, WEFT, PROFILE, GObject)

WeftProfile *weft_profile_new (WeftCatalog *catalog, const char *title);

void weft_profile_set_properties (WeftProfile *self, WeftPropertiesId properties);
guint32 weft_profile_add_metric (WeftProfile *self, const WeftMetric *metric);
guint32 weft_profile_add_part (WeftProfile *self, const char *label, guint32 rank);
guint32 weft_profile_add_node (WeftProfile *self, guint32 parent, WeftNameId name);
void weft_profile_add_value (WeftProfile *self,
                             guint32 metric,
                             guint32 part,
                             guint32 node,
                             double value);

WeftCatalog *weft_profile_get_catalog (WeftProfile *self);
const char *weft_profile_get_title (WeftProfile *self);
WeftPropertiesId weft_profile_get_properties (WeftProfile *self);
guint32 weft_profile_get_n_metrics (WeftProfile *self);
const WeftMetric *weft_profile_get_metric (WeftProfile *self, guint32 metric);
const char *weft_profile_get_metric_name (WeftProfile *self, guint32 metric);
guint32 weft_profile_get_n_parts (WeftProfile *self);
const WeftProfilePart *weft_profile_get_part (WeftProfile *self, guint32 part);
const WeftProfileNode *weft_profile_get_nodes (WeftProfile *self, guint32 *count);
const WeftProfileCell *weft_profile_get_cells (WeftProfile *self, guint32 metric, gsize *count);
double *weft_profile_dup_values (WeftProfile *self, guint32 metric, guint32 part);
char *weft_profile_format_value (WeftProfile *self, guint32 metric, double value);

gboolean weft_trace_has_profiles (WeftTrace *trace);
double weft_fold_step (WeftFold fold, double so_far, guint64 n_so_far, double value);

G_END_DECLS
