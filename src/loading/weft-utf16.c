#include "config.h"

#include "loading/weft-utf16.h"

#include <glib/gi18n-lib.h>

#include "util/weft-error.h"

#define READ_SIZE (64 << 10)

struct _WeftUtf16
{
  GConverter *converter;
  GByteArray *pending;
  WeftReadFunc read;
  gpointer user_data;
};

/* As XML tells them: by a byte order mark, or by the zero that comes with the first "<". */
static const char *
find_encoding (const char *head, gsize length)
{
  for (gsize i = 0; i + 1 < length; i += 2)
    {
      guint16 unit = (guint8) head[i] << 8 | (guint8) head[i + 1];

      if (unit == 0xfeff || unit == '<')
        return "UTF-16BE";
      if (unit == 0xfffe || unit == '<' << 8)
        return "UTF-16LE";
      if ((head[i] != '\0' && head[i + 1] != '\0') || !g_ascii_isspace (head[i] | head[i + 1]))
        break;
    }

  return NULL;
}

/**
 * weft_utf16_new:
 * @head: (array length=length): the first bytes, after which @read goes on
 *
 * Returns: (transfer full) (nullable): %NULL unless @head starts UTF-16 text
 */
WeftUtf16 *
weft_utf16_new (const char *head, gsize length, WeftReadFunc read, gpointer user_data)
{
  const char *encoding = find_encoding (head, length);
  WeftUtf16 self = { .read = read, .user_data = user_data };

  if (encoding == NULL
      || (self.converter = G_CONVERTER (g_charset_converter_new ("UTF-8", encoding, NULL))) == NULL)
    return NULL;

  self.pending = g_byte_array_append (g_byte_array_new (), (const guint8 *) head, length);

  return g_memdup2 (&self, sizeof self);
}

void
weft_utf16_free (WeftUtf16 *self)
{
  g_object_unref (self->converter);
  g_byte_array_unref (self->pending);
  g_free (self);
}

static gssize
read_more (WeftUtf16 *self, GError **error)
{
  guint kept = self->pending->len;
  gssize length;

  g_byte_array_set_size (self->pending, kept + READ_SIZE);
  length = self->read (self->user_data, (char *) self->pending->data + kept, READ_SIZE, error);
  g_byte_array_set_size (self->pending, kept + MAX (length, 0));

  return length;
}

/* Like g_input_stream_read(). The text before a broken character is delivered first. */
gssize
weft_utf16_read (WeftUtf16 *self, char *buffer, gsize size, GError **error)
{
  gssize length = 1;
  gsize n_read, n_written;

  /* The longest character has four bytes. */
  while (self->pending->len < 4 && length > 0)
    length = read_more (self, error);
  if (length < 0 || self->pending->len == 0)
    return length;

  if (g_converter_convert (self->converter, self->pending->data, self->pending->len, buffer, size,
                           G_CONVERTER_NO_FLAGS, &n_read, &n_written, NULL)
      == G_CONVERTER_ERROR)
    {
      weft_fail (error, WEFT_ERROR_INVALID, _ ("The UTF-16 text has half a character"));
      return -1;
    }

  g_byte_array_remove_range (self->pending, 0, n_read);

  return (gssize) n_written;
}
