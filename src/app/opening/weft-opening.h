#pragma once

#include "loading/weft-load.h"

G_BEGIN_DECLS

/**
 * WeftOpening:
 *
 * One load in the background, clock repair included. On the main thread it emits `trace (WeftTrace
 * *)` for each snapshot and for the final trace, or `failed (GError *)`. Disposing of it cancels.
 */
#define WEFT_TYPE_OPENING (weft_opening_get_type ())
G_DECLARE_FINAL_TYPE (WeftOpening, weft_opening, WEFT, OPENING, GObject)

WeftOpening *weft_opening_new (GPtrArray *files, GHashTable *options);
GPtrArray *weft_opening_get_files (WeftOpening *self);
GHashTable *weft_opening_get_options (WeftOpening *self);
double weft_opening_get_fraction (WeftOpening *self);
GPtrArray *weft_opening_get_offers (WeftOpening *self);
const char *weft_opening_get_notice (WeftOpening *self);

G_END_DECLS
