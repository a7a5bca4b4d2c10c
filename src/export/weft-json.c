#include "config.h"

#include "export/weft-json.h"

#include <math.h>

#include "util/weft-format.h"

void
weft_json_append_string (GString *json, const char *text)
{
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  g_string_append_c (json, '"');
  for (const char *p = valid != NULL ? valid : text; *p != '\0'; p++)
    {
      if (*p == '"' || *p == '\\')
        g_string_append_c (json, '\\');

      if (*p == '\n')
        g_string_append (json, "\\n");
      else if (weft_is_high_control (p))
        g_string_append_printf (json, "\\u%04x", (guchar) * ++p);
      else if (g_ascii_iscntrl (*p))
        g_string_append_printf (json, "\\u%04x", *p);
      else
        g_string_append_c (json, *p);
    }
  g_string_append_c (json, '"');
}

/* JSON has no infinity and no NaN, so these become null. */
void
weft_json_append_double (GString *json, double value)
{
  if (isfinite (value))
    weft_append_real (json, value);
  else
    g_string_append (json, "null");
}

void
weft_json_append_value (GString *json, const WeftCatalog *catalog, const WeftProperty *property)
{
  if (property->type == WEFT_VALUE_STRING || weft_property_is_listing (property))
    {
      g_autoptr (GString) text = g_string_new (NULL);

      weft_catalog_append_value (catalog, property, text);
      weft_json_append_string (json, text->str);
    }
  else if (property->type == WEFT_VALUE_ADDRESS)
    g_string_append_printf (json, "\"0x%" G_GINT64_MODIFIER "x\"", property->number);
  else if (property->type == WEFT_VALUE_REAL)
    weft_json_append_double (json, property->real);
  else
    weft_catalog_append_value (catalog, property, json);
}
