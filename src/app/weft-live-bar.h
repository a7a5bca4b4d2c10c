#pragma once

#include <adwaita.h>

#include "live/weft-listen-options.h"

G_BEGIN_DECLS

/**
 * WeftLiveBar:
 *
 * Runs a listener for as long as its switch is on, and says how that is going. All that it receives
 * makes one trace, however often it is switched off and on.
 *
 * Signals: `trace (WeftTrace *)` for each snapshot, and `message (const char *text)`.
 */
#define WEFT_TYPE_LIVE_BAR (weft_live_bar_get_type ())
G_DECLARE_FINAL_TYPE (WeftLiveBar, weft_live_bar, WEFT, LIVE_BAR, AdwBin)

WeftLiveBar *weft_live_bar_new (const WeftListenOptions *options);
void weft_live_bar_switch_on (WeftLiveBar *self);

GFile *weft_live_bar_get_folder (WeftLiveBar *self);
const char *weft_live_bar_get_status (WeftLiveBar *self);
void weft_live_bar_save (WeftLiveBar *self, GFile *destination);

G_END_DECLS
