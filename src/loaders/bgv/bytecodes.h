#pragma once

#include <glib.h>

G_BEGIN_DECLS

char *bytecodes_list (const guint8 *code, gsize length);

G_END_DECLS
