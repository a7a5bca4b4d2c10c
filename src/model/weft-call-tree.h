#pragma once

#include "model/weft-profile.h"
#include "model/weft-table.h"

G_BEGIN_DECLS

/**
 * WeftFrame:
 * @node: of the profile
 * @parent: a frame, or %WEFT_NONE
 * @own: without its children; NaN if the metric has no value there
 * @total: with its children; NaN for a metric that does not add up
 * @start: of its bar in a flame graph, where the root runs from 0 to 1
 */
typedef struct
{
  guint32 node;
  guint32 parent;
  guint32 depth;
  double own;
  double total;
  double start;
  double width;
} WeftFrame;

/**
 * WeftCallTree:
 * @width_metric: gives the widths: @metric, or another if that does not add up; else %WEFT_NONE
 * @outside: the value outside every call, or NaN. It is no part of the root's total
 * @least: of the frames' own values; greater than @greatest if they have none
 * @is_difference: the values are changes, and the extremes are equally far from 0
 * @categories: a bit for each that occurs
 * @frames: (array length=n_frames): row by row from the root, each row from left to right
 * @row_starts: (array): the first frame at each depth, and then @n_frames
 *
 * One metric of a profile, for one part or all, laid out. It has the nodes that have a value and
 * those that lead to them. It never changes, and any thread may read it.
 */
typedef struct
{
  WeftProfile *profile;
  guint32 metric;
  guint32 part;
  guint32 width_metric;
  double outside;
  double least;
  double greatest;
  gboolean is_difference;
  guint16 categories;
  WeftFrame *frames;
  guint32 n_frames;
  guint32 *row_starts;
  guint32 n_rows;

  /*< private >*/
  guint32 *frames_by_node;
} WeftCallTree;

WeftCallTree *weft_call_tree_new (WeftProfile *profile, guint32 metric, guint32 part);
WeftCallTree *weft_call_tree_ref (WeftCallTree *self);
void weft_call_tree_unref (WeftCallTree *self);

WeftNameId weft_call_tree_get_name_id (const WeftCallTree *self, guint32 frame);
const char *weft_call_tree_get_name (const WeftCallTree *self, guint32 frame);
double weft_call_tree_get_value (const WeftCallTree *self, guint32 frame);
guint32 weft_call_tree_find_node (const WeftCallTree *self, guint32 node);
guint32 weft_call_tree_find_after (const WeftCallTree *self, guint32 depth, double place);
WeftTable *weft_call_tree_to_table (const WeftCallTree *self, guint32 profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftCallTree, weft_call_tree_unref)

G_END_DECLS
