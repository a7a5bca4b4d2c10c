/* Events that come in several records: begin and end, asynchronous operations, and flows. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>

#include "loaders/chrome/chrome-run.h"

/* How many open operations of one id an end looks at, so that stray ends stay cheap. */
#define MAX_SEARCH 256

typedef struct
{
  ChromeMark *mark;
  ChromeThread *thread;
} Placed;

typedef struct
{
  ChromeRun *run;
  WeftTime last_time;
  guint32 n_links;
  guint64 n_unpaired;
} Pairing;

/* Gets the marks of one id, in order of time. */
typedef void (*GroupFunc) (Pairing *self, Placed *group, gsize count);

/* Edges and beginnings both start with their time. */
static int
compare_times (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (*(const WeftTime *) a, *(const WeftTime *) b);
}

static void
add_span (ChromeThread *thread, const ChromeEdge *begin, const ChromeEdge *end)
{
  weft_lane_builder_add_span (
      thread->events, (WeftRange){ begin->time, end != NULL ? end->time : thread->last_time },
      begin->name, WEFT_SPAN_NESTED,
      weft_lane_builder_join_properties (thread->events, begin->properties, thread->events,
                                         end != NULL ? end->properties : 0));
}

/* Spans have to share the call stack with complete events, so they are added whole, outer first. */
static void
add_edges_as_spans (ChromeThread *thread)
{
  const ChromeEdge *edges = thread->edges.data;
  g_autofree const ChromeEdge **ends = g_new0 (const ChromeEdge *, thread->edges.length);
  g_auto (WeftVector) open = { 0 };

  for (gsize i = 0; i < thread->edges.length; i++)
    if (!edges[i].is_end)
      *weft_vector_push (&open, gsize) = i;
    else if (open.length > 0)
      ends[weft_vector_index (&open, gsize, --open.length)] = &edges[i];
    else
      weft_lane_builder_leave (thread->events, edges[i].time, edges[i].name, edges[i].properties);

  for (gsize i = 0; i < thread->edges.length; i++)
    if (!edges[i].is_end)
      add_span (thread, &edges[i], ends[i]);
  thread->n_unfinished += open.length;
}

/* An end closes the innermost span, whatever their names. */
void
chrome_thread_pair_edges (ChromeThread *thread)
{
  ChromeEdge *edges = thread->edges.data;
  gboolean has_complete_events = thread->beginnings.length > 0;

  weft_sort (edges, thread->edges.length, sizeof *edges, compare_times);

  for (gsize i = 0; i < thread->edges.length; i++)
    {
      if (!edges[i].is_end)
        *weft_vector_push (&thread->beginnings, WeftTime) = edges[i].time;
      if (has_complete_events)
        continue;

      if (!edges[i].is_end)
        weft_lane_builder_enter (thread->events, edges[i].time, edges[i].name, edges[i].properties);
      else
        weft_lane_builder_leave (thread->events, edges[i].time,
                                 weft_lane_builder_get_depth (thread->events) > 0 ? 0
                                                                                  : edges[i].name,
                                 edges[i].properties);
    }

  if (has_complete_events)
    add_edges_as_spans (thread);
  for (gsize i = 0; i < thread->unfinished.length; i++)
    add_span (thread, &weft_vector_index (&thread->unfinished, ChromeEdge, i), NULL);
  thread->n_unfinished += thread->unfinished.length;
  weft_vector_clear (&thread->edges);
}

static int
compare_placed (gconstpointer a, gconstpointer b)
{
  const ChromeMark *first = ((const Placed *) a)->mark;
  const ChromeMark *second = ((const Placed *) b)->mark;

  if (first->id != second->id)
    return WEFT_COMPARE (first->id, second->id);
  if (first->family != second->family)
    return WEFT_COMPARE (first->family, second->family);

  return first->time != second->time ? WEFT_COMPARE (first->time, second->time)
                                     : WEFT_COMPARE (first->order, second->order);
}

/* @offset says which marks of a thread. */
static Pairing
visit_groups (ChromeRun *run, glong offset, GroupFunc func)
{
  Pairing self = { run, .last_time = G_MININT64 };
  g_auto (WeftVector) all = { 0 };
  Placed *placed;

  for (guint i = 0; i < run->threads->len; i++)
    {
      ChromeThread *thread = run->threads->pdata[i];
      const WeftVector *marks = G_STRUCT_MEMBER_P (thread, offset);

      self.last_time = MAX (self.last_time, thread->last_time);
      for (gsize j = 0; j < marks->length; j++)
        *weft_vector_push (&all, Placed) =
            (Placed){ &weft_vector_index (marks, ChromeMark, j), thread };
    }

  placed = all.data;
  weft_sort (placed, all.length, sizeof *placed, compare_placed);
  for (gsize first = 0, end = 0; first < all.length; first = end)
    {
      while (end < all.length && placed[end].mark->id == placed[first].mark->id
             && placed[end].mark->family == placed[first].mark->family)
        end++;
      func (&self, placed + first, end - first);
    }

  return self;
}

static void
add_unpaired (const ChromeMark *mark, ChromeThread *thread)
{
  weft_lane_builder_add_instant (thread->events, mark->time, mark->name, mark->properties);
}

/* The innermost with the name of @end, and of its process if there is one. */
static gsize
find_beginning (Pairing *self, const Placed *open, gsize count, Placed end)
{
  gboolean is_nameless = weft_catalog_get_name (self->run->catalog, end.mark->name)->text == 0;
  gsize found = count;

  for (gsize i = count; i > count - MIN (count, MAX_SEARCH); i--)
    if (is_nameless || open[i - 1].mark->name == end.mark->name)
      {
        if (open[i - 1].thread->process == end.thread->process)
          return i - 1;
        if (found == count)
          found = i - 1;
      }

  return found;
}

static void
add_operation (Placed begin, WeftTime end, WeftEventProperties properties)
{
  weft_lane_builder_add_span (begin.thread->events, (WeftRange){ begin.mark->time, end },
                              begin.mark->name, WEFT_SPAN_ASIDE, properties);
}

/* The start of @group serves as the stack of open operations. */
static void
pair_operation (Pairing *self, Placed *group, gsize count)
{
  gsize n_open = 0;

  for (gsize i = 0; i < count; i++)
    {
      Placed next = group[i];
      gsize begin;

      if (next.mark->stage == CHROME_STAGE_START)
        {
          group[n_open++] = next;
          continue;
        }

      begin = find_beginning (self, group, n_open, next);
      if (begin == n_open)
        {
          add_unpaired (next.mark, next.thread);
          self->n_unpaired++;
          continue;
        }

      add_operation (group[begin], next.mark->time,
                     weft_lane_builder_join_properties (
                         group[begin].thread->events, group[begin].mark->properties,
                         next.thread->events, next.mark->properties));
      memmove (&group[begin], &group[begin + 1], (--n_open - begin) * sizeof *group);
    }

  for (gsize i = 0; i < n_open; i++)
    {
      add_operation (group[i], self->last_time, group[i].mark->properties);
      group[i].thread->n_unfinished++;
    }
}

void
chrome_run_pair_operations (ChromeRun *self)
{
  Pairing done = visit_groups (self, offsetof (ChromeThread, operations), pair_operation);

  if (done.n_unpaired > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_NOTE,
                         _ ("Ends of asynchronous operations that never begin, shown as instants: "
                            "%ju"),
                         (uintmax_t) done.n_unpaired);
}

static int
compare_stages (gconstpointer a, gconstpointer b)
{
  return (int) ((const Placed *) a)->mark->stage - (int) ((const Placed *) b)->mark->stage;
}

/* Whether the group is one flow, even if its times say otherwise. Ids are often addresses, and used
 * again, so an end that comes first in the time and in the file of one process is another flow's.
 */
static gboolean
is_one_flow (const Placed *group, gsize count)
{
  const Placed *ends[CHROME_STAGE_FINISH + 1] = { NULL };
  const Placed *start, *finish;

  for (gsize i = 0; i < count; i++)
    {
      if (group[i].mark->stage != CHROME_STAGE_STEP && ends[group[i].mark->stage] != NULL)
        return FALSE;
      ends[group[i].mark->stage] = &group[i];
    }

  start = ends[CHROME_STAGE_START];
  finish = ends[CHROME_STAGE_FINISH];

  return start == NULL || finish == NULL || start->mark->time <= finish->mark->time
         || start->mark->order < finish->mark->order
         || start->thread->process != finish->thread->process;
}

static void
pair_flow (Pairing *self, Placed *group, gsize count)
{
  ChromeMark *source = NULL;

  if (is_one_flow (group, count))
    weft_sort (group, count, sizeof *group, compare_stages);

  for (gsize i = 0; i < count; i++)
    {
      ChromeMark *mark = group[i].mark;

      if (mark->stage != CHROME_STAGE_START && source != NULL)
        {
          mark->link_in = ++self->n_links;
          source->n_links_out++;
          if (source->n_links_out == 1)
            source->link_out = mark->link_in;
        }

      if (mark->stage != CHROME_STAGE_FINISH)
        source = mark;
      else if (!mark->is_bound)
        source = NULL;
    }

  for (gsize i = 0; i < count; i++)
    self->n_unpaired += group[i].mark->link_in == 0 && group[i].mark->n_links_out == 0;
}

void
chrome_run_pair_flows (ChromeRun *self)
{
  Pairing done = visit_groups (self, offsetof (ChromeThread, flows), pair_flow);

  if (done.n_unpaired > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_NOTE,
                         _ ("Flow events that pair with no other: %ju"),
                         (uintmax_t) done.n_unpaired);
}

static WeftTime
find_next_beginning (const ChromeThread *thread, WeftTime time)
{
  guint32 next = weft_times_count_before (thread->beginnings.data, thread->beginnings.length, time);

  return next < thread->beginnings.length ? weft_vector_index (&thread->beginnings, WeftTime, next)
                                          : time;
}

/* Ids may be used again, so links are tagged with their numbers, and the id is a property. */
void
chrome_run_add_links (ChromeRun *self, ChromeThread *thread)
{
  WeftStringId id_key = weft_catalog_add_string (self->catalog, "id");

  if (thread->flows.length > 0)
    weft_sort (thread->beginnings.data, thread->beginnings.length, sizeof (WeftTime),
               compare_times);

  for (gsize i = 0; i < thread->flows.length; i++)
    {
      const ChromeMark *mark = &weft_vector_index (&thread->flows, ChromeMark, i);
      const ChromeFamily *family = &weft_vector_index (&self->families, ChromeFamily, mark->family);
      WeftLinkEnd end = { mark->time, family->scope, WEFT_PEER_ANY, mark->link_in,
                          .properties = mark->properties };

      if (mark->binds_next)
        end.time = find_next_beginning (thread, mark->time);
      if (mark->link_in != 0)
        weft_lane_builder_receive (thread->events, &end);
      else if (mark->n_links_out == 0 && !mark->is_bound)
        add_unpaired (mark, thread);

      if (mark->n_links_out > 0)
        {
          WeftProperty id =
              chrome_id_to_property ((ChromeId){ mark->id, family->has_text_ids }, id_key);

          end.properties = weft_lane_builder_join_properties (
              thread->events, weft_lane_builder_add_properties (thread->events, &id, 1),
              thread->events, mark->properties);
        }
      for (end.tag = mark->link_out; end.tag < mark->link_out + mark->n_links_out; end.tag++)
        weft_lane_builder_send (thread->events, &end);
    }

  weft_vector_clear (&thread->flows);
  weft_vector_clear (&thread->beginnings);
}
