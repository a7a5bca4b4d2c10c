#pragma once

#include "util/weft-vector.h"

G_BEGIN_DECLS

typedef struct _WeftTeam WeftTeam;

/**
 * WeftTeam:
 * @exchange: sends `outgoing[i]` to rank i and fills the empty `incoming[i]` from it, for every
 *   rank but its own. All are vectors of bytes
 * @reserve: adds to a counter that all ranks share, and returns what it was. Any thread may call it
 * @leave: ends the team. After a failure it ends every process of it, since they would wait for
 * ever
 *
 * The processes that share one job, each known by its rank. Rank 0 is the *root*. Every rank makes
 * the same calls in the same order, except to @reserve.
 */
struct _WeftTeam
{
  guint rank;
  guint size;
  void (*exchange) (const WeftVector *outgoing, WeftVector *incoming);
  guint64 (*reserve) (guint64 amount);
  void (*leave) (gboolean has_failed);
};

/* The team of a process that works alone. It has no functions, since none is ever needed. */
const WeftTeam *weft_team_get_alone (void);

/**
 * WeftParcels:
 * @of: (array): a vector of bytes for each rank
 */
typedef struct
{
  const WeftTeam *team;
  WeftVector *of;
} WeftParcels;

WeftParcels weft_parcels_make (const WeftTeam *team);
void weft_parcels_exchange (WeftParcels *self);
void weft_parcels_clear (WeftParcels *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftParcels, weft_parcels_clear)

WeftParcels weft_team_gather (const WeftTeam *self, WeftVector *bytes);
void weft_team_broadcast (const WeftTeam *self, WeftVector *bytes);

G_END_DECLS
