#pragma once

#include "model/graphs/weft-graph.h"
#include "model/weft-catalog.h"

G_BEGIN_DECLS

/**
 * WeftNodeMatcher:
 *
 * Tests nodes against a #WeftNodeCondition, matching each distinct value once. For one thread.
 */
typedef struct _WeftNodeMatcher WeftNodeMatcher;

WeftNodeMatcher *
weft_node_matcher_new (WeftCatalog *catalog, const WeftNodeCondition *condition, GError **error);
WeftNodeMatcher *
weft_node_matcher_new_for_search (WeftCatalog *catalog, const char *query, GError **error);
void weft_node_matcher_free (WeftNodeMatcher *self);

gboolean weft_node_pattern_check (const char *pattern, GError **error);

gboolean weft_node_matcher_test (WeftNodeMatcher *self, const WeftNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftNodeMatcher, weft_node_matcher_free)

G_END_DECLS
