/* An OTF2 archive is the anchor NAME.otf2, the global definitions NAME.def, perhaps NAME.marker,
 * and a folder NAME with the events and the local definitions of each location. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "loaders/otf2/otf2-extract.h"
#include "loaders/otf2/otf2-framing.h"
#include "loaders/otf2/otf2-stand-in.h"
#include "loaders/otf2/writing/otf2-writer.h"

#define SUFFIX ".otf2"

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  if (length >= 7 && head[0] == 3 && memcmp (head + 2, "OTF2", 5) == 0)
    return WEFT_CONFIDENCE_CERTAIN;

  return WEFT_CONFIDENCE_NONE;
}

static GFile *
find_anchor (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GRegex) ending = g_regex_new ("\\.(def|marker|\\d+\\.thumb)$", G_REGEX_RAW, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (ending, name, -1, 0, "", 0, NULL);
  GFile *anchor = NULL;

  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY)
    {
      anchor = weft_folder_find_file (folder, name, SUFFIX);
      return anchor != NULL ? anchor : weft_folder_find_anchor (file, SUFFIX, error);
    }

  if (!g_str_equal (stem, name))
    anchor = weft_folder_find_file (folder, stem, SUFFIX);

  if (anchor == NULL && folder != NULL
      && g_regex_match_simple ("^\\d+\\.(evt|def|snap)$", name, G_REGEX_RAW, 0))
    {
      g_autoptr (GFile) top = g_file_get_parent (folder);
      g_autofree char *archive = g_file_get_basename (folder);

      anchor = weft_folder_find_file (top, archive, SUFFIX);
      if (anchor == NULL && g_str_has_suffix (name, ".evt"))
        weft_fail (error, WEFT_ERROR_MISSING_SIBLINGS,
                   _ ("This is one file of an OTF2 trace whose anchor, “%s.otf2”, is missing"),
                   archive);
    }

  return anchor;
}

static void
list_parts (WeftSource *anchor, GPtrArray *paths)
{
  g_autofree char *stem = weft_anchor_dup_stem (anchor, SUFFIX, NULL);

  if (stem == NULL)
    return;

  g_ptr_array_add (paths, g_strconcat (stem, ".def", NULL));
  g_ptr_array_add (paths, g_strconcat (stem, ".marker", NULL));
  weft_folder_list (stem, "", NULL, paths);
}

/* The library would print each error. Its return codes say enough. */
static OTF2_ErrorCode
keep_quiet (void *data,
            const char *file,
            uint64_t line,
            const char *function,
            OTF2_ErrorCode code,
            const char *format,
            va_list arguments)
{
  return code;
}

static void
add_text (Otf2Archive *self, const char *key, OTF2_ErrorCode code, char **text)
{
  if (code == OTF2_SUCCESS && *text != NULL && **text != '\0')
    weft_builder_add_metadata_string (self->builder, key, *text);
  g_clear_pointer (text, free);
}

static void
add_metadata (Otf2Archive *self, OTF2_Reader *reader)
{
  guint8 version[3] = { 0 };
  guint32 n_properties = 0;
  char **names = NULL;
  char *text = NULL;
  char number[32];
  guint64 id = 0;
  OTF2_ErrorCode code = OTF2_Reader_GetCreator (reader, &text);

  self->expects_local_definitions = text != NULL && g_str_has_prefix (text, "Score-P");
  add_text (self, "creator", code, &text);
  add_text (self, "description", OTF2_Reader_GetDescription (reader, &text), &text);
  add_text (self, "machine", OTF2_Reader_GetMachineName (reader, &text), &text);

  OTF2_Reader_GetVersion (reader, &version[0], &version[1], &version[2]);
  g_snprintf (number, sizeof number, "%u.%u.%u", version[0], version[1], version[2]);
  weft_builder_add_metadata_string (self->builder, "OTF2 version", number);

  OTF2_Reader_GetTraceId (reader, &id);
  g_snprintf (number, sizeof number, "%016" G_GINT64_MODIFIER "x", id);
  weft_builder_add_metadata_string (self->builder, "trace id", number);

  OTF2_Reader_GetPropertyNames (reader, &n_properties, &names);
  for (guint32 i = 0; i < n_properties; i++)
    if (!g_str_has_prefix (names[i], EXTRACT_PREFIX))
      add_text (self, names[i], OTF2_Reader_GetProperty (reader, names[i], &text), &text);
  free (names);
}

static gboolean
is_chunk_size (guint64 size)
{
  return size >= OTF2_CHUNK_SIZE_MIN && size <= OTF2_CHUNK_SIZE_MAX;
}

static gboolean
read_anchor (Otf2Archive *self, GError **error)
{
  g_autoptr (OTF2_Reader) reader = NULL;
  OTF2_FileSubstrate substrate = OTF2_SUBSTRATE_UNDEFINED;
  gsize size;
  const char *bytes =
      weft_source_peek (self->request->sources[0], OTF2_CHUNK_SIZE_MIN, &size, error);

  if (bytes == NULL)
    return FALSE;
  if (!otf2_framing_check_anchor ((const guint8 *) bytes, size))
    return weft_fail (error, WEFT_ERROR_INVALID, _ ("The OTF2 anchor is cut short or damaged"));

  reader = otf2_archive_open_reader (self);

  if (reader != NULL)
    {
      OTF2_Reader_GetChunkSize (reader, &self->event_chunk_size, &self->definition_chunk_size);
      OTF2_Reader_GetFileSubstrate (reader, &substrate);
    }

  if (substrate != OTF2_SUBSTRATE_POSIX || !is_chunk_size (self->event_chunk_size)
      || !is_chunk_size (self->definition_chunk_size))
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("The OTF2 anchor is damaged, belongs to a SION archive, or is too new for "
                         "libotf2 %s"),
                      OTF2_VERSION);

  add_metadata (self, reader);

  return TRUE;
}

static gboolean
read_archive (Otf2Archive *self, GError **error)
{
  G_GNUC_UNUSED g_autoptr (Otf2StandIn) renamed = otf2_stand_in_for_name (self);
  g_autoptr (Otf2StandIn) small_chunks = NULL;

  if (!read_anchor (self, error))
    return FALSE;

  small_chunks = otf2_stand_in_for_chunks (self);
  if (!otf2_archive_read_definitions (self, error))
    return FALSE;

  if (!g_file_test (self->stem, G_FILE_TEST_IS_DIR))
    return weft_fail (error, WEFT_ERROR_MISSING_SIBLINGS,
                      _ ("The folder “%s”, which holds the events, is not beside the anchor"),
                      self->name);

  otf2_archive_read_extract (self);
  otf2_archive_add_lanes (self);
  otf2_archive_read_markers (self);
  otf2_archive_read_locations (self);
  weft_file_reports_pass_on (self->reports, self->builder);

  return !g_cancellable_set_error_if_cancelled (self->request->cancellable, error);
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_autofree char *stem = weft_anchor_dup_stem (request->sources[0], SUFFIX, error);
  g_autofree char *name = stem != NULL ? g_path_get_basename (stem) : NULL;
  g_autoptr (WeftFileReports) reports = weft_file_reports_new ();
  Otf2Archive archive = {
    .request = request,
    .builder = builder,
    .catalog = weft_builder_get_catalog (builder),
    .reports = reports,
    .stem = stem,
    .name = name,
  };
  gboolean is_read;

  if (stem == NULL)
    return FALSE;

  otf2_archive_init_tables (&archive);
  is_read = read_archive (&archive, error);
  otf2_archive_clear_tables (&archive);

  return is_read;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.otf2", NULL };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "otf2",
    .title = N_ ("OTF2 trace"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_ONE,
    .sniff = sniff,
    .load = load,
    .find_anchor = find_anchor,
    .write_extract = otf2_write_extract,
    .list_parts = list_parts,
    .flags = WEFT_LOADER_SHARES_LANES | WEFT_LOADER_MAY_CRASH,
  };

  OTF2_Error_RegisterCallback (keep_quiet, NULL);

  return &loader;
}
