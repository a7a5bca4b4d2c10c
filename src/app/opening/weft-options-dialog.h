#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/**
 * WeftOptionsDialog:
 *
 * Asks for the options that a loader has offered, and shows what the input becomes with them. It
 * emits `chosen (GHashTable *options)` and closes.
 */
#define WEFT_TYPE_OPTIONS_DIALOG (weft_options_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WeftOptionsDialog, weft_options_dialog, WEFT, OPTIONS_DIALOG, AdwWindow)

GtkWindow *weft_options_dialog_new (GtkWindow *parent,
                                    GPtrArray *files,
                                    GHashTable *options,
                                    GPtrArray *offers);

G_END_DECLS
