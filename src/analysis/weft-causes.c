#include "config.h"

#include "analysis/weft-causes.h"

#include "util/weft-parallel.h"

static guint32
get_entry (const WeftEndpoints *endpoints, guint32 row)
{
  return row - weft_column_get (&endpoints->overtaken, row);
}

static int
compare_entries (gconstpointer a, gconstpointer b, gpointer endpoints)
{
  return WEFT_COMPARE (get_entry (endpoints, *(const guint32 *) a),
                       get_entry (endpoints, *(const guint32 *) b));
}

static const WeftScope *
get_scope (WeftTrace *trace, const WeftChannel *channel)
{
  return weft_catalog_get_scope (weft_trace_get_catalog (trace), channel->scope);
}

static void
prepare_lane (guint lane, gpointer data)
{
  WeftCauses *self = data;
  const WeftEndpoints *endpoints = &weft_trace_get_lane (self->trace, lane)->endpoints;
  const WeftEndpointRef *partners = weft_trace_get_partners (self->trace, lane);
  gboolean *is_causal = weft_arena_array (self->arena, gboolean, endpoints->n_channels);
  g_auto (WeftVector) early = { 0 };

  for (guint32 i = 0; i < endpoints->n_channels; i++)
    is_causal[i] = !get_scope (self->trace, &endpoints->channels[i])->is_structure;

  for (guint32 row = 0; row < endpoints->count; row++)
    if (partners[row].lane == WEFT_PARTNER_COLLECTIVE && get_entry (endpoints, row) < row)
      *weft_vector_push (&early, guint32) = row;
  if (early.length > 1)
    g_qsort_with_data (early.data, early.length, sizeof (guint32), compare_entries,
                       (gpointer) endpoints);

  self->lanes[lane] = (WeftCausalLane){
    .endpoints = endpoints,
    .partners = partners,
    .clock = weft_trace_get_clock (self->trace, lane),
    .is_causal = is_causal,
    .count = endpoints->count,
    .n_early_entries = early.length,
  };
  self->lanes[lane].early_entries = weft_arena_take (self->arena, &early, sizeof (guint32));
}

/**
 * weft_causes_new:
 *
 * Returns: (transfer full)
 */
WeftCauses *
weft_causes_new (WeftTrace *trace)
{
  WeftCauses *self = g_new (WeftCauses, 1);

  g_assert (weft_trace_is_final (trace));

  *self =
      (WeftCauses){ g_object_ref (trace), weft_trace_get_n_lanes (trace), NULL, weft_arena_new () };
  self->lanes = weft_arena_array (self->arena, WeftCausalLane, self->n_lanes);
  weft_parallel_for (self->n_lanes, prepare_lane, self);

  return self;
}

void
weft_causes_free (WeftCauses *self)
{
  weft_arena_unref (self->arena);
  g_object_unref (self->trace);
  g_free (self);
}

WeftScopeId
weft_causes_get_scope (const WeftCauses *self, const WeftCollective *collective)
{
  WeftEndpointRef first = collective->members[0];

  return weft_endpoints_get_channel (self->lanes[first.lane].endpoints, first.row)->scope;
}

/* Whether the members are threads, and not processes that exchange messages. */
gboolean
weft_causes_is_team (const WeftCauses *self, const WeftCollective *collective)
{
  return weft_catalog_get_scope (weft_trace_get_catalog (self->trace),
                                 weft_causes_get_scope (self, collective))
             ->kind
         != WEFT_LINK_MESSAGE;
}

/* Whether a logical clock counts the endpoint. A message does even without a partner. */
gboolean
weft_causes_ticks (const WeftCauses *self, WeftEndpointRef endpoint)
{
  const WeftCausalLane *lane = &self->lanes[endpoint.lane];
  WeftEndpointRef other = lane->partners[endpoint.row];
  guint32 channel = weft_column_get (&lane->endpoints->channel_rows, endpoint.row);

  if (!lane->is_causal[channel])
    return FALSE;

  return weft_partner_is_endpoint (other)
         || (other.lane == WEFT_PARTNER_COLLECTIVE
             && weft_trace_get_collective (self->trace, other.row).n_members > 1)
         || get_scope (self->trace, &lane->endpoints->channels[channel])->kind == WEFT_LINK_MESSAGE;
}

/* The position in the early entries of the first that is not before @entry. */
guint32
weft_causal_lane_find_early_entry (const WeftCausalLane *self, guint32 entry)
{
  guint32 first = 0;

  for (guint32 count = self->n_early_entries; count > 0; count /= 2)
    first += get_entry (self->endpoints, self->early_entries[first + count / 2]) < entry
                 ? count - count / 2
                 : 0;

  return first;
}

/**
 * weft_collective_find_latest_causes:
 * @offers: (array): a value for each member, such as the time when it entered
 * @latest: (out caller-allocates) (array): for each member, the greatest offer among those that it
 *   waits for, its own perhaps included; %G_MININT64 if it waits for none
 */
void
weft_collective_find_latest_causes (const WeftCollective *self,
                                    const WeftTime *offers,
                                    WeftTime *latest)
{
  WeftTime greatest = G_MININT64;

  for (guint32 i = 0; i < self->n_members; i++)
    {
      latest[i] = self->pattern == WEFT_PATTERN_SCAN ? greatest : G_MININT64;
      greatest = MAX (greatest, offers[i]);
    }

  for (guint32 i = 0; i < self->n_members; i++)
    {
      if (self->pattern == WEFT_PATTERN_ALL_TO_ALL
          || (self->pattern == WEFT_PATTERN_ALL_TO_ONE && i == self->root))
        latest[i] = greatest;
      else if (self->pattern == WEFT_PATTERN_ONE_TO_ALL && i != self->root)
        latest[i] = offers[self->root];
    }
}
