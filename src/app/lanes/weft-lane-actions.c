/* Expanding, hiding, pinning and sorting the lanes of a canvas. */

#include "config.h"

#include "app/lanes/weft-lane-canvas-private.h"

#include <glib/gi18n.h>

#include "app/views/weft-menu.h"
#include "paint/lanes/weft-pick.h"

#define LEAST_EXPANDED_HEIGHT 15

/* Rows that were opened to be read get the height for it. */
static void
show_opened (WeftLaneCanvas *self, double y)
{
  WeftViewport before = self->scene.viewport;

  _weft_lane_canvas_rearrange (self);
  if (self->scene.viewport.row_height >= LEAST_EXPANDED_HEIGHT)
    return;

  self->scene.viewport = before;
  _weft_lane_canvas_set_row_height (self, WEFT_READABLE_ROW_HEIGHT, y);
}

void
_weft_lane_canvas_toggle_row (WeftLaneCanvas *self, guint32 row)
{
  WeftRow own = self->scene.rows->rows[row];

  if (own.kind < WEFT_ROW_LANE)
    weft_arrangement_toggle_group (&self->arrangement, own.owner);
  else
    weft_arrangement_expand (&self->arrangement, self->scene.trace, own.owner,
                             own.expander == WEFT_EXPANDER_CLOSED);

  if (own.kind == WEFT_ROW_LANE && own.expander == WEFT_EXPANDER_CLOSED)
    show_opened (self, weft_scene_get_row_top (&self->scene, row));
  else
    _weft_lane_canvas_rearrange_soon (self);
}

/* The lane of the selection, which a right click sets too; or %WEFT_NONE. */
static WeftLaneId
get_current_lane (WeftLaneCanvas *self)
{
  WeftRef selection = weft_session_get_selection (weft_canvas_get_session (WEFT_CANVAS (self)));

  return _weft_lane_canvas_is_ready (self)
                 && weft_scene_find_row_of (&self->scene, selection) != WEFT_NONE
             ? selection.owner
             : WEFT_NONE;
}

static void
activate_expand (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftLaneCanvas *self = data;
  WeftLaneId lane = get_current_lane (self);

  if (lane != WEFT_NONE
      && self->scene.rows->rows[self->scene.rows->row_of_lane[lane]].expander != WEFT_EXPANDER_NONE)
    _weft_lane_canvas_toggle_row (self, self->scene.rows->row_of_lane[lane]);
}

static void
activate_expand_all (GSimpleAction *action, GVariant *is_expanded, gpointer data)
{
  WeftLaneCanvas *self = data;

  weft_arrangement_expand_all (&self->arrangement, self->scene.trace,
                               g_variant_get_boolean (is_expanded));
  if (g_variant_get_boolean (is_expanded) && _weft_lane_canvas_is_ready (self))
    show_opened (self, 0);
  else
    _weft_lane_canvas_rearrange_soon (self);
}

static void
activate_fold_all (GSimpleAction *action, GVariant *is_folded, gpointer data)
{
  WeftLaneCanvas *self = data;

  weft_arrangement_fold_all (&self->arrangement, self->scene.trace,
                             g_variant_get_boolean (is_folded));
  _weft_lane_canvas_rearrange_soon (self);
}

static void
toggle_flag (WeftLaneCanvas *self, WeftLaneFlags flag)
{
  WeftLaneId lane = get_current_lane (self);

  if (lane == WEFT_NONE)
    return;

  weft_arrangement_set_flag (&self->arrangement, lane, flag,
                             (weft_arrangement_get_flags (&self->arrangement, lane) & flag) == 0);
  _weft_lane_canvas_rearrange_soon (self);
}

static void
activate_pin (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  toggle_flag (self, WEFT_LANE_PINNED);
}

static void
activate_hide (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  toggle_flag (self, WEFT_LANE_HIDDEN);
}

/* Hides the lanes that are not pinned and not of @process; with %WEFT_NONE, hides none. */
static void
show_only (WeftLaneCanvas *self, WeftLaneId process)
{
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (self->scene.trace); lane++)
    weft_arrangement_set_flag (
        &self->arrangement, lane, WEFT_LANE_HIDDEN,
        process != WEFT_NONE
            && weft_trace_get_lane_info (self->scene.trace, lane)->process != process
            && (weft_arrangement_get_flags (&self->arrangement, lane) & WEFT_LANE_PINNED) == 0);

  _weft_lane_canvas_rearrange_soon (self);
}

static void
activate_hide_others (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftLaneCanvas *self = data;
  WeftLaneId lane = get_current_lane (self);

  if (lane != WEFT_NONE)
    show_only (self, weft_trace_get_lane_info (self->scene.trace, lane)->process);
}

static void
activate_show_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_only (self, WEFT_NONE);
}

static void
change_sort (GSimpleAction *action, GVariant *value, gpointer data)
{
  WeftLaneCanvas *self = data;

  g_simple_action_set_state (action, value);
  g_variant_get (value, "(uu)", &self->arrangement.sort.kind, &self->arrangement.sort.key);
  self->scene.viewport.scroll = 0;
  _weft_lane_canvas_rearrange_soon (self);
}

static char *
dup_sort_label (WeftTrace *trace, WeftSort sort)
{
  switch (sort.kind)
    {
    case WEFT_SORT_DEFINITION:
      return g_strdup (_ ("As Defined"));
    case WEFT_SORT_NAME:
      return g_strdup (_ ("By Name"));
    case WEFT_SORT_CATEGORY:
      return g_strdup_printf (_ ("Most %s First"), weft_trace_get_category_label (trace, sort.key));
    default:
      return g_strdup_printf (_ ("By %s"), weft_trace_get_string (trace, sort.key));
    }
}

/* Replaces the items of @menu. */
void
weft_lane_canvas_list_sorts (WeftLaneCanvas *self, GMenu *menu)
{
  g_autoptr (GArray) sorts = weft_list_sorts (self->scene.trace);

  g_menu_remove_all (menu);
  for (guint i = 0; i < sorts->len; i++)
    {
      WeftSort sort = g_array_index (sorts, WeftSort, i);
      g_autofree char *label = dup_sort_label (self->scene.trace, sort);

      weft_menu_append_text (menu, label, "lanes.sort",
                             g_variant_new ("(uu)", sort.kind, sort.key));
    }
}

void
_weft_lane_canvas_show_menu (WeftLaneCanvas *self, WeftLaneId lane, double x, double y)
{
  if (self->menu == NULL)
    {
      g_autoptr (GtkBuilder) builder =
          gtk_builder_new_from_resource (WEFT_RESOURCES "weft-lane-menu.ui");

      self->menu = GTK_POPOVER (gtk_builder_get_object (builder, "popover"));
      gtk_widget_set_parent (GTK_WIDGET (self->menu), GTK_WIDGET (self));
    }

  if (get_current_lane (self) != lane)
    weft_session_select (weft_canvas_get_session (WEFT_CANVAS (self)),
                         (WeftRef){ .kind = WEFT_REF_LANE, .owner = lane });
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (self->menu);
}

void
_weft_lane_canvas_add_actions (WeftLaneCanvas *self)
{
  static const GActionEntry entries[] = {
    { .name = "expand", .activate = activate_expand },
    { .name = "expand-all", .activate = activate_expand_all, .parameter_type = "b" },
    { .name = "fold-all", .activate = activate_fold_all, .parameter_type = "b" },
    { .name = "pin", .activate = activate_pin },
    { .name = "hide", .activate = activate_hide },
    { .name = "hide-others", .activate = activate_hide_others },
    { .name = "show-all", .activate = activate_show_all },
    { .name = "extract", .activate = _weft_lane_canvas_ask_for_extract, .parameter_type = "s" },
    { .name = "sort",
      .parameter_type = "(uu)",
      .state = "(uint32 0, uint32 0)",
      .change_state = change_sort },
  };
  static const char *const shortcuts[][2] = { { "e|Return|space", "lanes.expand" },
                                              { "p", "lanes.pin" },
                                              { "h", "lanes.hide" },
                                              { "<Shift>h", "lanes.show-all" } };
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "lanes", G_ACTION_GROUP (self->actions));

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i][0]),
                          gtk_named_action_new (shortcuts[i][1])));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

/**
 * weft_lane_canvas_get_actions:
 *
 * Returns: (transfer none): the `lanes` actions, for a toolbar
 */
GActionGroup *
weft_lane_canvas_get_actions (WeftLaneCanvas *self)
{
  return G_ACTION_GROUP (self->actions);
}
