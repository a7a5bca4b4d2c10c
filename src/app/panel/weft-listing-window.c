#include "config.h"

#include "app/panel/weft-listing-window.h"

/* Shows a long text, such as bytecodes or LLVM IR, beside the window of @parent. */
void
weft_listing_window_present (GtkWidget *parent, const char *title, const char *text)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-listing-window.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (gtk_builder_get_object (builder, "buffer")), text, -1);
  gtk_window_set_title (window, title);
  gtk_window_set_transient_for (window, GTK_WINDOW (gtk_widget_get_root (parent)));
  gtk_window_present (window);
}
