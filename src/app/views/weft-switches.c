#include "config.h"

#include "app/views/weft-switches.h"

void
weft_save_switches (gpointer object, const char *const *names, gsize count, GVariantDict *state)
{
  for (gsize i = 0; i < count; i++)
    {
      gboolean is_on;

      g_object_get (object, names[i], &is_on, NULL);
      g_variant_dict_insert (state, names[i], "b", is_on);
    }
}

void
weft_restore_switches (gpointer object, const char *const *names, gsize count, GVariant *state)
{
  gboolean is_on;

  for (gsize i = 0; i < count; i++)
    if (g_variant_lookup (state, names[i], "b", &is_on))
      g_object_set (object, names[i], is_on, NULL);
}
