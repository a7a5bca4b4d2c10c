/* From what the user named to sources, and from a source to its loader. */

#include "config.h"

#include "loading/weft-inputs-private.h"

#include <glib/gi18n-lib.h>

#include "loading/weft-registry.h"

#define MAX_FILES 2000000
#define MAX_FOLDER_DEPTH 16

static void
clear_input (gpointer data)
{
  g_clear_object (&((WeftInput *) data)->source);
}

static void
add_input (GArray *inputs, GFile *file, gboolean is_named, const WeftLoadRequest *request)
{
  WeftInput input = { weft_source_new (file, request->progress, request->cancellable), is_named,
                      NULL };

  g_array_append_val (inputs, input);
}

/* Returns %NULL, and no error, if @file is part of no trace of many files. */
static GFile *
find_anchor (GFile *file, const WeftLoader **loader, GError **error)
{
  for (const WeftLoader *const *each = weft_registry_get_loaders ();
       *each != NULL && *error == NULL; each++)
    {
      GFile *anchor = (*each)->find_anchor != NULL ? (*each)->find_anchor (file, error) : NULL;

      if (anchor != NULL)
        {
          *loader = *each;
          return anchor;
        }
    }

  return NULL;
}

/* As people number files: rank-2 before rank-10. */
static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (g_file_info_get_name (*(GFileInfo *const *) a),
                     g_file_info_get_name (*(GFileInfo *const *) b));
}

static gboolean
add_folder (GArray *inputs,
            GFile *folder,
            guint depth,
            const WeftLoadRequest *request,
            GError **error)
{
  g_autoptr (GFileEnumerator) children =
      g_file_enumerate_children (folder, "standard::name,standard::type,standard::is-symlink",
                                 G_FILE_QUERY_INFO_NONE, request->cancellable, error);
  g_autoptr (GPtrArray) infos = g_ptr_array_new_with_free_func (g_object_unref);
  GFileInfo *info;

  do
    {
      if (children == NULL
          || !g_file_enumerator_iterate (children, &info, NULL, request->cancellable, error))
        return FALSE;
      if (info != NULL && g_file_info_get_name (info)[0] != '.'
          && !g_str_has_suffix (g_file_info_get_name (info), WEFT_INDEX_SUFFIX))
        g_ptr_array_add (infos, g_object_ref (info));
    }
  while (info != NULL);

  if (inputs->len + infos->len > MAX_FILES || depth > MAX_FOLDER_DEPTH)
    return weft_fail (error, WEFT_ERROR_LIMIT,
                      _ ("The folder holds more than %d files, or is more than %d folders deep"),
                      MAX_FILES, MAX_FOLDER_DEPTH);

  g_ptr_array_sort (infos, compare_names);
  for (guint i = 0; i < infos->len; i++)
    {
      g_autoptr (GFile) child = g_file_get_child (folder, g_file_info_get_name (infos->pdata[i]));
      GFileType type = g_file_info_get_file_type (infos->pdata[i]);

      if (type == G_FILE_TYPE_REGULAR)
        add_input (inputs, child, FALSE, request);
      else if (type == G_FILE_TYPE_DIRECTORY && !g_file_info_get_is_symlink (infos->pdata[i])
               && !add_folder (inputs, child, depth + 1, request, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
add_named (GArray *inputs, GFile *file, const WeftLoadRequest *request, GError **error)
{
  g_autoptr (GFileInfo) info = g_file_query_info (
      file, G_FILE_ATTRIBUTE_STANDARD_TYPE, G_FILE_QUERY_INFO_NONE, request->cancellable, error);
  g_autoptr (GError) problem = NULL;
  g_autoptr (GFile) anchor = NULL;
  const WeftLoader *loader;

  if (info == NULL)
    return FALSE;

  if (g_file_info_get_file_type (info) != G_FILE_TYPE_DIRECTORY)
    add_input (inputs, file, TRUE, request);
  else if ((anchor = find_anchor (file, &loader, &problem)) != NULL)
    add_input (inputs, anchor, TRUE, request);
  else if (problem != NULL || !add_folder (inputs, file, 0, request, &problem))
    {
      g_autofree char *name = g_file_get_parse_name (file);

      g_propagate_prefixed_error (error, g_steal_pointer (&problem), "%s: ", name);
      return FALSE;
    }

  return TRUE;
}

/* Returns %NULL if there is none. */
static GFile *
find_common_folder (const GArray *inputs)
{
  GFile *folder =
      g_file_get_parent (weft_source_get_file (g_array_index (inputs, WeftInput, 0).source));

  for (guint i = 1; i < inputs->len; i++)
    while (folder != NULL
           && !g_file_has_prefix (
               weft_source_get_file (g_array_index (inputs, WeftInput, i).source), folder))
      {
        g_autoptr (GFile) inner = folder;

        folder = g_file_get_parent (inner);
      }

  return folder;
}

/* Each process of a run may write a file of one name into a folder of its own. */
static void
tell_names_apart (const GArray *inputs)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GFile) folder = NULL;

  for (guint i = 0; i < inputs->len; i++)
    g_hash_table_add (
        names, (gpointer) weft_source_get_name (g_array_index (inputs, WeftInput, i).source));
  if (g_hash_table_size (names) < inputs->len)
    folder = find_common_folder (inputs);

  for (guint i = 0; folder != NULL && i < inputs->len; i++)
    weft_source_name_within (g_array_index (inputs, WeftInput, i).source, folder);
}

/**
 * _weft_inputs_list:
 * @request: gives the progress and the cancellable
 *
 * Returns: (transfer full) (element-type WeftInput): the files, with those of the folders
 */
GArray *
_weft_inputs_list (GFile *const *files,
                   guint n_files,
                   const WeftLoadRequest *request,
                   GError **error)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (WeftInput));

  g_array_set_clear_func (inputs, clear_input);
  for (guint i = 0; i < n_files; i++)
    if (!add_named (inputs, files[i], request, error))
      return NULL;
  tell_names_apart (inputs);

  return g_steal_pointer (&inputs);
}

static gboolean
fail_unknown (const char *head, gsize length, GError **error)
{
  g_autoptr (GString) titles = g_string_new (NULL);
  g_autofree char *type = g_content_type_guess (NULL, (const guchar *) head, length, NULL);
  g_autofree char *description = g_content_type_get_description (type);

  if (length == 0)
    return weft_fail (error, WEFT_ERROR_UNKNOWN_FORMAT, _ ("The file is empty"));
  if (g_str_has_prefix (head, "WeftIdx\n"))
    return weft_fail (error, WEFT_ERROR_UNKNOWN_FORMAT,
                      _ ("This is an index: open the trace beside it, and Weft will use it"));
  if (g_content_type_is_a (type, "application/x-tar"))
    return weft_fail (error, WEFT_ERROR_UNKNOWN_FORMAT,
                      _ ("This is a tar archive; unpack it and open what it holds"));

  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    g_string_append_printf (titles, titles->len == 0 ? "%s" : ", %s", _ ((*loader)->title));

  return weft_fail (error, WEFT_ERROR_UNKNOWN_FORMAT,
                    _ ("Not a format that Weft knows (its type is “%s”). Weft opens: %s"),
                    description, titles->str);
}

/**
 * _weft_input_identify:
 * @chosen: (nullable): the loader that the user asked for
 *
 * Finds the loader by the content. Part of a trace of many files is replaced by its anchor.
 */
gboolean
_weft_input_identify (WeftInput *self,
                      const WeftLoader *chosen,
                      const WeftLoadRequest *request,
                      GError **error)
{
  WeftConfidence confidence = WEFT_CONFIDENCE_CERTAIN;
  g_autoptr (GError) problem = NULL;
  g_autoptr (GFile) anchor = NULL;
  gsize length;
  const char *head = weft_source_peek (self->source, WEFT_SOURCE_HEAD_SIZE, &length, error);

  if (head == NULL)
    return FALSE;

  self->loader =
      chosen != NULL
          ? chosen
          : weft_registry_sniff (head, length, weft_source_get_name (self->source), &confidence);

  if (confidence < WEFT_CONFIDENCE_CERTAIN && self->is_named)
    anchor = find_anchor (weft_source_get_file (self->source), &self->loader, &problem);

  if (anchor != NULL)
    {
      g_object_unref (self->source);
      self->source = weft_source_new (anchor, request->progress, request->cancellable);
    }
  else if (problem != NULL && confidence < WEFT_CONFIDENCE_LIKELY)
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }
  else if (confidence < (self->is_named ? WEFT_CONFIDENCE_POSSIBLE : WEFT_CONFIDENCE_LIKELY))
    {
      return fail_unknown (head, length, error);
    }

  return TRUE;
}
