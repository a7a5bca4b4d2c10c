#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

/* The rules of happened-before, which every analysis of a final trace goes by.
 *
 * An endpoint follows the one before it in its lane, and a receive follows its send. A member of a
 * collective follows what the members that it waits for had done when they entered. */

/**
 * WeftCausalLane:
 * @early_entries: (array length=n_early_entries): the members that were entered before other
 *   endpoints of the lane, as nonblocking collectives are, in order of entry
 *
 * What the loops over a lane's endpoints need, without a call for each.
 */
typedef struct
{
  const WeftEndpoints *endpoints;
  const WeftEndpointRef *partners;
  const WeftClock *clock;
  const gboolean *is_causal; /* by channel */
  guint32 count;
  guint32 n_early_entries;
  const guint32 *early_entries;
} WeftCausalLane;

typedef struct
{
  WeftTrace *trace;
  guint n_lanes;
  WeftCausalLane *lanes;
  WeftArena *arena;
} WeftCauses;

WeftCauses *weft_causes_new (WeftTrace *trace);
void weft_causes_free (WeftCauses *self);

gboolean weft_causes_ticks (const WeftCauses *self, WeftEndpointRef endpoint);
WeftScopeId weft_causes_get_scope (const WeftCauses *self, const WeftCollective *collective);
gboolean weft_causes_is_team (const WeftCauses *self, const WeftCollective *collective);
guint32 weft_causal_lane_find_early_entry (const WeftCausalLane *self, guint32 entry);

static inline WeftRole
weft_causal_lane_get_role (const WeftCausalLane *self, guint32 row)
{
  return weft_endpoints_get_channel (self->endpoints, row)->role;
}

/* The other end of a link that orders events; its lane is %WEFT_NONE if there is none. */
static inline WeftEndpointRef
weft_causal_lane_get_link (const WeftCausalLane *self, guint32 row)
{
  WeftEndpointRef other = self->partners[row];

  if (!weft_partner_is_endpoint (other)
      || !self->is_causal[weft_column_get (&self->endpoints->channel_rows, row)])
    other.lane = WEFT_NONE;

  return other;
}

/* How many of the lane's endpoints had passed when a member was entered. */
static inline guint32
weft_causes_get_entry (const WeftCauses *self, WeftEndpointRef member)
{
  return member.row - weft_column_get (&self->lanes[member.lane].endpoints->overtaken, member.row);
}

/* Whether those who wait for @member follow its own endpoint, and not only what came before it
 * entered. The members of an all-to-all cannot, since each would follow the others. */
static inline gboolean
weft_causes_passes_itself_on (const WeftCauses *self,
                              const WeftCollective *collective,
                              WeftEndpointRef member)
{
  return collective->pattern != WEFT_PATTERN_ALL_TO_ALL
         && weft_causes_get_entry (self, member) == member.row;
}

void weft_collective_find_latest_causes (const WeftCollective *self,
                                         const WeftTime *offers,
                                         WeftTime *latest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftCauses, weft_causes_free)

G_END_DECLS
