#pragma once

#include "describe/weft-describe.h"

G_BEGIN_DECLS

void _weft_describe_trace (WeftDescription *self, WeftRef ref);
void _weft_describe_lane_group (WeftDescription *self, WeftRef ref);
void _weft_describe_lane (WeftDescription *self, WeftRef ref);
void _weft_describe_span (WeftDescription *self, WeftRef ref);
void _weft_describe_instant (WeftDescription *self, WeftRef ref);
void _weft_describe_computation (WeftDescription *self, WeftRef ref);
void _weft_describe_sample (WeftDescription *self, WeftRef ref);
void _weft_describe_marker (WeftDescription *self, WeftRef ref);
void _weft_describe_endpoint (WeftDescription *self, WeftRef ref);
void _weft_describe_graph_group (WeftDescription *self, WeftRef ref);
void _weft_describe_graph (WeftDescription *self, WeftRef ref);
void _weft_describe_node (WeftDescription *self, WeftRef ref);
void _weft_describe_edge (WeftDescription *self, WeftRef ref);
void _weft_describe_block (WeftDescription *self, WeftRef ref);
void _weft_describe_call (WeftDescription *self, WeftRef ref);

void _weft_description_add_count (WeftDescription *self, const char *key, guint64 count);
void _weft_description_add_endpoints (WeftDescription *self,
                                      WeftLaneId lane,
                                      guint32 first,
                                      guint32 end);

G_END_DECLS
