#include "config.h"

#include "app/panel/weft-property-panel.h"

#include <glib/gi18n.h>

#include "app/base/weft-causality.h"
#include "app/panel/weft-fact-row.h"
#include "app/panel/weft-listing-window.h"
#include "describe/weft-describe.h"
#include "model/weft-navigate.h"
#include "paint/weft-palette.h"

/* Rows are widgets, so a long description shows this many until the user asks for the rest. */
#define MOST_ROWS 120

struct _WeftPropertyPanel
{
  AdwBin parent_instance;

  GtkDrawingArea *swatch;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkBox *rows;
  GtkWidget *more_button;

  WeftSession *session;
  WeftDescription *description;
};

G_DEFINE_FINAL_TYPE (WeftPropertyPanel, weft_property_panel, ADW_TYPE_BIN)

static void
on_row_activated (WeftPropertyPanel *self, WeftFactRow *row)
{
  const WeftFact *fact = weft_fact_row_get_fact (row);

  if (fact == NULL)
    return;

  if (fact->link.kind != WEFT_REF_NONE)
    weft_session_reveal (self->session, fact->link);
  else if (fact->kind == WEFT_FACT_SOURCE)
    gtk_widget_activate_action (GTK_WIDGET (self), "source.show", "u", self->description->name);
  else
    weft_listing_window_present (GTK_WIDGET (self), fact->key, fact->value);
}

/* The rows are kept from one selection to the next: making them costs more than a frame. */
static void
fill_rows (WeftPropertyPanel *self)
{
  const GArray *facts = self->description->facts;
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows));

  for (guint i = 0; row != NULL || i < MIN (facts->len, MOST_ROWS);
       i++, row = gtk_widget_get_next_sibling (row))
    {
      if (row == NULL)
        {
          row = g_object_new (WEFT_TYPE_FACT_ROW, NULL);
          g_signal_connect_object (row, "activated", G_CALLBACK (on_row_activated), self,
                                   G_CONNECT_SWAPPED);
          gtk_box_append (self->rows, row);
        }
      weft_fact_row_show (WEFT_FACT_ROW (row),
                          i < facts->len ? &g_array_index (facts, WeftFact, i) : NULL);
    }

  gtk_widget_set_visible (self->more_button, facts->len > MOST_ROWS);
}

static WeftDescription *
describe_selection (WeftPropertyPanel *self)
{
  WeftCausality *causality = weft_causality_for_session (self->session);
  WeftRef selection = weft_session_get_selection (self->session);
  WeftDescription *description;

  if (weft_causality_get_order (causality) != NULL)
    return weft_description_copy (weft_causality_get_order (causality));

  description = weft_describe (weft_session_get_trace (self->session), selection);
  if (weft_ref_is_event (selection) && weft_causality_get_logical (causality) != NULL)
    weft_description_add_logical (description, weft_causality_get_logical (causality), selection);

  return description;
}

static void
update (WeftPropertyPanel *self)
{
  g_autoptr (WeftDescription) old = self->description;

  self->description = describe_selection (self);
  gtk_label_set_label (self->title, self->description->title);
  gtk_label_set_label (self->subtitle, self->description->subtitle);
  gtk_widget_set_visible (GTK_WIDGET (self->swatch), self->description->name != 0);
  gtk_widget_queue_draw (GTK_WIDGET (self->swatch));
  fill_rows (self);
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const WeftDescription *description = WEFT_PROPERTY_PANEL (data)->description;
  const WeftPalette *palette =
      weft_palette_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));

  weft_fill_rectangle (cr, 0, 0, width, height,
                       weft_palette_get_name_colour (palette,
                                                     weft_trace_get_catalog (description->trace),
                                                     description->name));
}

static void
on_copy_clicked (WeftPropertyPanel *self)
{
  g_autofree char *text = weft_description_to_text (self->description);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  weft_session_tell (self->session, _ ("Copied"));
}

static void
on_more_clicked (WeftPropertyPanel *self)
{
  g_autofree char *text = weft_description_to_text (self->description);

  weft_listing_window_present (GTK_WIDGET (self), self->description->title, text);
}

static void
weft_property_panel_dispose (GObject *object)
{
  WeftPropertyPanel *self = WEFT_PROPERTY_PANEL (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_PROPERTY_PANEL);
  g_clear_pointer (&self->description, weft_description_free);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (weft_property_panel_parent_class)->dispose (object);
}

static void
weft_property_panel_class_init (WeftPropertyPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_property_panel_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               WEFT_RESOURCES "weft-property-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftPropertyPanel, swatch);
  gtk_widget_class_bind_template_child (widget_class, WeftPropertyPanel, title);
  gtk_widget_class_bind_template_child (widget_class, WeftPropertyPanel, subtitle);
  gtk_widget_class_bind_template_child (widget_class, WeftPropertyPanel, rows);
  gtk_widget_class_bind_template_child (widget_class, WeftPropertyPanel, more_button);
  gtk_widget_class_bind_template_callback (widget_class, on_copy_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_more_clicked);
}

static void
weft_property_panel_init (WeftPropertyPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->swatch, draw_swatch, self, NULL);
}

/* Once. */
void
weft_property_panel_set_session (WeftPropertyPanel *self, WeftSession *session)
{
  g_return_if_fail (self->session == NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (weft_causality_for_session (session), "changed", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
