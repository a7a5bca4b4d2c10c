#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/**
 * WeftOptionBar:
 *
 * Deals with the options that a loader has offered. It shows a choice among the parts of the input,
 * and is hidden if there is none. It emits `chosen (GHashTable *options)` when the input is to be
 * loaded again.
 */
#define WEFT_TYPE_OPTION_BAR (weft_option_bar_get_type ())
G_DECLARE_FINAL_TYPE (WeftOptionBar, weft_option_bar, WEFT, OPTION_BAR, GtkBox)

void weft_option_bar_set_offers (WeftOptionBar *self,
                                 GPtrArray *files,
                                 GHashTable *options,
                                 GPtrArray *offers);
gboolean weft_option_bar_needs_answer (WeftOptionBar *self);
void weft_option_bar_ask (WeftOptionBar *self);

G_END_DECLS
