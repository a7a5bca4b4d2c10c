#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/**
 * WeftCacheDialog:
 *
 * Shows how much room the cache of indexes takes, sets its limit, and clears it.
 */
#define WEFT_TYPE_CACHE_DIALOG (weft_cache_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WeftCacheDialog, weft_cache_dialog, WEFT, CACHE_DIALOG, AdwWindow)

WeftCacheDialog *weft_cache_dialog_new (GtkWindow *parent);

G_END_DECLS
