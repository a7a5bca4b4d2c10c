#include "config.h"

#include "app/graph/weft-graph-inspector.h"

#include <glib/gi18n.h>

#include "app/base/weft-job.h"
#include "app/tables/weft-table-widget.h"
#include "app/views/weft-focus.h"
#include "app/views/weft-line-list.h"
#include "graph/weft-inspection.h"
#include "paint/graph/weft-graph-navigate.h"
#include "util/weft-format.h"

struct _WeftGraphInspector
{
  AdwBin parent_instance;

  GtkWidget *search_controls;
  GtkEditable *entry;
  GtkCheckButton *all_phases;
  GtkLabel *remark;
  GtkStack *stack;
  WeftLineList *list;
  WeftTableWidget *table;

  WeftGraphBrowser *browser;
  WeftInspectionKind page;
  WeftInspection answer;
  WeftJobSlot job;
  gboolean is_leading; /* the selection is changing because of this pane */
};

enum
{
  PROP_PAGE = 1,
};

static const char *const page_names[] = { "", "search", "changes", "history", "code" };

G_DEFINE_FINAL_TYPE (WeftGraphInspector, weft_graph_inspector, ADW_TYPE_BIN)

static WeftSession *
get_session (WeftGraphInspector *self)
{
  return weft_graph_browser_get_session (self->browser);
}

static void
fill_found (const WeftInspection *answer, WeftRef node, WeftListLine *line)
{
  const WeftGraph *graph = weft_graph_set_get_graph (answer->set, node.owner);
  g_autofree char *label = weft_graph_set_dup_label (answer->set, node);

  line->text = g_strconcat (
      label, "  ",
      weft_catalog_get_string (answer->scene->catalog, graph->nodes[node.index].detail), NULL);
  if (answer->searches_all_phases)
    line->note = weft_graph_set_dup_label (answer->set, weft_ref_for_graph (node.owner));
}

static void
fill_event (const WeftInspection *answer, const WeftNodeEvent *event, WeftListLine *line)
{
  static const char *const formats[WEFT_N_CHANGES] = {
    [WEFT_CHANGE_NONE] = N_ ("Other inputs"),
    [WEFT_CHANGE_ADDED] = N_ ("Added"),
    [WEFT_CHANGE_REMOVED] = N_ ("Removed"),
    [WEFT_CHANGE_CHANGED] = N_ ("Changed"),
  };
  g_autofree char *phase =
      weft_graph_set_dup_label (answer->set, weft_ref_for_graph (event->phase));

  line->text = g_strdup_printf (_ ("%s: %s"), _ (formats[event->change]), phase);
  line->note = weft_graph_set_dup_label (answer->set, event->node);
  line->is_heading = event->change == WEFT_CHANGE_REMOVED;
}

static void
fill_code (const WeftCodeLine *code, WeftListLine *line)
{
  line->text = g_strdup (code->text);
  line->depth = 2 * code->depth + !code->is_method;
  line->is_heading = code->is_method;
  line->is_dim = code->n_nodes == 0;
  line->note = code->n_nodes > 0 ? weft_format_count (code->n_nodes) : NULL;
}

static void
fill_line (gpointer owner, guint index, WeftListLine *line)
{
  const WeftInspection *answer = &WEFT_GRAPH_INSPECTOR (owner)->answer;

  if (answer->nodes != NULL)
    fill_found (answer, g_array_index (answer->nodes, WeftRef, index), line);
  else if (answer->events != NULL)
    fill_event (answer, &g_array_index (answer->events, WeftNodeEvent, index), line);
  else
    fill_code (&answer->code->lines[index], line);
}

static guint
count_lines (const WeftInspection *answer)
{
  const GArray *array = answer->nodes != NULL ? answer->nodes : answer->events;

  return array != NULL ? array->len : answer->code != NULL ? answer->code->n_lines : 0;
}

/* The line that is about the selection. */
static guint
find_line (WeftGraphInspector *self)
{
  const WeftInspection *answer = &self->answer;
  WeftRef selection = weft_session_get_selection (get_session (self));
  WeftGraphItem item;

  for (guint i = 0; answer->nodes != NULL && i < answer->nodes->len; i++)
    if (weft_ref_equal (g_array_index (answer->nodes, WeftRef, i), selection))
      return i;
  if (answer->code == NULL)
    return GTK_INVALID_LIST_POSITION;

  item = weft_graph_item_from_ref (answer->scene, selection);
  return item.kind == WEFT_ITEM_NODE ? answer->code->node_lines[item.index]
                                     : GTK_INVALID_LIST_POSITION;
}

static void
show_answer (gpointer owner, gpointer data)
{
  WeftGraphInspector *self = owner;
  WeftInspection *answer = data, before = self->answer;

  self->answer = *answer;
  *answer = before;
  answer = &self->answer;

  gtk_label_set_label (self->remark, answer->remark != NULL ? answer->remark : "");
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->remark)),
                          answer->remark != NULL);
  if (answer->changes != NULL)
    weft_table_widget_set_table (self->table, answer->changes);
  gtk_stack_set_visible_child (self->stack, answer->changes != NULL ? GTK_WIDGET (self->table)
                                                                    : GTK_WIDGET (self->list));
  weft_line_list_reset (self->list, count_lines (answer));
  weft_line_list_select (self->list, find_line (self), TRUE);
  weft_graph_browser_take_marks (self->browser, g_steal_pointer (&answer->marks));
}

static void
run_job (gpointer data, GCancellable *cancellable)
{
  weft_inspection_run (data, cancellable);
}

static void
free_job (gpointer data)
{
  weft_inspection_clear (data);
  g_free (data);
}

static void
ask (WeftGraphInspector *self)
{
  static const WeftJobType type = { run_job, show_answer, free_job };
  WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);
  WeftInspection question = { 0 };

  if (scene == NULL || self->page == WEFT_INSPECT_NOTHING)
    {
      weft_job_slot_cancel (&self->job);
      show_answer (self, &question);
      weft_inspection_clear (&question);
      return;
    }

  question.kind = self->page;
  question.scene = weft_graph_scene_ref (scene);
  question.set = weft_graph_set_ref (weft_graph_browser_get_set (self->browser));
  question.node = weft_session_get_selection (get_session (self));
  question.query = g_strdup (gtk_editable_get_text (self->entry));
  question.searches_all_phases = gtk_check_button_get_active (self->all_phases);
  weft_job_slot_start (&self->job, &type, self, g_memdup2 (&question, sizeof question));
}

static void
on_scene_changed (WeftGraphInspector *self)
{
  if (self->page != WEFT_INSPECT_HISTORY || self->answer.events == NULL)
    ask (self);
}

static void
lead_to (WeftGraphInspector *self, WeftRef ref)
{
  self->is_leading = TRUE;
  weft_session_reveal (get_session (self), ref);
  self->is_leading = FALSE;
}

static void
on_selection_changed (WeftGraphInspector *self)
{
  if (self->is_leading)
    return;

  if (self->page == WEFT_INSPECT_HISTORY)
    ask (self);
  else if (self->page == WEFT_INSPECT_CHANGES
           && gtk_widget_get_focus_child (GTK_WIDGET (self->table)) != NULL)
    lead_to (self, weft_session_get_selection (get_session (self)));
  else
    weft_line_list_select (self->list, find_line (self), TRUE);

  if (self->page == WEFT_INSPECT_CODE)
    weft_graph_browser_take_marks (self->browser, NULL);
}

/* Marks the nodes of the line, and goes to one: a node that is drawn, if there is any. */
static void
choose_code (WeftGraphInspector *self, guint line)
{
  const WeftGraphScene *scene = self->answer.scene;
  guint8 *marks = g_new (guint8, scene->graph->n_nodes + 1);
  guint32 first = WEFT_NONE;

  for (guint32 i = scene->graph->n_nodes; i-- > 0;)
    if ((marks[i] = weft_code_listing_holds (self->answer.code, line, i))
        && (first == WEFT_NONE || scene->places[i].box != WEFT_NONE))
      first = i;

  if (scene != weft_graph_browser_get_scene (self->browser) || first == WEFT_NONE)
    g_clear_pointer (&marks, g_free);
  weft_graph_browser_take_marks (self->browser, marks);
  if (first != WEFT_NONE)
    lead_to (self, weft_graph_item_to_ref (scene, (WeftGraphItem){ WEFT_ITEM_NODE, first }));
}

static void
on_chosen (WeftGraphInspector *self, guint index)
{
  if (self->answer.nodes != NULL)
    lead_to (self, g_array_index (self->answer.nodes, WeftRef, index));
  else if (self->answer.code != NULL)
    choose_code (self, index);
  else
    {
      WeftNodeEvent event = g_array_index (self->answer.events, WeftNodeEvent, index);

      weft_graph_browser_show (self->browser, event.phase);
      g_object_set (self->browser, "comparison", "previous", NULL);
      lead_to (self, event.node);
    }
}

static void
go_to_match (WeftGraphInspector *self, int step)
{
  guint count = count_lines (&self->answer), index = weft_line_list_get_selected (self->list);

  if (self->answer.nodes == NULL || count == 0)
    return;

  index = index >= count ? (step > 0 ? 0 : count - 1) : (index + count + step) % count;
  weft_line_list_select (self->list, index, TRUE);
  on_chosen (self, index);
}

static void
on_next_match (WeftGraphInspector *self)
{
  go_to_match (self, 1);
}

static void
on_previous_match (WeftGraphInspector *self)
{
  go_to_match (self, -1);
}

static void
on_stop_search (WeftGraphInspector *self)
{
  g_object_set (self, "page", "", NULL);
}

static gboolean
weft_graph_inspector_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WEFT_GRAPH_INSPECTOR (widget)->entry));
}

static void
weft_graph_inspector_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_static_string (value, page_names[WEFT_GRAPH_INSPECTOR (object)->page]);
}

static void
weft_graph_inspector_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WeftGraphInspector *self = WEFT_GRAPH_INSPECTOR (object);

  for (guint i = 0; i < G_N_ELEMENTS (page_names); i++)
    if (g_strcmp0 (page_names[i], g_value_get_string (value)) == 0)
      self->page = i;

  weft_pane_set_visible (GTK_WIDGET (self), self->page != WEFT_INSPECT_NOTHING);
  weft_pane_set_visible (self->search_controls, self->page == WEFT_INSPECT_SEARCH);
  if (self->page == WEFT_INSPECT_SEARCH)
    gtk_widget_set_visible (gtk_widget_get_parent (self->search_controls), TRUE);
  ask (self);
}

static void
weft_graph_inspector_dispose (GObject *object)
{
  WeftGraphInspector *self = WEFT_GRAPH_INSPECTOR (object);

  weft_job_slot_clear (&self->job);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_GRAPH_INSPECTOR);
  weft_inspection_clear (&self->answer);
  g_clear_object (&self->browser);

  G_OBJECT_CLASS (weft_graph_inspector_parent_class)->dispose (object);
}

static void
weft_graph_inspector_class_init (WeftGraphInspectorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = weft_graph_inspector_dispose;
  object_class->get_property = weft_graph_inspector_get_property;
  object_class->set_property = weft_graph_inspector_set_property;
  widget_class->focus = weft_focus_through;
  widget_class->grab_focus = weft_graph_inspector_grab_focus;

  g_object_class_install_property (
      object_class, PROP_PAGE,
      g_param_spec_string ("page", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  g_type_ensure (WEFT_TYPE_LINE_LIST);
  g_type_ensure (WEFT_TYPE_TABLE_WIDGET);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               WEFT_RESOURCES "weft-graph-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftGraphInspector, search_controls);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphInspector, entry);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphInspector, all_phases);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphInspector, remark);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphInspector, list);
  gtk_widget_class_bind_template_child (widget_class, WeftGraphInspector, table);
  gtk_widget_class_bind_template_callback (widget_class, ask);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_next_match);
  gtk_widget_class_bind_template_callback (widget_class, on_previous_match);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
}

static void
weft_graph_inspector_init (WeftGraphInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  weft_line_list_set_source (self->list, fill_line, self);
}

/* Once. */
void
weft_graph_inspector_set_browser (WeftGraphInspector *self, WeftGraphBrowser *browser)
{
  self->browser = g_object_ref (browser);
  weft_table_widget_set_session (self->table, get_session (self));
  g_signal_connect_object (browser, "scene-changed", G_CALLBACK (on_scene_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_session (self), "selection-changed",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
}

void
weft_graph_inspector_save_state (WeftGraphInspector *self, GVariantDict *state)
{
  g_variant_dict_insert (state, "inspector", "(ssb)", page_names[self->page],
                         gtk_editable_get_text (self->entry),
                         gtk_check_button_get_active (self->all_phases));
}

void
weft_graph_inspector_restore_state (WeftGraphInspector *self, GVariant *state)
{
  const char *page, *query;
  gboolean searches_all_phases;

  if (!g_variant_lookup (state, "inspector", "(&s&sb)", &page, &query, &searches_all_phases))
    return;

  gtk_editable_set_text (self->entry, query);
  gtk_check_button_set_active (self->all_phases, searches_all_phases);
  g_object_set (self, "page", page, NULL);
}
