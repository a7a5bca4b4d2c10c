#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Copies the boolean properties @names of @object to the state of a view, and back. */

void
weft_save_switches (gpointer object, const char *const *names, gsize count, GVariantDict *state);
void
weft_restore_switches (gpointer object, const char *const *names, gsize count, GVariant *state);

G_END_DECLS
