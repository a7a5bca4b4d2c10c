#pragma once

#include "model/weft-catalog.h"

G_BEGIN_DECLS

/* The scalars of JSON. Whatever goes in, valid JSON comes out, in any locale. */

void weft_json_append_string (GString *json, const char *text);
void weft_json_append_double (GString *json, double value);
void
weft_json_append_value (GString *json, const WeftCatalog *catalog, const WeftProperty *property);

G_END_DECLS
