#pragma once

#include <adwaita.h>

#include "app/base/weft-session.h"
#include "model/weft-finding.h"

G_BEGIN_DECLS

/**
 * WeftFindingList:
 *
 * The findings of every source in one ranked list, which is hidden while it is empty. A click
 * selects a finding's cause and zooms to it. The loader and the diagnosis are sources from the
 * start.
 */
#define WEFT_TYPE_FINDING_LIST (weft_finding_list_get_type ())
G_DECLARE_FINAL_TYPE (WeftFindingList, weft_finding_list, WEFT, FINDING_LIST, AdwBin)

GtkWidget *weft_finding_list_new (WeftSession *session);
void weft_finding_list_set_source (WeftFindingList *self, const char *source, GArray *findings);

G_END_DECLS
