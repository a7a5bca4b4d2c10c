#include "config.h"

#include "loaders/chrome/chrome-values.h"

#include "export/weft-json.h"
#include "util/weft-digits.h"

/* An object under a longer path stays JSON text, since each of its keys would repeat the path. */
#define MAX_PATH 256

void
chrome_values_init (ChromeValues *self, WeftStringCache *strings)
{
  *self = (ChromeValues){ .strings = strings,
                          .path = g_string_new (NULL),
                          .json = g_string_new (NULL) };
}

void
chrome_values_clear (ChromeValues *self)
{
  g_string_free (self->path, TRUE);
  g_string_free (self->json, TRUE);
  weft_vector_clear (&self->path_lengths);
}

/* The next value goes to @properties, under @key. */
void
chrome_values_start (ChromeValues *self, WeftVector *properties, const char *key)
{
  self->properties = properties;
  g_string_assign (self->path, key);
}

static WeftProperty
parse_number (ChromeValues *self, WeftStringId key, const char *text, gsize length)
{
  gboolean is_negative = *text == '-';
  guint64 size;

  if (weft_parse_unsigned (text + is_negative, length - is_negative, &size))
    {
      if (size <= G_MAXINT64)
        return weft_property_integer (key, is_negative ? -(gint64) size : (gint64) size);
      if (!is_negative)
        return weft_property_number (key, WEFT_VALUE_UNSIGNED, size);
    }

  g_string_overwrite_len (g_string_truncate (self->json, 0), 0, text, length);

  return weft_property_real (key, g_ascii_strtod (self->json->str, NULL));
}

static void
add_property (ChromeValues *self, ChromeToken token, const char *text, gsize length)
{
  WeftStringId key = weft_string_cache_add (self->strings, self->path->str, self->path->len);
  WeftProperty *property = weft_vector_push (self->properties, WeftProperty);

  if (token == CHROME_TOKEN_NUMBER)
    *property = parse_number (self, key, text, length);
  else if (token == CHROME_TOKEN_BOOLEAN)
    *property = weft_property_number (key, WEFT_VALUE_BOOLEAN, *text == 't');
  else
    *property = weft_property_string (key, weft_string_cache_add (self->strings, text, length));
}

static void
add_to_json (ChromeValues *self, ChromeToken token, const char *text, gsize length)
{
  GString *json = self->json;

  if (self->json_depth == 0)
    g_string_truncate (json, 0);
  else if (token != CHROME_TOKEN_END && strchr ("[{:", json->str[json->len - 1]) == NULL)
    g_string_append (json, ", ");

  if (token == CHROME_TOKEN_STRING || token == CHROME_TOKEN_KEY)
    {
      g_autofree char *terminated = g_strndup (text, length);

      weft_json_append_string (json, terminated);
    }
  else
    {
      g_string_append_len (json, text, length);
    }

  if (token == CHROME_TOKEN_KEY)
    g_string_append_c (json, ':');
  else if (token == CHROME_TOKEN_OBJECT || token == CHROME_TOKEN_ARRAY)
    self->json_depth++;
  else if (token == CHROME_TOKEN_END && --self->json_depth == 0)
    add_property (self, CHROME_TOKEN_STRING, json->str, json->len);
}

/* @text is the token as JSON spells it, but for the quotes and escapes of a string. */
void
chrome_values_add (ChromeValues *self, ChromeToken token, const char *text, gsize length)
{
  if (self->json_depth > 0 || token == CHROME_TOKEN_ARRAY
      || (token == CHROME_TOKEN_OBJECT && self->path->len > MAX_PATH))
    {
      add_to_json (self, token, text, length);
    }
  else if (token == CHROME_TOKEN_OBJECT)
    {
      *weft_vector_push (&self->path_lengths, gsize) = self->path->len;
    }
  else if (token == CHROME_TOKEN_END)
    {
      self->path_lengths.length--;
    }
  else if (token == CHROME_TOKEN_KEY)
    {
      g_string_truncate (self->path, weft_vector_last (&self->path_lengths, gsize));
      if (self->path->len > 0)
        g_string_append_c (self->path, '.');
      g_string_append_len (self->path, text, length);
    }
  else if (self->path->len > 0)
    {
      add_property (self, token, text, length);
    }
}
