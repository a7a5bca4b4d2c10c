#pragma once

/* What the two JSON formats share. Their layout is fixed to the byte, so no library writes it. */

#include "query/sinks/weft-sink.h"

G_BEGIN_DECLS

void weft_json_text_append_string (GString *text, const char *value);
void weft_json_text_append_fact (WeftPrinter *printer, const WeftField *field);
gboolean weft_json_text_can_be_bare (const WeftField *field);
void weft_json_text_append_globals (WeftPrinter *printer,
                                    const WeftRecord *globals,
                                    const char *before_first,
                                    const char *before_others);

G_END_DECLS
