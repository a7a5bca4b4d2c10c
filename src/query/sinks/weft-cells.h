#pragma once

/* The cells of a result: as padded text for `table` and `tree`, and typed for a #WeftTable. */

#include "query/sinks/weft-sink.h"

G_BEGIN_DECLS

gsize weft_cells_limit_width (const WeftPrinter *printer, gsize width, int default_limit);
void weft_cells_append_blanks (GString *text, gsize count);
void
weft_cells_append (WeftPrinter *printer, const char *value, gsize width, gboolean aligns_right);
void weft_cells_append_globals (WeftPrinter *printer, const WeftRecord *globals);

void weft_cells_add_column (WeftPrinter *printer, const char *name, WeftAttributeId attribute);
WeftCell weft_cells_convert (WeftPrinter *printer, WeftField field);

G_END_DECLS
