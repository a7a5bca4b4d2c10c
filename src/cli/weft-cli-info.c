#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>

#include "describe/weft-describe.h"
#include "export/weft-info.h"

gboolean
weft_cli_info (WeftCall *call, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print one JSON object"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WeftTrace) trace = NULL;

  if (!weft_call_parse (call, entries, WEFT_CALL_LOADS, error)
      || (trace = weft_call_load (call, call->arguments, error)) == NULL)
    return FALSE;

  if (as_json)
    {
      weft_info_append_json (text, trace);
    }
  else
    {
      g_autoptr (WeftDescription) description = weft_describe (trace, (WeftRef){ 0 });
      g_autofree char *lines = weft_description_to_text (description);

      g_string_append (text, lines);
    }

  return weft_call_write_text (call, text, error);
}
