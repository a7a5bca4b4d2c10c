#pragma once

#include "model/weft-trace.h"

G_BEGIN_DECLS

void weft_info_append_json (GString *json, WeftTrace *trace);

G_END_DECLS
