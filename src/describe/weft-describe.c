#include "config.h"

#include "describe/weft-describe-private.h"

/**
 * weft_describe:
 * @ref: with %WEFT_REF_NONE, the trace itself
 *
 * Returns: (transfer full)
 */
WeftDescription *
weft_describe (WeftTrace *trace, WeftRef ref)
{
  static void (*const describers[]) (WeftDescription *, WeftRef) = {
    [WEFT_REF_NONE] = _weft_describe_trace,
    [WEFT_REF_LANE_GROUP] = _weft_describe_lane_group,
    [WEFT_REF_LANE] = _weft_describe_lane,
    [WEFT_REF_SPAN] = _weft_describe_span,
    [WEFT_REF_INSTANT] = _weft_describe_instant,
    [WEFT_REF_ENDPOINT] = _weft_describe_endpoint,
    [WEFT_REF_COMPUTATION] = _weft_describe_computation,
    [WEFT_REF_SAMPLE] = _weft_describe_sample,
    [WEFT_REF_MARKER] = _weft_describe_marker,
    [WEFT_REF_GRAPH_GROUP] = _weft_describe_graph_group,
    [WEFT_REF_GRAPH] = _weft_describe_graph,
    [WEFT_REF_NODE] = _weft_describe_node,
    [WEFT_REF_EDGE] = _weft_describe_edge,
    [WEFT_REF_BLOCK] = _weft_describe_block,
    [WEFT_REF_CALL] = _weft_describe_call,
  };
  WeftDescription *description = weft_description_new (trace);

  g_assert (ref.kind < G_N_ELEMENTS (describers));

  describers[ref.kind](description, ref);
  weft_description_add_section (description, NULL);

  return description;
}
