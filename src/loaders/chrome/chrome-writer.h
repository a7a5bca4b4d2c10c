#pragma once

#include <gio/gio.h>

#include "model/weft-trace.h"

gboolean chrome_write (WeftTrace *trace, GOutputStream *output, GError **error);
