/*
 * Lays out each cluster alone, with a gate in its top or bottom side for each trunk that passes
 * the frame. Then it lays out the frames as boxes, with the gates as ports, and joins the routes.
 * With a previous layout, each cluster follows its former self, and its frame then wants to be
 * wherever that leaves the boxes in it.
 */

#include "config.h"

#include "graph/layout/weft-clusters.h"

#include "graph/algorithms/weft-buckets.h"
#include "graph/layout/weft-cluster-plan.h"
#include "graph/layout/weft-flat-layout.h"
#include "util/weft-interner.h"
#include "util/weft-vector.h"

#define SIDE_PADDING 12
#define END_PADDING 24
#define TITLE_WIDTH 56

typedef struct
{
  WeftVector boxes;
  WeftVector edges;
  WeftVector originals;     /* for each of the edges, one of the input's that runs along it */
  const WeftLayout *former; /* its part in the previous layout, if any */
  WeftVector former_boxes;  /* WeftLayoutRect, for those of its boxes that have a hint */
  WeftVector former_layers;
  WeftLayout *layout;
  guint32 first_point;
} Part;

typedef struct
{
  const WeftLayoutInput *input;
  Part *parts; /* the clusters, then the outer graph */
  WeftClusterPlan *plan;
  guint32 *matches; /* for each cluster, the former one */
} Clusters;

static guint32
add_box (Part *part, WeftLayoutBox box)
{
  box.previous = WEFT_NONE;
  *weft_vector_push (&part->boxes, WeftLayoutBox) = box;
  return part->boxes.length - 1;
}

static void
hint_box (Part *part, guint32 box, WeftLayoutRect place, guint32 layer)
{
  weft_vector_index (&part->boxes, WeftLayoutBox, box).previous = part->former_boxes.length;
  *weft_vector_push (&part->former_boxes, WeftLayoutRect) = place;
  *weft_vector_push (&part->former_layers, guint32) = layer;
}

static guint32
add_gate (Part *part, WeftLayoutPin pin, guint32 former)
{
  guint32 gate = add_box (part, (WeftLayoutBox){ .pin = pin });

  if (former != WEFT_NONE)
    hint_box (part, gate, part->former->boxes[former], part->former->layers[former]);
  return gate;
}

static void
split_boxes (Clusters *self)
{
  const WeftLayout *previous = self->input->previous;

  for (guint32 i = 0; i < self->input->n_boxes; i++)
    {
      const WeftLayoutBox *box = &self->input->boxes[i];
      Part *part = &self->parts[box->cluster];

      self->plan->homes[i] = (WeftClusterHome){ box->cluster, add_box (part, *box) };
      if (previous != NULL && box->previous != WEFT_NONE
          && previous->plan->homes[box->previous].cluster == self->matches[box->cluster])
        hint_box (part, self->plan->homes[i].box, previous->boxes[box->previous],
                  previous->layers[box->previous]);
    }
}

static guint32
add_edge (Part *part, WeftLayoutEdge edge, guint32 original)
{
  *weft_vector_push (&part->edges, WeftLayoutEdge) = edge;
  *weft_vector_push (&part->originals, guint32) = original;
  return part->edges.length - 1;
}

/* Returns: the first edge that left the same port as @row for @cluster, or for any if none */
static guint32
find_sharer (WeftInterner *trunks,
             guint32 *sharers,
             const WeftLayoutEdge *edge,
             guint32 row,
             guint32 cluster)
{
  guint32 key[] = { edge->from, edge->from_x, cluster };
  guint32 trunk = weft_interner_add (trunks, key, sizeof key);

  if (sharers[trunk] == WEFT_NONE)
    sharers[trunk] = row;
  return sharers[trunk];
}

/* The pieces that @edge had before, in so far as it still has them. */
static WeftEdgePieces
recall_pieces (const Clusters *self, const WeftLayoutEdge *edge, guint32 from, guint32 to)
{
  WeftEdgePieces former = { WEFT_NONE, WEFT_NONE, WEFT_NONE, WEFT_NONE,
                            WEFT_NONE, WEFT_NONE, WEFT_NONE };
  const WeftEdgePieces *known;

  if (self->input->previous == NULL || edge->previous == WEFT_NONE)
    return former;

  known = &self->input->previous->plan->pieces[edge->previous];
  if ((known->from == known->to) != (from == to))
    return former;

  if (known->from == self->matches[from])
    {
      former.first = known->first;
      former.exit = known->exit;
    }
  if (known->to == self->matches[to])
    {
      former.last = known->last;
      former.entry = known->entry;
    }
  if (known->from == self->matches[from] && known->to == self->matches[to])
    former.outer = known->outer;

  return former;
}

static void
split_edge (Clusters *self, guint32 row, WeftInterner *trunks, guint32 *sharers)
{
  const WeftLayoutEdge *edge = &self->input->edges[row];
  WeftClusterHome from = self->plan->homes[edge->from], to = self->plan->homes[edge->to];
  WeftEdgePieces former = recall_pieces (self, edge, from.cluster, to.cluster);
  WeftEdgePieces *pieces = &self->plan->pieces[row];
  WeftLayoutEdge first = *edge, last = *edge, outer = *edge;
  guint32 sharer;

  *pieces = (WeftEdgePieces){ .from = from.cluster, .to = to.cluster, .outer = WEFT_NONE };
  first.from = last.from = from.box;
  last.to = to.box;
  last.previous = former.last;
  if (from.cluster == to.cluster)
    {
      pieces->last = add_edge (&self->parts[to.cluster], last, row);
      return;
    }

  first.closes_loop = last.closes_loop = FALSE;
  first.to_x = last.from_x = 0;
  first.previous = former.first;
  sharer = find_sharer (trunks, sharers, edge, row, WEFT_NONE);
  if (sharer == row)
    {
      first.to = pieces->exit = add_gate (&self->parts[from.cluster], WEFT_PIN_BOTTOM, former.exit);
      pieces->first = add_edge (&self->parts[from.cluster], first, row);
    }
  pieces->exit = self->plan->pieces[sharer].exit;
  pieces->first = self->plan->pieces[sharer].first;

  outer.from = from.cluster;
  outer.to = to.cluster;
  outer.previous = former.outer;
  sharer = find_sharer (trunks, sharers, edge, row, to.cluster);
  if (sharer == row)
    {
      pieces->entry = add_gate (&self->parts[to.cluster], WEFT_PIN_TOP, former.entry);
      pieces->outer = add_edge (&self->parts[self->input->n_clusters], outer, row);
    }
  last.from = pieces->entry = self->plan->pieces[sharer].entry;
  pieces->outer = self->plan->pieces[sharer].outer;
  pieces->last = add_edge (&self->parts[to.cluster], last, row);
}

static void
split_edges (Clusters *self)
{
  g_autoptr (WeftInterner) trunks = weft_interner_new ();
  g_autofree guint32 *sharers = weft_rows_new_none (2 * (gsize) self->input->n_edges);

  for (guint32 i = 0; i < self->input->n_edges; i++)
    split_edge (self, i, trunks, sharers);
}

static gboolean
lay_out_part (Clusters *self, Part *part, GCancellable *cancellable, GError **error)
{
  WeftLayout hints;
  WeftLayoutInput input = { .boxes = part->boxes.data,
                            .edges = part->edges.data,
                            .n_boxes = part->boxes.length,
                            .n_edges = part->edges.length,
                            .cut_long_edges = self->input->cut_long_edges };

  if (part->former != NULL)
    {
      hints = *part->former;
      hints.boxes = part->former_boxes.data;
      hints.layers = part->former_layers.data;
      input.previous = &hints;
    }

  part->layout = weft_layout_new_flat (&input, cancellable, error);
  if (part->layout != NULL)
    g_ptr_array_add (self->plan->parts, part->layout);

  return part->layout != NULL;
}

/* The top and the bottom of a frame run through its gates. */
static WeftLayoutRect
measure_frame (const Part *part)
{
  const WeftLayoutBox *boxes = part->boxes.data;
  const WeftLayoutRect *bounds = &part->layout->bounds;
  int top = END_PADDING, bottom = END_PADDING / 2, left = SIDE_PADDING;

  for (gsize i = 0; i < part->boxes.length; i++)
    if (boxes[i].pin == WEFT_PIN_TOP)
      {
        top = 0;
        left = MAX (left, TITLE_WIDTH - (part->layout->boxes[i].x - bounds->x));
      }
    else if (boxes[i].pin == WEFT_PIN_BOTTOM)
      bottom = 0;

  return (WeftLayoutRect){ bounds->x - left, bounds->y - top, left + bounds->width + SIDE_PADDING,
                           top + bounds->height + bottom };
}

/* Adds the frame to the outer graph, and makes the cluster's coordinates count from it. */
static void
frame_cluster (Clusters *self, guint32 cluster)
{
  Part *part = &self->parts[cluster], *outer = &self->parts[self->input->n_clusters];
  WeftLayoutRect frame = measure_frame (part);
  WeftLayoutBox box = { .width = frame.width, .height = frame.height };

  for (gsize i = 0; i < part->boxes.length; i++)
    box.is_held |= weft_vector_index (&part->boxes, WeftLayoutBox, i).is_held;

  add_box (outer, box);
  if (part->former != NULL)
    hint_box (outer, cluster, frame, outer->former->layers[self->matches[cluster]]);
  weft_layout_move (part->layout, -frame.x, -frame.y);
}

static void
find_former_parts (Clusters *self)
{
  const WeftLayout *previous = self->input->previous;

  for (guint32 i = 0; i < self->input->n_clusters; i++)
    if (self->matches[i] != WEFT_NONE)
      self->parts[i].former = weft_cluster_plan_get_part (previous->plan, self->matches[i]);
  self->parts[self->input->n_clusters].former =
      weft_cluster_plan_get_part (previous->plan, previous->n_clusters);
}

static void
connect_gates (Clusters *self)
{
  Part *outer = &self->parts[self->input->n_clusters];

  for (gsize i = 0; i < outer->edges.length; i++)
    {
      WeftLayoutEdge *edge = &weft_vector_index (&outer->edges, WeftLayoutEdge, i);
      const WeftEdgePieces *pieces =
          &self->plan->pieces[weft_vector_index (&outer->originals, guint32, i)];
      const Part *from = &self->parts[edge->from], *to = &self->parts[edge->to];

      edge->from_x = from->layout->boxes[pieces->exit].x;
      edge->to_x = to->layout->boxes[pieces->entry].x;
    }
}

static void
gather_points (Clusters *self, WeftLayout *layout)
{
  WeftVector points = { 0 };

  for (guint32 i = 0; i <= self->input->n_clusters; i++)
    {
      Part *part = &self->parts[i];

      if (i < layout->n_clusters)
        weft_layout_move (part->layout, layout->clusters[i].x, layout->clusters[i].y);

      part->first_point = points.length;
      for (guint32 k = 0; k < part->layout->n_points; k++)
        {
          WeftRoutePoint point = part->layout->points[k];

          point.parent += point.parent != WEFT_NONE ? part->first_point : 0;
          point.edge = weft_vector_index (&part->originals, guint32, point.edge);
          *weft_vector_push (&points, WeftRoutePoint) = point;
        }
    }

  layout->points = points.data;
  layout->n_points = points.length;
}

/* Continues @route along an edge of @part. */
static void
append_piece (WeftLayout *layout, WeftRoute *route, const Part *part, guint32 edge)
{
  WeftRoute piece = part->layout->routes[edge];
  guint32 start =
      weft_layout_find_route_start (part->layout, piece.stub != WEFT_NONE ? piece.stub : piece.end);

  layout->points[part->first_point + start].parent = route->end;
  route->end = part->first_point + piece.end;
  if (piece.stub != WEFT_NONE && route->stub == WEFT_NONE)
    route->stub = part->first_point + piece.stub;
}

static WeftLayout *
assemble (Clusters *self)
{
  const WeftLayoutInput *input = self->input;
  const Part *outer = &self->parts[input->n_clusters];
  WeftLayout *layout = weft_layout_alloc (input);

  layout->bounds = outer->layout->bounds;
  layout->n_clusters = input->n_clusters;
  layout->clusters = g_memdup2 (outer->layout->boxes, input->n_clusters * sizeof (WeftLayoutRect));
  layout->layers = g_new (guint32, input->n_boxes);
  layout->plan = weft_cluster_plan_ref (self->plan);
  gather_points (self, layout);

  for (guint32 i = 0; i < input->n_boxes; i++)
    {
      WeftClusterHome home = self->plan->homes[i];

      layout->boxes[i] = self->parts[home.cluster].layout->boxes[home.box];
      layout->layers[i] = self->parts[home.cluster].layout->layers[home.box];
    }

  for (guint32 i = 0; i < input->n_edges; i++)
    {
      const WeftEdgePieces *pieces = &self->plan->pieces[i];
      WeftRoute *route = &layout->routes[i];

      *route = (WeftRoute){ WEFT_NONE, WEFT_NONE };
      if (pieces->outer != WEFT_NONE)
        {
          append_piece (layout, route, &self->parts[pieces->from], pieces->first);
          append_piece (layout, route, outer, pieces->outer);
        }
      append_piece (layout, route, &self->parts[pieces->to], pieces->last);
    }

  return layout;
}

static WeftLayout *
lay_out (Clusters *self, GCancellable *cancellable, GError **error)
{
  const WeftLayoutInput *input = self->input;
  Part *outer = &self->parts[input->n_clusters];

  if (input->previous != NULL)
    find_former_parts (self);
  split_boxes (self);
  split_edges (self);

  for (guint32 i = 0; i < input->n_clusters; i++)
    {
      if (!lay_out_part (self, &self->parts[i], cancellable, error))
        return NULL;
      frame_cluster (self, i);
    }

  connect_gates (self);
  if (!lay_out_part (self, outer, cancellable, error))
    return NULL;

  return assemble (self);
}

/**
 * weft_layout_new_clustered:
 *
 * Returns: (transfer full) (nullable): as weft_layout_new(), for an input with clusters
 */
WeftLayout *
weft_layout_new_clustered (const WeftLayoutInput *input, GCancellable *cancellable, GError **error)
{
  g_autofree Part *parts = g_new0 (Part, input->n_clusters + 1);
  g_autoptr (WeftClusterPlan) plan = weft_cluster_plan_new (input);
  g_autofree guint32 *matches = weft_layout_input_match_clusters (input);
  Clusters self = { input, parts, plan, matches };
  WeftLayout *layout = lay_out (&self, cancellable, error);

  for (guint32 i = 0; i <= input->n_clusters; i++)
    {
      weft_vector_clear (&parts[i].boxes);
      weft_vector_clear (&parts[i].edges);
      weft_vector_clear (&parts[i].originals);
      weft_vector_clear (&parts[i].former_boxes);
      weft_vector_clear (&parts[i].former_layers);
    }

  return layout;
}
