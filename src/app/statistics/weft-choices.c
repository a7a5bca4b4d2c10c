#include "config.h"

#include "app/statistics/weft-choices.h"

#include <glib/gi18n.h>

#include "util/weft-format.h"

#define MOST_CHARACTERS 36
#define MOST_WITHOUT_SEARCH 15

static guint32
get_value (GtkStringList *self, guint position)
{
  const GArray *values = g_object_get_data (G_OBJECT (self), "weft-values");

  return g_array_index (values, guint32, position);
}

/**
 * weft_choices_new:
 *
 * Returns: (transfer full)
 */
GtkStringList *
weft_choices_new (void)
{
  GtkStringList *self = gtk_string_list_new (NULL);

  g_object_set_data_full (G_OBJECT (self), "weft-values",
                          g_array_new (FALSE, FALSE, sizeof (guint32)),
                          (GDestroyNotify) g_array_unref);
  g_object_set_data_full (G_OBJECT (self), "weft-labels",
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                          (GDestroyNotify) g_hash_table_unref);

  return self;
}

void
weft_choices_add (GtkStringList *self, const char *text, guint32 value)
{
  g_autofree char *printable = weft_format_printable (text);
  glong length = g_utf8_strlen (printable, -1);
  g_autofree char *start = g_utf8_substring (printable, 0, MIN (length, MOST_CHARACTERS / 2));
  char *label =
      length <= MOST_CHARACTERS
          ? g_strdup (printable)
          : g_strconcat (start, "…",
                         g_utf8_offset_to_pointer (printable, length - MOST_CHARACTERS / 2), NULL);

  /* A choice is known by its label, so one that is taken is not shortened. */
  gtk_string_list_append (
      self, g_hash_table_add (g_object_get_data (G_OBJECT (self), "weft-labels"), label)
                ? label
                : printable);
  g_array_append_val (g_object_get_data (G_OBJECT (self), "weft-values"), value);
}

/**
 * weft_choices_new_for_runs:
 *
 * Returns: (transfer full): the trace's profiles, after %WEFT_NONE for its lanes
 */
GtkStringList *
weft_choices_new_for_runs (WeftTrace *trace)
{
  g_autoptr (GPtrArray) profiles = weft_trace_dup_attachments (trace, WEFT_TYPE_PROFILE);
  GtkStringList *self = weft_choices_new ();

  if (profiles->len == 0 || weft_trace_get_counts (trace)->spans > 0)
    weft_choices_add (self, _ ("Timeline"), WEFT_NONE);
  for (guint i = 0; i < profiles->len; i++)
    weft_choices_add (self, weft_profile_get_title (profiles->pdata[i]), i);

  return self;
}

/**
 * weft_choices_new_for_metrics:
 * @profile: (nullable)
 *
 * Returns: (transfer full)
 */
GtkStringList *
weft_choices_new_for_metrics (WeftProfile *profile)
{
  GtkStringList *self = weft_choices_new ();

  for (guint32 i = 0; profile != NULL && i < weft_profile_get_n_metrics (profile); i++)
    weft_choices_add (self, weft_profile_get_metric_name (profile, i), i);

  return self;
}

/* A button may shrink, or the window would be as wide as all their texts. */
static void
set_up_button (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign", 0.0, NULL);

  gtk_expression_bind (
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT,
                                   gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item"),
                                   "string"),
      label, "label", item);
  gtk_list_item_set_child (item, label);
}

/**
 * weft_drop_down_watch:
 * @on_changed: gets @owner
 *
 * Returns: (transfer none): the drop-down called @id
 */
GtkDropDown *
weft_drop_down_watch (GtkBuilder *builder, const char *id, GCallback on_changed, gpointer owner)
{
  GObject *self = gtk_builder_get_object (builder, id);
  g_autoptr (GtkExpression) text =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_button), NULL);
  gtk_drop_down_set_expression (GTK_DROP_DOWN (self), text);
  gtk_drop_down_set_list_factory (GTK_DROP_DOWN (self),
                                  gtk_drop_down_get_factory (GTK_DROP_DOWN (self)));
  gtk_drop_down_set_factory (GTK_DROP_DOWN (self), factory);

  g_signal_connect_object (self, "notify::selected", on_changed, owner, G_CONNECT_SWAPPED);

  return GTK_DROP_DOWN (self);
}

/**
 * weft_drop_down_take_choices:
 * @choices: (transfer full)
 * @preferred: the value to choose, unless the text that was chosen before is still there
 *
 * A drop-down that leaves no choice is hidden.
 */
void
weft_drop_down_take_choices (GtkDropDown *self, GtkStringList *choices, guint32 preferred)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (self);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (choices));
  guint chosen = 0;

  for (guint i = count; i-- > 0;)
    if (get_value (choices, i) == preferred)
      chosen = i;
  for (guint i = count; item != NULL && i-- > 0;)
    if (g_str_equal (gtk_string_list_get_string (choices, i), gtk_string_object_get_string (item)))
      chosen = i;

  gtk_drop_down_set_model (self, G_LIST_MODEL (choices));
  gtk_drop_down_set_selected (self, chosen);
  gtk_drop_down_set_enable_search (self, count > MOST_WITHOUT_SEARCH);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 1);
  g_object_unref (choices);
}

/* Gives %WEFT_NONE if there is nothing to choose. */
guint32
weft_drop_down_get_choice (GtkDropDown *self)
{
  return gtk_drop_down_get_selected_item (self) != NULL ? get_value (
             GTK_STRING_LIST (gtk_drop_down_get_model (self)), gtk_drop_down_get_selected (self))
                                                        : WEFT_NONE;
}
