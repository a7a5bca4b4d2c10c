#pragma once

/* All that a loader built outside of the tree includes. This and what it includes are installed. */

#include "loading/weft-archive-folder.h"
#include "loading/weft-file-reports.h"
#include "loading/weft-lines.h"
#include "loading/weft-loader.h"
#include "model/weft-finding.h"
#include "model/weft-profile.h"
#include "model/weft-table.h"
