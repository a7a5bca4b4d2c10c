/* Writes any trace as Chrome's JSON. What that has no place for goes into a member "weft" of the
 * event, which other readers pass over. */

#include "config.h"

#include "loaders/chrome/chrome-writer.h"

#include <glib/gi18n-lib.h>

#include "export/weft-json.h"
#include "export/weft-output.h"
#include "loaders/chrome/chrome-words.h"
#include "util/weft-error.h"
#include "util/weft-format.h"
#include "util/weft-id-map.h"
#include "util/weft-id-table.h"

typedef struct
{
  WeftTrace *trace;
  WeftCatalog *catalog;
  GOutputStream *output;
  GError *error;
  GString *json;
  gboolean has_events;
  guint64 *first_rows; /* by lane: how many endpoints the lanes before it have */
  WeftIdMap *scope_numbers;

  WeftLaneId id; /* of the lane at hand */
  const WeftLane *lane;
} Writer;

/* The request of the endpoint @row, which was posted before the endpoint @entry. */
typedef struct
{
  guint32 entry;
  guint32 row;
  WeftTime time;
} Posting;

/* On an axis of order, a step passes for a nanosecond. */
static gint64
to_nanoseconds (Writer *self, WeftTime recorded)
{
  WeftTime drawn = weft_clock_to_drawn (weft_trace_get_clock (self->trace, self->id), recorded);

  return weft_trace_to_nanoseconds (self->trace, drawn);
}

static GString *
add_key (Writer *self, const char *key)
{
  GString *json = self->json;

  if (json->str[json->len - 1] != '{')
    g_string_append_c (json, ',');
  weft_json_append_string (json, key);

  return g_string_append_c (json, ':');
}

static void
add_string (Writer *self, const char *key, const char *value)
{
  weft_json_append_string (add_key (self, key), value);
}

static void
add_number (Writer *self, const char *key, guint64 value)
{
  weft_append_unsigned (add_key (self, key), value);
}

static void
add_unless_zero (Writer *self, const char *key, guint64 value)
{
  if (value != 0)
    add_number (self, key, value);
}

static void
add_microseconds (Writer *self, const char *key, gint64 nanoseconds)
{
  GString *json = g_string_append (add_key (self, key), nanoseconds < 0 ? "-" : "");
  guint64 size = ABS (nanoseconds);

  weft_append_unsigned (json, size / 1000);
  if (size % 1000 != 0)
    {
      weft_append_unsigned (json, 1000 + size % 1000);
      json->str[json->len - 4] = '.';
    }
}

static void
open_object (Writer *self, const char *key)
{
  g_string_append_c (add_key (self, key), '{');
}

static void
close_object (Writer *self)
{
  g_string_append_c (self->json, '}');
}

static void
add_property (Writer *self, const WeftProperty *property)
{
  weft_json_append_value (add_key (self, weft_catalog_get_string (self->catalog, property->key)),
                          self->catalog, property);
}

static void
add_arguments (Writer *self, WeftEventProperties first, WeftEventProperties second)
{
  const WeftEventProperties sets[] = { first, second };

  if (first == 0 && second == 0)
    return;

  open_object (self, "args");
  for (gsize set = 0; set < G_N_ELEMENTS (sets); set++)
    for (guint32 i = 0; i < weft_lane_get_n_properties (self->lane, sets[set]); i++)
      {
        WeftProperty property = weft_lane_get_property (self->lane, sets[set], i);

        add_property (self, &property);
      }
  close_object (self);
}

static void
add_property_object (Writer *self, const char *key, const WeftProperty *properties, gsize count)
{
  open_object (self, key);
  for (gsize i = 0; i < count; i++)
    add_property (self, &properties[i]);
  close_object (self);
}

/* Perfetto keeps 0 for the kernel, and takes a thread with its process's id for the main one. */
static void
open_event (Writer *self, const char *phase, const char *name)
{
  if (self->error != NULL || !weft_output_flush_if_full (self->output, self->json, &self->error))
    g_string_truncate (self->json, 0);

  g_string_append (self->json, self->has_events ? ",\n{" : "\n{");
  self->has_events = TRUE;
  add_string (self, "ph", phase);
  add_number (self, "pid", weft_trace_get_lane_info (self->trace, self->id)->process + 1);
  add_number (self, "tid", self->id + 1);
  add_string (self, "name", name);
}

/* A name that came from such a file keeps the categories that it had there. */
static void
open_named_event (Writer *self, const char *phase, WeftNameId id, WeftTime time)
{
  const WeftName *name = weft_catalog_get_name (self->catalog, id);
  gsize count;
  const WeftProperty *first = weft_catalog_get_properties (self->catalog, name->properties, &count);

  open_event (self, phase, weft_catalog_get_string (self->catalog, name->text));
  if (count == 1 && g_str_equal (weft_catalog_get_string (self->catalog, first->key), "cat"))
    add_property (self, first);
  else
    add_string (self, "cat", chrome_category_words[name->category]);
  add_microseconds (self, "ts", to_nanoseconds (self, time));
}

static void
open_naming (Writer *self, const char *what, WeftStringId name)
{
  open_event (self, "M", what);
  open_object (self, "args");
  add_string (self, "name", weft_catalog_get_string (self->catalog, name));
  close_object (self);
}

static void
write_definition (Writer *self)
{
  const WeftLaneInfo *info = weft_trace_get_lane_info (self->trace, self->id);
  WeftStringId process_name = info->name;

  for (WeftLaneGroupId id = info->group; id != WEFT_NONE;)
    {
      const WeftLaneGroup *group = weft_trace_get_lane_group (self->trace, id);

      if (group->kind == WEFT_LANE_GROUP_PROCESS || id == info->group)
        process_name = group->name;
      id = group->kind == WEFT_LANE_GROUP_PROCESS ? WEFT_NONE : group->parent;
    }
  if (info->process == self->id)
    {
      open_naming (self, "process_name", process_name);
      close_object (self);
    }

  open_naming (self, "thread_name", info->name);
  open_object (self, "weft");
  add_number (self, "lane", self->id);
  add_string (self, "kind", chrome_lane_words[info->kind]);
  add_unless_zero (self, "untimed",
                   weft_trace_get_ticks_per_second (self->trace) == WEFT_AXIS_ORDER);
  if (info->rank != WEFT_NONE)
    add_number (self, "rank", info->rank);
  if (info->detail_of != WEFT_NONE)
    add_number (self, "under", info->detail_of);
  close_object (self);
  close_object (self);
}

static void
write_calls (Writer *self, const WeftTrack *track)
{
  for (guint32 edge = 0; edge < track->n_edges; edge++)
    if (weft_track_enters (track, edge))
      {
        guint32 end = weft_track_find_end (track, edge);

        open_named_event (self, "X", weft_track_get_name (track, edge), track->times[edge]);
        add_microseconds (self, "dur",
                          to_nanoseconds (self, track->times[end])
                              - to_nanoseconds (self, track->times[edge]));
        add_arguments (self, weft_column_get (&track->properties, edge),
                       weft_column_get (&track->properties, end));
        close_object (self);
      }
}

/* Perfetto drops spans that overlap within a thread, so further tracks are asynchronous. */
static void
write_side_track (Writer *self, guint32 index)
{
  const WeftTrack *track = &self->lane->tracks[index];

  for (guint32 edge = 0; edge < track->n_edges; edge++)
    {
      gboolean enters = weft_track_enters (track, edge);

      open_named_event (self, enters ? "b" : "e", weft_track_get_name (track, edge - !enters),
                        track->times[edge]);
      g_string_append_printf (add_key (self, "id"), "\"0x%" G_GINT64_MODIFIER "x\"",
                              weft_id_pair (self->id, index));
      add_arguments (self, weft_column_get (&track->properties, edge), 0);
      close_object (self);
    }
}

static void
write_instants (Writer *self, const WeftInstants *instants)
{
  for (guint32 row = 0; row < instants->count; row++)
    {
      open_named_event (self, "i", weft_column_get (&instants->names, row), instants->times[row]);
      add_string (self, "s", "t");
      add_arguments (self, weft_column_get (&instants->properties, row), 0);
      close_object (self);
    }
}

static void
write_series (Writer *self, const WeftSeries *series)
{
  const WeftCounter *counter = weft_catalog_get_counter (self->catalog, series->counter);

  for (guint32 row = 0; row < series->count; row++)
    {
      open_event (self, "C", weft_catalog_get_string (self->catalog, counter->name));
      add_microseconds (self, "ts", to_nanoseconds (self, series->times[row]));
      /* Counters belong to the process, where those of its threads must stay apart. */
      if (weft_trace_get_lane_info (self->trace, self->id)->process != self->id)
        add_number (self, "id", self->id + 1);
      open_object (self, "args");
      /* In this format a value always holds until the next one. */
      weft_json_append_double (
          add_key (self, "value"),
          series->values[MIN (row + (series->mode == WEFT_COUNTER_TRAILING), series->count - 1)]);
      close_object (self);
      open_object (self, "weft");
      add_string (self, "unit", weft_catalog_get_string (self->catalog, counter->unit));
      add_unless_zero (self, "accumulated", counter->mode == WEFT_COUNTER_ACCUMULATED);
      close_object (self);
      close_object (self);
    }
}

static void
open_member (Writer *self, guint32 row, const WeftChannel *channel)
{
  const WeftEndpoints *endpoints = &self->lane->endpoints;
  const WeftOperation *operation =
      weft_catalog_get_operation (self->catalog, weft_column_get (&endpoints->tags, row));

  open_event (self, "i", weft_catalog_get_string (self->catalog, operation->name));
  add_string (self, "cat", "collective");
  add_string (self, "s", "t");
  open_object (self, "weft");
  add_string (self, "pattern", chrome_pattern_words[operation->pattern]);
  add_number (self, "rank", channel->peer);
  add_unless_zero (self, "received", weft_column_get (&endpoints->bytes_received, row));
  if (operation->root != WEFT_NONE)
    add_number (self, "peer", operation->root);
}

/* In order of first use, since a scope's id depends on which thread met it first. */
static guint32
number_scope (Writer *self, WeftScopeId scope)
{
  if (weft_id_map_lookup (self->scope_numbers, scope) == WEFT_ID_MAP_MISSING)
    weft_id_map_insert (self->scope_numbers, scope, self->scope_numbers->count);

  return weft_id_map_lookup (self->scope_numbers, scope);
}

/* The id of a flow is the number of its send among all endpoints. */
static void
open_link_end (Writer *self, guint32 row, const WeftChannel *channel, const WeftScope *scope)
{
  WeftEndpointRef own = { self->id, row };
  WeftEndpointRef partner = weft_trace_get_partner (self->trace, own);
  gboolean is_send = channel->role == WEFT_ROLE_SEND;
  WeftEndpointRef send = is_send || partner.lane == WEFT_NONE ? own : partner;

  open_event (self, is_send ? "s" : "f",
              scope->name != 0 ? weft_catalog_get_string (self->catalog, scope->name)
                               : chrome_link_words[scope->kind]);
  add_string (self, "cat", chrome_link_words[scope->kind]);
  add_number (self, "id", self->first_rows[send.lane] + send.row + 1);
  if (!is_send)
    add_string (self, "bp", "e");
  open_object (self, "weft");
  add_unless_zero (self, "tag", weft_column_get (&self->lane->endpoints.tags, row));
  if (channel->peer != WEFT_PEER_ANY)
    add_number (self, "peer", channel->peer);
}

static void
write_endpoint (Writer *self, guint32 row)
{
  const WeftEndpoints *endpoints = &self->lane->endpoints;
  const WeftChannel *channel = weft_endpoints_get_channel (endpoints, row);
  const WeftScope *scope = weft_catalog_get_scope (self->catalog, channel->scope);
  gint64 time = to_nanoseconds (self, endpoints->times[row]);
  WeftTime lag = weft_column_get (&endpoints->lags, row);
  gint64 other_time =
      to_nanoseconds (self, endpoints->times[row] + (channel->role == WEFT_ROLE_SEND ? lag : -lag));
  guint64 request = weft_column_get (&endpoints->requests, row);

  if (channel->role == WEFT_ROLE_MEMBER)
    open_member (self, row, channel);
  else
    open_link_end (self, row, channel, scope);

  add_number (self, "scope", number_scope (self, channel->scope));
  add_string (self, "in", weft_catalog_get_string (self->catalog, scope->name));
  add_string (self, "kind", chrome_link_words[scope->kind]);
  add_unless_zero (self, "structure", scope->is_structure);
  add_unless_zero (self, "bytes", weft_column_get (&endpoints->bytes, row));
  add_unless_zero (self, "lag", ABS (other_time - time));
  add_unless_zero (self, "posted", weft_column_get (&endpoints->overtaken, row) > 0);
  if (request != 0)
    add_number (self, "request", request - 1);
  close_object (self);

  add_microseconds (self, "ts", time);
  add_arguments (self, weft_column_get (&endpoints->properties, row), 0);
  close_object (self);
}

static void
write_posting (Writer *self, const Posting *posting)
{
  open_event (self, "M", "weft_request");
  add_microseconds (self, "ts", to_nanoseconds (self, posting->time));
  open_object (self, "weft");
  add_number (self, "request", weft_column_get (&self->lane->endpoints.requests, posting->row) - 1);
  close_object (self);
  close_object (self);
}

static int
compare_postings (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Posting *) a)->entry, ((const Posting *) b)->entry);
}

static void
write_endpoints (Writer *self, const WeftEndpoints *endpoints)
{
  g_auto (WeftVector) postings = { 0 };
  gsize next = 0;

  for (guint32 row = 0; row < endpoints->count; row++)
    if (weft_column_get (&endpoints->overtaken, row) > 0)
      *weft_vector_push (&postings, Posting) =
          (Posting){ row - weft_column_get (&endpoints->overtaken, row), row,
                     weft_endpoints_get_start (endpoints, row) };
  weft_sort (postings.data, postings.length, sizeof (Posting), compare_postings);

  for (guint32 row = 0; row < endpoints->count; row++)
    {
      while (next < postings.length && weft_vector_index (&postings, Posting, next).entry == row)
        write_posting (self, &weft_vector_index (&postings, Posting, next++));
      write_endpoint (self, row);
    }
}

static void
write_lane (Writer *self)
{
  self->lane = weft_trace_get_lane (self->trace, self->id);

  if (self->lane->n_tracks > 0)
    write_calls (self, &self->lane->tracks[0]);
  for (guint32 i = 1; i < self->lane->n_tracks; i++)
    write_side_track (self, i);
  write_instants (self, &self->lane->instants);
  for (guint32 i = 0; i < self->lane->n_series; i++)
    write_series (self, &self->lane->series[i]);
  write_endpoints (self, &self->lane->endpoints);

  /* Records that became no event still count towards the length of the run. */
  if (self->lane->has_events)
    {
      gint64 begin = to_nanoseconds (self, self->lane->range.begin);

      open_event (self, "M", "weft_extent");
      add_microseconds (self, "ts", begin);
      open_object (self, "weft");
      add_number (self, "extent", to_nanoseconds (self, self->lane->range.end) - begin);
      close_object (self);
      close_object (self);
    }
}

static void
write_marker (Writer *self, const WeftMarker *marker)
{
  gsize count;
  const WeftProperty *properties =
      weft_catalog_get_properties (self->catalog, marker->properties, &count);

  self->id = marker->lane != WEFT_NONE ? marker->lane : 0;
  open_named_event (self, "i", marker->name, marker->range.begin);
  add_string (self, "s", marker->lane != WEFT_NONE ? "t" : "g");
  add_property_object (self, "args", properties, count);
  open_object (self, "weft");
  add_number (self, "marker",
              to_nanoseconds (self, marker->range.end)
                  - to_nanoseconds (self, marker->range.begin));
  if (marker->lane != WEFT_NONE)
    add_number (self, "lane", marker->lane);
  close_object (self);
  close_object (self);
}

/* Times are as drawn, from 0. */
gboolean
chrome_write (WeftTrace *trace, GOutputStream *output, GError **error)
{
  guint n_lanes = weft_trace_get_n_lanes (trace);
  guint n_markers, n_metadata;
  const WeftMarker *markers = weft_trace_get_markers (trace, &n_markers);
  const WeftProperty *metadata = weft_trace_get_metadata (trace, &n_metadata);
  g_autoptr (GString) json = g_string_new ("{\"traceEvents\":[");
  g_autofree guint64 *first_rows = g_new0 (guint64, n_lanes + 1);
  g_auto (WeftIdMap) scope_numbers = { 0 };
  Writer self = { trace,        weft_trace_get_catalog (trace), output,
                  .json = json, .first_rows = first_rows,       .scope_numbers = &scope_numbers };

  if (n_lanes == 0)
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("This input has no lanes of events"));

  for (self.id = 0; self.id < n_lanes; self.id++)
    {
      first_rows[self.id + 1] =
          first_rows[self.id] + weft_trace_get_lane (trace, self.id)->endpoints.count;
      write_definition (&self);
    }
  for (self.id = 0; self.id < n_lanes && self.error == NULL; self.id++)
    write_lane (&self);
  for (guint i = 0; i < n_markers; i++)
    write_marker (&self, &markers[i]);

  g_string_append (json, "\n]");
  add_property_object (&self, "otherData", metadata, n_metadata);
  g_string_append (json, "}\n");

  if (self.error == NULL)
    return weft_output_flush (output, json, error);

  g_propagate_error (error, self.error);

  return FALSE;
}
