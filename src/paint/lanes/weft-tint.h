#pragma once

#include "paint/weft-legend.h"
#include "statistics/weft-subject.h"

G_BEGIN_DECLS

/**
 * WeftTintedLane:
 * @tracks: with the edges of the lane's own, and other names
 * @instants: those that the filter keeps, without their properties
 * @endpoint_times: likewise
 */
typedef struct
{
  const WeftTrack *tracks;
  WeftInstants instants;
  const WeftTime *endpoint_times;
  guint32 n_endpoints;
} WeftTintedLane;

/**
 * WeftTint:
 * @subject: its range does not count
 * @is_heat: the categories of names stand for values of the subject's quantity
 *
 * What a timeline shows under a filter, or coloured by a counter. It stands in for the lanes' own
 * columns, so that a frame still costs only pixels. It never changes, and any thread may read it.
 */
typedef struct
{
  WeftSubject subject;
  WeftTintedLane *lanes;
  gboolean is_heat;

  /*< private >*/
  WeftArena *arena;
  WeftSamples samples;
  double least;
  double greatest;
  char *labels[3];
  WeftColour colours[2][WEFT_N_CATEGORIES];
} WeftTint;

WeftTint *weft_tint_new (const WeftSubject *subject);
WeftTint *weft_tint_ref (WeftTint *self);
void weft_tint_unref (WeftTint *self);

const WeftColour *weft_tint_get_colours (const WeftTint *self, const WeftPalette *palette);
void weft_tint_list_legend (const WeftTint *self, const WeftPalette *palette, GArray *entries);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftTint, weft_tint_unref)

G_END_DECLS
