/* Spans, instants, messages, collectives and counter samples as records. */

#include "config.h"

#include "model/records/weft-scanner-private.h"

#include "model/weft-navigate.h"

typedef enum
{
  KIND_SPAN,
  KIND_INSTANT,
  N_NAMED_KINDS,
} NamedKind;

/* What the endpoints of one channel have in common. */
typedef struct
{
  WeftContextId identity;
  WeftStringId scope_name;
} Channel;

typedef struct
{
  guint32 edge;
  WeftContextId path;
  gint64 begin;
  gint64 children;
} Frame;

typedef struct
{
  WeftScanner *scanner;
  WeftTrace *trace;
  const WeftRange *drawn;
  gboolean is_in_nanoseconds;
  gboolean wants_definitions;
  WeftVector identities; /* for each name, one for each named kind */

  WeftLaneId id;
  const WeftLane *lane;
  const WeftClock *clock;
  WeftRange recorded;
  guint32 rank;
  const char *label;
  const WeftEndpointRef *partners;
  WeftVector channels;
  WeftVector stack;
  guint32 next_instant;
  guint32 next_endpoint;
  guint32 due_edge; /* where those two are, so that most edges pass them with a comparison */
  WeftTime due_time;
} Walk;

void
_weft_scan_note_lanes (WeftScanner *scanner)
{
  for (guint32 i = 0; i < weft_catalog_get_n_names (scanner->catalog); i++)
    _weft_scanner_note_properties (
        scanner,
        weft_catalog_get_name (scanner->catalog, weft_catalog_get_nth_name (scanner->catalog, i))
            ->properties);

  for (WeftLaneId id = 0; id < weft_trace_get_n_lanes (scanner->trace); id++)
    {
      const WeftLane *lane = weft_trace_get_lane (scanner->trace, id);

      for (gsize row = 0; row < lane->n_property_rows; row++)
        {
          WeftProperty property = weft_property_number (weft_column_get (&lane->keys, row),
                                                        weft_column_get (&lane->types, row),
                                                        weft_column_get (&lane->values, row));

          _weft_scanner_note_property (scanner, &property);
        }
    }
}

static inline gint64
to_nanoseconds (const Walk *self, WeftTime drawn)
{
  return self->is_in_nanoseconds ? drawn : weft_trace_to_nanoseconds (self->trace, drawn);
}

static inline gint64
get_time (const Walk *self, WeftTime recorded)
{
  WeftTime drawn = weft_clock_to_drawn (self->clock, recorded);

  if (self->drawn != NULL)
    drawn = CLAMP (drawn, self->drawn->begin, self->drawn->end);

  return to_nanoseconds (self, drawn);
}

static inline void
put_place (Walk *self, gint64 time)
{
  _weft_scanner_put (self->scanner, WEFT_SCAN_LANE, self->id);
  _weft_scanner_put (self->scanner, WEFT_SCAN_LANE_NAME, (guintptr) self->label);
  if (self->rank != WEFT_NONE)
    _weft_scanner_put (self->scanner, WEFT_SCAN_RANK, self->rank);
  _weft_scanner_put (self->scanner, WEFT_SCAN_OFFSET, time);
}

static inline void
put_event_properties (Walk *self, const WeftColumn *sets, guint32 row)
{
  WeftEventProperties set = self->scanner->wants_properties ? weft_column_get (sets, row) : 0;

  for (guint32 i = 0; set != 0 && i < weft_lane_get_n_properties (self->lane, set); i++)
    {
      WeftProperty property = weft_lane_get_property (self->lane, set, i);

      _weft_scanner_put_property (self->scanner, &property);
    }
}

static void
put_definition (Walk *self, WeftNameId id)
{
  const WeftName *name = weft_catalog_get_name (self->scanner->catalog, id);

  _weft_scanner_put_string (self->scanner, WEFT_SCAN_SOURCE_FILE, name->source_file);
  if (name->source_line != 0)
    _weft_scanner_put (self->scanner, WEFT_SCAN_SOURCE_LINE, name->source_line);
  if (self->scanner->wants_properties)
    _weft_scanner_put_properties (self->scanner, name->properties);
}

typedef struct
{
  WeftContextId identities[N_NAMED_KINDS];
  WeftFieldId in_path;
  gboolean is_known;
} Name;

static void
define_name (Walk *self, WeftNameId id, Name *name)
{
  WeftScanner *scanner = self->scanner;
  const char *category = weft_trace_get_category_name (self->trace, weft_name_id_get_category (id));
  const char *text =
      _weft_scanner_get_text (scanner, weft_catalog_get_name (scanner->catalog, id)->text);

  name->is_known = TRUE;
  name->identities[KIND_SPAN] = _weft_scanner_identify (scanner, "span", text, category);
  name->identities[KIND_INSTANT] = _weft_scanner_identify (scanner, "instant", text, category);
  if (_weft_scanner_wants (scanner, WEFT_SCAN_PATH))
    name->in_path = weft_dictionary_add_field (
        scanner->cursor->dictionary, weft_field_string (scanner->ids[WEFT_SCAN_PATH], text));
}

static inline const Name *
get_name (Walk *self, WeftNameId id)
{
  Name *name =
      weft_vector_reach (&self->identities, Name, weft_name_id_get_index (id), (Name){ 0 });

  if (G_UNLIKELY (!name->is_known))
    define_name (self, id, name);

  return name;
}

static inline WeftContextId
get_path (const Walk *self)
{
  return self->stack.length > 0 ? weft_vector_last (&self->stack, Frame).path : WEFT_NONE;
}

static void
visit_instant (Walk *self, guint32 row)
{
  const WeftInstants *instants = &self->lane->instants;
  WeftNameId name = weft_column_get (&instants->names, row);

  put_place (self, get_time (self, instants->times[row]));
  if (self->wants_definitions)
    put_definition (self, name);
  put_event_properties (self, &instants->properties, row);
  _weft_scanner_emit (self->scanner, get_name (self, name)->identities[KIND_INSTANT],
                      get_path (self), (WeftRef){ WEFT_REF_INSTANT, self->id, 0, row });
}

static void
put_receiver (Walk *self, WeftEndpointRef partner, WeftLaneId peer, gint64 sent)
{
  WeftScanner *scanner = self->scanner;

  if (weft_partner_is_endpoint (partner))
    {
      peer = partner.lane;
      if (_weft_scanner_wants (scanner, WEFT_SCAN_END)
          || _weft_scanner_wants (scanner, WEFT_SCAN_LATENCY))
        {
          gint64 received =
              to_nanoseconds (self, weft_trace_get_endpoint_time (self->trace, partner));

          _weft_scanner_put (scanner, WEFT_SCAN_END, received);
          _weft_scanner_put (scanner, WEFT_SCAN_LATENCY, (guint64) received - sent);
        }
    }
  if (peer >= WEFT_PEER_NOBODY)
    return;

  _weft_scanner_put (scanner, WEFT_SCAN_RECEIVER_LANE, peer);
  if (_weft_scanner_wants (scanner, WEFT_SCAN_RECEIVER_RANK)
      && weft_trace_get_lane_info (self->trace, peer)->rank != WEFT_NONE)
    _weft_scanner_put (scanner, WEFT_SCAN_RECEIVER_RANK,
                       weft_trace_get_lane_info (self->trace, peer)->rank);
}

/* A message is one record, at its send. A receive is one only if no send matches it. */
static inline void
visit_endpoint (Walk *self, guint32 row)
{
  WeftScanner *scanner = self->scanner;
  const WeftEndpoints *endpoints = &self->lane->endpoints;
  guint32 channel_row = weft_column_get (&endpoints->channel_rows, row);
  const WeftChannel *channel = &endpoints->channels[channel_row];
  const Channel *known = &weft_vector_index (&self->channels, Channel, channel_row);
  WeftEndpointRef partner =
      self->partners != NULL ? self->partners[row] : (WeftEndpointRef){ WEFT_NONE, 0 };
  gint64 time;

  if (channel->role == WEFT_ROLE_RECEIVE && weft_partner_is_endpoint (partner))
    return;

  time = get_time (self, endpoints->times[row]);
  put_place (self, time);
  if (channel->role == WEFT_ROLE_SEND)
    put_receiver (self, partner, channel->peer, time);
  if (_weft_scanner_wants (scanner, WEFT_SCAN_SIZE))
    _weft_scanner_put (scanner, WEFT_SCAN_SIZE, weft_column_get (&endpoints->bytes, row));

  if (channel->role != WEFT_ROLE_MEMBER)
    _weft_scanner_put (scanner, WEFT_SCAN_TAG, weft_column_get (&endpoints->tags, row));
  else if (_weft_scanner_wants (scanner, WEFT_SCAN_OPERATION))
    _weft_scanner_put_string (
        scanner, WEFT_SCAN_OPERATION,
        weft_catalog_get_operation (scanner->catalog, weft_column_get (&endpoints->tags, row))
            ->name);

  _weft_scanner_put_string (scanner, WEFT_SCAN_COMMUNICATOR, known->scope_name);
  put_event_properties (self, &endpoints->properties, row);
  _weft_scanner_emit (scanner, known->identity, get_path (self),
                      (WeftRef){ WEFT_REF_ENDPOINT, self->id, 0, row });
}

/* Visits the points that come before @edge of the first track, and no later than @latest. */
static void
visit_points (Walk *self, guint32 edge, WeftTime latest)
{
  const WeftEndpoints *endpoints = &self->lane->endpoints;
  const WeftInstants *instants = &self->lane->instants;

  while (self->next_endpoint < endpoints->count
         && weft_column_get (&endpoints->edges, self->next_endpoint) <= edge
         && endpoints->times[self->next_endpoint] <= self->recorded.end)
    visit_endpoint (self, self->next_endpoint++);

  while (self->next_instant < instants->count && instants->times[self->next_instant] <= latest)
    visit_instant (self, self->next_instant++);

  self->due_edge = self->next_endpoint < endpoints->count
                       ? weft_column_get (&endpoints->edges, self->next_endpoint)
                       : WEFT_NONE;
  self->due_time =
      self->next_instant < instants->count ? instants->times[self->next_instant] : G_MAXINT64;
}

G_ALWAYS_INLINE static inline void
enter (Walk *self, const WeftTrack *track, guint32 edge)
{
  WeftContextId path = WEFT_NONE;

  if (_weft_scanner_wants (self->scanner, WEFT_SCAN_PATH))
    path = weft_dictionary_nest (self->scanner->cursor->dictionary, get_path (self),
                                 get_name (self, weft_track_get_name (track, edge))->in_path);

  *weft_vector_push (&self->stack, Frame) =
      (Frame){ edge, path, get_time (self, track->times[edge]), 0 };
}

G_ALWAYS_INLINE static inline void
leave (Walk *self, guint32 series, guint32 edge)
{
  WeftScanner *scanner = self->scanner;
  const WeftTrack *track = &self->lane->tracks[series];
  const Frame *frame = &weft_vector_index (&self->stack, Frame, --self->stack.length);
  WeftNameId name = weft_track_get_name (track, frame->edge);
  gint64 end = get_time (self, track->times[edge]);

  if (self->stack.length > 0)
    weft_vector_last (&self->stack, Frame).children += end - frame->begin;

  put_place (self, frame->begin);
  _weft_scanner_put (scanner, WEFT_SCAN_END, end);
  _weft_scanner_put (scanner, WEFT_SCAN_INCLUSIVE, end - frame->begin);
  _weft_scanner_put (scanner, WEFT_SCAN_SELF, end - frame->begin - frame->children);
  _weft_scanner_put (scanner, WEFT_SCAN_DEPTH, self->stack.length);
  _weft_scanner_put (scanner, WEFT_SCAN_TRACK, series);
  if (self->wants_definitions)
    {
      put_definition (self, name);
      put_event_properties (self, &track->properties, frame->edge);
      put_event_properties (self, &track->properties, edge);
    }

  _weft_scanner_emit (scanner, get_name (self, name)->identities[KIND_SPAN], frame->path,
                      (WeftRef){ WEFT_REF_SPAN, self->id, series, frame->edge });
}

/* Spans are visited as they end, which is when their own time is known. */
static void
visit_track (Walk *self, guint32 series)
{
  const WeftTrack *track = &self->lane->tracks[series];
  guint32 edge = weft_times_count_before (track->times, track->n_edges, self->recorded.begin);
  guint32 end = weft_times_count_before (track->times, track->n_edges, self->recorded.end + 1);
  guint32 depth = edge > 0 ? weft_track_get_depth (track, edge - 1) : 0;
  const WeftCursor *cursor = self->scanner->cursor;

  for (guint32 level = 1; level <= depth; level++)
    enter (self, track, weft_track_find_open_span (track, edge - 1, level));

  for (; edge < end && !cursor->is_done; edge++)
    {
      gboolean enters = weft_track_enters (track, edge);

      if (series == 0 && (edge >= self->due_edge || track->times[edge] >= self->due_time))
        visit_points (self, edge, track->times[edge] - enters);
      if (enters)
        enter (self, track, edge);
      else
        leave (self, series, edge);
    }

  if (series == 0 && !cursor->is_done)
    visit_points (self, WEFT_NONE, self->recorded.end);
  while (self->stack.length > 0)
    leave (self, series, weft_track_find_end (track, weft_vector_last (&self->stack, Frame).edge));
}

static void
visit_samples (Walk *self, guint32 index)
{
  WeftScanner *scanner = self->scanner;
  const WeftSeries *series = &self->lane->series[index];
  WeftStringId name = weft_catalog_get_counter (scanner->catalog, series->counter)->name;
  WeftContextId identity = _weft_scanner_identify (
      scanner, "sample", weft_catalog_get_string (scanner->catalog, name), NULL);

  for (guint32 row = weft_times_count_before (series->times, series->count, self->recorded.begin);
       row < series->count && series->times[row] <= self->recorded.end && !scanner->cursor->is_done;
       row++)
    {
      put_place (self, get_time (self, series->times[row]));
      _weft_scanner_put (scanner, WEFT_SCAN_VALUE, weft_field_real (0, series->values[row]).number);
      put_event_properties (self, &series->properties, row);
      _weft_scanner_emit (scanner, identity, WEFT_NONE,
                          (WeftRef){ WEFT_REF_SAMPLE, self->id, index, row });
    }
}

static void
describe_channels (Walk *self)
{
  static const char *const links[] = {
    [WEFT_LINK_MESSAGE] = "message", [WEFT_LINK_FORK] = "fork", [WEFT_LINK_JOIN] = "join",
    [WEFT_LINK_LOCK] = "lock",       [WEFT_LINK_COPY] = "copy", [WEFT_LINK_CAUSE] = "cause",
  };

  self->channels.length = 0;
  for (guint32 i = 0; i < self->lane->endpoints.n_channels; i++)
    {
      const WeftChannel *channel = &self->lane->endpoints.channels[i];
      const WeftScope *scope = weft_catalog_get_scope (self->scanner->catalog, channel->scope);
      const char *name = channel->role == WEFT_ROLE_RECEIVE ? "receive"
                         : channel->role == WEFT_ROLE_SEND  ? links[scope->kind]
                                                            : "collective";
      const char *kind = scope->kind == WEFT_LINK_MESSAGE ? name : "link";

      *weft_vector_push (&self->channels, Channel) =
          (Channel){ _weft_scanner_identify (self->scanner, kind, name, NULL), scope->name };
    }
}

static void
visit_lane (Walk *self, WeftLaneId id)
{
  g_autofree char *label = weft_trace_dup_lane_label (self->trace, id);
  const WeftLane *lane = self->lane = weft_trace_get_lane (self->trace, id);

  self->id = id;
  self->clock = weft_trace_get_clock (self->trace, id);
  self->rank = weft_trace_get_lane_info (self->trace, id)->rank;
  self->label = weft_dictionary_add_text (self->scanner->cursor->dictionary, label);
  self->partners = weft_trace_get_partners (self->trace, id);
  self->recorded = lane->range;
  if (self->drawn != NULL)
    self->recorded = (WeftRange){ weft_clock_to_recorded (self->clock, self->drawn->begin),
                                  weft_clock_to_recorded (self->clock, self->drawn->end) };

  self->next_instant =
      weft_times_count_before (lane->instants.times, lane->instants.count, self->recorded.begin);
  self->next_endpoint =
      weft_times_count_before (lane->endpoints.times, lane->endpoints.count, self->recorded.begin);
  self->due_edge = 0;
  describe_channels (self);

  if (lane->n_tracks == 0)
    visit_points (self, WEFT_NONE, self->recorded.end);
  for (guint32 i = 0; i < lane->n_tracks; i++)
    visit_track (self, i);
  for (guint32 i = 0; i < lane->n_series; i++)
    visit_samples (self, i);
}

void
_weft_scan_lanes (WeftScanner *scanner, const WeftRange *range)
{
  Walk self = {
    .scanner = scanner,
    .trace = scanner->trace,
    .drawn = range,
    .is_in_nanoseconds =
        weft_trace_get_ticks_per_second (scanner->trace) == WEFT_NANOSECONDS_PER_SECOND,
    .wants_definitions = scanner->wants_properties
                         || _weft_scanner_wants (scanner, WEFT_SCAN_SOURCE_FILE)
                         || _weft_scanner_wants (scanner, WEFT_SCAN_SOURCE_LINE),
  };

  for (WeftLaneId id = 0; id < weft_trace_get_n_lanes (self.trace) && !scanner->cursor->is_done;
       id++)
    if (weft_trace_get_lane (self.trace, id)->has_events)
      visit_lane (&self, id);

  weft_vector_clear (&self.identities);
  weft_vector_clear (&self.channels);
  weft_vector_clear (&self.stack);
}
