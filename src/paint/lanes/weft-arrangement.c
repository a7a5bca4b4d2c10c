#include "config.h"

#include "paint/lanes/weft-arrangement.h"

#include <math.h>

#define MAX_PROPERTY_SORTS 12
#define MOST_EDGES_UNASKED 8000000

typedef struct
{
  WeftLaneId lane;
  double weight;
  char *name;
} Ranked;

void
weft_arrangement_init (WeftArrangement *self)
{
  *self = (WeftArrangement){
    .lane_flags = g_array_new (FALSE, TRUE, sizeof (guint8)),
    .toggled_groups = g_array_new (FALSE, TRUE, sizeof (guint8)),
  };
}

void
weft_arrangement_clear (WeftArrangement *self)
{
  g_clear_pointer (&self->lane_flags, g_array_unref);
  g_clear_pointer (&self->toggled_groups, g_array_unref);
}

static guint8
peek (const GArray *bytes, guint32 index)
{
  return index < bytes->len ? g_array_index (bytes, guint8, index) : 0;
}

static guint8 *
reach (GArray *bytes, guint32 index)
{
  g_array_set_size (bytes, MAX (bytes->len, index + 1));

  return &g_array_index (bytes, guint8, index);
}

WeftLaneFlags
weft_arrangement_get_flags (const WeftArrangement *self, WeftLaneId lane)
{
  return peek (self->lane_flags, lane);
}

void
weft_arrangement_set_flag (WeftArrangement *self,
                           WeftLaneId lane,
                           WeftLaneFlags flag,
                           gboolean value)
{
  guint8 *flags = reach (self->lane_flags, lane);

  *flags = value ? *flags | flag : *flags & ~flag;
}

/* Whether the other lanes are details, but for at most one that is a single span. */
static gboolean
is_alone (WeftTrace *trace, WeftLaneId lane)
{
  const WeftLane *first = weft_trace_get_lane (trace, 0);
  guint n_others = 0;

  /* The levels of a call stack are worked out from all of it. */
  if (lane != 0 || (first->n_tracks > 0 && first->tracks[0].n_edges > MOST_EDGES_UNASKED))
    return FALSE;

  for (WeftLaneId other = 1; other < weft_trace_get_n_lanes (trace); other++)
    {
      const WeftLane *events = weft_trace_get_lane (trace, other);

      if (weft_trace_get_lane_info (trace, other)->detail_of == WEFT_NONE
          && (++n_others > 1 || events->n_tracks != 1 || events->tracks[0].n_edges != 2))
        return FALSE;
    }

  return TRUE;
}

/* Folded, a lane of counters shows nothing, and a lone lane leaves the view empty. */
static gboolean
starts_expanded (WeftTrace *trace, WeftLaneId lane)
{
  const WeftLane *events = weft_trace_get_lane (trace, lane);

  return is_alone (trace, lane) || (events->n_series > 0 && events->n_tracks == 0);
}

gboolean
weft_arrangement_is_expanded (const WeftArrangement *self, WeftTrace *trace, WeftLaneId lane)
{
  return ((peek (self->lane_flags, lane) & WEFT_LANE_TOGGLED) != 0)
         != starts_expanded (trace, lane);
}

void
weft_arrangement_expand (WeftArrangement *self,
                         WeftTrace *trace,
                         WeftLaneId lane,
                         gboolean is_expanded)
{
  weft_arrangement_set_flag (self, lane, WEFT_LANE_TOGGLED,
                             is_expanded != starts_expanded (trace, lane));
}

void
weft_arrangement_expand_all (WeftArrangement *self, WeftTrace *trace, gboolean is_expanded)
{
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    weft_arrangement_expand (self, trace, lane, is_expanded);
}

/* Clusters start folded, and the groups of the tree unfolded. */
gboolean
weft_arrangement_is_folded (const WeftArrangement *self, guint32 group)
{
  return peek (self->toggled_groups, group) != (self->clusters != NULL);
}

void
weft_arrangement_toggle_group (WeftArrangement *self, guint32 group)
{
  *reach (self->toggled_groups, group) ^= 1;
}

void
weft_arrangement_fold_all (WeftArrangement *self, WeftTrace *trace, gboolean is_folded)
{
  gboolean has_clusters = self->clusters != NULL;
  guint n_groups =
      has_clusters ? weft_trace_get_n_lanes (trace) : weft_trace_get_n_lane_groups (trace);

  g_array_set_size (self->toggled_groups, is_folded != has_clusters ? n_groups : 0);
  for (guint i = 0; i < self->toggled_groups->len; i++)
    g_array_index (self->toggled_groups, guint8, i) = TRUE;
}

static double
weigh (WeftTrace *trace, WeftLaneId lane, WeftSort sort)
{
  const WeftLane *events = weft_trace_get_lane (trace, lane);
  const WeftProperty *property;
  double value = -INFINITY;
  WeftShares shares;

  if (sort.kind == WEFT_SORT_CATEGORY && events->n_tracks > 0)
    {
      weft_track_sum_before (&events->tracks[0], events->range.end, &shares);
      return shares.of[sort.key];
    }

  property = sort.kind == WEFT_SORT_PROPERTY
                 ? weft_catalog_find_property (weft_trace_get_catalog (trace),
                                               weft_trace_get_lane_info (trace, lane)->properties,
                                               sort.key)
                 : NULL;
  if (property != NULL)
    weft_property_to_double (property, &value);

  return value;
}

static int
compare_ranked (gconstpointer a, gconstpointer b)
{
  const Ranked *first = a;
  const Ranked *second = b;

  return first->name != NULL ? strverscmp (first->name, second->name)
                             : WEFT_COMPARE (second->weight, first->weight);
}

/**
 * weft_arrangement_dup_order:
 *
 * Returns: (transfer full) (element-type WeftLaneId): all lanes, sorted
 */
GArray *
weft_arrangement_dup_order (const WeftArrangement *self, WeftTrace *trace)
{
  guint n_lanes = weft_trace_get_n_lanes (trace);
  g_autofree Ranked *ranked = NULL;
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (WeftLaneId), n_lanes);

  g_array_set_size (order, n_lanes);
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    g_array_index (order, WeftLaneId, lane) = lane;
  if (self->sort.kind == WEFT_SORT_DEFINITION)
    return order;

  ranked = g_new (Ranked, n_lanes);
  for (WeftLaneId lane = 0; lane < n_lanes; lane++)
    ranked[lane] =
        (Ranked){ lane, weigh (trace, lane, self->sort),
                  self->sort.kind == WEFT_SORT_NAME ? weft_trace_dup_lane_label (trace, lane)
                                                    : NULL };

  weft_sort (ranked, n_lanes, sizeof *ranked, compare_ranked);

  for (guint i = 0; i < n_lanes; i++)
    {
      g_array_index (order, WeftLaneId, i) = ranked[i].lane;
      g_free (ranked[i].name);
    }

  return order;
}

static void
add_sort (GArray *sorts, WeftSortKind kind, guint32 key)
{
  WeftSort sort = { kind, key };

  for (guint i = 0; i < sorts->len; i++)
    if (memcmp (&g_array_index (sorts, WeftSort, i), &sort, sizeof sort) == 0)
      return;

  g_array_append_val (sorts, sort);
}

/**
 * weft_list_sorts:
 *
 * Returns: (transfer full) (element-type WeftSort): the orders that make sense for @trace
 */
GArray *
weft_list_sorts (WeftTrace *trace)
{
  GArray *sorts = g_array_new (FALSE, FALSE, sizeof (WeftSort));
  guint16 categories = 0;

  add_sort (sorts, WEFT_SORT_DEFINITION, 0);
  add_sort (sorts, WEFT_SORT_NAME, 0);

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    {
      const WeftLane *events = weft_trace_get_lane (trace, lane);
      gsize count;
      const WeftProperty *properties =
          weft_catalog_get_properties (weft_trace_get_catalog (trace),
                                       weft_trace_get_lane_info (trace, lane)->properties, &count);
      double value;

      categories |= events->n_tracks > 0 ? events->tracks[0].categories : 0;
      for (gsize i = 0; i < count && sorts->len < MAX_PROPERTY_SORTS; i++)
        if (weft_property_to_double (&properties[i], &value))
          add_sort (sorts, WEFT_SORT_PROPERTY, properties[i].key);
    }

  WEFT_FOREACH_CATEGORY (category, categories)
    add_sort (sorts, WEFT_SORT_CATEGORY, category);

  return sorts;
}
