#include "config.h"

#include "app/graph/weft-save-graphs.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "export/weft-igv-writer.h"

struct _WeftSaveGraphs
{
  AdwWindow parent_instance;

  GtkMultiSelection *selection;
  GtkStringList *names;

  WeftSession *session;
  WeftGraphSet *set; /* as it was when the dialog opened */
};

G_DEFINE_FINAL_TYPE (WeftSaveGraphs, weft_save_graphs, ADW_TYPE_WINDOW)

static void
export_free (gpointer data)
{
  WeftIgvExport *export = data;

  weft_graph_set_unref ((WeftGraphSet *) export->set);
  g_free ((gpointer) export->chosen);
  g_free (export);
}

/* Starts saving, and closes the dialog. */
void
weft_save_graphs_save (WeftSaveGraphs *self, GFile *file)
{
  guint32 count;
  const WeftRef *entries = weft_graph_set_get_children (self->set, WEFT_NONE, &count);
  WeftIgvExport *export = g_new0 (WeftIgvExport, 1);
  WeftRef *chosen = g_new (WeftRef, count);

  for (guint32 i = 0; i < count; i++)
    if (gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->selection), i))
      chosen[export->n_chosen++] = entries[i];
  export->set = weft_graph_set_ref (self->set);
  export->chosen = chosen;

  weft_save_file (self->session, file, weft_igv_write, export, export_free);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
save_to_chosen (GtkWidget *self, GPtrArray *files)
{
  weft_save_graphs_save (WEFT_SAVE_GRAPHS (self), files->pdata[0]);
}

static void
activate_save (GtkWidget *self, const char *name, GVariant *parameter)
{
  weft_choose_output (self, _ ("Save Graphs"),
                      weft_session_get_trace (WEFT_SAVE_GRAPHS (self)->session),
                      (const char *const[]){ "xml", NULL }, save_to_chosen);
}

static void
activate_tick (GtkWidget *widget, const char *name, GVariant *is_ticked)
{
  GtkSelectionModel *selection = GTK_SELECTION_MODEL (WEFT_SAVE_GRAPHS (widget)->selection);

  (g_variant_get_boolean (is_ticked) ? gtk_selection_model_select_all
                                     : gtk_selection_model_unselect_all) (selection);
}

/* The rows are not selectable, so that a click toggles one and leaves the others. */
static void
on_row_activated (WeftSaveGraphs *self, guint position)
{
  GtkSelectionModel *selection = GTK_SELECTION_MODEL (self->selection);

  if (gtk_selection_model_is_selected (selection, position))
    gtk_selection_model_unselect_item (selection, position);
  else
    gtk_selection_model_select_item (selection, position, FALSE);
}

static void
on_selection_changed (WeftSaveGraphs *self)
{
  g_autoptr (GtkBitset) ticked =
      gtk_selection_model_get_selection (GTK_SELECTION_MODEL (self->selection));

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "graphs.save", !gtk_bitset_is_empty (ticked));
}

static void
weft_save_graphs_dispose (GObject *object)
{
  WeftSaveGraphs *self = WEFT_SAVE_GRAPHS (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->set, weft_graph_set_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_SAVE_GRAPHS);

  G_OBJECT_CLASS (weft_save_graphs_parent_class)->dispose (object);
}

static void
weft_save_graphs_class_init (WeftSaveGraphsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_save_graphs_dispose;

  gtk_widget_class_install_action (widget_class, "graphs.save", NULL, activate_save);
  gtk_widget_class_install_action (widget_class, "graphs.tick", "b", activate_tick);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-save-graphs.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftSaveGraphs, selection);
  gtk_widget_class_bind_template_child (widget_class, WeftSaveGraphs, names);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
}

static void
weft_save_graphs_init (WeftSaveGraphs *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* The group at the top that holds @ref, or a ref of no kind. */
static WeftRef
find_outermost (const WeftGraphSet *set, WeftRef ref)
{
  WeftGraphGroupId group = ref.kind == WEFT_REF_GRAPH_GROUP ? ref.index : WEFT_NONE;
  WeftRef outermost = { 0 };

  if (ref.kind >= WEFT_REF_GRAPH && ref.kind <= WEFT_REF_BLOCK)
    group = weft_graph_set_get_graph (set, ref.owner)->group;
  for (; group != WEFT_NONE; group = weft_graph_set_get_group (set, group)->parent)
    outermost = weft_ref_for_graph_group (group);

  return outermost;
}

/**
 * weft_save_graphs_present:
 *
 * Returns: (transfer none): the dialog, with the selection's group ticked, or else all of them
 */
WeftSaveGraphs *
weft_save_graphs_present (GtkWindow *parent, WeftSession *session)
{
  WeftSaveGraphs *self = g_object_new (WEFT_TYPE_SAVE_GRAPHS, "transient-for", parent, NULL);
  WeftGraphSet *set = weft_trace_get_graphs (weft_session_get_trace (session));
  WeftRef current = find_outermost (set, weft_session_get_selection (session));
  guint32 count;
  const WeftRef *entries = weft_graph_set_get_children (set, WEFT_NONE, &count);
  g_auto (GStrv) names = g_new0 (char *, count + 1);

  self->session = g_object_ref (session);
  self->set = weft_graph_set_ref (set);

  for (guint32 i = 0; i < count; i++)
    names[i] = weft_graph_set_dup_label (set, entries[i]);
  gtk_string_list_splice (self->names, 0, 0, (const char *const *) names);

  gtk_selection_model_select_all (GTK_SELECTION_MODEL (self->selection));
  for (guint32 i = 0; i < count; i++)
    if (weft_ref_equal (entries[i], current))
      gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->selection), i, TRUE);

  gtk_window_present (GTK_WINDOW (self));

  return self;
}
