/* The actions of the browser: stepping, the focus, colours and undo. */

#include "config.h"

#include "app/graph/weft-graph-browser-private.h"

#include <glib/gi18n.h>

#include "graph/weft-graph-focus.h"
#include "graph/weft-graph-outline.h"

static WeftGraphId
find_step (WeftGraphBrowser *self, int direction)
{
  return weft_graph_set_step (weft_graph_browser_get_set (self), self->graph, direction,
                              self->skips_unchanged);
}

static void
activate_step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gboolean is_next = g_str_equal (g_action_get_name (G_ACTION (action)), "next");

  weft_graph_browser_go_to_phase (self, find_step (self, is_next ? 1 : -1));
}

static void
activate_compare (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftGraphBrowser *self = data;

  g_object_set (self, "comparison", self->comparison == WEFT_COMPARISON_OFF ? "previous" : "off",
                NULL);
}

static guint32
find_in_scene (WeftGraphBrowser *self, WeftStringId id)
{
  return self->scene != NULL && id != 0 ? weft_graph_find_node (self->scene->graph, id) : WEFT_NONE;
}

/* Growing keeps what is shown in place, while a new focus is laid out by itself. */
static void
set_focus (WeftGraphBrowser *self, const guint8 *focus, gboolean has_grown)
{
  _weft_graph_browser_save_for_undo (self);
  g_clear_pointer (&self->focus, g_array_unref);
  self->focus = focus != NULL ? weft_focus_dup_ids (focus, self->scene->graph) : NULL;
  self->spared = 0;
  _weft_graph_browser_lay_out (self, has_grown && self->is_stable ? self->scene : NULL);
}

static void
activate_focus (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const struct
  {
    const char *name;
    WeftTowards towards;
    guint32 n_steps;
  } ways[] = {
    { "neighbours", WEFT_TOWARDS_BOTH, 1 },
    { "backward", WEFT_TOWARDS_INPUTS, WEFT_ALL_STEPS },
    { "forward", WEFT_TOWARDS_USES, WEFT_ALL_STEPS },
  };
  WeftGraphBrowser *self = data;
  g_autofree guint8 *focus = g_new0 (guint8, self->scene->graph->n_nodes);

  focus[find_in_scene (self, self->selected_id)] = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    if (g_str_equal (ways[i].name, g_variant_get_string (parameter, NULL)))
      weft_focus_grow (focus, self->scene->graph, ways[i].towards, ways[i].n_steps);

  set_focus (self, focus, FALSE);
}

/* From the selected node if it has more to show that way, and else from all that is in focus but
 * the copied constants, whose other uses have nothing to do with it. */
static void
activate_grow (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftGraphBrowser *self = data;
  const WeftGraph *graph = self->scene->graph;
  gboolean to_inputs = g_str_equal (g_variant_get_string (parameter, NULL), "inputs");
  guint32 selected = find_in_scene (self, self->selected_id);
  const WeftReducedNode *nodes = self->scene->reduction.nodes;
  g_autofree guint8 *focus = weft_focus_new_from_ids (graph, self->focus);
  g_autofree guint8 *added = g_new0 (guint8, graph->n_nodes + 1);

  if (selected != WEFT_NONE
      && (to_inputs ? nodes[selected].has_inputs_out_of_focus
                    : nodes[selected].has_uses_out_of_focus))
    added[selected] = TRUE;
  else
    for (guint32 i = 0; i < graph->n_nodes; i++)
      added[i] = focus[i] && nodes[i].fate != WEFT_FATE_COPIED;

  weft_focus_grow (added, graph, to_inputs ? WEFT_TOWARDS_INPUTS : WEFT_TOWARDS_USES, 1);
  for (guint32 i = 0; i < graph->n_nodes; i++)
    focus[i] |= added[i];

  set_focus (self, focus, TRUE);
}

static void
activate_path (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftGraphBrowser *self = data;
  g_autofree guint8 *focus = g_new0 (guint8, self->scene->graph->n_nodes);

  if (weft_focus_add_path (focus, self->scene->graph, find_in_scene (self, self->earlier_id),
                           find_in_scene (self, self->selected_id)))
    set_focus (self, focus, FALSE);
  else
    weft_session_tell (self->session, _ ("No edges join these two nodes"));
}

static void
activate_focus_marked (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftGraphBrowser *self = data;

  set_focus (self, self->marks, FALSE);
}

static void
activate_hide (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftGraphBrowser *self = data;
  const WeftGraph *graph = self->scene->graph;
  g_autofree guint8 *focus = self->focus != NULL
                                 ? weft_focus_new_from_ids (graph, self->focus)
                                 : memset (g_malloc (graph->n_nodes), TRUE, graph->n_nodes);

  focus[find_in_scene (self, self->selected_id)] = FALSE;
  set_focus (self, focus, TRUE);
}

static void
activate_unfocus (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_focus (self, NULL, FALSE);
}

/* The parameter is 0xRRGGBB, or negative for the node's own colour. */
static void
activate_colour (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftGraphBrowser *self = data;
  g_autoptr (GArray) before = NULL;

  _weft_graph_browser_save_for_undo (self);
  before = self->colours;
  self->colours = g_array_new (FALSE, FALSE, sizeof (WeftNodeColour));
  for (guint i = 0; before != NULL && i < before->len; i++)
    if (g_array_index (before, WeftNodeColour, i).id != self->selected_id)
      g_array_append_val (self->colours, g_array_index (before, WeftNodeColour, i));
  if (g_variant_get_int32 (parameter) >= 0)
    g_array_append_vals (
        self->colours, &(WeftNodeColour){ self->selected_id, g_variant_get_int32 (parameter) }, 1);

  _weft_graph_browser_lay_out (self, self->scene);
}

static void
activate_tidy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  _weft_graph_browser_save_for_undo (self);
  _weft_graph_browser_lay_out (self, NULL);
}

static void
activate_next_view (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftGraphBrowser *self = data;

  _weft_graph_browser_open_next_view (self);
  weft_session_select (self->session, weft_ref_for_graph (self->graph));
}

static void
activate_undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WeftGraphBrowser *self = data;
  g_autoptr (WeftGraphRequest) saved = g_queue_pop_head (&self->undo);

  g_clear_pointer (&self->focus, g_array_unref);
  g_clear_pointer (&self->colours, g_array_unref);
  self->focus = g_steal_pointer (&saved->focus);
  self->colours = g_steal_pointer (&saved->colours);
  self->spared = saved->spared;
  _weft_graph_browser_lay_out (self, saved->previous);
}

static void
update_actions (GActionMap *actions)
{
  WeftGraphBrowser *self = g_object_get_data (G_OBJECT (actions), "browser");
  gboolean has_node = find_in_scene (self, self->selected_id) != WEFT_NONE;
  gboolean has_focus = self->scene != NULL && self->focus != NULL;
  const struct
  {
    const char *name;
    gboolean is_enabled;
  } states[] = {
    { "previous", find_step (self, -1) != WEFT_NONE },
    { "next", find_step (self, 1) != WEFT_NONE },
    { "focus", has_node },
    { "hide", has_node },
    { "colour", has_node },
    { "path", has_node && find_in_scene (self, self->earlier_id) != WEFT_NONE },
    { "focus-marked", self->marks != NULL },
    { "grow", has_focus },
    { "unfocus", has_focus },
    { "next-view", weft_graph_set_get_n_views (weft_graph_browser_get_set (self)) > 0 },
    { "undo", self->undo.length > 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (actions, states[i].name)),
        states[i].is_enabled);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "compare")),
                             g_variant_new_boolean (self->comparison != WEFT_COMPARISON_OFF));
}

/**
 * weft_graph_browser_create_actions:
 *
 * Returns: (transfer full): a group that keeps the browser alive
 */
GSimpleActionGroup *
weft_graph_browser_create_actions (WeftGraphBrowser *self)
{
  static const GActionEntry entries[] = {
    { .name = "previous", .activate = activate_step },
    { .name = "next", .activate = activate_step },
    { .name = "compare", .activate = activate_compare, .state = "false" },
    { .name = "focus", .activate = activate_focus, .parameter_type = "s" },
    { .name = "grow", .activate = activate_grow, .parameter_type = "s" },
    { .name = "path", .activate = activate_path },
    { .name = "focus-marked", .activate = activate_focus_marked },
    { .name = "hide", .activate = activate_hide },
    { .name = "unfocus", .activate = activate_unfocus },
    { .name = "colour", .activate = activate_colour, .parameter_type = "i" },
    { .name = "tidy", .activate = activate_tidy },
    { .name = "next-view", .activate = activate_next_view },
    { .name = "undo", .activate = activate_undo },
  };
  static const char *const signals[] = { "request-changed", "scene-changed", "marks-changed" };
  GActionMap *actions = G_ACTION_MAP (g_simple_action_group_new ());
  guint n_properties;
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (self), &n_properties);

  g_object_set_data_full (G_OBJECT (actions), "browser", g_object_ref (self), g_object_unref);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < n_properties; i++)
    {
      g_autoptr (GPropertyAction) action =
          g_property_action_new (properties[i]->name, self, properties[i]->name);

      g_action_map_add_action (actions, G_ACTION (action));
    }

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (self, signals[i], G_CALLBACK (update_actions), actions,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "trace-changed", G_CALLBACK (update_actions), actions,
                           G_CONNECT_SWAPPED);
  update_actions (actions);

  return G_SIMPLE_ACTION_GROUP (actions);
}
