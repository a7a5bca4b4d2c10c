/*
 * Lays out each cluster alone, with a gate in its top or bottom side for each trunk that passes
 * the frame. Then it lays out the frames as boxes, with the gates as ports, and joins the routes.
 */

#include "config.h"

#include "graph/layout/weft-clusters.h"

#include "graph/layout/weft-flat-layout.h"
#include "graph/weft-buckets.h"
#include "util/weft-interner.h"
#include "util/weft-vector.h"

#define SIDE_PADDING 12
#define END_PADDING 24
#define TITLE_WIDTH 56

/* The pieces of one edge. Within a cluster it has only @last. */
typedef struct
{
  guint32 first; /* to the gate; an edge of the source's cluster */
  guint32 outer; /* from gate to gate, or %WEFT_NONE */
  guint32 last;  /* to the target; an edge of its cluster */
} Pieces;

typedef struct
{
  WeftVector boxes;
  WeftVector edges;
  WeftVector originals; /* for each of the edges, one of the input's that runs along it */
  WeftLayout *layout;
  guint32 first_point;
} Part;

typedef struct
{
  const WeftLayoutInput *input;
  Part *parts; /* the clusters, then the outer graph */
  guint32 *inner_boxes;
  Pieces *pieces;
} Clusters;

static guint32
add_box (Part *part, WeftLayoutBox box)
{
  *weft_vector_push (&part->boxes, WeftLayoutBox) = box;
  return part->boxes.length - 1;
}

static guint32
add_edge (Part *part, WeftLayoutEdge edge, guint32 original)
{
  *weft_vector_push (&part->edges, WeftLayoutEdge) = edge;
  *weft_vector_push (&part->originals, guint32) = original;
  return part->edges.length - 1;
}

static const WeftLayoutEdge *
get_edge (const Part *part, guint32 edge)
{
  return &weft_vector_index (&part->edges, WeftLayoutEdge, edge);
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

static void
split_edges (Clusters *self)
{
  const WeftLayoutInput *input = self->input;
  g_autoptr (WeftInterner) trunks = weft_interner_new ();
  g_autofree guint32 *sharers = weft_rows_new_none (2 * (gsize) input->n_edges);

  for (guint32 i = 0; i < input->n_edges; i++)
    {
      const WeftLayoutEdge *edge = &input->edges[i];
      guint32 from = input->boxes[edge->from].cluster, to = input->boxes[edge->to].cluster;
      WeftLayoutEdge first = *edge, last = *edge, outer = *edge;
      Pieces *pieces = &self->pieces[i];
      guint32 sharer;

      first.from = last.from = self->inner_boxes[edge->from];
      last.to = self->inner_boxes[edge->to];
      pieces->outer = WEFT_NONE;
      if (from == to)
        {
          pieces->last = add_edge (&self->parts[to], last, i);
          continue;
        }

      first.closes_loop = last.closes_loop = FALSE;
      first.to_x = last.from_x = 0;
      sharer = find_sharer (trunks, sharers, edge, i, WEFT_NONE);
      if (sharer == i)
        first.to = add_box (&self->parts[from], (WeftLayoutBox){ .pin = WEFT_PIN_BOTTOM });
      pieces->first =
          sharer == i ? add_edge (&self->parts[from], first, i) : self->pieces[sharer].first;

      outer.from = from;
      outer.to = to;
      sharer = find_sharer (trunks, sharers, edge, i, to);
      last.from = sharer == i ? add_box (&self->parts[to], (WeftLayoutBox){ .pin = WEFT_PIN_TOP })
                              : get_edge (&self->parts[to], self->pieces[sharer].last)->from;
      pieces->outer = sharer == i ? add_edge (&self->parts[input->n_clusters], outer, i)
                                  : self->pieces[sharer].outer;
      pieces->last = add_edge (&self->parts[to], last, i);
    }
}

static gboolean
lay_out_part (Part *part, gboolean cut_long_edges, GCancellable *cancellable, GError **error)
{
  WeftLayoutInput input = { .boxes = part->boxes.data,
                            .edges = part->edges.data,
                            .n_boxes = part->boxes.length,
                            .n_edges = part->edges.length,
                            .cut_long_edges = cut_long_edges };

  part->layout = weft_layout_new_flat (&input, cancellable, error);
  return part->layout != NULL;
}

/* Moves the cluster into its frame, whose top and bottom run through the gates. */
static WeftLayoutBox
frame_cluster (Part *part)
{
  const WeftLayoutBox *boxes = part->boxes.data;
  int top = END_PADDING, bottom = END_PADDING / 2, left = SIDE_PADDING;

  for (gsize i = 0; i < part->boxes.length; i++)
    if (boxes[i].pin == WEFT_PIN_TOP)
      {
        top = 0;
        left = MAX (left, TITLE_WIDTH - part->layout->boxes[i].x);
      }
    else if (boxes[i].pin == WEFT_PIN_BOTTOM)
      bottom = 0;

  weft_layout_move (part->layout, left, top);
  return (WeftLayoutBox){ .width = left + part->layout->bounds.width + SIDE_PADDING,
                          .height = part->layout->bounds.height + top + bottom };
}

static void
connect_gates (Clusters *self)
{
  Part *outer = &self->parts[self->input->n_clusters];

  for (gsize i = 0; i < outer->edges.length; i++)
    {
      WeftLayoutEdge *edge = &weft_vector_index (&outer->edges, WeftLayoutEdge, i);
      const Pieces *pieces = &self->pieces[weft_vector_index (&outer->originals, guint32, i)];
      const Part *from = &self->parts[edge->from], *to = &self->parts[edge->to];

      edge->from_x = from->layout->boxes[get_edge (from, pieces->first)->to].x;
      edge->to_x = to->layout->boxes[get_edge (to, pieces->last)->from].x;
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
  layout->clusters = g_steal_pointer (&outer->layout->boxes);
  gather_points (self, layout);

  for (guint32 i = 0; i < input->n_boxes; i++)
    layout->boxes[i] = self->parts[input->boxes[i].cluster].layout->boxes[self->inner_boxes[i]];

  for (guint32 i = 0; i < input->n_edges; i++)
    {
      const Pieces *pieces = &self->pieces[i];
      const WeftLayoutEdge *edge = &input->edges[i];
      WeftRoute *route = &layout->routes[i];

      *route = (WeftRoute){ WEFT_NONE, WEFT_NONE };
      if (pieces->outer != WEFT_NONE)
        {
          append_piece (layout, route, &self->parts[input->boxes[edge->from].cluster],
                        pieces->first);
          append_piece (layout, route, outer, pieces->outer);
        }
      append_piece (layout, route, &self->parts[input->boxes[edge->to].cluster], pieces->last);
    }

  return layout;
}

static WeftLayout *
lay_out (Clusters *self, GCancellable *cancellable, GError **error)
{
  const WeftLayoutInput *input = self->input;
  Part *outer = &self->parts[input->n_clusters];

  for (guint32 i = 0; i < input->n_boxes; i++)
    self->inner_boxes[i] = add_box (&self->parts[input->boxes[i].cluster], input->boxes[i]);
  split_edges (self);

  for (guint32 i = 0; i < input->n_clusters; i++)
    {
      if (!lay_out_part (&self->parts[i], input->cut_long_edges, cancellable, error))
        return NULL;
      add_box (outer, frame_cluster (&self->parts[i]));
    }

  connect_gates (self);
  if (!lay_out_part (outer, input->cut_long_edges, cancellable, error))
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
  g_autofree guint32 *inner_boxes = g_new (guint32, input->n_boxes);
  g_autofree Pieces *pieces = g_new0 (Pieces, input->n_edges);
  Clusters self = { input, parts, inner_boxes, pieces };
  WeftLayout *layout = lay_out (&self, cancellable, error);

  for (guint32 i = 0; i <= input->n_clusters; i++)
    {
      weft_vector_clear (&parts[i].boxes);
      weft_vector_clear (&parts[i].edges);
      weft_vector_clear (&parts[i].originals);
      g_clear_pointer (&parts[i].layout, weft_layout_free);
    }

  return layout;
}
