#include "config.h"

#include "model/weft-ref.h"

#include "model/weft-profile.h"

static gboolean
lane_holds (const WeftLane *lane, WeftRef ref)
{
  switch (ref.kind)
    {
    case WEFT_REF_SPAN:
      return ref.series < lane->n_tracks && ref.index < lane->tracks[ref.series].n_edges
             && weft_track_enters (&lane->tracks[ref.series], ref.index);
    case WEFT_REF_INSTANT:
      return ref.index < lane->instants.count;
    case WEFT_REF_ENDPOINT:
    case WEFT_REF_COMPUTATION:
      return ref.index < lane->endpoints.count;
    case WEFT_REF_SAMPLE:
      return ref.series < lane->n_series && ref.index < lane->series[ref.series].count;
    default:
      return TRUE;
    }
}

static gboolean
graph_holds (const WeftGraph *graph, WeftRef ref)
{
  return ref.kind == WEFT_REF_GRAPH
         || ref.index < (ref.kind == WEFT_REF_NODE   ? graph->n_nodes
                         : ref.kind == WEFT_REF_EDGE ? graph->n_edges
                                                     : graph->n_blocks);
}

static gboolean
holds_call (WeftTrace *self, WeftRef ref)
{
  WeftProfile *profile = weft_trace_get_attachment (self, WEFT_TYPE_PROFILE, ref.owner);
  guint32 n_nodes;

  if (profile == NULL)
    return FALSE;

  weft_profile_get_nodes (profile, &n_nodes);

  return ref.index < n_nodes
         && (ref.series == WEFT_PROFILE_ALL_PARTS
             || ref.series < weft_profile_get_n_parts (profile));
}

gboolean
weft_trace_holds (WeftTrace *self, WeftRef ref)
{
  const WeftGraphSet *graphs = weft_trace_get_graphs (self);
  guint n_markers;

  switch (ref.kind)
    {
    case WEFT_REF_LANE_GROUP:
      return ref.index < weft_trace_get_n_lane_groups (self);
    case WEFT_REF_LANE ... WEFT_REF_SAMPLE:
      return ref.owner < weft_trace_get_n_lanes (self)
             && lane_holds (weft_trace_get_lane (self, ref.owner), ref);
    case WEFT_REF_MARKER:
      weft_trace_get_markers (self, &n_markers);
      return ref.index < n_markers;
    case WEFT_REF_GRAPH_GROUP:
      return ref.index < weft_graph_set_get_n_groups (graphs);
    case WEFT_REF_GRAPH ... WEFT_REF_BLOCK:
      return ref.owner < weft_graph_set_get_n_graphs (graphs)
             && graph_holds (weft_graph_set_get_graph (graphs, ref.owner), ref);
    case WEFT_REF_CALL:
      return holds_call (self, ref);
    default:
      return FALSE;
    }
}
