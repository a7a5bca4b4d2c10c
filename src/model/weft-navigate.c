#include "config.h"

#include "model/weft-navigate.h"

static const WeftRef nothing = { 0 };

/* The recorded time that an endpoint took: its part of the call around it, if there is one. */
WeftRange
weft_lane_get_operation (const WeftLane *self, guint32 row)
{
  const WeftEndpoints *endpoints = &self->endpoints;
  guint32 n_edges = weft_column_get (&endpoints->edges, row);
  WeftRange range = { endpoints->times[row], endpoints->times[row] };

  if (weft_lane_is_communicating (self, n_edges))
    {
      range.begin = self->tracks[0].times[n_edges - 1];
      if (row + 1 == endpoints->count || weft_column_get (&endpoints->edges, row + 1) != n_edges)
        range.end = self->tracks[0].times[n_edges];
    }
  else if (weft_column_get (&endpoints->overtaken, row) == 0)
    {
      range.begin = weft_endpoints_get_start (endpoints, row);
    }

  if (row > 0)
    range.begin = MAX (range.begin, endpoints->times[row - 1]);

  return range;
}

/* The recorded time between an endpoint's operation and the one before it. */
WeftRange
weft_lane_get_computation (const WeftLane *self, guint32 row)
{
  WeftTime begin = row == 0 ? self->range.begin : weft_lane_get_operation (self, row - 1).end;

  return (WeftRange){ begin, MAX (begin, weft_lane_get_operation (self, row).begin) };
}

WeftTime
weft_trace_get_endpoint_time (WeftTrace *self, WeftEndpointRef endpoint)
{
  return weft_clock_to_drawn (
      weft_trace_get_clock (self, endpoint.lane),
      weft_trace_get_lane (self, endpoint.lane)->endpoints.times[endpoint.row]);
}

/* See weft_endpoints_get_start(). */
WeftTime
weft_trace_get_endpoint_start (WeftTrace *self, WeftEndpointRef endpoint)
{
  return weft_clock_to_drawn (
      weft_trace_get_clock (self, endpoint.lane),
      weft_endpoints_get_start (&weft_trace_get_lane (self, endpoint.lane)->endpoints,
                                endpoint.row));
}

static WeftRange
to_drawn (WeftTrace *self, WeftLaneId lane, WeftTime begin, WeftTime end)
{
  const WeftClock *clock = weft_trace_get_clock (self, lane);

  return (WeftRange){ weft_clock_to_drawn (clock, begin), weft_clock_to_drawn (clock, end) };
}

static WeftRange
get_endpoint_range (WeftTrace *self, WeftEndpointRef endpoint)
{
  WeftEndpointRef partner = weft_trace_get_partner (self, endpoint);
  WeftTime own = weft_trace_get_endpoint_time (self, endpoint);
  WeftTime other = partner.lane != WEFT_NONE ? weft_trace_get_endpoint_time (self, partner)
                                             : weft_trace_get_endpoint_start (self, endpoint);

  return (WeftRange){ MIN (own, other), MAX (own, other) };
}

/* What a thing covers: for an end of a link, the whole link. Anything without a time covers the
 * trace. */
WeftRange
weft_trace_get_range (WeftTrace *self, WeftRef ref)
{
  const WeftLane *lane = weft_ref_is_event (ref) || ref.kind == WEFT_REF_LANE
                             ? weft_trace_get_lane (self, ref.owner)
                             : NULL;

  if (ref.kind == WEFT_REF_MARKER)
    {
      guint count;
      const WeftMarker *marker = &weft_trace_get_markers (self, &count)[ref.index];

      return to_drawn (self, marker->lane, marker->range.begin, marker->range.end);
    }
  if (lane == NULL || !lane->has_events)
    return (WeftRange){ 0, weft_trace_get_duration (self) };

  switch (ref.kind)
    {
    case WEFT_REF_SPAN:
      return to_drawn (self, ref.owner, lane->tracks[ref.series].times[ref.index],
                       lane->tracks[ref.series]
                           .times[weft_track_find_end (&lane->tracks[ref.series], ref.index)]);
    case WEFT_REF_INSTANT:
      return to_drawn (self, ref.owner, lane->instants.times[ref.index],
                       lane->instants.times[ref.index]);
    case WEFT_REF_SAMPLE:
      return to_drawn (self, ref.owner, lane->series[ref.series].times[ref.index],
                       lane->series[ref.series].times[ref.index]);
    case WEFT_REF_COMPUTATION:
      return to_drawn (self, ref.owner, weft_lane_get_computation (lane, ref.index).begin,
                       weft_lane_get_computation (lane, ref.index).end);
    case WEFT_REF_ENDPOINT:
      return get_endpoint_range (self, (WeftEndpointRef){ ref.owner, ref.index });
    default:
      return to_drawn (self, ref.owner, lane->range.begin, lane->range.end);
    }
}

/* Of a span or an instant, and else 0. */
WeftNameId
weft_trace_get_name (WeftTrace *self, WeftRef ref)
{
  if (ref.kind == WEFT_REF_SPAN)
    return weft_track_get_name (&weft_trace_get_lane (self, ref.owner)->tracks[ref.series],
                                ref.index);

  return ref.kind == WEFT_REF_INSTANT
             ? weft_column_get (&weft_trace_get_lane (self, ref.owner)->instants.names, ref.index)
             : 0;
}

/**
 * weft_trace_find_own_endpoints:
 * @first: (out): the first row in the lane's endpoints that is not before the event
 * @end: (out): the row after the last of its own
 *
 * Finds the endpoints that make up an event: those in a span that calls nothing else around them,
 * such as an MPI call, or those at the time of an instant.
 *
 * Returns: whether there are any
 */
gboolean
weft_trace_find_own_endpoints (WeftTrace *self, WeftRef ref, guint32 *first, guint32 *end)
{
  const WeftLane *lane;

  *first = *end = 0;
  if (!weft_ref_is_event (ref))
    return FALSE;

  lane = weft_trace_get_lane (self, ref.owner);
  if (ref.kind == WEFT_REF_ENDPOINT || ref.kind == WEFT_REF_COMPUTATION)
    {
      *first = ref.index;
      *end = ref.index + (ref.kind == WEFT_REF_ENDPOINT);
    }
  else if (ref.kind == WEFT_REF_SPAN && ref.series == 0)
    {
      *first =
          weft_column_count_below (&lane->endpoints.edges, lane->endpoints.count, ref.index + 1);
      *end = weft_column_count_below (&lane->endpoints.edges, lane->endpoints.count,
                                      weft_track_find_end (&lane->tracks[0], ref.index) + 1);
      if (*first < *end && weft_lane_find_call (lane, *first) != ref.index
          && weft_lane_find_call (lane, *end - 1) != ref.index)
        *end = *first;
    }
  else
    {
      const WeftTime *times = ref.kind == WEFT_REF_INSTANT ? lane->instants.times
                              : ref.kind == WEFT_REF_SPAN  ? lane->tracks[ref.series].times
                                                           : lane->series[ref.series].times;

      *first =
          weft_times_count_before (lane->endpoints.times, lane->endpoints.count, times[ref.index]);
      *end = ref.kind == WEFT_REF_SAMPLE
                 ? *first
                 : weft_times_count_before (lane->endpoints.times, lane->endpoints.count,
                                            times[ref.index] + 1);
    }

  return *first < *end;
}

/* The span or instant that an endpoint is part of, if any. */
WeftRef
weft_trace_find_event_of (WeftTrace *self, WeftEndpointRef endpoint)
{
  const WeftLane *lane = weft_trace_get_lane (self, endpoint.lane);
  WeftTime time = lane->endpoints.times[endpoint.row];
  guint32 instant = weft_times_count_before (lane->instants.times, lane->instants.count, time);
  guint32 call = weft_lane_find_call (lane, endpoint.row);
  gboolean is_at_instant = instant < lane->instants.count && lane->instants.times[instant] == time;

  if (is_at_instant
      && (call == WEFT_NONE
          || weft_name_id_get_category (weft_track_get_name (&lane->tracks[0], call))
                 != WEFT_CATEGORY_MPI))
    return (WeftRef){ WEFT_REF_INSTANT, endpoint.lane, 0, instant };

  return call == WEFT_NONE ? nothing : (WeftRef){ WEFT_REF_SPAN, endpoint.lane, 0, call };
}

/* Spans follow each other in the order of a walk that does not descend: after the last child comes
 * the parent's next sibling, and before the first child the parent. */
static guint32
find_neighbouring_span (const WeftTrack *track, guint32 span, gboolean forwards)
{
  guint32 edge;

  if (!forwards)
    {
      if (span == 0 || weft_track_enters (track, span - 1))
        return span - 1;
      return weft_track_find_innermost (track, span - 2);
    }

  for (edge = weft_track_find_end (track, span);
       edge < track->n_edges && !weft_track_enters (track, edge);)
    edge++;

  return edge;
}

/* The next thing of the same kind in the same lane, if any. */
WeftRef
weft_trace_find_neighbour (WeftTrace *self, WeftRef ref, gboolean forwards)
{
  const WeftLane *lane = weft_ref_is_event (ref) ? weft_trace_get_lane (self, ref.owner) : NULL;
  guint count = 0;

  if (lane != NULL && ref.kind == WEFT_REF_SPAN)
    {
      ref.index = find_neighbouring_span (&lane->tracks[ref.series], ref.index, forwards);
      return ref.index < lane->tracks[ref.series].n_edges ? ref : nothing;
    }

  if (ref.kind == WEFT_REF_MARKER)
    weft_trace_get_markers (self, &count);
  else if (lane != NULL)
    count = ref.kind == WEFT_REF_INSTANT  ? lane->instants.count
            : ref.kind == WEFT_REF_SAMPLE ? lane->series[ref.series].count
                                          : lane->endpoints.count;

  ref.index += forwards ? 1 : -1;

  return ref.index < count ? ref : nothing;
}

static WeftEndpointRef
find_last_to_enter (WeftTrace *self, const WeftCollective *collective)
{
  WeftEndpointRef last = collective->members[0];

  for (guint32 i = 1; i < collective->n_members; i++)
    if (weft_trace_get_endpoint_start (self, collective->members[i])
        > weft_trace_get_endpoint_start (self, last))
      last = collective->members[i];

  return last;
}

/* Forwards to the receive of the next send, or back to the send of the last receive; a collective
 * leads back to the member that entered last. Repeating it walks along a chain of causes. */
WeftRef
weft_trace_follow_link (WeftTrace *self, WeftRef ref, gboolean forwards)
{
  const WeftEndpoints *endpoints;
  guint32 first, end;

  if (!weft_ref_is_event (ref))
    return nothing;

  endpoints = &weft_trace_get_lane (self, ref.owner)->endpoints;
  weft_trace_find_own_endpoints (self, ref, &first, &end);

  for (guint32 row = forwards ? first : end - 1; row < endpoints->count; row += forwards ? 1 : -1)
    {
      WeftEndpointRef own = { ref.owner, row };
      WeftEndpointRef other = weft_trace_get_partner (self, own);
      guint32 id = weft_trace_find_collective (self, own);

      if (other.lane != WEFT_NONE
          && (weft_endpoints_get_channel (endpoints, row)->role == WEFT_ROLE_SEND) == forwards)
        return weft_endpoint_to_ref (other);

      if (id != WEFT_NONE && !forwards)
        {
          WeftCollective collective = weft_trace_get_collective (self, id);

          other = find_last_to_enter (self, &collective);
          if (other.lane != ref.owner)
            return weft_endpoint_to_ref (other);
        }
    }

  return nothing;
}
