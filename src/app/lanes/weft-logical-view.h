#pragma once

#include "app/lanes/weft-lane-view.h"

G_BEGIN_DECLS

#define WEFT_TYPE_LOGICAL_VIEW (weft_logical_view_get_type ())
G_DECLARE_FINAL_TYPE (WeftLogicalView, weft_logical_view, WEFT, LOGICAL_VIEW, WeftLaneView)

G_END_DECLS
