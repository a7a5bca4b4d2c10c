#include "config.h"

#include "loading/weft-option.h"

#include <glib/gi18n-lib.h>

#include "util/weft-names.h"

static WeftOption *
copy_option (const WeftOption *option)
{
  WeftOption *copy = g_new (WeftOption, 1);

  *copy = (WeftOption){
    .key = g_strdup (option->key),
    .title = g_strdup (option->title),
    .hint = g_strdup (option->hint),
    .role = option->role,
    .value = g_utf8_make_valid (option->value, -1),
    .choices = (const char *const *) g_strdupv ((char **) option->choices),
    .labels = (const char *const *) g_strdupv ((char **) option->labels),
  };

  return copy;
}

static void
free_option (gpointer data)
{
  WeftOption *option = data;

  g_free ((char *) option->key);
  g_free ((char *) option->title);
  g_free ((char *) option->hint);
  g_free ((char *) option->value);
  g_strfreev ((char **) option->choices);
  g_strfreev ((char **) option->labels);
  g_free (option);
}

/**
 * weft_option_array_new:
 *
 * Returns: (transfer full) (element-type WeftOption): for the offers of a load
 */
GPtrArray *
weft_option_array_new (void)
{
  return g_ptr_array_new_with_free_func (free_option);
}

/* What is read is added to @options. */
void
weft_option_array_code (GPtrArray *options, WeftCodec *codec)
{
  gsize count = weft_codec_count (codec, options->len);

  for (gsize i = 0; i < count; i++)
    {
      WeftOption option = { 0 };

      if (!weft_codec_reads (codec))
        option = *(const WeftOption *) options->pdata[i];

      WEFT_CODE_STRING (codec, option.key);
      WEFT_CODE_STRING (codec, option.title);
      WEFT_CODE_STRING (codec, option.hint);
      WEFT_CODE (codec, option.role);
      WEFT_CODE_STRING (codec, option.value);
      WEFT_CODE_STRV (codec, option.choices);
      WEFT_CODE_STRV (codec, option.labels);

      if (weft_codec_reads (codec) && !codec->has_failed && option.value != NULL)
        g_ptr_array_add (options, copy_option (&option));
    }
}

/* The position of the value among the choices, or their number if it is none of them. */
guint
weft_option_get_choice (const WeftOption *self)
{
  return weft_find_name (self->choices, g_strv_length ((char **) self->choices), self->value);
}

/**
 * weft_load_request_get_option:
 *
 * Returns: (transfer none) (nullable): what the user gave for @key, unless that is empty
 */
const char *
weft_load_request_get_option (const WeftLoadRequest *self, const char *key)
{
  G_LOCK_DEFINE_STATIC (used_options);
  const char *value = g_hash_table_lookup (self->options, key);

  G_LOCK (used_options);
  if (value != NULL && self->used_options != NULL)
    g_hash_table_add (self->used_options, g_strdup (key));
  G_UNLOCK (used_options);

  return value != NULL && *value != '\0' ? value : NULL;
}

/**
 * weft_load_request_offer:
 *
 * Says that the loader takes @option, whether or not the load goes on to succeed.
 *
 * Returns: %FALSE if its value is not among its choices
 */
gboolean
weft_load_request_offer (const WeftLoadRequest *self, const WeftOption *option, GError **error)
{
  g_autofree char *list = NULL;

  if (self->offers != NULL)
    g_ptr_array_add (self->offers, copy_option (option));
  if (option->choices == NULL || g_strv_contains (option->choices, option->value))
    return TRUE;

  list = g_strjoinv (", ", (char **) option->choices);

  return weft_fail (error, WEFT_ERROR_USAGE, _ ("The option “%s” takes one of: %s"), option->key,
                    list);
}
