#include "config.h"

#include "util/weft-team.h"

const WeftTeam *
weft_team_get_alone (void)
{
  static const WeftTeam alone = { .size = 1 };

  return &alone;
}

/* An empty parcel for each rank. */
WeftParcels
weft_parcels_make (const WeftTeam *team)
{
  return (WeftParcels){ team, g_new0 (WeftVector, team->size) };
}

/* Replaces the parcel for each rank with the one from it. */
void
weft_parcels_exchange (WeftParcels *self)
{
  g_auto (WeftParcels) outgoing = *self;
  guint own = self->team->rank;

  *self = weft_parcels_make (self->team);
  self->of[own] = weft_vector_steal (&outgoing.of[own]);
  if (self->team->size > 1)
    self->team->exchange (outgoing.of, self->of);
}

void
weft_parcels_clear (WeftParcels *self)
{
  for (guint rank = 0; self->of != NULL && rank < self->team->size; rank++)
    weft_vector_clear (&self->of[rank]);
  g_clear_pointer (&self->of, g_free);
}

/**
 * weft_team_gather:
 * @bytes: left empty
 *
 * Returns: (transfer full): at the root, the bytes of every rank; elsewhere, empty parcels
 */
WeftParcels
weft_team_gather (const WeftTeam *self, WeftVector *bytes)
{
  WeftParcels parcels = weft_parcels_make (self);

  parcels.of[0] = weft_vector_steal (bytes);
  weft_parcels_exchange (&parcels);

  return parcels;
}

/* Gives every rank the root's @bytes. The ranks that have them double with each step. */
void
weft_team_broadcast (const WeftTeam *self, WeftVector *bytes)
{
  for (guint step = 1; step < self->size; step *= 2)
    {
      g_auto (WeftParcels) parcels = weft_parcels_make (self);

      if (self->rank < step && self->rank + step < self->size)
        weft_vector_append (&parcels.of[self->rank + step], bytes->data, bytes->length, 1);
      weft_parcels_exchange (&parcels);

      if (self->rank >= step && self->rank < 2 * step)
        {
          weft_vector_clear (bytes);
          *bytes = weft_vector_steal (&parcels.of[self->rank - step]);
        }
    }
}
