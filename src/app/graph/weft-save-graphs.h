#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/**
 * WeftSaveGraphs:
 *
 * A dialog that saves the groups which the user ticks, as IGV XML.
 */
#define WEFT_TYPE_SAVE_GRAPHS (weft_save_graphs_get_type ())
G_DECLARE_FINAL_TYPE (WeftSaveGraphs, weft_save_graphs, WEFT, SAVE_GRAPHS, AdwWindow)

WeftSaveGraphs *weft_save_graphs_present (GtkWindow *parent, WeftSession *session);
void weft_save_graphs_save (WeftSaveGraphs *self, GFile *file);

G_END_DECLS
