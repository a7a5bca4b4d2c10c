/* Orders each layer so that few segments cross: barycentre sweeps, then swaps of neighbours. */

#include "config.h"

#include <string.h>

#include "graph/layout/weft-crossings.h"
#include "graph/layout/weft-rethreading.h"
#include "util/weft-hash.h"
#include "util/weft-vector.h"

#define MAX_ATTEMPTS 8
#define ATTEMPT_BUDGET 1600 /* segments */
#define SIFT_REACH 24
#define RETHREADING_BUDGET 1600000

typedef struct
{
  WeftLayers *layers;
  WeftCrossings crossings;
  /* Laid out as the rows of the layers' `incident`: the ports at the far ends, ascending. */
  guint32 *far_ports[2];
  guint32 *n_far;
  float *keys;
  guint32 *scratch;
} Ordering;

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const float *keys = user_data;
  float p = keys[*(const guint32 *) a], q = keys[*(const guint32 *) b];

  return WEFT_COMPARE (p, q);
}

static void
sort_by_keys (Ordering *self)
{
  const WeftBuckets *rows = &self->layers->rows;

  for (guint32 layer = 0; layer < self->layers->n_layers; layer++)
    weft_rows_sort (weft_buckets_get (rows, layer), weft_buckets_count (rows, layer), compare_keys,
                    self->keys);
}

/* The layer at the far end of the segments that have their @side in @layer, or %WEFT_NONE. */
static guint32
get_far_layer (const WeftLayers *layers, guint32 layer, int side)
{
  if (side == WEFT_LOWER)
    return layer > 0 ? layer - 1 : WEFT_NONE;
  return layer + 1 < layers->n_layers ? layer + 1 : WEFT_NONE;
}

/* Vertices without segments on @side keep their places. */
static void
sort_by_barycentre (Ordering *self, guint32 layer, int side)
{
  const WeftLayers *layers = self->layers;
  const WeftBuckets *incident = &layers->incident[side];
  guint32 *row = weft_buckets_get (&layers->rows, layer);
  guint32 n_sorted = 0;

  weft_crossings_number_ports (&self->crossings, get_far_layer (layers, layer, side), !side);
  WEFT_FOR_BUCKET (vertex, &layers->rows, layer)
    {
      guint64 sum = 0, total = 0;

      WEFT_FOR_BUCKET (segment, incident, vertex)
        {
          guint weight = layers->segments[segment].pull >= WEFT_PULL_TIGHT ? 2 : 1;

          sum += (guint64) weight * self->crossings.ports[segment][!side];
          total += weight;
        }
      if (total > 0)
        {
          self->keys[vertex] = (float) sum / total;
          self->scratch[n_sorted++] = vertex;
        }
    }

  weft_rows_sort (self->scratch, n_sorted, compare_keys, self->keys);
  for (guint32 i = 0, next = 0; next < n_sorted; i++)
    if (weft_buckets_count (incident, row[i]) > 0)
      row[i] = self->scratch[next++];
}

static void
collect_far_ports (Ordering *self, guint32 layer, int side)
{
  const WeftLayers *layers = self->layers;
  guint32 far = get_far_layer (layers, layer, side);

  if (far == WEFT_NONE)
    return;

  weft_crossings_number_ports (&self->crossings, far, !side);
  WEFT_FOR_BUCKET (vertex, &layers->rows, layer)
    self->n_far[vertex] = layers->incident[side].starts[vertex];
  WEFT_FOR_BUCKET (vertex, &layers->rows, far)
    WEFT_FOR_BUCKET (segment, &layers->incident[!side], vertex)
      self->far_ports[side][self->n_far[layers->segments[segment].ends[side]]++] =
          self->crossings.ports[segment][!side];
}

/* How many fewer crossings there are with @right before @left. */
static inline gint64
get_swap_gain (const Ordering *self, guint32 left, guint32 right)
{
  gint64 gain = 0;

  for (int side = WEFT_UPPER; side <= WEFT_LOWER; side++)
    {
      const guint32 *starts = self->layers->incident[side].starts;
      const guint32 *ports = self->far_ports[side];
      guint32 first = starts[right], end = starts[right + 1], below = first, above = first;

      for (guint32 i = starts[left]; i < starts[left + 1]; i++)
        {
          while (below < end && ports[below] < ports[i])
            below++;
          while (above < end && ports[above] <= ports[i])
            above++;
          gain += (gint64) (below - first) - (end - above);
        }
    }

  return gain;
}

/* Moves the vertex at @from to the place nearby where it crosses least. Vertices that both
 * have hints never pass each other. */
static void
sift (Ordering *self, guint32 *row, guint32 count, guint32 from, gboolean take_ties)
{
  const WeftVertex *vertices = self->layers->vertices;
  guint32 vertex = row[from], best = from;
  gboolean is_hinted = vertices[vertex].hint != WEFT_NO_HINT;
  gint64 best_gain = 0;

  for (int step = -1; step <= 1; step += 2)
    {
      gint64 gain = 0;

      for (guint32 i = from + step, left = SIFT_REACH; i < count && left > 0; i += step, left--)
        {
          if (is_hinted && vertices[row[i]].hint != WEFT_NO_HINT)
            break;

          gain += step * get_swap_gain (self, vertex, row[i]);
          if (gain > best_gain || (take_ties && gain == best_gain && best == from))
            {
              best_gain = gain;
              best = i;
            }
          if (gain < best_gain - 3)
            break;
        }
    }

  for (guint32 i = from; i != best; i += best > from ? 1 : -1)
    row[i] = row[best > from ? i + 1 : i - 1];
  row[best] = vertex;
}

static void
sift_layer (Ordering *self, guint32 layer, gboolean take_ties)
{
  guint32 *row = weft_buckets_get (&self->layers->rows, layer);
  guint32 count = weft_buckets_count (&self->layers->rows, layer);

  if (count < 2)
    return;

  collect_far_ports (self, layer, WEFT_UPPER);
  collect_far_ports (self, layer, WEFT_LOWER);
  for (guint32 i = 0; i < count; i++)
    sift (self, row, count, i, take_ties);
}

static void
sweep (Ordering *self, gboolean downwards)
{
  guint32 n_layers = self->layers->n_layers;

  for (guint32 i = 1; i < n_layers; i++)
    sort_by_barycentre (self, downwards ? i : n_layers - 1 - i,
                        downwards ? WEFT_LOWER : WEFT_UPPER);
}

static void
sift_all (Ordering *self, gboolean downwards, gboolean take_ties)
{
  guint32 n_layers = self->layers->n_layers;

  for (guint32 i = 0; i < n_layers; i++)
    sift_layer (self, downwards ? i : n_layers - 1 - i, take_ties);
}

/* A depth-first walk that leaves each vertex by its segments on @side draws trees untangled. */
static void
order_by_walk (Ordering *self, int side)
{
  WeftLayers *layers = self->layers;
  g_autofree guint32 *roots = g_memdup2 (layers->rows.rows, layers->n_vertices * sizeof (guint32));
  g_autofree guint32 *filled = g_new0 (guint32, layers->n_layers);
  g_autofree guint8 *is_seen = g_new0 (guint8, layers->n_vertices);
  g_autofree guint32 *stack = g_new (guint32, layers->n_segments + 1);

  for (guint32 i = 0; i < layers->n_vertices; i++)
    {
      guint32 depth = 0;

      stack[depth++] = roots[side == WEFT_UPPER ? i : layers->n_vertices - 1 - i];
      while (depth > 0)
        {
          guint32 vertex = stack[--depth], layer = layers->vertices[vertex].layer;
          const guint32 *segments = weft_buckets_get (&layers->incident[side], vertex);

          if (is_seen[vertex])
            continue;
          is_seen[vertex] = TRUE;
          weft_buckets_get (&layers->rows, layer)[filled[layer]++] = vertex;
          for (guint32 k = weft_buckets_count (&layers->incident[side], vertex); k > 0; k--)
            stack[depth++] = layers->segments[segments[k - 1]].ends[!side];
        }
    }
}

typedef struct
{
  guint32 *rows;
  guint64 crossings;
} Best;

static void
keep_if_better (Ordering *self, Best *best)
{
  guint64 crossings = weft_crossings_count (&self->crossings, 0, self->layers->n_layers);

  if (crossings >= best->crossings)
    return;

  best->crossings = crossings;
  memcpy (best->rows, self->layers->rows.rows, self->layers->n_vertices * sizeof (guint32));
}

static void
restore (Ordering *self, const Best *best)
{
  memcpy (self->layers->rows.rows, best->rows, self->layers->n_vertices * sizeof (guint32));
}

static void
shuffle (Ordering *self, guint seed)
{
  for (guint32 i = 0; i < self->layers->n_vertices; i++)
    self->keys[i] = (guint16) weft_hash_mix (weft_hash_mix (0, seed), i);
  sort_by_keys (self);
}

/* Two starts come from walks, and any further ones from a shuffle. */
static void
try_starts (Ordering *self,
            guint first,
            guint count,
            guint n_sweeps,
            Best *best,
            GCancellable *cancellable)
{
  for (guint start = first; start < first + count; start++)
    {
      if (start < 2)
        order_by_walk (self, start == 0 ? WEFT_LOWER : WEFT_UPPER);
      else
        shuffle (self, start);

      keep_if_better (self, best);
      for (guint i = 0;
           i < n_sweeps && best->crossings > 0 && !g_cancellable_is_cancelled (cancellable); i++)
        {
          sweep (self, (i + start) % 2 == 0);
          sift_all (self, (i + start) % 2 != 0, i % 4 >= 2);
          keep_if_better (self, best);
        }
    }

  restore (self, best);
}

/* Every crossing in a small graph is seen, and there is time to try several times over. */
static void
order_afresh (Ordering *self, GCancellable *cancellable)
{
  WeftLayers *layers = self->layers;
  g_autofree guint32 *best_rows = g_new (guint32, layers->n_vertices);
  g_autofree guint32 *rows = g_new (guint32, layers->n_vertices);
  guint n_sweeps = weft_layout_get_effort (layers->n_segments, 4, 32);
  guint n_starts = n_sweeps >= 12 ? 2 : 1;
  guint n_attempts = CLAMP (ATTEMPT_BUDGET / (layers->n_segments + 1), 1, MAX_ATTEMPTS);
  Best best = { best_rows, G_MAXUINT64 };

  for (guint i = 0; i < n_attempts && best.crossings > 0; i++)
    {
      Best attempt = { rows, G_MAXUINT64 };

      try_starts (self, i * n_starts, n_starts, n_sweeps / n_starts, &attempt, cancellable);
      if (attempt.crossings > 0)
        weft_layers_rethread (layers, RETHREADING_BUDGET);
      keep_if_better (self, &best);
    }

  restore (self, &best);
}

/* The vertices' x holds where the hints put them. */
static void
order_by_hints (Ordering *self)
{
  WeftLayers *layers = self->layers;

  for (guint32 i = 0; i < layers->n_vertices; i++)
    self->keys[i] = layers->vertices[i].x + layers->vertices[i].width / 2.f;
  sort_by_keys (self);

  sift_all (self, TRUE, FALSE);
  sift_all (self, FALSE, FALSE);
}

void
weft_layers_order (WeftLayers *layers, GCancellable *cancellable)
{
  g_autofree guint32 *far_ports = g_new (guint32, 2 * (gsize) layers->n_segments + 1);
  g_autofree guint32 *n_far = g_new (guint32, layers->n_vertices);
  g_autofree float *keys = g_new (float, layers->n_vertices);
  g_autofree guint32 *scratch = g_new (guint32, layers->n_vertices);
  Ordering self = { layers, { 0 }, { far_ports, far_ports + layers->n_segments },
                    n_far,  keys,  scratch };

  weft_crossings_init (&self.crossings, layers);
  if (layers->input->previous != NULL)
    order_by_hints (&self);
  else
    order_afresh (&self, cancellable);
  weft_crossings_clear (&self.crossings);
}
