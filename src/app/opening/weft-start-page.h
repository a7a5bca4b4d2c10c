#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/**
 * WeftStartPage:
 *
 * Open, the recent files and the samples. Its rows activate `win.open-uri`.
 */
#define WEFT_TYPE_START_PAGE (weft_start_page_get_type ())
G_DECLARE_FINAL_TYPE (WeftStartPage, weft_start_page, WEFT, START_PAGE, AdwBin)

G_END_DECLS
