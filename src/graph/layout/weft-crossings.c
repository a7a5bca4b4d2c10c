#include "config.h"

#include "graph/layout/weft-crossings.h"

#include <string.h>

void
weft_crossings_init (WeftCrossings *self, const WeftLayers *layers)
{
  self->layers = layers;
  self->ports = g_malloc_n (layers->n_segments, sizeof *self->ports);
  self->tree = g_new (guint32, layers->n_segments + 1);
}

void
weft_crossings_clear (WeftCrossings *self)
{
  g_clear_pointer (&self->ports, g_free);
  g_clear_pointer (&self->tree, g_free);
}

/* Of the segments that have their @side in @layer. Returns how many ports they use. */
guint32
weft_crossings_number_ports (WeftCrossings *self, guint32 layer, int side)
{
  const WeftLayers *layers = self->layers;
  guint32 count = 0;

  WEFT_FOR_BUCKET (vertex, &layers->rows, layer)
    {
      int offset = G_MININT;

      WEFT_FOR_BUCKET (segment, &layers->incident[side], vertex)
        {
          count += layers->segments[segment].offsets[side] != offset;
          offset = layers->segments[segment].offsets[side];
          self->ports[segment][side] = count;
        }
    }

  return count;
}

/* With a Fenwick tree over the lower ports. Segments from one port do not cross. */
static guint64
count_below (WeftCrossings *self, guint32 layer)
{
  const WeftLayers *layers = self->layers;
  guint32 size = weft_crossings_number_ports (self, layer + 1, WEFT_LOWER);
  guint64 crossings = 0;

  memset (self->tree, 0, (size + 1) * sizeof *self->tree);
  WEFT_FOR_BUCKET (vertex, &layers->rows, layer)
    {
      const guint32 *rows = weft_buckets_get (&layers->incident[WEFT_UPPER], vertex);
      guint32 count = weft_buckets_count (&layers->incident[WEFT_UPPER], vertex), n_added = 0;

      for (guint32 k = 0; k < count; k++)
        {
          const WeftSegment *segment = &layers->segments[rows[k]];

          for (guint32 i = self->ports[rows[k]][WEFT_LOWER] + 1; i <= size; i += i & -i)
            crossings += (guint64) self->tree[i] * weft_segment_get_weight (segment);
          if (k + 1 < count
              && layers->segments[rows[k + 1]].offsets[WEFT_UPPER] == segment->offsets[WEFT_UPPER])
            continue;

          for (; n_added <= k; n_added++)
            for (guint32 i = self->ports[rows[n_added]][WEFT_LOWER]; i > 0; i -= i & -i)
              self->tree[i] += weft_segment_get_weight (&layers->segments[rows[n_added]]);
        }
    }

  return crossings;
}

/* The weighted crossings on both sides of these layers, and between them. */
guint64
weft_crossings_count (WeftCrossings *self, guint32 first_layer, guint32 last_layer)
{
  guint64 crossings = 0;

  for (guint32 i = MAX (first_layer, 1) - 1; i <= last_layer && i + 1 < self->layers->n_layers; i++)
    crossings += count_below (self, i);

  return crossings;
}
