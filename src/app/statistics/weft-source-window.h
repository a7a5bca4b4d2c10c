#pragma once

#include <adwaita.h>

#include "app/weft-session.h"

G_BEGIN_DECLS

/* The source file of a name, read-only, at its line and with the time of each line. */
#define WEFT_TYPE_SOURCE_WINDOW (weft_source_window_get_type ())
G_DECLARE_FINAL_TYPE (WeftSourceWindow, weft_source_window, WEFT, SOURCE_WINDOW, AdwWindow)

void weft_source_window_present (GtkWidget *parent, WeftSession *session, WeftNameId name);
/* The session keeps it, so that the user is asked once. */
void weft_source_window_set_folder (WeftSourceWindow *self, GFile *folder);

G_END_DECLS
