#include "config.h"

#include "app/views/weft-canvas-private.h"

#include <adwaita.h>

#include "describe/weft-describe.h"
#include "paint/weft-contrast.h"
#include "util/weft-format.h"

/* Moves that follow each other more quickly than this are one step of the history. */
#define PAUSE (700 * G_TIME_SPAN_MILLISECOND)
#define MOST_HISTORY 200
#define MOST_TOOLTIP_CHARACTERS 160

typedef struct
{
  GBytes *view;
  WeftRef selection;
} Place;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WeftCanvas, weft_canvas, GTK_TYPE_WIDGET)

WeftCanvasPrivate *
_weft_canvas_get_private (WeftCanvas *self)
{
  return weft_canvas_get_instance_private (self);
}

static void
place_free (gpointer data)
{
  Place *place = data;

  g_bytes_unref (place->view);
  g_free (place);
}

static void
push_place (WeftCanvas *self, GQueue *history)
{
  Place *place = g_new (Place, 1);

  *place = (Place){ WEFT_CANVAS_GET_CLASS (self)->save_view (self),
                    weft_session_get_selection (weft_canvas_get_session (self)) };
  g_queue_push_head (history, place);
  if (history->length > MOST_HISTORY)
    place_free (g_queue_pop_tail (history));
}

void
weft_canvas_remember (WeftCanvas *self)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  push_place (self, &priv->past);
  g_queue_clear_full (&priv->future, place_free);
  priv->last_move = 0;
}

void
_weft_canvas_travel (WeftCanvas *self, gboolean forwards)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);
  Place *place = g_queue_pop_head (forwards ? &priv->future : &priv->past);

  if (place == NULL)
    return;

  push_place (self, forwards ? &priv->past : &priv->future);
  priv->last_move = 0;
  weft_session_select (priv->session, place->selection);
  WEFT_CANVAS_GET_CLASS (self)->restore_view (self, place->view);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  place_free (place);
}

void
_weft_canvas_set_hover (WeftCanvas *self, WeftRef ref)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  if (weft_ref_equal (ref, priv->hover))
    return;

  priv->hover = ref;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
_weft_canvas_begin_move (WeftCanvas *self)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  if (g_get_monotonic_time () - priv->last_move > PAUSE)
    weft_canvas_remember (self);
  priv->last_move = g_get_monotonic_time ();
  priv->hover = (WeftRef){ 0 };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
weft_canvas_zoom (WeftCanvas *self, double factor, double x, double y)
{
  _weft_canvas_begin_move (self);
  WEFT_CANVAS_GET_CLASS (self)->zoom (self, factor, x, y);
}

void
weft_canvas_pan (WeftCanvas *self, double dx, double dy)
{
  _weft_canvas_begin_move (self);
  WEFT_CANVAS_GET_CLASS (self)->pan (self, dx, dy);
}

void
weft_canvas_fit (WeftCanvas *self, WeftRef ref)
{
  weft_canvas_remember (self);
  _weft_canvas_set_hover (self, (WeftRef){ 0 });
  WEFT_CANVAS_GET_CLASS (self)->fit (self, ref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static char *
dup_short_description (WeftCanvas *self, WeftRef ref, const char *separator)
{
  g_autoptr (WeftDescription) description =
      weft_describe (weft_session_get_trace (weft_canvas_get_session (self)), ref);
  const char *parts[] = { description->title, description->subtitle, description->summary };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      {
        g_autofree char *start = g_strndup (parts[i], MOST_TOOLTIP_CHARACTERS);
        g_autofree char *printable = weft_format_printable (start);

        g_string_append_printf (text, "%s%s", i == 0 ? "" : i == 1 ? separator : " · ", printable);
      }

  return g_string_free (text, FALSE);
}

static gboolean
weft_canvas_query_tooltip (GtkWidget *widget,
                           int x,
                           int y,
                           gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
  WeftCanvas *self = WEFT_CANVAS (widget);
  WeftRef hover = weft_canvas_get_hover (self);
  g_autofree char *text =
      hover.kind != WEFT_REF_NONE ? dup_short_description (self, hover, "\n") : NULL;

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });

  return text != NULL;
}

static void
weft_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WeftCanvas *self = WEFT_CANVAS (widget);
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  cairo_t *cr;

  if (priv->session == NULL || width == 0 || height == 0)
    return;

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  WEFT_CANVAS_GET_CLASS (self)->draw (self, cr, width, height);
  cairo_destroy (cr);
}

/* A screen reader hears the selection as the canvas's description. */
static void
on_selection_changed (WeftCanvas *self)
{
  WeftRef selection = weft_session_get_selection (weft_canvas_get_session (self));
  g_autofree char *text =
      gtk_widget_get_mapped (GTK_WIDGET (self)) && selection.kind != WEFT_REF_NONE
          ? dup_short_description (self, selection, ", ")
          : NULL;

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text != NULL ? text : "", -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
reveal_when_sized (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  WeftCanvas *self = WEFT_CANVAS (widget);
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  if (gtk_widget_get_width (widget) == 0)
    return gtk_widget_get_mapped (widget);

  weft_canvas_remember (self);
  WEFT_CANVAS_GET_CLASS (self)->scroll_to (self, weft_session_get_selection (priv->session));
  gtk_widget_queue_draw (widget);

  return G_SOURCE_REMOVE;
}

/* The workspace hears `reveal` first, so a view that it has just switched to is mapped by now. */
static void
on_reveal (WeftCanvas *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self))
      && reveal_when_sized (GTK_WIDGET (self), NULL, NULL))
    gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_when_sized, NULL, NULL);
}

static void
on_trace_changed (WeftCanvas *self)
{
  if (WEFT_CANVAS_GET_CLASS (self)->trace_changed != NULL)
    WEFT_CANVAS_GET_CLASS (self)->trace_changed (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
weft_canvas_finalize (GObject *object)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (WEFT_CANVAS (object));

  g_queue_clear_full (&priv->past, place_free);
  g_queue_clear_full (&priv->future, place_free);
  g_clear_pointer (&priv->text, weft_text_free);
  g_clear_object (&priv->actions);
  g_clear_object (&priv->session);

  G_OBJECT_CLASS (weft_canvas_parent_class)->finalize (object);
}

static void
weft_canvas_class_init (WeftCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = weft_canvas_finalize;
  widget_class->snapshot = weft_canvas_snapshot;
  widget_class->query_tooltip = weft_canvas_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
weft_canvas_init (WeftCanvas *self)
{
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE,
                NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  _weft_canvas_add_input (self);
}

/* Once, before the canvas is shown. */
void
weft_canvas_set_session (WeftCanvas *self, WeftSession *session)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  g_return_if_fail (priv->session == NULL);

  priv->session = g_object_ref (session);
  g_signal_connect_object (session, "trace-changed", G_CALLBACK (on_trace_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (on_selection_changed), NULL);
  g_signal_connect_object (session, "reveal", G_CALLBACK (on_reveal), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  on_trace_changed (self);
}

/**
 * weft_canvas_get_session:
 *
 * Returns: (transfer none)
 */
WeftSession *
weft_canvas_get_session (WeftCanvas *self)
{
  return _weft_canvas_get_private (self)->session;
}

WeftRef
weft_canvas_get_hover (WeftCanvas *self)
{
  return _weft_canvas_get_private (self)->hover;
}

/**
 * weft_canvas_get_text:
 *
 * Returns: (transfer none): for the main thread
 */
WeftText *
weft_canvas_get_text (WeftCanvas *self)
{
  WeftCanvasPrivate *priv = _weft_canvas_get_private (self);

  if (priv->text == NULL)
    priv->text = weft_text_new ();

  return priv->text;
}

const WeftPalette *
weft_canvas_get_palette (WeftCanvas *self)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  const WeftPalette *palette = weft_palette_get (adw_style_manager_get_dark (style));

  return adw_style_manager_get_high_contrast (style) ? weft_palette_get_high_contrast (palette)
                                                     : palette;
}

void
weft_canvas_share_actions (WeftCanvas *self, GtkWidget *widget)
{
  gtk_widget_insert_action_group (widget, "canvas",
                                  G_ACTION_GROUP (_weft_canvas_get_private (self)->actions));
}
