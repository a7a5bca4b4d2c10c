#pragma once

#include "analysis/weft-causes.h"

G_BEGIN_DECLS

/**
 * WeftSweep:
 * @offer: what a send, once visited, or a member, once entered, passes on
 * @visit: gets the greatest of the offers that the endpoint waits for, or %G_MININT64
 * @step: added to a member's offer if weft_causes_passes_itself_on()
 * @skips_teams: leaves out the order that teams of threads impose
 *
 * A walk over all endpoints, each after its causes, in time linear in their number.
 */
typedef struct
{
  WeftTime (*offer) (WeftEndpointRef endpoint, gboolean is_member, gpointer user_data);
  void (*visit) (WeftEndpointRef endpoint, WeftTime cause, gpointer user_data);
  gpointer user_data;
  WeftTime step;
  gboolean skips_teams;
} WeftSweep;

/* In a damaged trace, an endpoint can be among its own causes. One on each such cycle is visited
 * as if it had none. */
typedef struct
{
  guint64 count;
  WeftEndpointRef first;
} WeftCycles;

WeftCycles weft_sweep_run (const WeftSweep *sweep, const WeftCauses *causes);

G_END_DECLS
