#include "config.h"

#include "app/opening/weft-option-editor.h"

typedef struct
{
  char *key;
  char **choices;
  WeftOptionFunc changed;
  gpointer owner;
} Editing;

static void
free_editing (gpointer data, GClosure *closure)
{
  Editing *editing = data;

  g_free (editing->key);
  g_strfreev (editing->choices);
  g_free (editing);
}

static void
on_changed (const Editing *editing, GParamSpec *spec, gpointer editor)
{
  if (editing->choices == NULL)
    editing->changed (editing->owner, editing->key, gtk_editable_get_text (editor));
  else if (gtk_drop_down_get_selected (editor) != GTK_INVALID_LIST_POSITION)
    editing->changed (editing->owner, editing->key,
                      editing->choices[gtk_drop_down_get_selected (editor)]);
}

/**
 * weft_option_editor_new:
 * @owner: outlives the editor
 *
 * Returns: (transfer floating)
 */
GtkWidget *
weft_option_editor_new (const WeftOption *option, WeftOptionFunc changed, gpointer owner)
{
  Editing editing = { g_strdup (option->key), g_strdupv ((char **) option->choices), changed,
                      owner };
  GtkWidget *editor;

  if (option->choices != NULL)
    {
      editor = gtk_drop_down_new_from_strings (option->labels);
      gtk_drop_down_set_selected (GTK_DROP_DOWN (editor), weft_option_get_choice (option));
      gtk_widget_set_halign (editor, GTK_ALIGN_START);
    }
  else
    {
      editor =
          g_object_new (GTK_TYPE_ENTRY, "text", option->value, "activates-default", TRUE, NULL);
      gtk_widget_add_css_class (editor, "monospace");
    }

  gtk_accessible_update_property (GTK_ACCESSIBLE (editor), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  option->title, -1);
  g_signal_connect_data (editor, option->choices != NULL ? "notify::selected" : "notify::text",
                         G_CALLBACK (on_changed), g_memdup2 (&editing, sizeof editing),
                         free_editing, G_CONNECT_SWAPPED);

  return editor;
}

/**
 * weft_options_dup_with:
 * @options: (nullable) (element-type utf8 utf8): left alone, since a load may be reading it
 *
 * Returns: (transfer full) (element-type utf8 utf8): a copy in which @key is @value
 */
GHashTable *
weft_options_dup_with (GHashTable *options, const char *key, const char *value)
{
  GHashTable *copy = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTableIter iter;
  gpointer old_key, old_value;

  if (options != NULL)
    for (g_hash_table_iter_init (&iter, options);
         g_hash_table_iter_next (&iter, &old_key, &old_value);)
      g_hash_table_insert (copy, g_strdup (old_key), g_strdup (old_value));
  g_hash_table_insert (copy, g_strdup (key), g_strdup (value));

  return copy;
}
