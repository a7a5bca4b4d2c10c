/* An OTF 1 trace is the anchor NAME.otf, which says what processes each stream holds, and for each
 * stream some of NAME.STREAM.def, .events and .marker. Each of those may be compressed, as .z. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/otf/otf-archive.h"

#define SUFFIX ".otf"
#define DEFAULT_TICKS_PER_SECOND 1000000
#define STREAM_FILE "^(.*)\\.([0-9a-f]+)\\.(def|marker|events|snaps|stats)(\\.z)?$"

/* The groups of STREAM_FILE. */
enum
{
  PART_STEM = 1,
  PART_STREAM,
  PART_KIND
};

typedef struct
{
  const OtfArchive *archive;
  WeftIdTable streams; /* StreamFile */
} Job;

typedef struct
{
  char *name;
  gboolean is_wanted;
} StreamFile;

static gboolean
is_font (const char *head, gsize length)
{
  return length >= 4
         && (memcmp (head, "OTTO", 4) == 0 || memcmp (head, "\0\1\0\0", 4) == 0
             || memcmp (head, "ttcf", 4) == 0);
}

/* A font of the same extension is claimed too, so that the message can say what it is. */
static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  gboolean has_suffix = g_str_has_suffix (lower, SUFFIX);
  gboolean is_anchor =
      g_regex_match_simple ("^\\s*[0-9a-f]+:[0-9a-f, ]+\\s*(\n|$)", head, G_REGEX_RAW, 0);

  if (has_suffix && (is_anchor || is_font (head, length)))
    return WEFT_CONFIDENCE_CERTAIN;

  return is_anchor ? WEFT_CONFIDENCE_POSSIBLE : WEFT_CONFIDENCE_NONE;
}

static GFile *
find_anchor (GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_file_get_basename (file);
  g_auto (GStrv) parts = g_regex_split_simple (STREAM_FILE, name, G_REGEX_RAW, 0);
  GFile *anchor;

  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY)
    return weft_folder_find_anchor (file, SUFFIX, error);
  if (g_strv_length (parts) <= PART_KIND)
    return NULL;

  anchor = weft_folder_find_file (folder, parts[PART_STEM], SUFFIX);
  if (anchor == NULL && g_str_equal (parts[PART_KIND], "events"))
    weft_fail (error, WEFT_ERROR_MISSING_SIBLINGS,
               _ ("This is one file of an OTF trace whose anchor, “%s.otf”, is missing"),
               parts[PART_STEM]);

  return anchor;
}

static void
list_parts (WeftSource *anchor, GPtrArray *paths)
{
  g_autofree char *stem = weft_anchor_dup_stem (anchor, SUFFIX, NULL);
  g_autofree char *folder = stem != NULL ? g_path_get_dirname (stem) : NULL;
  g_autofree char *name = stem != NULL ? g_path_get_basename (stem) : NULL;
  g_autoptr (GRegex) pattern = g_regex_new (STREAM_FILE, G_REGEX_RAW, 0, NULL);

  if (stem != NULL)
    weft_folder_list (folder, name, pattern, paths);
}

/* Sets @has_definitions, which markers alone do not. */
static GPtrArray *
list_definition_files (const OtfArchive *self,
                       const WeftIdTable *streams,
                       gboolean *has_definitions)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i <= streams->length; i++)
    {
      guint64 id =
          i == 0 ? 0 : weft_id_table_get_entry (weft_id_table_get_nth (streams, i - 1))->id;
      char *definitions = i > 0 && id == 0 ? NULL : otf_archive_find_file (self, id, "def");
      char *markers = i > 0 && id == 0 ? NULL : otf_archive_find_file (self, id, "marker");

      *has_definitions = *has_definitions || definitions != NULL;
      if (definitions != NULL)
        g_ptr_array_add (files, definitions);
      if (markers != NULL)
        g_ptr_array_add (files, markers);
    }

  return files;
}

static void
report_missing (const OtfArchive *self, guint64 stream, const char *suffix)
{
  g_autofree char *name =
      g_strdup_printf ("%s.%" G_GINT64_MODIFIER "x.%s", self->name, stream, suffix);

  weft_file_reports_add (self->reports, stream, WEFT_SEVERITY_LOSS, name, "%s",
                         _ ("the file is missing"));
}

/* Nothing in an anchor shows that it was cut, but the files of its last streams do. */
static void
report_unlisted_streams (const OtfArchive *self, const WeftIdTable *streams)
{
  g_autoptr (GDir) folder = g_dir_open (g_file_peek_path (self->folder), 0, NULL);
  g_autoptr (GRegex) pattern = g_regex_new (STREAM_FILE, G_REGEX_RAW, 0, NULL);

  /* If each process has a stream of its own, further files are left from an earlier run. */
  if (folder == NULL || streams->length >= self->processes.length)
    return;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    {
      g_auto (GStrv) parts = g_regex_split (pattern, name, 0);
      guint64 id;

      if (g_strv_length (parts) <= PART_KIND || !g_str_equal (parts[PART_STEM], self->name)
          || !g_str_equal (parts[PART_KIND], "events"))
        continue;

      otf_parse_number (parts[PART_STREAM], &id);
      if (weft_id_table_find (streams, id) == NULL)
        weft_file_reports_add (self->reports, id, WEFT_SEVERITY_LOSS, name, "%s",
                               _ ("not read, because the anchor does not list it"));
    }
}

/* Returns whether any stream has its events. */
static gboolean
find_event_files (Job *job, const WeftIdTable *homes)
{
  const OtfArchive *archive = job->archive;
  gboolean has_events = FALSE;

  WEFT_ID_TABLE_FOREACH (homes, const guint64, id)
    weft_id_table_ensure (&job->streams, *id);

  WEFT_ID_TABLE_FOREACH (&job->streams, StreamFile, stream)
    {
      guint64 id = weft_id_table_get_entry (stream)->id;

      stream->name = otf_archive_find_file (archive, id, "events");
      if (stream->name == NULL)
        report_missing (archive, id, "events");
      else
        has_events = TRUE;
    }

  return has_events;
}

static void
read_stream (guint index, gpointer data)
{
  const Job *job = data;
  const StreamFile *stream = weft_id_table_get_nth (&job->streams, index);

  if (stream->name != NULL && stream->is_wanted
      && !g_cancellable_is_cancelled (job->archive->request->cancellable))
    otf_archive_read_stream (job->archive, weft_id_table_get_entry (stream)->id, stream->name);
}

static gboolean
read_archive (OtfArchive *self, Job *job, const WeftIdTable *homes, GError **error)
{
  gboolean has_definitions = FALSE;
  gboolean has_events = find_event_files (job, homes);
  g_autoptr (GPtrArray) files = list_definition_files (self, &job->streams, &has_definitions);

  if (!has_events)
    return weft_fail (
        error, WEFT_ERROR_MISSING_SIBLINGS,
        _ ("This is only the anchor of an OTF trace: its files “%s.*.events” are not beside it"),
        self->name);
  if (!has_definitions)
    report_missing (self, 0, "def");

  otf_archive_read_definitions (self, files, homes);

  WEFT_ID_TABLE_FOREACH (&self->processes, const OtfProcess, process)
    if (process->has_stream && weft_load_request_wants_lane (self->request, process->lane))
      ((StreamFile *) weft_id_table_find (&job->streams, process->stream))->is_wanted = TRUE;
  report_unlisted_streams (self, &job->streams);

  weft_parallel_for (job->streams.length, read_stream, job);
  weft_file_reports_pass_on (self->reports, self->builder);

  return !g_cancellable_set_error_if_cancelled (self->request->cancellable, error);
}

static gboolean
load_streams (const WeftLoadRequest *request,
              WeftBuilder *builder,
              const char *stem,
              const WeftIdTable *homes,
              GError **error)
{
  g_autofree char *folder_path = g_path_get_dirname (stem);
  g_autoptr (GFile) folder = g_file_new_for_path (folder_path);
  g_autoptr (WeftFileReports) reports = weft_file_reports_new ();
  g_autofree char *name = g_path_get_basename (stem);
  OtfArchive archive = {
    .request = request,
    .builder = builder,
    .catalog = weft_builder_get_catalog (builder),
    .reports = reports,
    .folder = folder,
    .name = name,
    .ticks_per_second = DEFAULT_TICKS_PER_SECOND,
    .processes = WEFT_ID_TABLE_INIT (OtfProcess),
  };
  Job job = { &archive, WEFT_ID_TABLE_INIT (StreamFile) };
  gboolean is_read;

  for (guint i = 0; i < N_TABLES; i++)
    archive.tables[i] = WEFT_ID_TABLE_INIT (OtfDefinition);

  is_read = read_archive (&archive, &job, homes, error);

  WEFT_ID_TABLE_FOREACH (&job.streams, StreamFile, stream)
    g_free (stream->name);
  WEFT_ID_TABLE_FOREACH (&archive.tables[TABLE_PROCESS_GROUP], OtfDefinition, group)
    {
      weft_vector_clear (&group->members);
      weft_id_map_clear (&group->ranks);
    }
  for (guint i = 0; i < N_TABLES; i++)
    weft_id_table_clear (&archive.tables[i]);
  weft_id_table_clear (&archive.processes);
  weft_id_table_clear (&job.streams);

  return is_read;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  WeftSource *anchor = request->sources[0];
  g_auto (WeftIdTable) homes = WEFT_ID_TABLE_INIT (guint64);
  g_autofree char *stem = NULL;
  gsize length;
  const char *head = weft_source_peek (anchor, 4, &length, error);

  if (head == NULL)
    return FALSE;
  if (is_font (head, length))
    return weft_fail (error, WEFT_ERROR_UNKNOWN_FORMAT,
                      _ ("This is an OpenType font, not a trace in the Open Trace Format"));

  stem = weft_anchor_dup_stem (anchor, SUFFIX, error);

  return stem != NULL && otf_read_anchor (anchor, &homes, error)
         && load_streams (request, builder, stem, &homes, error);
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.otf", NULL };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "otf",
    .title = N_ ("OTF trace"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_ONE,
    .sniff = sniff,
    .load = load,
    .find_anchor = find_anchor,
    .list_parts = list_parts,
    .flags = WEFT_LOADER_SHARES_LANES,
  };

  otf_syntax_init ();

  return &loader;
}
