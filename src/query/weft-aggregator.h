#pragma once

#include "model/records/weft-cursor.h"
#include "query/weft-query.h"

G_BEGIN_DECLS

/* Computes the aggregations of one run, for each of its groups. */
typedef struct _WeftAggregator WeftAggregator;

WeftAggregator *weft_aggregator_new (const WeftQuery *query, const WeftCursor *cursor);
void weft_aggregator_free (WeftAggregator *self);

void weft_aggregator_add (WeftAggregator *self, const WeftRecord *record);
guint32 weft_aggregator_finish (WeftAggregator *self);
WeftRecord weft_aggregator_get_result (WeftAggregator *self, guint32 group);

G_END_DECLS
