/*
 * Gives each vertex its x. The heaviest segments that do not cross are made vertical, which joins
 * vertices into rigid columns; the solver then brings the columns together.
 */

#include "config.h"

#include "graph/layout/weft-layers.h"
#include "graph/layout/weft-solver.h"

#include <string.h>

#define BOX_SPACING 18
#define WAYPOINT_SPACING 10
/* A trunk that is rigid for longer would keep all around it as far apart as its widest layer. */
#define RIGID_LAYERS 4

#define MAX_STRAIGHTENING 40

#define BOX_HINT_WEIGHT 14
#define WAYPOINT_HINT_WEIGHT 1

/* How far from its hint a box may be taken to keep the spine straight. */
#define MAX_SPINE_CORRECTION 60

static const int pull_weights[] = {
  [WEFT_PULL_NORMAL] = 8,
  [WEFT_PULL_ANCHOR] = 8,
  [WEFT_PULL_TIGHT] = 16,
  [WEFT_PULL_SPINE] = 32,
};

/* A choice of segments that do not cross, ending in @segment. */
typedef struct
{
  guint64 weight;
  guint32 segment;
} Chain;

typedef struct
{
  WeftLayers *layers;
  guint32 *places;  /* of each vertex, in its layer */
  guint32 *columns; /* of each vertex */
  int *shifts;      /* of each vertex, from its column */
  guint32 *reach;   /* of each vertex: how far the spine goes on below it */
  Chain *chains; /* of each segment: the weight of the best that ends in it, and the one before */
  Chain *tree;
  guint32 n_columns;
} Placing;

static gboolean
is_waypoint (const WeftLayers *layers, guint32 vertex)
{
  return vertex >= layers->input->n_boxes;
}

static int
get_spacing (const WeftLayers *layers, guint32 left, guint32 right)
{
  return is_waypoint (layers, left) && is_waypoint (layers, right) ? WAYPOINT_SPACING : BOX_SPACING;
}

/* At a branch, the spine goes straight on into the side with more to it. */
static void
measure_reach (Placing *self)
{
  const WeftLayers *layers = self->layers;

  for (guint32 i = layers->n_vertices; i > 0; i--)
    {
      guint32 vertex = layers->rows.rows[i - 1];

      WEFT_FOR_BUCKET (row, &layers->incident[WEFT_UPPER], vertex)
        if (layers->segments[row].pull == WEFT_PULL_SPINE)
          self->reach[vertex] =
              MAX (self->reach[vertex], self->reach[layers->segments[row].ends[WEFT_LOWER]]
                                            + !is_waypoint (layers, vertex));
    }
}

/* How much it is worth to make @segment vertical, or 0 to leave it to the solver. */
static guint64
get_priority (const Placing *self, const WeftSegment *segment)
{
  const WeftLayers *layers = self->layers;
  guint32 upper = segment->ends[WEFT_UPPER], lower = segment->ends[WEFT_LOWER];
  guint n_waypoints = is_waypoint (layers, upper) + is_waypoint (layers, lower);
  int upper_hint = layers->vertices[upper].hint, lower_hint = layers->vertices[lower].hint;
  int tolerance = segment->pull == WEFT_PULL_SPINE ? MAX_SPINE_CORRECTION : 0;

  if (upper_hint != WEFT_NO_HINT && lower_hint != WEFT_NO_HINT
      && ABS (upper_hint + segment->offsets[WEFT_UPPER] - lower_hint - segment->offsets[WEFT_LOWER])
             > tolerance)
    return 0;
  if (segment->pull != WEFT_PULL_SPINE)
    return n_waypoints == 2 && layers->vertices[upper].layer % RIGID_LAYERS != 0 ? 4 : 0;

  return 64 + 32 * (self->reach[lower] + 1 >= self->reach[upper]) + 8 * (n_waypoints != 1);
}

/* The heaviest chain among the lower places before @end. */
static Chain
find_chain (const Placing *self, guint32 end)
{
  Chain best = { 0, WEFT_NONE };

  for (guint32 i = end; i > 0; i -= i & -i)
    if (self->tree[i].weight > best.weight)
      best = self->tree[i];

  return best;
}

/* Joins vertices of @layer to columns above it: a heaviest increasing subsequence. */
static void
align_layer (Placing *self, guint32 layer)
{
  const WeftLayers *layers = self->layers;
  const WeftBuckets *below = &layers->incident[WEFT_UPPER];
  guint32 size = weft_buckets_count (&layers->rows, layer);

  memset (self->tree, 0, (size + 1) * sizeof (Chain));
  WEFT_FOR_BUCKET (vertex, &layers->rows, layer - 1)
    {
      WEFT_FOR_BUCKET (row, below, vertex)
        {
          guint64 priority = get_priority (self, &layers->segments[row]);

          if (priority == 0)
            continue;
          self->chains[row] = find_chain (self, self->places[layers->segments[row].ends[1]]);
          self->chains[row].weight += priority;
        }
      WEFT_FOR_BUCKET (row, below, vertex)
        if (self->chains[row].weight > 0)
          for (guint32 i = self->places[layers->segments[row].ends[1]] + 1; i <= size; i += i & -i)
            if (self->chains[row].weight > self->tree[i].weight)
              self->tree[i] = (Chain){ self->chains[row].weight, row };
    }

  for (guint32 row = find_chain (self, size).segment; row != WEFT_NONE;
       row = self->chains[row].segment)
    {
      const WeftSegment *segment = &layers->segments[row];
      guint32 upper = segment->ends[WEFT_UPPER], lower = segment->ends[WEFT_LOWER];

      self->columns[lower] = self->columns[upper];
      self->shifts[lower] =
          self->shifts[upper] + segment->offsets[WEFT_UPPER] - segment->offsets[WEFT_LOWER];
    }
}

static void
form_columns (Placing *self)
{
  const WeftLayers *layers = self->layers;

  for (guint32 layer = 0; layer < layers->n_layers; layer++)
    {
      guint32 place = 0;

      WEFT_FOR_BUCKET (vertex, &layers->rows, layer)
        self->places[vertex] = place++;
      if (layer > 0)
        align_layer (self, layer);
      WEFT_FOR_BUCKET (vertex, &layers->rows, layer)
        if (self->columns[vertex] == WEFT_NONE)
          self->columns[vertex] = self->n_columns++;
    }
}

static void
separate_columns (const Placing *self, WeftSolver *solver)
{
  const WeftLayers *layers = self->layers;
  /* Columns often run side by side for long, and one limit between them is enough. */
  g_autofree guint32 *last_right = weft_rows_new_none (self->n_columns);
  g_autofree int *last_gap = g_new (int, self->n_columns);

  for (guint32 i = 1; i < layers->n_vertices; i++)
    {
      guint32 left = layers->rows.rows[i - 1], right = layers->rows.rows[i];
      guint32 column = self->columns[left];
      int gap = self->shifts[left] + layers->vertices[left].width - self->shifts[right];

      if (self->places[right] == 0)
        continue;

      gap += get_spacing (layers, left, right);
      if (last_right[column] == self->columns[right] && last_gap[column] >= gap)
        continue;

      last_right[column] = self->columns[right];
      last_gap[column] = gap;
      weft_solver_keep_apart (solver, column, self->columns[right], gap, 0);
    }
}

static void
attract (const Placing *self, WeftSolver *solver, const WeftSegment *segment, int weight)
{
  guint32 a = segment->ends[0], b = segment->ends[1];

  weft_solver_attract (
      solver, self->columns[a], self->columns[b],
      self->shifts[a] + segment->offsets[0] - self->shifts[b] - segment->offsets[1], weight);
}

static void
attract_columns (const Placing *self, WeftSolver *solver)
{
  const WeftLayers *layers = self->layers;

  for (guint32 i = 0; i < layers->n_segments; i++)
    {
      const WeftSegment *segment = &layers->segments[i];
      guint n_waypoints =
          is_waypoint (layers, segment->ends[0]) + is_waypoint (layers, segment->ends[1]);

      attract (self, solver, segment, pull_weights[segment->pull] * (n_waypoints == 2 ? 3 : 1));
    }

  /* Parts that only cut edges join would otherwise be anywhere. */
  for (guint32 i = 0; i < layers->n_cut; i++)
    {
      const WeftLayoutEdge *edge = &layers->input->edges[layers->cut[i]];

      attract (self, solver, &(WeftSegment){ .ends = { edge->from, edge->to } }, 1);
    }
}

static int
get_hint_weight (const WeftLayers *layers, guint32 vertex)
{
  if (is_waypoint (layers, vertex))
    return WAYPOINT_HINT_WEIGHT;

  return layers->input->boxes[vertex].is_held ? WEFT_HELD_WEIGHT : BOX_HINT_WEIGHT;
}

/* Hints count from the last variable. */
static void
add_hints (const Placing *self, WeftSolver *solver, int *x)
{
  const WeftLayers *layers = self->layers;

  for (guint32 i = 0; i < layers->n_vertices; i++)
    {
      const WeftVertex *vertex = &layers->vertices[i];

      x[self->columns[i]] = vertex->x - self->shifts[i];
      if (vertex->hint != WEFT_NO_HINT)
        weft_solver_attract (solver, self->n_columns, self->columns[i],
                             vertex->hint - self->shifts[i], get_hint_weight (layers, i));
    }
}

/* Narrows the range to where @waypoint could go. Returns %FALSE, and leaves it, if that is empty.
 */
static gboolean
narrow_room (const Placing *self, guint32 waypoint, int *low, int *high)
{
  const WeftLayers *layers = self->layers;
  const WeftVertex *vertex = &layers->vertices[waypoint];
  const guint32 *at = weft_buckets_get (&layers->rows, vertex->layer) + self->places[waypoint];
  int play = vertex->hint == vertex->x ? 0 : MAX_STRAIGHTENING;
  int left = MAX (*low, vertex->x - play), right = MIN (*high, vertex->x + play);

  if (self->places[waypoint] > 0)
    left = MAX (left, layers->vertices[at[-1]].x + layers->vertices[at[-1]].width
                          + get_spacing (layers, at[-1], waypoint));
  if (self->places[waypoint] + 1 < weft_buckets_count (&layers->rows, vertex->layer))
    right = MIN (right, layers->vertices[at[1]].x - get_spacing (layers, waypoint, at[1]));
  if (left > right)
    return FALSE;

  *low = left;
  *high = right;
  return TRUE;
}

/* The solver counts distance, not bends, so it leaves small jogs where there is room for none. */
static void
straighten_trunk (const Placing *self, const WeftTrunk *trunk)
{
  WeftVertex *vertices = self->layers->vertices;
  guint32 end = trunk->first_waypoint + trunk->n_waypoints;

  for (guint32 first = trunk->first_waypoint, next; first < end; first = next)
    {
      int low = G_MININT, high = G_MAXINT, x = vertices[first].x;

      for (next = first; next < end && narrow_room (self, next, &low, &high); next++)
        continue;

      /* Either end may be in line with a port. */
      x = x >= low && x <= high ? x : CLAMP (vertices[next - 1].x, low, high);
      for (guint32 i = first; i < next; i++)
        vertices[i].x = x;
    }
}

void
weft_layers_place (WeftLayers *layers)
{
  g_autofree guint32 *places = g_new (guint32, layers->n_vertices);
  g_autofree guint32 *columns = weft_rows_new_none (layers->n_vertices);
  g_autofree int *shifts = g_new0 (int, layers->n_vertices);
  g_autofree guint32 *reach = g_new0 (guint32, layers->n_vertices);
  g_autofree Chain *chains = g_new0 (Chain, layers->n_segments);
  g_autofree Chain *tree = g_new (Chain, layers->n_vertices + 1);
  g_autofree int *x = NULL;
  g_auto (WeftSolver) solver = { 0 };
  Placing self = { layers, places, columns, shifts, reach, chains, tree, 0 };

  measure_reach (&self);
  form_columns (&self);

  solver.n_variables = self.n_columns + 1;
  x = g_new0 (int, solver.n_variables);
  separate_columns (&self, &solver);
  attract_columns (&self, &solver);
  if (layers->input->previous != NULL)
    add_hints (&self, &solver, x);
  weft_solver_solve (&solver, x, weft_layout_get_effort (self.n_columns * 2, 3, 24));

  for (guint32 i = 0; i < layers->n_vertices; i++)
    layers->vertices[i].x = x[columns[i]] + shifts[i] - x[self.n_columns];
  for (guint32 i = 0; i < layers->n_trunks; i++)
    straighten_trunk (&self, &layers->trunks[i]);
}
