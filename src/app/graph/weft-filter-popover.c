#include "config.h"

#include "app/graph/weft-filter-popover.h"

#include <glib/gi18n.h>

#include "util/weft-format.h"

struct _WeftFilterPopover
{
  GtkPopover parent_instance;

  GtkGrid *grid;
  GtkDropDown *action;
  GtkEditable *property;
  GtkEditable *pattern;
  GtkLabel *problem;

  WeftGraphBrowser *browser;
};

/* In the order of the drop-down. */
static const WeftGraphRule choices[] = {
  { .action = WEFT_RULE_HIDE },
  { .action = WEFT_RULE_BYPASS },
  { .action = WEFT_RULE_FOLD },
  { .action = WEFT_RULE_COPY },
  { .action = WEFT_RULE_COLOUR, .rgb = 0xf6d32d },
  { .action = WEFT_RULE_COLOUR, .rgb = 0x33d17a },
  { .action = WEFT_RULE_COLOUR, .rgb = 0x62a0ea },
  { .action = WEFT_RULE_COLOUR, .rgb = 0xdc8add },
};

G_DEFINE_FINAL_TYPE (WeftFilterPopover, weft_filter_popover, GTK_TYPE_POPOVER)

static void fill_grid (WeftFilterPopover *self);

static const char *
get_title (gpointer widget)
{
  return g_object_get_data (widget, "title");
}

static void
on_toggled (WeftFilterPopover *self, GtkCheckButton *button)
{
  weft_graph_browser_take_book (
      self->browser,
      weft_filter_book_switch (weft_graph_browser_get_book (self->browser),
                               weft_graph_browser_get_graph (self->browser)->dialect,
                               get_title (button), gtk_check_button_get_active (button)));
}

static void
on_remove (WeftFilterPopover *self, GtkButton *button)
{
  weft_graph_browser_take_book (
      self->browser,
      weft_filter_book_remove (weft_graph_browser_get_book (self->browser), get_title (button)));
  fill_grid (self);
}

static void
attach_control (WeftFilterPopover *self, GtkWidget *widget, const char *title, int column, int row)
{
  g_object_set_data_full (G_OBJECT (widget), "title", g_strdup (title), g_free);
  gtk_grid_attach (self->grid, widget, column, row, 1, 1);
}

/* How many nodes or edges each filter applies to, in the scene that is shown. */
static void
count_effects (WeftFilterPopover *self)
{
  const WeftGraphScene *scene = weft_graph_browser_get_scene (self->browser);
  const WeftGraphRequest *request = weft_graph_browser_get_shown_request (self->browser);
  g_autoptr (GArray) rules = NULL;
  GtkWidget *label;

  if (scene != NULL && request->book != NULL)
    rules = weft_filter_book_list_active (request->book, scene->graph->dialect);

  for (int row = 0; (label = gtk_grid_get_child_at (self->grid, 1, row)) != NULL; row++)
    {
      g_autofree char *count = NULL;

      /* Of several rules, the last does what the title says. */
      for (guint i = 0; rules != NULL && i < rules->len; i++)
        if (g_str_equal (g_array_index (rules, WeftGraphRule, i).title, get_title (label)))
          {
            g_free (count);
            count = weft_format_count (scene->reduction.effects[i]);
          }
      gtk_label_set_label (GTK_LABEL (label), count != NULL ? count : "");
    }
}

static void
add_row (WeftFilterPopover *self, const WeftGraphRule *rule, gboolean is_own, int row)
{
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", is_own ? rule->title : _ (rule->title),
                    "active", rule->is_default, "hexpand", TRUE, NULL);
  GtkWidget *remove;

  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
  attach_control (self, check, rule->title, 0, row);
  attach_control (self,
                  g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                                (const char *[]){ "dim-label", "numeric", NULL }, NULL),
                  rule->title, 1, row);
  if (!is_own)
    return;

  remove = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE,
                         "tooltip-text", _ ("Remove This Filter"), NULL);
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (on_remove), self);
  attach_control (self, remove, rule->title, 2, row);
}

static void
fill_grid (WeftFilterPopover *self)
{
  const WeftGraphDialect *dialect = weft_graph_browser_get_graph (self->browser)->dialect;
  g_autoptr (GArray) list =
      weft_filter_book_list (weft_graph_browser_get_book (self->browser), dialect);
  const WeftGraphRule *rules = (const WeftGraphRule *) list->data;
  int row = 0;

  while (gtk_widget_get_first_child (GTK_WIDGET (self->grid)) != NULL)
    gtk_grid_remove_row (self->grid, 0);

  for (guint i = 0; i < list->len; i++)
    if (i == 0 || !g_str_equal (rules[i].title, rules[i - 1].title))
      add_row (self, &rules[i], i >= dialect->n_rules, row++);
  count_effects (self);
}

static void
on_add (WeftFilterPopover *self)
{
  const char *key = gtk_editable_get_text (self->property);
  const char *verb = gtk_string_object_get_string (gtk_drop_down_get_selected_item (self->action));
  WeftGraphRule rule = choices[gtk_drop_down_get_selected (self->action)];
  g_autoptr (GError) error = NULL;
  g_autofree char *title = NULL;
  WeftFilterBook *book;

  rule.nodes =
      (WeftNodeCondition){ *key != '\0' ? key : NULL, gtk_editable_get_text (self->pattern) };
  rule.title = title =
      g_strdup_printf ("%s: %s%s%s", verb, key, *key != '\0' ? "=" : "", rule.nodes.pattern);
  if (*rule.nodes.pattern == '\0')
    {
      gtk_widget_grab_focus (GTK_WIDGET (self->pattern));
      return;
    }

  book = weft_filter_book_add (weft_graph_browser_get_book (self->browser), &rule, &error);
  gtk_label_set_label (self->problem, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  if (book == NULL)
    return;

  weft_graph_browser_take_book (self->browser, book);
  gtk_editable_set_text (self->pattern, "");
  fill_grid (self);
}

static void
weft_filter_popover_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), WEFT_TYPE_FILTER_POPOVER);
  g_clear_weak_pointer (&WEFT_FILTER_POPOVER (object)->browser);

  G_OBJECT_CLASS (weft_filter_popover_parent_class)->dispose (object);
}

static void
weft_filter_popover_class_init (WeftFilterPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_filter_popover_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               WEFT_RESOURCES "weft-filter-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftFilterPopover, grid);
  gtk_widget_class_bind_template_child (widget_class, WeftFilterPopover, action);
  gtk_widget_class_bind_template_child (widget_class, WeftFilterPopover, property);
  gtk_widget_class_bind_template_child (widget_class, WeftFilterPopover, pattern);
  gtk_widget_class_bind_template_child (widget_class, WeftFilterPopover, problem);
  gtk_widget_class_bind_template_callback (widget_class, fill_grid);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
}

static void
weft_filter_popover_init (WeftFilterPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Once. */
void
weft_filter_popover_set_browser (WeftFilterPopover *self, WeftGraphBrowser *browser)
{
  g_set_weak_pointer (&self->browser, browser);
  g_signal_connect_object (browser, "scene-changed", G_CALLBACK (count_effects), self,
                           G_CONNECT_SWAPPED);
}
