/* Puts the columns of a lane back into one stream of records. */

#include "config.h"

#include "loaders/otf2/writing/otf2-writer.h"

/* In the order in which those of one time and one endpoint are written. */
typedef enum
{
  ITEM_POSTING,
  ITEM_BEGINNING, /* of a blocking collective */
  ITEM_ENDPOINT,
  ITEM_LOOSE_END,
  ITEM_COMPLETION, /* of a nonblocking send */
  ITEM_INSTANT,
  ITEM_SAMPLE,
  ITEM_LEVEL, /* of a counter where the extract is cut, between the sample @row and the next */
} ItemKind;

/**
 * Item:
 * @n_endpoints: that come before it, plus one; 0 puts it before everything else of its time
 * @n_edges: that come before it, as far as they share its time
 * @detail: a series; or the row of a posting's partner, which orders postings as they were matched
 *
 * A record that is no edge of a span.
 */
typedef struct
{
  WeftTime time;
  guint32 n_endpoints;
  ItemKind kind;
  guint32 detail;
  guint32 row;
  guint32 n_edges;
} Item;

typedef struct
{
  Otf2Writer *writer;
  OTF2_EvtWriter *events;
  WeftLaneId id;
  const WeftLane *lane;
  const WeftTrack *track;
  WeftRange range;
  guint32 next_edge;
  guint32 end_edge;
  WeftVector stack; /* OTF2_RegionRef */
  WeftVector items;
} Stream;

static int
compare_items (gconstpointer a, gconstpointer b)
{
  const Item *first = a;
  const Item *second = b;

  if (first->time != second->time)
    return WEFT_COMPARE (first->time, second->time);
  if (first->n_endpoints != second->n_endpoints)
    return WEFT_COMPARE (first->n_endpoints, second->n_endpoints);

  return first->kind != second->kind ? WEFT_COMPARE (first->kind, second->kind)
                                     : WEFT_COMPARE (first->detail, second->detail);
}

static void
add_item (Stream *self, Item item)
{
  *weft_vector_push (&self->items, Item) = item;
}

/* What happens as a call is entered belongs inside it. No more than @most edges come first. */
static guint32
count_edges_before (const Stream *self, WeftTime time, guint32 most)
{
  guint32 count =
      weft_times_count_before (self->track->times, MIN (most, self->end_edge), time + 1);

  return count > 0 && weft_track_enters (self->track, count - 1) ? count : 0;
}

/* The other moment of an endpoint. Returns the time until which a blocking collective lasts. */
static WeftTime
list_other_moment (Stream *self, guint32 row, WeftTime busy_until)
{
  const WeftEndpoints *endpoints = &self->lane->endpoints;
  WeftRole role = weft_endpoints_get_channel (endpoints, row)->role;
  gboolean has_request = weft_column_get (&endpoints->requests, row) != 0;
  guint32 position = row - weft_column_get (&endpoints->overtaken, row);
  WeftTime start = weft_endpoints_get_start (endpoints, row);
  Item item = { start, position + 1, ITEM_POSTING, .row = row };

  if (!has_request && role != WEFT_ROLE_MEMBER)
    return busy_until;

  if (role == WEFT_ROLE_SEND)
    {
      item.kind = ITEM_COMPLETION;
      item.time = MIN (start + (WeftTime) weft_column_get (&endpoints->lags, row), self->range.end);
      add_item (self, item);
      return busy_until;
    }

  if (!has_request)
    {
      item.kind = ITEM_BEGINNING;
      item.time = MAX (start, busy_until);
    }
  item.detail = weft_trace_get_partners (self->writer->trace, self->id)[row].row;
  item.n_edges =
      count_edges_before (self, item.time, weft_column_get (&endpoints->edges, position));
  add_item (self, item);

  return has_request ? busy_until : endpoints->times[row];
}

static void
list_endpoints (Stream *self)
{
  const WeftEndpoints *endpoints = &self->lane->endpoints;
  WeftTime busy_until = -WEFT_TIME_LIMIT;

  for (guint32 row =
           weft_times_count_before (endpoints->times, endpoints->count, self->range.begin);
       row < endpoints->count && endpoints->times[row] <= self->range.end; row++)
    {
      gboolean is_kept =
          otf2_writer_keeps_endpoint (self->writer, (WeftEndpointRef){ self->id, row });

      if (is_kept)
        busy_until = list_other_moment (self, row, busy_until);
      add_item (self,
                (Item){ endpoints->times[row], row + 1, is_kept ? ITEM_ENDPOINT : ITEM_LOOSE_END,
                        .row = row, .n_edges = weft_column_get (&endpoints->edges, row) });
    }
}

static void
list_instants (Stream *self)
{
  const WeftInstants *instants = &self->lane->instants;

  for (guint32 row = weft_times_count_before (instants->times, instants->count, self->range.begin);
       row < instants->count && instants->times[row] <= self->range.end; row++)
    add_item (self,
              (Item){ instants->times[row], WEFT_NONE, ITEM_INSTANT, .row = row,
                      .n_edges = count_edges_before (self, instants->times[row], WEFT_NONE) });
}

/* A plain level holds until the lane ends. Other counters are known up to their last samples. */
static void
list_samples (Stream *self, guint32 index)
{
  const WeftSeries *series = &self->lane->series[index];
  guint32 first = weft_times_count_before (series->times, series->count, self->range.begin);
  guint32 end = weft_times_count_before (series->times, series->count, self->range.end + 1);
  WeftTime last = series->mode != WEFT_COUNTER_ABSOLUTE ? series->times[series->count - 1]
                                                        : self->lane->range.end;

  if (first > 0 && last >= self->range.begin
      && (first == series->count || series->times[first] > self->range.begin))
    add_item (self, (Item){ self->range.begin, 0, ITEM_LEVEL, index, .row = first - 1 });

  for (guint32 row = first; row < end; row++)
    add_item (self, (Item){ series->times[row], 0, ITEM_SAMPLE, index, .row = row });

  last = MIN (last, self->range.end);
  if (end > 0 && last >= self->range.begin && series->times[end - 1] < last)
    add_item (self, (Item){ last, 0, ITEM_LEVEL, index, .row = end - 1 });
}

static OTF2_TimeStamp
get_stamp (const Stream *self, WeftTime time)
{
  return otf2_writer_get_stamp (self->writer, self->id, time);
}

static void
write_edge (Stream *self, guint32 edge, OTF2_TimeStamp stamp)
{
  Otf2Writer *writer = self->writer;

  otf2_writer_add_properties (writer, self->lane, weft_column_get (&self->track->properties, edge));
  if (weft_track_enters (self->track, edge))
    {
      OTF2_RegionRef region =
          otf2_writer_get_region (writer, weft_track_get_name (self->track, edge));

      *weft_vector_push (&self->stack, OTF2_RegionRef) = region;
      RECORD (writer, self->events, Enter, stamp, region);
    }
  else
    {
      RECORD (writer, self->events, Leave, stamp,
              weft_vector_index (&self->stack, OTF2_RegionRef, --self->stack.length));
    }
}

static void
write_edges_before (Stream *self, WeftTime time, guint32 n_edges)
{
  const WeftTime *times = self->track->times;

  for (; self->next_edge < self->end_edge
         && times[self->next_edge] < time + (self->next_edge < n_edges);
       self->next_edge++)
    write_edge (self, self->next_edge, get_stamp (self, times[self->next_edge]));
}

static void
open_spans (Stream *self)
{
  guint32 depth = self->next_edge > 0 ? weft_track_get_depth (self->track, self->next_edge - 1) : 0;

  for (guint32 level = 1; level <= depth; level++)
    {
      otf2_writer_add_text (self->writer, "begins", "before the extract");
      write_edge (self, weft_track_find_open_span (self->track, self->next_edge - 1, level),
                  self->writer->extract->range.begin);
    }
}

static void
close_spans (Stream *self)
{
  while (self->stack.length > 0)
    {
      otf2_writer_add_text (self->writer, "ends", "after the extract");
      RECORD (self->writer, self->events, Leave, self->writer->extract->range.end,
              weft_vector_index (&self->stack, OTF2_RegionRef, --self->stack.length));
    }
}

static void
write_sample (Stream *self, const Item *item, OTF2_TimeStamp stamp)
{
  const WeftSeries *series = &self->lane->series[item->detail];
  OTF2_MetricValue value = { .floating_point = series->values[item->row] };

  if (item->kind == ITEM_SAMPLE)
    otf2_writer_add_properties (self->writer, self->lane,
                                weft_column_get (&series->properties, item->row));
  else if (series->mode == WEFT_COUNTER_ACCUMULATED)
    value.floating_point += weft_series_get_level (series, item->row)
                            * (double) (item->time - series->times[item->row]);
  else
    value.floating_point = weft_series_get_level (series, item->row);

  RECORD (self->writer, self->events, Metric, stamp,
          otf2_writer_get_metric (self->writer, series->counter), 1,
          &(OTF2_Type){ OTF2_TYPE_DOUBLE }, &value);
}

static void
write_instant (Stream *self, guint32 row, OTF2_TimeStamp stamp)
{
  Otf2Writer *writer = self->writer;
  WeftNameId name = weft_column_get (&self->lane->instants.names, row);

  OTF2_AttributeList_AddRegionRef (writer->attributes, EXTRACT_ATTRIBUTE_NAME,
                                   otf2_writer_get_region (writer, name));
  otf2_writer_add_properties (writer, self->lane,
                              weft_column_get (&self->lane->instants.properties, row));
  otf2_writer_write_note (writer, self->events, stamp,
                          weft_catalog_get_name_text (writer->catalog, name));
}

static void
write_communication (Stream *self, const Item *item, OTF2_TimeStamp stamp)
{
  const WeftEndpoints *endpoints = &self->lane->endpoints;
  guint64 request = weft_column_get (&endpoints->requests, item->row) - 1;
  WeftEndpointRef endpoint = { self->id, item->row };
  Otf2Writer *writer = self->writer;

  if (item->kind == ITEM_ENDPOINT || item->kind == ITEM_LOOSE_END)
    otf2_writer_add_properties (writer, self->lane,
                                weft_column_get (&endpoints->properties, item->row));

  if (item->kind == ITEM_ENDPOINT)
    otf2_writer_write_endpoint (writer, self->events, stamp, endpoint);
  else if (item->kind == ITEM_LOOSE_END)
    otf2_writer_write_loose_end (writer, self->events, stamp, endpoint);
  else if (item->kind == ITEM_BEGINNING)
    RECORD (writer, self->events, MpiCollectiveBegin, stamp);
  else if (item->kind == ITEM_COMPLETION)
    RECORD (writer, self->events, MpiIsendComplete, stamp, request);
  else if (weft_endpoints_get_channel (endpoints, item->row)->role == WEFT_ROLE_MEMBER)
    RECORD (writer, self->events, NonBlockingCollectiveRequest, stamp, request);
  else
    RECORD (writer, self->events, MpiIrecvRequest, stamp, request);
}

static void
write_items (Stream *self)
{
  list_endpoints (self);
  list_instants (self);
  for (guint32 i = 0; i < self->lane->n_series; i++)
    list_samples (self, i);
  weft_sort (self->items.data, self->items.length, sizeof (Item), compare_items);

  for (gsize i = 0; i < self->items.length; i++)
    {
      const Item *item = &weft_vector_index (&self->items, Item, i);

      write_edges_before (self, item->time, item->n_edges);
      if (item->kind >= ITEM_SAMPLE)
        write_sample (self, item, get_stamp (self, item->time));
      else if (item->kind == ITEM_INSTANT)
        write_instant (self, item->row, get_stamp (self, item->time));
      else
        write_communication (self, item, get_stamp (self, item->time));
    }
}

/* The first track brings along everything else of its lane. */
void
otf2_writer_write_stream (Otf2Writer *self, OTF2_EvtWriter *events, const Otf2Stream *stream)
{
  static const WeftTrack no_spans;
  const WeftLane *lane = weft_trace_get_lane (self->trace, stream->lane);
  const WeftTrack *track = lane->n_tracks > 0 ? &lane->tracks[stream->track] : &no_spans;
  WeftRange range = otf2_writer_get_range (self, stream->lane);
  guint64 n_events;
  Stream own = {
    .writer = self,
    .events = events,
    .id = stream->lane,
    .lane = lane,
    .track = track,
    .range = range,
    .next_edge = weft_times_count_before (track->times, track->n_edges, range.begin),
    .end_edge = weft_times_count_before (track->times, track->n_edges, range.end + 1),
  };

  open_spans (&own);
  if (stream->track == 0)
    write_items (&own);
  write_edges_before (&own, range.end + 1, 0);
  close_spans (&own);

  /* The merging reader of libotf2 3.0 uses freed memory after a location without events. */
  if (OTF2_EvtWriter_GetNumberOfEvents (events, &n_events) == OTF2_SUCCESS && n_events == 0)
    otf2_writer_write_note (self, events, self->extract->range.begin, "No events in the extract");

  weft_vector_clear (&own.stack);
  weft_vector_clear (&own.items);
}
