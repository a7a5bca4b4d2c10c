#include "config.h"

#include "app/lanes/weft-lane-view.h"

#include "app/base/weft-causality.h"
#include "app/base/weft-settings.h"
#include "app/findings/weft-diagnosis-bar.h"

typedef struct
{
  WeftLaneCanvas *canvas;
  GtkScrollbar *scrollbar;
  GtkBox *controls;
  GtkPaned *paned;
  GtkWidget *cones_button;
  GMenu *sort_menu;
  GMenu *extract_menu;
  GtkWidget *diagnosis_holder;
} WeftLaneViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WeftLaneView, weft_lane_view, WEFT_TYPE_VIEW)

static void
fill_menu (WeftLaneView *self)
{
  const WeftLaneViewPrivate *priv = weft_lane_view_get_instance_private (self);

  weft_lane_canvas_list_sorts (priv->canvas, priv->sort_menu);
  weft_lane_canvas_list_extracts (priv->canvas, priv->extract_menu);
}

/* The canvas changes its adjustment while it is being allocated, too late to hide a widget. */
static void
on_adjustment_changed (GtkWidget *scrollbar, GtkAdjustment *adjustment)
{
  gboolean is_needed =
      gtk_adjustment_get_upper (adjustment) > gtk_adjustment_get_page_size (adjustment);

  gtk_widget_set_opacity (scrollbar, is_needed);
  gtk_widget_set_can_target (scrollbar, is_needed);
}

static gboolean
weft_lane_view_can_show (WeftView *view, WeftRef ref)
{
  return ref.kind <= WEFT_REF_MARKER;
}

static GDestroyNotify
weft_lane_view_prepare_picture (WeftView *view, WeftPicture *picture)
{
  return weft_lane_canvas_prepare_picture (weft_lane_view_get_canvas (WEFT_LANE_VIEW (view)),
                                           picture);
}

static void
weft_lane_view_save_state (WeftView *view, GVariantDict *state)
{
  weft_lane_canvas_save_state (weft_lane_view_get_canvas (WEFT_LANE_VIEW (view)), state);
}

static void
weft_lane_view_restore_state (WeftView *view, GVariant *state)
{
  weft_lane_canvas_restore_state (weft_lane_view_get_canvas (WEFT_LANE_VIEW (view)), state);
}

static gboolean
weft_lane_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (weft_lane_view_get_canvas (WEFT_LANE_VIEW (widget))));
}

static void
weft_lane_view_constructed (GObject *object)
{
  WeftLaneViewPrivate *priv = weft_lane_view_get_instance_private (WEFT_LANE_VIEW (object));
  WeftSession *session = weft_view_get_session (WEFT_VIEW (object));

  G_OBJECT_CLASS (weft_lane_view_parent_class)->constructed (object);

  weft_canvas_set_session (WEFT_CANVAS (priv->canvas), session);
  priv->diagnosis_holder =
      g_object_new (ADW_TYPE_BIN, "child", weft_diagnosis_bar_new (session), NULL);
  weft_lane_view_add_footer (WEFT_LANE_VIEW (object), priv->diagnosis_holder);
  g_object_bind_property (weft_causality_for_session (session), "shows-cones", priv->cones_button,
                          "active", G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

/* GTK 4.8 cannot dispose of an ancestor's template on request, and does so by itself. */
static void
weft_lane_view_class_init (WeftLaneViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = weft_lane_view_constructed;

  widget_class->grab_focus = weft_lane_view_grab_focus;
  WEFT_VIEW_CLASS (klass)->can_show = weft_lane_view_can_show;
  WEFT_VIEW_CLASS (klass)->prepare_picture = weft_lane_view_prepare_picture;
  WEFT_VIEW_CLASS (klass)->save_state = weft_lane_view_save_state;
  WEFT_VIEW_CLASS (klass)->restore_state = weft_lane_view_restore_state;

  g_type_ensure (WEFT_TYPE_LANE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-lane-view.ui");
  gtk_widget_class_bind_template_child_private (widget_class, WeftLaneView, canvas);
  gtk_widget_class_bind_template_child_private (widget_class, WeftLaneView, scrollbar);
  gtk_widget_class_bind_template_child_private (widget_class, WeftLaneView, controls);
  gtk_widget_class_bind_template_child_private (widget_class, WeftLaneView, paned);
  gtk_widget_class_bind_template_child_private (widget_class, WeftLaneView, cones_button);
  gtk_widget_class_bind_template_child_private (widget_class, WeftLaneView, sort_menu);
  gtk_widget_class_bind_template_child_private (widget_class, WeftLaneView, extract_menu);
  gtk_widget_class_bind_template_callback (widget_class, fill_menu);
}

static void
weft_lane_view_init (WeftLaneView *self)
{
  const WeftLaneViewPrivate *priv = weft_lane_view_get_instance_private (self);
  GtkAdjustment *adjustment;

  gtk_widget_init_template (GTK_WIDGET (self));

  adjustment = weft_lane_canvas_get_adjustment (priv->canvas);
  gtk_scrollbar_set_adjustment (priv->scrollbar, adjustment);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (on_adjustment_changed),
                           priv->scrollbar, G_CONNECT_SWAPPED);
  weft_canvas_share_actions (WEFT_CANVAS (priv->canvas), GTK_WIDGET (self));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "lanes",
                                  weft_lane_canvas_get_actions (priv->canvas));
}

/**
 * weft_lane_view_get_canvas:
 *
 * Returns: (transfer none)
 */
WeftLaneCanvas *
weft_lane_view_get_canvas (WeftLaneView *self)
{
  const WeftLaneViewPrivate *priv = weft_lane_view_get_instance_private (self);

  return priv->canvas;
}

/* Puts a subclass's own buttons into the toolbar. */
void
weft_lane_view_add_controls (WeftLaneView *self, GtkWidget *controls)
{
  const WeftLaneViewPrivate *priv = weft_lane_view_get_instance_private (self);

  gtk_box_append (priv->controls, controls);
}

void
weft_lane_view_add_footer (WeftLaneView *self, GtkWidget *footer)
{
  gtk_box_append (GTK_BOX (adw_bin_get_child (ADW_BIN (self))), footer);
}

/* The bar is the session's, so one is enough for views that are in sight together. */
void
weft_lane_view_set_shows_diagnosis (WeftLaneView *self, gboolean is_shown)
{
  const WeftLaneViewPrivate *priv = weft_lane_view_get_instance_private (self);

  gtk_widget_set_visible (priv->diagnosis_holder, is_shown);
}

void
weft_lane_view_set_sidebar (WeftLaneView *self, GtkWidget *sidebar)
{
  const WeftLaneViewPrivate *priv = weft_lane_view_get_instance_private (self);

  gtk_paned_set_end_child (priv->paned, sidebar);
  weft_settings_keep_pane (priv->paned, "lane-sidebar");
}
