#pragma once

#include <gio/gio.h>

#include "analysis/weft-steps.h"

G_BEGIN_DECLS

gboolean weft_messages_write (const WeftCauses *causes,
                              const WeftSteps *clocks,
                              GOutputStream *output,
                              GError **error);

G_END_DECLS
