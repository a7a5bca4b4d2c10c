#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/* The source file of a name, read-only, at its line and with the time of each line. While it
 * is in sight it follows the selection. Closing it runs the action `source.close` of an ancestor.
 */
#define WEFT_TYPE_SOURCE_PANE (weft_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (WeftSourcePane, weft_source_pane, WEFT, SOURCE_PANE, AdwBin)

WeftSourcePane *weft_source_pane_new (WeftSession *session);
void weft_source_pane_show (WeftSourcePane *self, WeftNameId name);
/* The pane keeps it, so that the user is asked once. */
void weft_source_pane_set_folder (WeftSourcePane *self, GFile *folder);

G_END_DECLS
