#include "config.h"

#include "loaders/bgv/labels.h"

/* Bytes of a template that are looked at, and of a label that are kept. */
#define MAX_LABEL 1024

#define KEY_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "$_"

static void
append_value (BodyReader *reader, const Value *value, gboolean is_short)
{
  WeftProperty property = value->property;

  if (is_short && value->short_text != 0)
    property.number = value->short_text;

  if (property.type == WEFT_VALUE_STRING)
    {
      const char *text = weft_catalog_get_string (reader->catalog, property.number);

      g_string_append_len (reader->text, text, (gssize) strnlen (text, MAX_LABEL + 1));
    }
  else
    {
      weft_catalog_append_value (reader->catalog, &property, reader->text);
    }
}

static void
append_property (BodyReader *reader, WeftStringId key, gboolean is_short, gsize first)
{
  for (gsize i = reader->values.length; i-- > first;)
    if (weft_vector_index (&reader->values, Value, i).property.key == key)
      {
        append_value (reader, &weft_vector_index (&reader->values, Value, i), is_short);
        return;
      }

  g_string_append_c (reader->text, '?');
}

static void
append_inputs (BodyReader *reader, const NodeClass *class, WeftStringId name)
{
  const gint32 *ends = reader->ends.data;
  const char *separator = "";
  guint port = 0;

  for (; port < class->n_ports && class->ports[port].name != name; port++)
    ends += 1 + *ends;

  for (gint32 i = 1; port < class->n_ports && i <= *ends && reader->text->len <= MAX_LABEL; i++)
    if (ends[i] >= 0)
      {
        g_string_append_printf (reader->text, "%s%d", separator, ends[i]);
        separator = ", ";
      }
}

/* Fills in a "{p#key}", "{p#key/s}" or "{i#port}" at @pattern, and says how long it is, or 0. */
static gsize
substitute (BodyReader *reader, const char *pattern, const NodeClass *class, gsize first)
{
  const char *end;
  WeftStringId key;
  char form = 'l';

  if (!g_str_has_prefix (pattern, "{p#") && !g_str_has_prefix (pattern, "{i#"))
    return 0;

  end = pattern + 3 + strspn (pattern + 3, KEY_CHARACTERS);
  key = weft_string_cache_add (reader->strings, pattern + 3, end - pattern - 3);
  if (end[0] == '/' && end[1] != '\0' && strchr ("sml", end[1]) != NULL)
    {
      form = end[1];
      end += 2;
    }
  if (key == 0 || *end != '}')
    return 0;

  if (pattern[1] == 'p')
    append_property (reader, key, form != 'l', first);
  else
    append_inputs (reader, class, key);

  return end + 1 - pattern;
}

static WeftStringId
store_text (BodyReader *reader)
{
  GString *text = reader->text;

  if (text->len > MAX_LABEL)
    {
      g_string_truncate (text, g_utf8_prev_char (text->str + MAX_LABEL) - text->str);
      g_string_append (text, "…");
    }

  return weft_string_cache_add (reader->strings, text->str, text->len);
}

WeftStringId
make_node_label (BodyReader *reader, const NodeClass *class, gsize first)
{
  const char *template = weft_catalog_get_string (reader->catalog, class->template);

  if (class->template == 0)
    return class->label;

  g_string_truncate (reader->text, 0);
  for (gsize i = 0; template[i] != '\0' && i <= MAX_LABEL;)
    {
      gsize length = template[i] == '{' ? substitute (reader, template + i, class, first) : 0;

      if (length == 0)
        g_string_append_c (reader->text, template[i]);
      i += MAX (length, 1);
    }

  return store_text (reader);
}

/* @format is Java's. Widths and the like are passed over, and a class loses its package. */
WeftStringId
make_graph_title (BodyReader *reader, const char *format, gsize first)
{
  gboolean is_literal = first == reader->values.length;
  gsize next = first;

  g_string_truncate (reader->text, 0);
  for (const char *at = format; *at != '\0' && reader->text->len <= MAX_LABEL; at++)
    {
      const char *conversion =
          *at == '%' && !is_literal ? at + 1 + strspn (at + 1, G_CSET_DIGITS "$-#+,.") : at;
      char *after_number;
      guint64 number;
      gsize index;

      if (conversion == at || !g_ascii_isalpha (*conversion))
        {
          g_string_append_c (reader->text, *at);
          at += conversion == at + 1 && *conversion == '%';
          continue;
        }

      number = g_ascii_strtoull (at + 1, &after_number, 10);
      at = conversion;
      if (*conversion == 'n')
        {
          g_string_append_c (reader->text, ' ');
          continue;
        }

      index = *after_number == '$' ? first + number - 1 : next++;
      if (index >= first && index < reader->values.length)
        append_value (reader, &weft_vector_index (&reader->values, Value, index), TRUE);
      else
        g_string_append_c (reader->text, '?');
    }

  return store_text (reader);
}
