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

static void
create_popover (GtkMenuButton *button, gpointer model)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_menu_model (button, model);
}

/* Makes the widgets of the menu only when it is first opened. */
void
weft_menu_button_set_lazy_model (GtkMenuButton *button, GMenuModel *model)
{
  gtk_menu_button_set_create_popup_func (button, create_popover, g_object_ref (model),
                                         g_object_unref);
}
