#include "config.h"

#include "app/views/weft-line-row.h"

#include "app/views/weft-css.h"
#include "util/weft-format.h"

#define INDENT 14
#define MOST_DEPTH 16
#define MOST_CHARACTERS 400

struct _WeftLineRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *text;
  GtkLabel *changes;
  GtkLabel *note;
};

G_DEFINE_FINAL_TYPE (WeftLineRow, weft_line_row, GTK_TYPE_BOX)

static gboolean
weft_line_row_query_tooltip (GtkWidget *widget,
                             int x,
                             int y,
                             gboolean by_keyboard,
                             GtkTooltip *tooltip)
{
  GtkLabel *label = WEFT_LINE_ROW (widget)->text;

  gtk_tooltip_set_text (tooltip, gtk_label_get_label (label));

  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

static void
weft_line_row_class_init (WeftLineRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->query_tooltip = weft_line_row_query_tooltip;

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-line-row.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftLineRow, icon);
  gtk_widget_class_bind_template_child (widget_class, WeftLineRow, text);
  gtk_widget_class_bind_template_child (widget_class, WeftLineRow, changes);
  gtk_widget_class_bind_template_child (widget_class, WeftLineRow, note);
}

static void
weft_line_row_init (WeftLineRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Shows @line, and frees its strings but for the icon. */
void
weft_line_row_take (WeftLineRow *self, WeftListLine *line)
{
  g_autofree char *start = g_strndup (line->text, MOST_CHARACTERS);
  g_autofree char *text = weft_format_printable (start);

  gtk_widget_set_margin_start (GTK_WIDGET (self), MIN (line->depth, MOST_DEPTH) * INDENT);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), line->icon != NULL);
  if (line->icon != NULL && g_strcmp0 (line->icon, gtk_image_get_icon_name (self->icon)) != 0)
    gtk_image_set_from_icon_name (self->icon, line->icon);
  gtk_label_set_label (self->text, text);
  gtk_label_set_ellipsize (self->text,
                           line->cut != PANGO_ELLIPSIZE_NONE ? line->cut : PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_label (self->changes, line->changes != NULL ? line->changes : "");
  gtk_label_set_label (self->note, line->note != NULL ? line->note : "");
  weft_css_set_class (self->text, "heading", line->is_heading);
  weft_css_set_class (self->text, "dim-label", line->is_dim);

  g_free (line->text);
  g_free (line->changes);
  g_free (line->note);
}
