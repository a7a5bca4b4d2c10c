#include "config.h"

#include "caliper/stream-writer.h"

typedef struct
{
  GString *text;
  GHashTable *attributes;
  guint next_id;
} Writer;

static guint
add_node (Writer *self, guint attribute, const char *data, guint parent)
{
  g_string_append_printf (self->text, "__rec=node,id=%u,attr=%u,data=%s", self->next_id, attribute,
                          data);
  if (parent != 0)
    g_string_append_printf (self->text, ",parent=%u", parent);
  g_string_append_c (self->text, '\n');

  return self->next_id++;
}

static gboolean
is_number (const char *value)
{
  return g_ascii_isdigit (value[*value == '-']);
}

static guint
define (Writer *self, const char *name, const char *value, gboolean is_global)
{
  guint id = GPOINTER_TO_UINT (g_hash_table_lookup (self->attributes, name));
  gboolean is_nested = g_str_equal (name, "region") || g_str_equal (name, "mpi.function");
  guint type = !is_number (value)                ? 3
               : strchr (value, '.') != NULL     ? 5
               : g_str_has_prefix (name, "mpi.") ? 1
                                                 : 2;

  if (id == 0)
    {
      id = add_node (self, 10,
                     is_global           ? "512"
                     : is_nested         ? "256"
                     : is_number (value) ? "65"
                                         : "0",
                     type);
      id = add_node (self, 8, name, id);
      g_hash_table_insert (self->attributes, g_strdup (name), GUINT_TO_POINTER (id));
    }

  return id;
}

static void
write_record (Writer *self, const char *line)
{
  gboolean is_global = *line == '!';
  g_auto (GStrv) items = g_strsplit (line + is_global, " ", -1);
  g_autoptr (GString) attributes = g_string_new (NULL);
  g_autoptr (GString) values = g_string_new (NULL);
  guint chain = 0;

  for (guint i = 0; items[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (items[i], "=", 2);
      guint attribute = define (self, pair[0], pair[1], is_global);

      if (is_global || !is_number (pair[1]))
        chain = add_node (self, attribute, pair[1], chain);
      else
        {
          g_string_append_printf (attributes, "=%u", attribute);
          g_string_append_printf (values, "=%s", pair[1]);
        }
    }

  g_string_append (self->text, is_global ? "__rec=globals" : "__rec=ctx");
  if (chain != 0)
    g_string_append_printf (self->text, ",ref=%u", chain);
  if (values->len > 0)
    g_string_append_printf (self->text, ",attr%s,data%s", attributes->str, values->str);
  g_string_append_c (self->text, '\n');
}

char *
write_stream (const char *name, const char *records)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GHashTable) attributes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) lines = g_strsplit (records, "\n", -1);
  Writer self = { text, attributes, 20 };

  for (guint i = 0; lines[i] != NULL; i++)
    if (*lines[i] != '\0')
      write_record (&self, lines[i]);

  return weft_test_write (name, text->str, text->len);
}
