/* Writes an extract as a new archive. */

#include "config.h"

#include "loaders/otf2/writing/otf2-writer.h"

#include <glib/gi18n-lib.h>

#include "describe/weft-description.h"
#include "loaders/otf2/otf2-framing.h"

#define EVENT_CHUNK_SIZE OTF2_CHUNK_SIZE_MIN

/* A group has to fit into one chunk, and each member takes up to this much. */
#define BYTES_PER_MEMBER 6

/* The anchor is one chunk of the least size. */
#define MOST_METADATA (OTF2_CHUNK_SIZE_MIN / 2)

static OTF2_FlushType
always_flush (void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller, bool is_last)
{
  return OTF2_FLUSH;
}

static void
set_property (Otf2Writer *self, const char *name, const char *value)
{
  otf2_writer_check (self, OTF2_Archive_SetProperty (self->archive, name, value, TRUE));
}

/* Returns %NULL for the whole of a trace. */
static char *
dup_part (const WeftExtract *extract)
{
  WeftTrace *trace = extract->trace;
  g_autofree char *from = weft_trace_format_time (trace, extract->range.begin);
  g_autofree char *to = weft_trace_format_time (trace, extract->range.end);

  if (extract->n_lanes == weft_trace_get_n_lanes (trace) && extract->range.begin == 0
      && extract->range.end == weft_trace_get_duration (trace))
    return NULL;

  return g_strdup_printf ("%s to %s of %s, in %u of its %u lanes", from, to,
                          weft_trace_get_title (trace), extract->n_lanes,
                          weft_trace_get_n_lanes (trace));
}

/* The new archive has its own values for some keys. */
static gboolean
is_taken (const char *key)
{
  static const char *const keys[] = { "creator", "description", "OTF2 version", "trace id", NULL };

  return g_strv_contains (keys, key) || g_str_has_prefix (key, "source ");
}

static void
write_metadata (Otf2Writer *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize room = MOST_METADATA;
  guint count;
  const WeftProperty *metadata = weft_trace_get_metadata (self->trace, &count);

  for (guint i = 0; i < count; i++)
    {
      const char *key = weft_trace_get_string (self->trace, metadata[i].key);
      g_autofree char *name = g_strdup_printf (EXTRACT_METADATA "%u", i);
      gsize start;

      g_string_printf (text, "%s%s=", is_taken (key) ? "source " : "", key);
      start = text->len;
      weft_catalog_append_value (self->catalog, &metadata[i], text);
      if (text->len + strlen (name) + 2 > room)
        continue;

      room -= text->len + strlen (name) + 2;
      if (g_str_equal (key, "machine"))
        otf2_writer_check (self, OTF2_Archive_SetMachineName (self->archive, text->str + start));
      else if (g_str_equal (key, EXTRACT_PART_KEY))
        set_property (self, EXTRACT_PART, text->str + start);
      else
        set_property (self, name, text->str);
    }
}

static gboolean
has_ranks (WeftTrace *trace)
{
  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    if (weft_trace_get_lane_info (trace, lane)->rank != WEFT_NONE)
      return TRUE;

  return FALSE;
}

static void
write_properties (Otf2Writer *self)
{
  g_autofree char *part = dup_part (self->extract);
  g_autofree char *description =
      part != NULL ? g_strconcat ("Partial extract: ", part, NULL) : NULL;
  guint count;
  const WeftDiagnostic *worst = weft_trace_get_diagnostics (self->trace, &count);

  otf2_writer_check (self, OTF2_Archive_SetCreator (self->archive, "Weft " PACKAGE_VERSION));
  set_property (self, EXTRACT_VERSION, "1");
  write_metadata (self);

  if (part != NULL)
    {
      set_property (self, EXTRACT_PART, part);
      otf2_writer_check (self, OTF2_Archive_SetDescription (self->archive, description));
    }
  if (!weft_trace_is_complete (self->trace) && count > 0)
    set_property (self, EXTRACT_DAMAGE, weft_trace_get_string (self->trace, worst->message));
  if (weft_trace_get_ticks_per_second (self->trace) == WEFT_AXIS_ORDER)
    set_property (self, EXTRACT_ORDER, "true");
  if (!has_ranks (self->trace))
    set_property (self, EXTRACT_NO_RANKS, "true");
}

static gboolean
has_spans_in (const WeftTrack *track, WeftRange range)
{
  guint32 first = weft_times_count_before (track->times, track->n_edges, range.begin);

  return first < track->n_edges
         && (track->times[first] <= range.end
             || (first > 0 && weft_track_get_depth (track, first - 1) > 0));
}

/* A location has one call stack, so the spans beside it get locations of their own. */
static void
list_streams (Otf2Writer *self)
{
  const WeftExtract *extract = self->extract;

  for (guint i = 0; i < extract->n_lanes; i++)
    {
      weft_id_map_insert (&self->locations, extract->lanes[i], i);
      *weft_vector_push (&self->streams, Otf2Stream) = (Otf2Stream){ .lane = extract->lanes[i] };
    }

  for (guint i = 0; i < extract->n_lanes; i++)
    {
      const WeftLane *lane = weft_trace_get_lane (self->trace, extract->lanes[i]);

      for (guint32 track = 1; track < lane->n_tracks; track++)
        if (has_spans_in (&lane->tracks[track], otf2_writer_get_range (self, extract->lanes[i])))
          *weft_vector_push (&self->streams, Otf2Stream) =
              (Otf2Stream){ .lane = extract->lanes[i], .track = track };
    }
}

static void
write_streams (Otf2Writer *self)
{
  otf2_writer_check (self, OTF2_Archive_OpenEvtFiles (self->archive));
  otf2_writer_check (self, OTF2_Archive_OpenDefFiles (self->archive));

  for (gsize id = 0; id < self->streams.length && self->failure == OTF2_SUCCESS; id++)
    {
      Otf2Stream *stream = &weft_vector_index (&self->streams, Otf2Stream, id);
      OTF2_EvtWriter *events = OTF2_Archive_GetEvtWriter (self->archive, id);

      otf2_writer_write_stream (self, events, stream);
      otf2_writer_check (self, OTF2_EvtWriter_GetNumberOfEvents (events, &stream->n_events));
      otf2_writer_check (self, OTF2_Archive_CloseEvtWriter (self->archive, events));

      /* Readers complain if there are no local definitions, even of nothing. */
      otf2_writer_check (self, OTF2_Archive_CloseDefWriter (
                                   self->archive, OTF2_Archive_GetDefWriter (self->archive, id)));
    }

  otf2_writer_check (self, OTF2_Archive_CloseDefFiles (self->archive));
  otf2_writer_check (self, OTF2_Archive_CloseEvtFiles (self->archive));
}

static void
write_marker (Otf2Writer *self, OTF2_MarkerWriter *output, const WeftMarker *marker)
{
  const WeftName *name = weft_catalog_get_name (self->catalog, marker->name);
  OTF2_TimeStamp begin = otf2_writer_get_stamp (self, marker->lane, marker->range.begin);
  g_autoptr (GString) text = g_string_new (NULL);
  OTF2_MarkerRef id;
  gsize count;
  const WeftProperty *properties =
      weft_catalog_get_properties (self->catalog, marker->properties, &count);

  if (otf2_writer_number (self, DEFINED_MARKER, marker->name, &id))
    otf2_writer_check (
        self,
        OTF2_MarkerWriter_WriteDefMarker (
            output, id, weft_trace_get_category_name (self->trace, name->category),
            weft_catalog_get_string (self->catalog, name->text),
            name->category == WEFT_CATEGORY_PROBLEM ? OTF2_SEVERITY_HIGH : OTF2_SEVERITY_NONE));

  for (gsize i = 0; i < count; i++)
    otf2_writer_describe (self, &properties[i], "text", text);
  g_string_truncate (text, LONGEST_STRING);
  otf2_writer_check (
      self,
      OTF2_MarkerWriter_WriteMarker (
          output, begin, otf2_writer_get_stamp (self, marker->lane, marker->range.end) - begin, id,
          marker->lane == WEFT_NONE ? OTF2_MARKER_SCOPE_GLOBAL : OTF2_MARKER_SCOPE_LOCATION,
          marker->lane == WEFT_NONE ? 0 : weft_id_map_lookup (&self->locations, marker->lane),
          text->str));
}

static void
write_markers (Otf2Writer *self)
{
  OTF2_MarkerWriter *output = NULL;
  guint count;
  const WeftMarker *markers = weft_trace_get_markers (self->trace, &count);

  for (const WeftMarker *marker = markers; marker < markers + count; marker++)
    {
      WeftRange range = otf2_writer_get_range (self, marker->lane);

      if (marker->range.end < range.begin || marker->range.begin > range.end
          || (marker->lane != WEFT_NONE
              && weft_id_map_lookup (&self->locations, marker->lane) == WEFT_ID_MAP_MISSING))
        continue;

      if (output == NULL)
        output = OTF2_Archive_GetMarkerWriter (self->archive);
      write_marker (self, output, marker);
    }

  if (output != NULL)
    otf2_writer_check (self, OTF2_Archive_CloseMarkerWriter (self->archive, output));
}

static void
write_all (Otf2Writer *self)
{
  static const OTF2_FlushCallbacks flush = { .otf2_pre_flush = always_flush };
  WeftRange range = self->extract->range;
  guint64 rate = weft_trace_get_ticks_per_second (self->trace);

  otf2_writer_check (self, OTF2_Archive_SetFlushCallbacks (self->archive, &flush, NULL));
  otf2_writer_check (self, OTF2_Archive_SetSerialCollectiveCallbacks (self->archive));
  if (self->failure != OTF2_SUCCESS)
    return;

  write_properties (self);
  self->definitions = OTF2_Archive_GetGlobalDefWriter (self->archive);
  DEFINE (self, ClockProperties, rate != WEFT_AXIS_ORDER ? rate : WEFT_NANOSECONDS_PER_SECOND,
          range.begin, range.end - range.begin, OTF2_UNDEFINED_TIMESTAMP);
  otf2_writer_define_reserved_attributes (self);
  otf2_writer_list_comms (self);

  write_streams (self);
  write_markers (self);

  otf2_writer_define_locations (self);
  otf2_writer_define_categories (self);
  otf2_writer_define_comms (self);
}

static gboolean
is_whole (Otf2Framing framing)
{
  gboolean has_damage = framing.damage != NULL;

  otf2_framing_clear (&framing);

  return !has_damage;
}

/* The library does not report every write that fails, as on a full disk. */
static gboolean
check_files (const Otf2Writer *self, const char *stem, gsize chunk_size)
{
  g_autofree char *anchor = g_strconcat (stem, ".otf2", NULL);
  g_autofree char *definitions = g_strconcat (stem, ".def", NULL);
  g_autofree char *markers = g_strconcat (stem, ".marker", NULL);
  g_autofree char *bytes = NULL;
  gsize size;

  for (gsize id = 0; id < self->streams.length; id++)
    {
      g_autofree char *events = g_strdup_printf ("%s/%" G_GSIZE_FORMAT ".evt", stem, id);
      g_autofree char *local = g_strdup_printf ("%s/%" G_GSIZE_FORMAT ".def", stem, id);

      if (!is_whole (otf2_framing_check_events (events, EVENT_CHUNK_SIZE, 0))
          || !is_whole (otf2_framing_check_definitions (local, chunk_size)))
        return FALSE;
    }

  return is_whole (otf2_framing_check_definitions (definitions, chunk_size))
         && (self->defined[DEFINED_MARKER].count == 0
             || is_whole (otf2_framing_check_definitions (markers, chunk_size)))
         && g_file_get_contents (anchor, &bytes, &size, NULL)
         && otf2_framing_check_anchor ((const guint8 *) bytes, size);
}

static void
otf2_writer_clear (Otf2Writer *self)
{
  otf2_writer_clear_comms (self);
  for (guint i = 0; i < N_DEFINED; i++)
    weft_id_map_clear (&self->defined[i]);
  for (guint i = 0; i < WEFT_N_CATEGORIES; i++)
    weft_vector_clear (&self->regions[i]);
  weft_id_map_clear (&self->strings);
  weft_id_map_clear (&self->locations);
  weft_vector_clear (&self->streams);
  OTF2_AttributeList_Delete (self->attributes);
  weft_catalog_unref (self->texts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Otf2Writer, otf2_writer_clear)

/* @folder is empty. After a failure it holds whatever was written. */
gboolean
otf2_write_archive (const WeftExtract *extract,
                    const char *folder,
                    const char *name,
                    GError **error)
{
  g_autofree char *stem = g_build_filename (folder, name, NULL);
  g_auto (Otf2Writer) self = {
    .extract = extract,
    .trace = extract->trace,
    .catalog = weft_trace_get_catalog (extract->trace),
    .texts = weft_catalog_new (),
    .attributes = OTF2_AttributeList_New (),
  };
  gsize n_members = MAX (extract->n_lanes, weft_catalog_get_n_names (self.catalog));
  gsize chunk_size = MIN (OTF2_CHUNK_SIZE_MIN + BYTES_PER_MEMBER * n_members, OTF2_CHUNK_SIZE_MAX);

  self.archive = OTF2_Archive_Open (folder, name, OTF2_FILEMODE_WRITE, EVENT_CHUNK_SIZE, chunk_size,
                                    OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  list_streams (&self);
  write_all (&self);
  otf2_writer_check (&self, OTF2_Archive_Close (self.archive));

  if (self.failure == OTF2_SUCCESS && check_files (&self, stem, chunk_size))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The extract could not be written: %s"),
               self.failure != OTF2_SUCCESS ? OTF2_Error_GetDescription (self.failure)
                                            : _ ("a file is cut short; is the disk full?"));

  return FALSE;
}
