#pragma once

#include "graph/layout/weft-layers.h"

G_BEGIN_DECLS

/**
 * WeftCrossings:
 * @ports: for each end of each segment, the number of its port along the layer, from 1
 *
 * Counts crossings in the present order of the layers.
 */
typedef struct
{
  const WeftLayers *layers;
  guint32 (*ports)[2];
  guint32 *tree;
} WeftCrossings;

void weft_crossings_init (WeftCrossings *self, const WeftLayers *layers);
void weft_crossings_clear (WeftCrossings *self);

guint32 weft_crossings_number_ports (WeftCrossings *self, guint32 layer, int side);
guint64 weft_crossings_count (WeftCrossings *self, guint32 first_layer, guint32 last_layer);

/* A crossing costs the product of these. */
static inline int
weft_segment_get_weight (const WeftSegment *self)
{
  return self->is_spine ? 2 : 1;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftCrossings, weft_crossings_clear)

G_END_DECLS
