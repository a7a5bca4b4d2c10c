#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The position of @name in a table that may have gaps, or @n_names if it is not there. */
static inline guint
weft_find_name (const char *const *names, guint n_names, const char *name)
{
  guint position = 0;

  while (position < n_names && g_strcmp0 (names[position], name) != 0)
    position++;

  return position;
}

G_END_DECLS
