#pragma once

#include "model/weft-builder.h"

G_BEGIN_DECLS

/* For formats that tell what a lane is, and where it belongs, only after its events. A *draft* is
 * a lane builder that takes events before it has a lane. */

WeftLaneBuilder *weft_lane_draft_new (WeftCatalog *catalog);
void weft_lane_draft_free (WeftLaneBuilder *draft);

/* Adds a lane and takes @draft, which is from then on that lane's open builder. */
WeftLaneId
weft_builder_add_drafted_lane (WeftBuilder *self, const WeftLaneInfo *info, WeftLaneBuilder *draft);

/* For an event that comes in two records. */
WeftEventProperties weft_lane_builder_join_properties (WeftLaneBuilder *self,
                                                       WeftEventProperties first,
                                                       WeftLaneBuilder *other,
                                                       WeftEventProperties second);

G_END_DECLS
