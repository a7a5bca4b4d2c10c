#pragma once

#include <gtk/gtk.h>

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/* Lists a session's bookmarks, and names a new one. */
#define WEFT_TYPE_BOOKMARK_POPOVER (weft_bookmark_popover_get_type ())
G_DECLARE_FINAL_TYPE (WeftBookmarkPopover,
                      weft_bookmark_popover,
                      WEFT,
                      BOOKMARK_POPOVER,
                      GtkPopover)

void weft_bookmark_popover_set_session (WeftBookmarkPopover *self, WeftSession *session);

G_END_DECLS
