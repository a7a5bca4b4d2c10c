#include "config.h"

#include "paint/lanes/weft-row-list.h"

#include <glib/gi18n-lib.h>

#include "util/weft-spill.h"

#define COUNTER_HEIGHT 2
#define MAX_INDENT 6

/* With more lanes than this, a heading for each process would only get in the way. */
#define MAX_LANES_WITH_PROCESS_HEADINGS 512

/* The tree that the rows are a walk of: the lanes, then the groups, then the root. */
typedef struct
{
  guint32 parent;
  guint32 first_child;
  guint32 last_child;
  guint32 next_sibling;
  guint32 n_lanes;
} Node;

typedef struct
{
  WeftTrace *trace;
  const WeftArrangement *arrangement;
  guint32 n_lanes;
  guint32 root;
  Node *nodes;

  WeftRowList *result;
  WeftVector rows;
  WeftVector members;
} Builder;

static guint32
get_parent (const Builder *self, guint32 node)
{
  const WeftArrangement *arrangement = self->arrangement;
  gboolean shows_tree =
      arrangement->clusters == NULL && arrangement->sort.kind == WEFT_SORT_DEFINITION;
  const WeftLaneInfo *info =
      node < self->n_lanes ? weft_trace_get_lane_info (self->trace, node) : NULL;
  guint32 group = WEFT_NONE;

  if (info != NULL && info->detail_of != WEFT_NONE)
    return info->detail_of;

  if (shows_tree)
    group = info != NULL ? info->group
                         : weft_trace_get_lane_group (self->trace, node - self->n_lanes)->parent;
  else if (info != NULL && arrangement->clusters != NULL)
    group = arrangement->clusters[node];

  return group == WEFT_NONE ? self->root : self->n_lanes + group;
}

/* A group takes its place when its first lane does. */
static void
attach_lane (Builder *self, WeftLaneId lane)
{
  for (guint32 node = lane; node != self->root; node = self->nodes[node].parent)
    {
      Node *own = &self->nodes[node];
      Node *parent;

      if (own->n_lanes++ > 0)
        continue;

      own->parent = get_parent (self, node);
      parent = &self->nodes[own->parent];
      *(parent->first_child == WEFT_NONE ? &parent->first_child
                                         : &self->nodes[parent->last_child].next_sibling) = node;
      parent->last_child = node;
    }
  self->nodes[self->root].n_lanes++;
}

static WeftRow *
add_row (Builder *self, WeftRowKind kind, guint32 owner, guint indent)
{
  WeftRow *row = weft_vector_push (&self->rows, WeftRow);

  *row = (WeftRow){
    .kind = kind,
    .owner = owner,
    .top = self->result->height,
    .first_member = self->members.length,
    .height = kind == WEFT_ROW_COUNTER ? COUNTER_HEIGHT : 1,
    .indent = MIN (indent, MAX_INDENT),
  };
  self->result->height += row->height;

  return row;
}

/* To the last row. */
static void
add_member (Builder *self, WeftLaneId lane)
{
  *weft_vector_push (&self->members, WeftLaneId) = lane;
  weft_vector_last (&self->rows, WeftRow).n_members++;
  self->result->row_of_lane[lane] = self->rows.length - 1;
}

/* The node after @node in a walk of the tree below @top, or %WEFT_NONE. */
static guint32
step (const Builder *self, guint32 node, guint32 top, gboolean descends)
{
  if (descends && self->nodes[node].first_child != WEFT_NONE)
    return self->nodes[node].first_child;

  while (node != top && self->nodes[node].next_sibling == WEFT_NONE)
    node = self->nodes[node].parent;

  return node == top ? WEFT_NONE : self->nodes[node].next_sibling;
}

static gboolean
is_kept (const WeftArrangement *arrangement, WeftLaneId lane)
{
  return arrangement->kept_lanes == NULL || arrangement->kept_lanes[lane];
}

static gboolean
is_listed (const Builder *self, WeftLaneId lane)
{
  return is_kept (self->arrangement, lane)
         && (weft_arrangement_get_flags (self->arrangement, lane)
             & (WEFT_LANE_HIDDEN | WEFT_LANE_PINNED))
                == 0;
}

static void
fold_descendants (Builder *self, guint32 top)
{
  for (guint32 node = step (self, top, top, TRUE); node != WEFT_NONE;
       node = step (self, node, top, TRUE))
    if (node < self->n_lanes && is_listed (self, node))
      add_member (self, node);
}

static void
add_details (Builder *self,
             WeftLaneId lane,
             guint indent,
             gboolean is_expanded,
             gboolean shows_counters)
{
  const WeftLane *events = weft_trace_get_lane (self->trace, lane);

  for (guint32 track = 0; track < events->n_tracks; track++)
    {
      guint32 depth = events->tracks[track].max_depth;

      if (track > 0)
        add_row (self, WEFT_ROW_TRACK, lane, indent)->series = track;

      for (guint level = 1; is_expanded && depth > 1 && level <= MIN (depth, WEFT_MAX_LEVELS);
           level++)
        {
          WeftRow *row = add_row (self, WEFT_ROW_LEVEL, lane, indent);

          row->series = track;
          row->level = level;
        }
    }

  for (guint32 series = 0; shows_counters && series < events->n_series; series++)
    add_row (self, WEFT_ROW_COUNTER, lane, indent)->series = series;
}

/* Returns whether the lanes that are its details get rows of their own. */
static gboolean
add_lane (Builder *self, WeftLaneId lane, guint indent, gboolean has_short_label)
{
  const WeftLane *events = weft_trace_get_lane (self->trace, lane);
  gboolean has_only_counters = weft_lane_has_only_counters (events);
  gboolean is_open = weft_arrangement_is_expanded (self->arrangement, self->trace, lane);
  gboolean can_expand = self->nodes[lane].first_child != WEFT_NONE;
  WeftRow *row;

  if (has_only_counters && events->n_series == 1 && events->instants.count == 0 && !can_expand
      && !self->arrangement->has_only_lanes)
    {
      add_row (self, WEFT_ROW_COUNTER, lane, indent);
      add_member (self, lane);
      return FALSE;
    }

  if (!self->arrangement->has_only_lanes)
    {
      can_expand |= events->n_series > 0;
      for (guint32 track = 0; track < events->n_tracks; track++)
        can_expand |= events->tracks[track].max_depth > 1;
    }

  row = add_row (self, WEFT_ROW_LANE, lane, indent);
  row->expander = !can_expand ? WEFT_EXPANDER_NONE
                  : is_open   ? WEFT_EXPANDER_OPEN
                              : WEFT_EXPANDER_CLOSED;
  row->has_short_label = has_short_label;
  add_member (self, lane);
  if (!is_open)
    fold_descendants (self, lane);

  if (!self->arrangement->has_only_lanes)
    add_details (self, lane, indent + 1, is_open,
                 is_open || (self->arrangement->shows_counters && !has_only_counters));

  return is_open;
}

static gboolean
is_process (const Builder *self, guint32 node)
{
  return self->arrangement->clusters == NULL
         && weft_trace_get_lane_group (self->trace, node - self->n_lanes)->kind
                == WEFT_LANE_GROUP_PROCESS;
}

/* A heading has to tell some lanes from others. */
static gboolean
needs_heading (const Builder *self, guint32 node)
{
  const Node *own = &self->nodes[node];

  if (own->n_lanes == 1)
    return FALSE;
  if (self->arrangement->clusters != NULL)
    return TRUE;
  if (is_process (self, node))
    return self->n_lanes <= MAX_LANES_WITH_PROCESS_HEADINGS;

  return own->n_lanes < self->nodes[own->parent].n_lanes
         && weft_trace_get_lane_group (self->trace, node - self->n_lanes)->name != 0;
}

static gboolean
add_heading (Builder *self, guint32 node, guint indent)
{
  guint32 group = node - self->n_lanes;
  gboolean is_folded = weft_arrangement_is_folded (self->arrangement, group);
  WeftRow *row = add_row (
      self, self->arrangement->clusters != NULL ? WEFT_ROW_CLUSTER : WEFT_ROW_GROUP, group, indent);

  row->expander = is_folded ? WEFT_EXPANDER_CLOSED : WEFT_EXPANDER_OPEN;
  row->series = self->nodes[node].n_lanes;
  if (is_folded)
    fold_descendants (self, node);

  return !is_folded;
}

static void
add_tree (Builder *self)
{
  g_autofree guint8 *indents = g_new0 (guint8, self->root + 1); /* of a node's children */
  g_autofree guint8 *is_named = g_new0 (guint8, self->root + 1);
  gboolean descends = TRUE;

  for (guint32 node = self->root; (node = step (self, node, self->root, descends)) != WEFT_NONE;)
    {
      guint32 parent = self->nodes[node].parent;
      gboolean has_row = node < self->n_lanes ? is_listed (self, node) : needs_heading (self, node);

      indents[node] = MIN (indents[parent] + has_row, MAX_INDENT);
      is_named[node] =
          is_named[parent] || (has_row && (node < self->n_lanes || is_process (self, node)));

      if (node < self->n_lanes)
        descends = has_row && add_lane (self, node, indents[parent], is_named[parent]);
      else
        descends = !has_row || add_heading (self, node, indents[parent]);
    }
}

/**
 * weft_row_list_new:
 *
 * Returns: (transfer full)
 */
WeftRowList *
weft_row_list_new (WeftTrace *trace, const WeftArrangement *arrangement)
{
  g_autoptr (GArray) order = weft_arrangement_dup_order (arrangement, trace);
  guint32 n_lanes = weft_trace_get_n_lanes (trace);
  guint32 root =
      n_lanes + (arrangement->clusters != NULL ? n_lanes : weft_trace_get_n_lane_groups (trace));
  g_autofree Node *nodes = g_new (Node, root + 1);
  WeftRowList *rows = g_atomic_rc_box_new0 (WeftRowList);
  Builder self = { .trace = trace,
                   .arrangement = arrangement,
                   .n_lanes = n_lanes,
                   .root = root,
                   .nodes = nodes,
                   .result = rows };

  weft_vector_reserve (&self.rows, n_lanes + n_lanes / 8, sizeof (WeftRow));
  weft_vector_reserve (&self.members, n_lanes, sizeof (WeftLaneId));
  rows->row_of_lane = g_new (guint32, n_lanes);
  for (guint32 node = 0; node <= root; node++)
    nodes[node] = (Node){ root, WEFT_NONE, WEFT_NONE, WEFT_NONE, 0 };

  for (guint32 i = 0; i < n_lanes; i++)
    {
      WeftLaneId lane = g_array_index (order, WeftLaneId, i);
      gboolean is_hidden = (weft_arrangement_get_flags (arrangement, lane) & WEFT_LANE_HIDDEN) != 0;

      rows->row_of_lane[lane] = WEFT_NONE;
      rows->n_hidden += is_hidden;
      if (is_listed (&self, lane)
          && (!arrangement->has_only_lanes
              || weft_trace_get_lane (trace, lane)->endpoints.count > 0))
        attach_lane (&self, lane);
    }

  for (guint32 i = 0; i < n_lanes; i++)
    {
      WeftLaneId lane = g_array_index (order, WeftLaneId, i);

      if (is_kept (arrangement, lane)
          && (weft_arrangement_get_flags (arrangement, lane)
              & (WEFT_LANE_PINNED | WEFT_LANE_HIDDEN))
                 == WEFT_LANE_PINNED)
        add_lane (&self, lane, 0, FALSE);
    }
  rows->n_pinned = self.rows.length;
  rows->pinned_height = rows->height;

  add_tree (&self);
  rows->rows = self.rows.data;
  rows->count = self.rows.length;
  rows->n_members = self.members.length;
  rows->members = self.members.data;

  return rows;
}

/**
 * weft_row_list_new_folded:
 *
 * Returns: (transfer full): one row with all lanes in it
 */
WeftRowList *
weft_row_list_new_folded (guint n_lanes)
{
  WeftRowList *self = g_atomic_rc_box_new (WeftRowList);
  WeftRow row = { .kind = WEFT_ROW_CLUSTER, .series = n_lanes, .n_members = n_lanes, .height = 1 };

  *self = (WeftRowList){ .rows = g_memdup2 (&row, sizeof row),
                         .count = 1,
                         .height = 1,
                         .n_members = n_lanes,
                         .members = g_new (WeftLaneId, n_lanes),
                         .row_of_lane = g_new0 (guint32, n_lanes) };
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    self->members[lane] = lane;

  return self;
}

WeftRowList *
weft_row_list_ref (WeftRowList *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_row_list_finalize (gpointer data)
{
  WeftRowList *self = data;

  weft_spill_free (self->rows);
  weft_spill_free (self->members);
  g_free (self->row_of_lane);
}

void
weft_row_list_unref (WeftRowList *self)
{
  g_atomic_rc_box_release_full (self, weft_row_list_finalize);
}

/* The first row that ends below @position, which is in units. It may be the count of rows. */
guint32
weft_row_list_find_at (const WeftRowList *self, double position)
{
  guint32 first = 0;

  for (guint32 count = self->count; count > 0; count /= 2)
    {
      const WeftRow *row = &self->rows[first + count / 2];

      first += row->top + row->height <= position ? count - count / 2 : 0;
    }

  return first;
}

/* One of the rows of @lane, or %WEFT_NONE if it is not shown. */
guint32
weft_row_list_find (const WeftRowList *self,
                    WeftRowKind kind,
                    WeftLaneId lane,
                    guint32 series,
                    guint level)
{
  for (guint32 i = self->row_of_lane[lane];
       i < self->count && self->rows[i].kind >= WEFT_ROW_LANE && self->rows[i].owner == lane; i++)
    if (self->rows[i].kind == kind && self->rows[i].series == series
        && self->rows[i].level == level)
      return i;

  return WEFT_NONE;
}

static char *
dup_counter_label (WeftTrace *trace, const WeftRow *row)
{
  WeftCounterId id = weft_trace_get_lane (trace, row->owner)->series[row->series].counter;

  return g_strdup (weft_trace_get_string (
      trace, weft_catalog_get_counter (weft_trace_get_catalog (trace), id)->name));
}

/**
 * weft_row_list_dup_label:
 *
 * Returns: (transfer full)
 */
char *
weft_row_list_dup_label (const WeftRowList *self, WeftTrace *trace, guint32 row)
{
  const WeftRow *own = &self->rows[row];
  WeftStringId name;

  switch (own->kind)
    {
    case WEFT_ROW_GROUP:
      return g_strdup (
          weft_trace_get_string (trace, weft_trace_get_lane_group (trace, own->owner)->name));
    case WEFT_ROW_CLUSTER:
      return g_strdup_printf (_ ("%u lanes alike"), own->series);
    case WEFT_ROW_LANE:
      name = weft_trace_get_lane_info (trace, own->owner)->name;
      return own->has_short_label && name != 0 ? g_strdup (weft_trace_get_string (trace, name))
                                               : weft_trace_dup_lane_label (trace, own->owner);
    case WEFT_ROW_TRACK:
      return g_strdup_printf (_ ("track %u"), own->series + 1);
    case WEFT_ROW_LEVEL:
      return g_strdup_printf (_ ("depth %u"), own->level);
    default:
      return dup_counter_label (trace, own);
    }
}
