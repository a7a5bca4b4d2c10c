/* Keeps an output from replacing a file that a load reads. */

#include "config.h"

#include "loading/weft-overwriting.h"

#include <glib/gi18n-lib.h>

#include "loading/weft-inputs-private.h"

/* The same under every name and link. Only a regular file has one. */
static char *
dup_identity (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
                         G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return NULL;

  return g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE));
}

/* The identity of the anchor if @file is part of a trace of many files, and else its own. */
static char *
dup_trace_identity (GFile *file, const WeftLoadRequest *request)
{
  WeftInput input = { weft_source_new (file, NULL, NULL), TRUE, NULL };
  char *identity;

  _weft_input_identify (&input, NULL, request, NULL);
  identity = dup_identity (weft_source_get_file (input.source));
  g_object_unref (input.source);

  return identity;
}

static gboolean
is_read (GFile *output, GFile *input)
{
  const WeftLoadRequest request = { 0 };
  g_autofree char *own = dup_identity (output);
  g_autofree char *trace = own != NULL ? dup_trace_identity (output, &request) : NULL;
  g_autoptr (GArray) inputs = own != NULL ? _weft_inputs_list (&input, 1, &request, NULL) : NULL;

  for (guint i = 0; inputs != NULL && i < inputs->len; i++)
    {
      WeftInput *each = &g_array_index (inputs, WeftInput, i);
      GFile *file = weft_source_get_file (each->source);
      g_autofree char *other = dup_identity (file);
      g_autofree char *anchor =
          other != NULL && each->is_named ? dup_trace_identity (file, &request) : NULL;

      if (other != NULL
          && (g_str_equal (other, own) || g_strcmp0 (anchor != NULL ? anchor : other, trace) == 0)
          && (each->is_named || _weft_input_identify (each, NULL, &request, NULL)))
        return TRUE;
    }

  return FALSE;
}

/* Fails if @output is @input, a trace in the folder @input, or one of the files of such a trace. */
gboolean
weft_check_not_input (GFile *output, GFile *input, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (output);

  return !is_read (output, input)
         || weft_fail (error, WEFT_ERROR_USAGE,
                       _ ("%s is an input, and Weft never writes to those"), name);
}

/* The same, for all the inputs that @trace was loaded from. */
gboolean
weft_check_not_source (GFile *output, WeftTrace *trace, GError **error)
{
  g_autoptr (GPtrArray) inputs = weft_trace_dup_attachments (trace, G_TYPE_FILE);

  for (guint i = 0; i < inputs->len; i++)
    if (!weft_check_not_input (output, inputs->pdata[i], error))
      return FALSE;

  return TRUE;
}
