#pragma once

#include "model/lanes/weft-lane-builder-private.h"
#include "model/weft-contents-private.h"

G_BEGIN_DECLS

/* Pairs sends with receives and gathers collectives, given the queues of each lane. Returns how
 * many collectives have members that disagree about the operation. */
guint64 _weft_match_endpoints (WeftContents *contents, const WeftQueues *queues);

G_END_DECLS
