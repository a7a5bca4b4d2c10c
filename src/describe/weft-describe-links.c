/* Messages, other links and collectives. */

#include "config.h"

#include "describe/weft-describe-private.h"

#include <glib/gi18n-lib.h>

#include "model/weft-navigate.h"
#include "util/weft-format.h"

static const WeftEndpoints *
endpoints_of (const WeftDescription *self, WeftEndpointRef endpoint)
{
  return &weft_trace_get_lane (self->trace, endpoint.lane)->endpoints;
}

static const WeftChannel *
channel_of (const WeftDescription *self, WeftEndpointRef endpoint)
{
  return weft_endpoints_get_channel (endpoints_of (self, endpoint), endpoint.row);
}

static const WeftScope *
scope_of (const WeftDescription *self, WeftEndpointRef endpoint)
{
  return weft_catalog_get_scope (weft_trace_get_catalog (self->trace),
                                 channel_of (self, endpoint)->scope);
}

static const char *
title_of (const WeftDescription *self, WeftEndpointRef endpoint)
{
  static const char *const kinds[] = {
    [WEFT_LINK_MESSAGE] = N_ ("Message"), [WEFT_LINK_FORK] = N_ ("Fork"),
    [WEFT_LINK_JOIN] = N_ ("Join"),       [WEFT_LINK_LOCK] = N_ ("Lock handover"),
    [WEFT_LINK_COPY] = N_ ("Copy"),       [WEFT_LINK_CAUSE] = N_ ("Link"),
  };
  const WeftScope *scope = scope_of (self, endpoint);
  WeftOperationId operation = weft_column_get (&endpoints_of (self, endpoint)->tags, endpoint.row);

  if (channel_of (self, endpoint)->role == WEFT_ROLE_MEMBER)
    return weft_trace_get_string (
        self->trace,
        weft_catalog_get_operation (weft_trace_get_catalog (self->trace), operation)->name);

  return scope->kind == WEFT_LINK_CAUSE && scope->name != 0
             ? weft_trace_get_string (self->trace, scope->name)
             : _ (kinds[scope->kind]);
}

static char *
dup_peer_label (const WeftDescription *self, WeftEndpointRef endpoint)
{
  WeftLaneId peer = weft_trace_get_partner (self->trace, endpoint).lane;

  if (peer == WEFT_NONE)
    peer = channel_of (self, endpoint)->peer;

  return peer < weft_trace_get_n_lanes (self->trace) ? weft_trace_dup_lane_label (self->trace, peer)
                                                     : g_strdup (_ ("nobody"));
}

/* Links to some of a lane's endpoints, from the span or instant that they belong to. */
void
_weft_description_add_endpoints (WeftDescription *self, WeftLaneId lane, guint32 first, guint32 end)
{
  const WeftCounts *counts = weft_trace_get_counts (self->trace);
  gboolean has_only_links =
      counts->messages + counts->collectives + counts->unmatched_sends + counts->unmatched_receives
      == 0;

  weft_description_add_section (self, has_only_links ? _ ("Links") : _ ("Communication"));

  for (guint32 row = first; row < end && row - first < WEFT_DESCRIPTION_MAX_LINKS; row++)
    {
      WeftEndpointRef endpoint = { lane, row };
      WeftRole role = channel_of (self, endpoint)->role;
      g_autofree char *peer = role == WEFT_ROLE_MEMBER ? NULL : dup_peer_label (self, endpoint);

      if (role == WEFT_ROLE_MEMBER)
        weft_description_take_link (self, _ ("Collective"), g_strdup (title_of (self, endpoint)),
                                    weft_endpoint_to_ref (endpoint));
      else
        weft_description_take_link (
            self, title_of (self, endpoint),
            g_strdup_printf (role == WEFT_ROLE_SEND ? _ ("to %s") : _ ("from %s"), peer),
            weft_endpoint_to_ref (endpoint));
    }
  weft_description_add_remainder (self, end - first);
}

static void
add_own_side (WeftDescription *self, WeftEndpointRef endpoint)
{
  const WeftLane *lane = weft_trace_get_lane (self->trace, endpoint.lane);
  guint64 request = weft_column_get (&lane->endpoints.requests, endpoint.row);
  WeftRef event = weft_trace_find_event_of (self->trace, endpoint);

  if (event.kind != WEFT_REF_NONE)
    weft_description_take_link (
        self, event.kind == WEFT_REF_SPAN ? _ ("Call") : _ ("Event"),
        g_strdup (weft_catalog_get_name_text (weft_trace_get_catalog (self->trace),
                                              weft_trace_get_name (self->trace, event))),
        event);
  if (request != 0)
    weft_description_take (self, _ ("Request"),
                           g_strdup_printf ("%" G_GUINT64_FORMAT, request - 1));
  weft_description_add_event_properties (
      self, endpoint.lane, weft_column_get (&lane->endpoints.properties, endpoint.row));
}

static void
add_link_end (WeftDescription *self, WeftEndpointRef endpoint)
{
  const WeftEndpoints *endpoints = endpoints_of (self, endpoint);
  gboolean is_send = channel_of (self, endpoint)->role == WEFT_ROLE_SEND;
  gboolean is_message = scope_of (self, endpoint)->kind == WEFT_LINK_MESSAGE;
  WeftTime time = endpoints->times[endpoint.row];
  WeftTime lag = weft_column_get (&endpoints->lags, endpoint.row);

  weft_description_add_section (self, is_send ? (is_message ? _ ("Send") : _ ("Cause"))
                                              : (is_message ? _ ("Receive") : _ ("Effect")));
  weft_description_take_link (self, is_send ? _ ("From") : _ ("To"),
                              weft_trace_dup_lane_label (self->trace, endpoint.lane),
                              weft_endpoint_to_ref (endpoint));

  if (!is_send && lag > 0)
    weft_description_add_time (self, _ ("Posted"), endpoint.lane, time - lag);
  weft_description_add_time (self,
                             !is_message ? _ ("At")
                             : is_send   ? _ ("Sent")
                                         : _ ("Received"),
                             endpoint.lane, time);
  if (is_send && lag > 0)
    weft_description_add_time (self, _ ("Completed"), endpoint.lane, time + lag);

  add_own_side (self, endpoint);
}

static void
add_flight (WeftDescription *self, WeftEndpointRef send, WeftEndpointRef receive, guint64 bytes)
{
  WeftTime ticks = weft_trace_get_endpoint_time (self->trace, receive)
                   - weft_trace_get_endpoint_time (self->trace, send);
  double rate =
      ticks > 0 ? (double) bytes * weft_trace_get_ticks_per_second (self->trace) / ticks : 0;

  weft_description_take (self, _ ("Duration"), weft_trace_format_duration (self->trace, ticks));

  if (rate >= 1 && rate < (double) G_MAXINT64)
    {
      g_autofree char *size = g_format_size_full (rate, G_FORMAT_SIZE_IEC_UNITS);

      weft_description_take (self, _ ("Rate"), g_strdup_printf ("%s/s", size));
    }
}

static void
describe_link (WeftDescription *self, WeftEndpointRef own)
{
  WeftEndpointRef other = weft_trace_get_partner (self->trace, own);
  gboolean is_send = channel_of (self, own)->role == WEFT_ROLE_SEND;
  WeftEndpointRef send = is_send ? own : other;
  WeftEndpointRef receive = is_send ? other : own;
  WeftEndpointRef first = send.lane != WEFT_NONE ? send : own;
  const WeftScope *scope = scope_of (self, own);
  guint64 bytes = weft_column_get (&endpoints_of (self, first)->bytes, first.row);
  g_autofree char *label = weft_trace_dup_lane_label (self->trace, own.lane);
  g_autofree char *peer = dup_peer_label (self, own);

  self->subtitle = g_strdup_printf ("%s → %s", is_send ? label : peer, is_send ? peer : label);

  if (other.lane == WEFT_NONE && weft_trace_is_final (self->trace)
      && scope->kind == WEFT_LINK_MESSAGE && channel_of (self, own)->peer != WEFT_PEER_NOBODY)
    weft_description_take_fact (self, WEFT_FACT_PROBLEM, "",
                                g_strdup (is_send ? _ ("No receive matches this send")
                                                  : _ ("No send matches this receive")),
                                (WeftRef){ 0 });

  if (scope->kind == WEFT_LINK_MESSAGE || bytes > 0)
    {
      self->summary = weft_format_bytes (bytes);
      weft_description_add (self, _ ("Size"), self->summary);
    }
  if (scope->kind == WEFT_LINK_MESSAGE)
    weft_description_take (
        self, _ ("Tag"),
        g_strdup_printf ("%" G_GUINT64_FORMAT,
                         weft_column_get (&endpoints_of (self, own)->tags, own.row)));
  if (scope->kind != WEFT_LINK_CAUSE)
    weft_description_add (self,
                          scope->kind == WEFT_LINK_MESSAGE ? _ ("Communicator") : _ ("Through"),
                          weft_trace_get_string (self->trace, scope->name));
  if (other.lane != WEFT_NONE)
    add_flight (self, send, receive, bytes);
  weft_description_add_properties (self, scope->properties);

  if (send.lane != WEFT_NONE)
    add_link_end (self, send);
  if (receive.lane != WEFT_NONE)
    add_link_end (self, receive);
}

static void
add_member_link (WeftDescription *self, const char *key, WeftEndpointRef member)
{
  weft_description_take_link (self, key, weft_trace_dup_lane_label (self->trace, member.lane),
                              weft_endpoint_to_ref (member));
}

static void
add_collective (WeftDescription *self, const WeftCollective *collective)
{
  static const char *const patterns[] = {
    [WEFT_PATTERN_ALL_TO_ALL] = N_ ("All to all"),
    [WEFT_PATTERN_ONE_TO_ALL] = N_ ("One to all"),
    [WEFT_PATTERN_ALL_TO_ONE] = N_ ("All to one"),
    [WEFT_PATTERN_SCAN] = N_ ("Scan"),
    [WEFT_PATTERN_LOCAL] = N_ ("No member has to wait"),
  };
  WeftRange entries = { G_MAXINT64, G_MININT64 };
  guint32 first = 0, last = 0;

  for (guint32 i = 0; i < collective->n_members; i++)
    {
      WeftTime entry = weft_trace_get_endpoint_start (self->trace, collective->members[i]);

      if (entry < entries.begin)
        {
          entries.begin = entry;
          first = i;
        }
      if (entry > entries.end)
        {
          entries.end = entry;
          last = i;
        }
    }

  weft_description_add (self, _ ("Pattern"), _ (patterns[collective->pattern]));
  weft_description_take (self, _ ("Members"), weft_format_count (collective->n_members));
  if (collective->root != WEFT_NONE)
    add_member_link (self, _ ("Root"), collective->members[collective->root]);
  add_member_link (self, _ ("First to enter"), collective->members[first]);
  add_member_link (self, _ ("Last to enter"), collective->members[last]);
  weft_description_take (self, _ ("Spread of entries"),
                         weft_trace_format_duration (self->trace, entries.end - entries.begin));
}

static void
describe_member (WeftDescription *self, WeftEndpointRef member)
{
  const WeftEndpoints *endpoints = endpoints_of (self, member);
  const WeftScope *scope = scope_of (self, member);
  guint32 id = weft_trace_find_collective (self->trace, member);
  gboolean is_team = scope->kind != WEFT_LINK_MESSAGE;

  self->subtitle = g_strdup (is_team ? _ ("Team of threads") : _ ("Collective"));
  self->summary = weft_trace_format_duration (
      self->trace, weft_trace_get_endpoint_time (self->trace, member)
                       - weft_trace_get_endpoint_start (self->trace, member));

  weft_description_add (self, is_team ? _ ("Team") : _ ("Communicator"),
                        weft_trace_get_string (self->trace, scope->name));
  if (id != WEFT_NONE)
    {
      WeftCollective collective = weft_trace_get_collective (self->trace, id);

      add_collective (self, &collective);
    }
  weft_description_add_properties (self, scope->properties);

  weft_description_add_section (self, _ ("This member"));
  weft_description_add_lane (self, _ ("Lane"), member.lane);
  weft_description_add_time (self, _ ("Entered"), member.lane,
                             weft_endpoints_get_start (endpoints, member.row));
  weft_description_add_time (self, _ ("Left"), member.lane, endpoints->times[member.row]);
  weft_description_add (self, _ ("Duration"), self->summary);
  if (!is_team)
    {
      weft_description_take (self, _ ("Sent"),
                             weft_format_bytes (weft_column_get (&endpoints->bytes, member.row)));
      weft_description_take (
          self, _ ("Received"),
          weft_format_bytes (weft_column_get (&endpoints->bytes_received, member.row)));
    }
  add_own_side (self, member);
}

void
_weft_describe_endpoint (WeftDescription *self, WeftRef ref)
{
  WeftEndpointRef endpoint = { ref.owner, ref.index };

  self->title = g_strdup (title_of (self, endpoint));
  if (channel_of (self, endpoint)->role == WEFT_ROLE_MEMBER)
    describe_member (self, endpoint);
  else
    describe_link (self, endpoint);
}
