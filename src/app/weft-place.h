#pragma once

#include "app/weft-workspace.h"

G_BEGIN_DECLS

/* Where the user is in a trace, as an `a{sv}`: the view, the ranges, the selection and what each
 * view adds. The input may have changed in between, so only what still fits it is restored. */

GVariant *weft_place_save (WeftWorkspace *workspace);
void weft_place_restore (WeftWorkspace *workspace, GVariant *place);
void weft_place_restore_views (WeftWorkspace *workspace, GVariant *place);

G_END_DECLS
