/*
 * Sweeps move one vertex at a time, so they cannot take a long edge or a chain of boxes across to
 * the other side of something. This pulls such a thread out, one vertex a layer, and finds its
 * cheapest way through all the rest by dynamic programming. A slot is a gap between the other
 * vertices of a layer, numbered from 0 at the left.
 */

#include "config.h"

#include "graph/layout/weft-rethreading.h"

#include <string.h>

#include "graph/layout/weft-crossings.h"
#include "util/weft-vector.h"

#define MAX_PASSES 8

/* The least of a row of values, from the end of which amounts are taken. A value is out of the
 * running once a later one is as low, so each is kept as its distance from the one before. */
typedef struct
{
  gint64 *distances;
  guint32 *before;
  guint32 *next; /* towards the next that is still running */
  guint32 least;
} Minimum;

typedef struct
{
  WeftLayers *layers;
  WeftCrossings crossings;
  guint32 *places;
  guint32 *thread;   /* its vertices, from the top */
  guint32 *stitches; /* the segment from each of them to the next */
  guint32 length;
  guint8 *is_on_thread;
  gint64 *costs;    /* of each slot of the current layer */
  guint32 *choices; /* of each slot of each layer: the best slot above */
  guint32 *slots;
  Minimum minimum;
} Rethreading;

static void
minimum_settle (Minimum *self, guint32 at)
{
  while (at != self->least && self->distances[at] <= 0)
    {
      guint32 beaten = self->before[at];

      self->distances[at] += self->distances[beaten];
      self->before[at] = self->before[beaten];
      self->next[beaten] = at;
      if (beaten == self->least)
        self->least = at;
    }
}

static void
minimum_reset (Minimum *self, const gint64 *values, guint32 count)
{
  self->least = 0;
  for (guint32 i = 0; i < count; i++)
    {
      self->distances[i] = values[i] - (i > 0 ? values[i - 1] : 0);
      self->before[i] = i - 1;
      self->next[i] = i;
      minimum_settle (self, i);
    }
}

static void
minimum_lower_from (Minimum *self, guint32 at, gint64 amount)
{
  while (self->next[at] != at)
    at = self->next[at] = self->next[self->next[at]];

  self->distances[at] -= amount;
  minimum_settle (self, at);
}

static inline const WeftSegment *
get_segment (const Rethreading *self, guint32 segment)
{
  return &self->layers->segments[segment];
}

static inline gint64
get_port (const Rethreading *self, const WeftSegment *segment, int side)
{
  return ((gint64) self->places[segment->ends[side]] << 32) + segment->offsets[side];
}

/* What changes for the loose segments of @vertex when it passes @other, going right. */
static gint64
get_passing_cost (const Rethreading *self, guint32 vertex, guint32 other)
{
  gint64 cost = 0;

  for (int side = WEFT_UPPER; side <= WEFT_LOWER; side++)
    WEFT_FOR_BUCKET (own_row, &self->layers->incident[side], vertex)
      {
        const WeftSegment *own = get_segment (self, own_row);
        gint64 port = get_port (self, own, !side);

        if (self->is_on_thread[own->ends[!side]])
          continue;

        WEFT_FOR_BUCKET (row, &self->layers->incident[side], other)
          {
            const WeftSegment *segment = get_segment (self, row);
            gint64 apart = get_port (self, segment, !side) - port;

            if (!self->is_on_thread[segment->ends[!side]])
              cost += WEFT_COMPARE (apart, 0) * weft_segment_get_weight (own)
                      * weft_segment_get_weight (segment);
          }
      }

  return cost;
}

/* The same for @stitch against the segments that fan out beside it, from its far end to @other. */
static gint64
get_fanning_cost (const Rethreading *self, guint32 stitch, int side, guint32 other)
{
  const WeftSegment *own = get_segment (self, stitch);
  gint64 cost = 0;

  WEFT_FOR_BUCKET (row, &self->layers->incident[side], other)
    {
      const WeftSegment *segment = get_segment (self, row);
      int apart = segment->offsets[!side] - own->offsets[!side];

      if (segment->ends[!side] == own->ends[!side])
        cost += WEFT_COMPARE (apart, 0) * weft_segment_get_weight (segment);
    }

  return cost * weft_segment_get_weight (own);
}

/* The weight of the segments that have their @side at @vertex and do not touch the thread. */
static gint64
weigh_others (const Rethreading *self, guint32 vertex, int side)
{
  gint64 weight = 0;

  WEFT_FOR_BUCKET (row, &self->layers->incident[side], vertex)
    if (!self->is_on_thread[get_segment (self, row)->ends[!side]])
      weight += weft_segment_get_weight (get_segment (self, row));

  return weight;
}

static guint32 *
get_choices (const Rethreading *self, guint32 vertex)
{
  return self->choices + self->layers->rows.starts[self->layers->vertices[vertex].layer];
}

/* A stitch from slot i to slot j crosses the segments that start left of i, and those that end
 * left of j, but for twice those that do both. */
static void
extend (Rethreading *self, guint32 step)
{
  const WeftLayers *layers = self->layers;
  guint32 vertex = self->thread[step], slot = 0, *choices = get_choices (self, vertex);
  gboolean is_first = step == 0, is_last = step + 1 == self->length;
  int above = is_first ? 0 : weft_segment_get_weight (get_segment (self, self->stitches[step - 1]));
  int below = is_last ? 0 : weft_segment_get_weight (get_segment (self, self->stitches[step]));
  gint64 passed = 0;

  self->costs[0] = self->minimum.distances[self->minimum.least];
  choices[0] = self->minimum.least;
  WEFT_FOR_BUCKET (other, &layers->rows, layers->vertices[vertex].layer)
    {
      if (other == vertex)
        continue;

      passed += get_passing_cost (self, vertex, other);
      if (!is_last)
        passed += below * weigh_others (self, other, WEFT_UPPER)
                  + get_fanning_cost (self, self->stitches[step], WEFT_UPPER, other);
      if (!is_first)
        {
          guint32 place_above = self->places[self->thread[step - 1]];

          passed += get_fanning_cost (self, self->stitches[step - 1], WEFT_LOWER, other);
          WEFT_FOR_BUCKET (row, &layers->incident[WEFT_LOWER], other)
            {
              guint32 place = self->places[get_segment (self, row)->ends[WEFT_UPPER]];
              int weight = above * weft_segment_get_weight (get_segment (self, row));

              if (place == place_above)
                continue;
              passed += weight;
              minimum_lower_from (&self->minimum, place + (place < place_above), 2 * weight);
            }
        }

      self->costs[++slot] = passed + self->minimum.distances[self->minimum.least];
      choices[slot] = self->minimum.least;
    }

  minimum_reset (&self->minimum, self->costs, slot + 1);
}

/* Puts the thread into its @slots, which then hold where it was. */
static void
exchange_slots (Rethreading *self)
{
  for (guint32 i = 0; i < self->length; i++)
    {
      guint32 vertex = self->thread[i], from = self->places[vertex], to = self->slots[i];
      guint32 *row = weft_buckets_get (&self->layers->rows, self->layers->vertices[vertex].layer);
      int step = to > from ? 1 : -1;

      for (guint32 at = from; at != to; at += step)
        self->places[row[at] = row[at + step]] = at;
      self->places[row[to] = vertex] = to;
      self->slots[i] = from;
    }
}

/* The programme leaves out how loose segments of the thread cross each other, so a count decides.
 */
static gboolean
rethread (Rethreading *self)
{
  guint32 first = self->layers->vertices[self->thread[0]].layer, slot;
  gboolean differs = FALSE;
  guint64 before, after;

  minimum_reset (&self->minimum, &(gint64){ 0 }, 1);
  for (guint32 i = 0; i < self->length; i++)
    extend (self, i);

  slot = self->minimum.least;
  for (guint32 i = self->length; i > 0; i--)
    {
      self->slots[i - 1] = slot;
      differs |= slot != self->places[self->thread[i - 1]];
      slot = get_choices (self, self->thread[i - 1])[slot];
    }
  if (!differs)
    return FALSE;

  before = weft_crossings_count (&self->crossings, first, first + self->length - 1);
  exchange_slots (self);
  after = weft_crossings_count (&self->crossings, first, first + self->length - 1);
  if (after >= before)
    exchange_slots (self);

  return after < before;
}

/* Passes take different turns, and every other one stops at boxes with several inputs. */
static guint32
choose_stitch (const Rethreading *self, guint32 vertex, const guint8 *is_taken, guint pass)
{
  const WeftLayers *layers = self->layers;
  const guint32 *rows = weft_buckets_get (&layers->incident[WEFT_UPPER], vertex);
  guint32 count = weft_buckets_count (&layers->incident[WEFT_UPPER], vertex), best = WEFT_NONE;

  for (guint32 i = 0; i < count; i++)
    {
      guint32 row = rows[(i + pass / 2) % count], next = get_segment (self, row)->ends[WEFT_LOWER];
      gboolean is_waypoint = next >= layers->input->n_boxes;

      if (is_taken[next]
          || (pass % 2 == 0 && weft_buckets_count (&layers->incident[WEFT_LOWER], next) > 1
              && !is_waypoint))
        continue;
      if (is_waypoint && vertex >= layers->input->n_boxes)
        return row;
      if (best == WEFT_NONE && (pass % 4 != 0 || count == 1))
        best = row;
    }

  return best;
}

static gboolean
run_pass (Rethreading *self, guint pass)
{
  const WeftLayers *layers = self->layers;
  g_autofree guint32 *starts = g_memdup2 (layers->rows.rows, layers->n_vertices * sizeof (guint32));
  g_autofree guint8 *is_taken = g_new0 (guint8, layers->n_vertices);
  gboolean improved = FALSE;

  for (guint32 i = 0; i < layers->n_vertices; i++)
    {
      self->length = 0;
      for (guint32 vertex = starts[i], stitch; !is_taken[vertex];)
        {
          is_taken[vertex] = self->is_on_thread[vertex] = TRUE;
          self->thread[self->length] = vertex;
          self->stitches[self->length++] = stitch = choose_stitch (self, vertex, is_taken, pass);
          if (stitch != WEFT_NONE)
            vertex = get_segment (self, stitch)->ends[WEFT_LOWER];
        }

      if (self->length > 0)
        improved |= rethread (self);
      for (guint32 k = 0; k < self->length; k++)
        self->is_on_thread[self->thread[k]] = FALSE;
    }

  return improved;
}

static guint64
estimate_work (const WeftLayers *layers)
{
  guint64 work = 1;

  for (guint32 layer = 0; layer < layers->n_layers; layer++)
    {
      guint64 width = weft_buckets_count (&layers->rows, layer);

      WEFT_FOR_BUCKET (vertex, &layers->rows, layer)
        width += weft_buckets_count (&layers->incident[WEFT_UPPER], vertex);
      work += width * (width + 8);
    }

  return work;
}

/**
 * weft_layers_rethread:
 * @budget: a pass takes the sum of the squared widths of the layers from it
 */
void
weft_layers_rethread (WeftLayers *layers, guint64 budget)
{
  guint32 size = layers->n_vertices;
  guint n_passes = MIN (budget / estimate_work (layers), MAX_PASSES), n_idle = 0;
  g_autofree guint32 *rows = NULL;
  g_autofree gint64 *values = NULL;
  g_autofree guint8 *is_on_thread = NULL;
  Rethreading self = { .layers = layers };

  if (n_passes == 0)
    return;

  self.places = rows = g_new (guint32, 7 * (gsize) size);
  self.thread = self.places + size;
  self.stitches = self.thread + size;
  self.choices = self.stitches + size;
  self.slots = self.choices + size;
  self.costs = values = g_new (gint64, 2 * (gsize) size);
  self.minimum = (Minimum){ values + size, self.slots + size, self.slots + 2 * size, 0 };
  self.is_on_thread = is_on_thread = g_new0 (guint8, size);
  for (guint32 i = 0; i < size; i++)
    self.places[layers->rows.rows[i]] =
        i - layers->rows.starts[layers->vertices[layers->rows.rows[i]].layer];

  weft_crossings_init (&self.crossings, layers);
  for (guint pass = 0; pass < n_passes && n_idle < 3; pass++)
    n_idle = run_pass (&self, pass) ? 0 : n_idle + 1;
  weft_crossings_clear (&self.crossings);
}
