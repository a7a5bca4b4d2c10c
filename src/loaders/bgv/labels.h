#pragma once

#include "loaders/bgv/body.h"

G_BEGIN_DECLS

/* Both take their values from the reader's stack, from @first up. */
WeftStringId make_node_label (BodyReader *reader, const NodeClass *class, gsize first);
WeftStringId make_graph_title (BodyReader *reader, const char *format, gsize first);

G_END_DECLS
