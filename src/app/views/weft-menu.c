#include "config.h"

#include "app/views/weft-menu.h"

/**
 * weft_menu_append_text:
 * @text: from a file, so that an underscore in it is no mnemonic
 * @target: (transfer floating)
 */
void
weft_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}
