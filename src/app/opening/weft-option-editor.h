#pragma once

#include <gtk/gtk.h>

#include "loading/weft-option.h"

G_BEGIN_DECLS

/* A drop-down or an entry for one of a loader's options. */

typedef void (*WeftOptionFunc) (gpointer owner, const char *key, const char *value);

GtkWidget *
weft_option_editor_new (const WeftOption *option, WeftOptionFunc changed, gpointer owner);

GHashTable *weft_options_dup_with (GHashTable *options, const char *key, const char *value);

G_END_DECLS
