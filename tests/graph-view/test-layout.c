#include "config.h"

#include <string.h>

#include "graph/layout/weft-layout.h"
#include "graph/layout/weft-solver.h"
#include "paint/weft-raster.h"
#include "support/weft-test.h"

#define WIDTH 60

typedef struct
{
  WeftVector boxes;
  WeftVector edges;
} Graph;

static void
graph_clear (Graph *self)
{
  weft_vector_clear (&self->boxes);
  weft_vector_clear (&self->edges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Graph, graph_clear)

static WeftLayoutEdge *
join (Graph *self, guint32 from, guint32 to, WeftLayoutPull pull)
{
  guint32 row = self->edges.length;

  for (guint32 box = self->boxes.length; box <= MAX (from, to); box++)
    *weft_vector_push (&self->boxes, WeftLayoutBox) =
        (WeftLayoutBox){ .width = WIDTH, .height = 24, .previous = box };
  *weft_vector_push (&self->edges, WeftLayoutEdge) =
      (WeftLayoutEdge){ from, to, WIDTH / 2, WIDTH / 2, row, pull, FALSE };

  return &weft_vector_last (&self->edges, WeftLayoutEdge);
}

static WeftLayoutInput
get_input (const Graph *self)
{
  return (WeftLayoutInput){ .boxes = self->boxes.data,
                            .edges = self->edges.data,
                            .n_boxes = self->boxes.length,
                            .n_edges = self->edges.length };
}

static WeftLayout *
lay_out (WeftLayoutInput input)
{
  g_autoptr (GError) error = NULL;
  WeftLayout *layout = weft_layout_new (&input, NULL, &error);

  g_assert_no_error (error);
  return layout;
}

/* Cycles, self-loops, parallel edges, boxes alone and of all sizes. */
static void
make_random (Graph *self, GRand *random, int n_boxes, int n_clusters)
{
  for (int i = g_rand_int_range (random, 1, 2 * n_boxes + 1); i > 0; i--)
    {
      int from = g_rand_int_range (random, 0, n_boxes);
      int to =
          g_rand_boolean (random) ? (from + 1) % n_boxes : g_rand_int_range (random, 0, n_boxes);
      WeftLayoutEdge *edge =
          join (self, from, to, g_rand_int_range (random, 0, WEFT_PULL_SPINE + 1));

      edge->from_x = 20 * g_rand_int_range (random, 1, 3);
      edge->to_x = g_rand_int_range (random, 1, WIDTH);
      edge->closes_loop = g_rand_int_range (random, 0, 20) == 0;
    }

  for (gsize i = 0; i < self->boxes.length; i++)
    {
      WeftLayoutBox *box = &weft_vector_index (&self->boxes, WeftLayoutBox, i);

      box->width += g_rand_int_range (random, 0, 120);
      box->height += g_rand_int_range (random, 0, 40);
      box->cluster = g_rand_int_range (random, 0, MAX (n_clusters, 1));
    }
}

static gboolean
overlap (WeftLayoutRect a, WeftLayoutRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static gboolean
contains (WeftLayoutRect outer, WeftLayoutRect inner)
{
  return outer.x <= inner.x && outer.y <= inner.y && inner.x + inner.width <= outer.x + outer.width
         && inner.y + inner.height <= outer.y + outer.height;
}

static void
assert_clear_of (const WeftLayout *layout, WeftLayoutRect box)
{
  cairo_rectangle_t inside = { box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1 };

  for (const WeftRoutePoint *to = layout->points; to < layout->points + layout->n_points; to++)
    if (to->parent != WEFT_NONE)
      {
        double x0 = layout->points[to->parent].x, y0 = layout->points[to->parent].y, x1 = to->x,
               y1 = to->y;

        g_assert_false (weft_clip_line (&x0, &y0, &x1, &y1, &inside));
      }
}

static void
assert_sound (const WeftLayoutInput *input, const WeftLayout *layout)
{
  for (guint32 i = 0; i < input->n_boxes; i++)
    {
      g_assert_true (contains (layout->bounds, layout->boxes[i]));
      if (input->n_clusters > 0)
        g_assert_true (contains (layout->clusters[input->boxes[i].cluster], layout->boxes[i]));
      for (guint32 k = 0; k < i; k++)
        g_assert_false (overlap (layout->boxes[i], layout->boxes[k]));
      assert_clear_of (layout, layout->boxes[i]);
    }

  for (guint32 i = 0; i < input->n_edges; i++)
    {
      const WeftLayoutEdge *edge = &input->edges[i];
      const WeftRoute *route = &layout->routes[i];
      guint32 start = weft_layout_find_route_start (layout, route->stub != WEFT_NONE ? route->stub
                                                                                     : route->end);

      g_assert_true (input->cut_long_edges || route->stub == WEFT_NONE);
      g_assert_cmpint (layout->points[start].x, ==, layout->boxes[edge->from].x + edge->from_x);
      g_assert_cmpint (layout->points[start].y, ==,
                       layout->boxes[edge->from].y + layout->boxes[edge->from].height);
      g_assert_cmpint (layout->points[route->end].x, ==, layout->boxes[edge->to].x + edge->to_x);
      g_assert_cmpint (layout->points[route->end].y, ==, layout->boxes[edge->to].y);
    }
}

static void
test_random_graphs (void)
{
  for (guint seed = 0; seed < 150; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_auto (Graph) graph = { 0 };
      g_autoptr (WeftLayout) layout = NULL;
      g_autoptr (WeftLayout) again = NULL;
      WeftLayoutInput input;

      make_random (&graph, random, seed % 25 == 0 ? 300 : 1 + seed % 60, seed % 3 == 0 ? 4 : 0);
      input = get_input (&graph);
      input.n_clusters = seed % 3 == 0 ? 4 : 0;
      input.cut_long_edges = seed % 2;

      layout = lay_out (input);
      assert_sound (&input, layout);
      again = lay_out (input);
      g_assert_cmpmem (layout->boxes, input.n_boxes * sizeof *layout->boxes, again->boxes,
                       input.n_boxes * sizeof *again->boxes);
      g_assert_cmpmem (layout->points, layout->n_points * sizeof *layout->points, again->points,
                       again->n_points * sizeof *again->points);
    }
}

/* Hints are only wishes: those of an unrelated graph must do no harm. */
static void
test_random_hints (void)
{
  for (guint seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_auto (Graph) before = { 0 };
      g_auto (Graph) after = { 0 };
      g_autoptr (WeftLayout) previous = NULL;
      g_autoptr (WeftLayout) layout = NULL;
      int n_clusters = seed % 2 * 5;
      WeftLayoutInput input;

      make_random (&before, random, 30, n_clusters);
      make_random (&after, random, 40, n_clusters);
      for (gsize i = before.boxes.length; i < after.boxes.length; i++)
        weft_vector_index (&after.boxes, WeftLayoutBox, i).previous = WEFT_NONE;
      for (gsize i = before.edges.length; i < after.edges.length; i++)
        weft_vector_index (&after.edges, WeftLayoutEdge, i).previous = WEFT_NONE;

      input = get_input (&before);
      input.n_clusters = n_clusters;
      previous = lay_out (input);

      input = get_input (&after);
      input.n_clusters = n_clusters;
      input.previous = previous;
      previous->fresh_sprawl = G_MAXINT;
      layout = lay_out (input);
      assert_sound (&input, layout);
    }
}

/* A spine of ten, each with an operand, and a branch that skips some of it. */
static void
make_program (Graph *self)
{
  for (guint32 i = 0; i < 9; i++)
    join (self, i, i + 1, WEFT_PULL_SPINE);
  for (guint32 i = 1; i < 10; i++)
    join (self, 9 + i, i, WEFT_PULL_NORMAL)->to_x = WIDTH - 10;
  *join (self, 2, 7, WEFT_PULL_SPINE) =
      (WeftLayoutEdge){ 2, 7, 10, 10, 18, WEFT_PULL_SPINE, FALSE };
}

static void
test_spine_is_straight (void)
{
  g_auto (Graph) graph = { 0 };
  g_autoptr (WeftLayout) layout = NULL;

  make_program (&graph);
  layout = lay_out (get_input (&graph));

  for (guint32 i = 1; i < 10; i++)
    {
      g_assert_cmpint (layout->boxes[i].x, ==, layout->boxes[0].x);
      g_assert_cmpuint (layout->layers[i], ==, layout->layers[i - 1] + 1);
      g_assert_cmpuint (layout->layers[9 + i], ==, layout->layers[i] - 1);
      g_assert_cmpint (layout->boxes[9 + i].x, >, layout->boxes[0].x);
    }
}

static void
test_loop_turns_at_its_phi (void)
{
  enum
  {
    STEP,
    ONE,
    START,
    HEADER,
    BODY,
    END,
    PHI
  };
  g_auto (Graph) graph = { 0 };
  g_autoptr (WeftLayout) layout = NULL;

  /* A search from ONE meets the cycle at STEP, which would turn the wrong edge. */
  join (&graph, ONE, STEP, WEFT_PULL_NORMAL);
  join (&graph, STEP, PHI, WEFT_PULL_NORMAL);
  join (&graph, PHI, STEP, WEFT_PULL_NORMAL);
  join (&graph, ONE, PHI, WEFT_PULL_NORMAL);
  join (&graph, HEADER, PHI, WEFT_PULL_ANCHOR);
  join (&graph, END, HEADER, WEFT_PULL_SPINE);
  for (guint32 i = START; i < END; i++)
    join (&graph, i, i + 1, WEFT_PULL_SPINE);
  layout = lay_out (get_input (&graph));

  g_assert_cmpuint (layout->layers[HEADER], <, layout->layers[PHI]);
  g_assert_cmpuint (layout->layers[PHI], <, layout->layers[STEP]);
  g_assert_cmpuint (layout->layers[BODY], <, layout->layers[END]);
}

static void
test_trunks_and_stubs (void)
{
  g_auto (Graph) graph = { 0 };
  g_autoptr (WeftLayout) layout = NULL;
  WeftLayoutInput input;

  for (guint32 i = 1; i < 200; i++)
    join (&graph, i, i + 1, WEFT_PULL_SPINE);
  join (&graph, 0, 2, WEFT_PULL_NORMAL);
  join (&graph, 0, 6, WEFT_PULL_NORMAL);
  join (&graph, 0, 200, WEFT_PULL_NORMAL);
  input = get_input (&graph);
  input.cut_long_edges = TRUE;
  layout = lay_out (input);

  g_assert_cmpuint (weft_layout_find_route_start (layout, layout->routes[199].end), ==,
                    weft_layout_find_route_start (layout, layout->routes[200].end));
  g_assert_cmpuint (layout->routes[200].stub, ==, WEFT_NONE);
  g_assert_cmpuint (layout->routes[201].stub, !=, WEFT_NONE);
}

static void
test_survivors_stay (void)
{
  g_auto (Graph) graph = { 0 };
  g_autoptr (WeftLayout) before = NULL;
  g_autoptr (WeftLayout) after = NULL;
  WeftLayoutInput input;

  make_program (&graph);
  before = lay_out (get_input (&graph));

  /* Without hints, a new box at the top left would shift all the others. */
  *join (&graph, 19, 0, WEFT_PULL_NORMAL) =
      (WeftLayoutEdge){ 19, 0, WIDTH - 1, 1, WEFT_NONE, WEFT_PULL_NORMAL, FALSE };
  weft_vector_last (&graph.boxes, WeftLayoutBox).previous = WEFT_NONE;
  input = get_input (&graph);
  input.previous = before;
  after = lay_out (input);

  assert_sound (&input, after);
  g_assert_cmpmem (before->boxes, 19 * sizeof *before->boxes, after->boxes,
                   19 * sizeof *after->boxes);
}

static void
test_survivors_stay_in_clusters (void)
{
  g_auto (Graph) graph = { 0 };
  g_autoptr (WeftLayout) before = NULL;
  g_autoptr (WeftLayout) after = NULL;
  WeftLayoutBox *boxes;
  WeftLayoutInput input;

  make_program (&graph);
  boxes = graph.boxes.data;
  for (guint32 i = 1; i < 10; i++)
    boxes[i].cluster = boxes[9 + i].cluster = i / 4;
  input = get_input (&graph);
  input.n_clusters = 3;
  before = lay_out (input);

  /* The first cluster grows at its top left, and all are numbered anew. */
  *join (&graph, 19, 0, WEFT_PULL_NORMAL) =
      (WeftLayoutEdge){ 19, 0, WIDTH - 1, 1, WEFT_NONE, WEFT_PULL_NORMAL, FALSE };
  boxes = graph.boxes.data;
  boxes[19].previous = WEFT_NONE;
  for (guint32 i = 0; i <= 19; i++)
    boxes[i].cluster = (boxes[i].cluster + 1) % 3;
  input = get_input (&graph);
  input.n_clusters = 3;
  input.previous = before;
  after = lay_out (input);

  assert_sound (&input, after);
  g_assert_cmpmem (before->boxes, 19 * sizeof *before->boxes, after->boxes,
                   19 * sizeof *after->boxes);
}

static void
test_deep_graph (void)
{
  const guint32 depth = 200000;
  g_auto (Graph) graph = { 0 };
  g_autoptr (WeftLayout) layout = NULL;

  for (guint32 i = 0; i < depth; i++)
    join (&graph, i, (i + 1) % depth, WEFT_PULL_SPINE);
  layout = lay_out (get_input (&graph));

  g_assert_cmpuint (layout->layers[depth - 1], ==, depth - 1);
}

static void
test_refusals (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_auto (Graph) graph = { 0 };
  WeftLayoutInput input;

  for (guint32 i = 0; i < 8000; i++)
    {
      join (&graph, i, i + 1, WEFT_PULL_SPINE);
      join (&graph, i, 8000, WEFT_PULL_NORMAL);
    }
  input = get_input (&graph);
  g_assert_null (weft_layout_new (&input, cancellable, &error));
  g_assert_error (error, WEFT_ERROR, WEFT_ERROR_LIMIT);

  g_clear_error (&error);
  g_cancellable_cancel (cancellable);
  input.cut_long_edges = TRUE;
  g_assert_null (weft_layout_new (&input, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* No variable gains by moving alone, since each is held by a stronger neighbour. */
static void
test_solver_moves_groups (void)
{
  g_auto (WeftSolver) solver = { .n_variables = 5 };
  int x[] = { 0, 0, 100, 100, 0 };

  weft_solver_attract (&solver, 0, 1, 0, 10);
  weft_solver_attract (&solver, 2, 3, 0, 10);
  weft_solver_attract (&solver, 1, 2, 0, 1);
  weft_solver_keep_apart (&solver, 0, 4, 7, 0);
  weft_solver_keep_apart (&solver, 4, 3, 8, 0);
  weft_solver_solve (&solver, x, 6);

  g_assert_cmpint (x[1], ==, x[0]);
  g_assert_cmpint (x[2], ==, x[3]);
  g_assert_cmpint (x[3] - x[0], ==, 15);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/layout/random-graphs", test_random_graphs);
  g_test_add_func ("/layout/random-hints", test_random_hints);
  g_test_add_func ("/layout/spine-is-straight", test_spine_is_straight);
  g_test_add_func ("/layout/loop-turns-at-its-phi", test_loop_turns_at_its_phi);
  g_test_add_func ("/layout/trunks-and-stubs", test_trunks_and_stubs);
  g_test_add_func ("/layout/survivors-stay", test_survivors_stay);
  g_test_add_func ("/layout/survivors-stay-in-clusters", test_survivors_stay_in_clusters);
  g_test_add_func ("/layout/deep-graph", test_deep_graph);
  g_test_add_func ("/layout/refusals", test_refusals);
  g_test_add_func ("/layout/solver-moves-groups", test_solver_moves_groups);

  return g_test_run ();
}
