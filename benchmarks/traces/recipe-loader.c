/* A loader for the benchmarks alone. Its input is one line, "weft-recipe SHAPE EVENTS LANES", and
 * it generates that trace straight into the builder: as OTF2, 262,144 lanes are half a million
 * files. */

#include "config.h"

#include "loading/weft-loader.h"
#include "trace-shapes.h"

#define SIGNATURE "weft-recipe "
#define RANKS_PER_RACK 4096

static Run run;
static WeftBuilder *builder;
static WeftLaneBuilder *lane;
static WeftVector names;
static WeftScopeId world;
static WeftMember allreduce;
static WeftCounterId counters[TRACE_N_COUNTERS];

static WeftLaneGroupId
add_group (const char *title, guint number, WeftLaneGroupKind kind, WeftLaneGroupId parent)
{
  g_autofree char *name = g_strdup_printf ("%s %u", title, number);

  return weft_builder_add_lane_group (
      builder, &(WeftLaneGroup){ weft_catalog_add_string (weft_builder_get_catalog (builder), name),
                                 kind, parent, 0 });
}

static void
define (const char *folder, const char *name, guint n_ranks)
{
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;
  WeftLaneGroupId rack = WEFT_NONE;

  world = weft_catalog_add_scope (
      catalog, &(WeftScope){ .name = weft_catalog_add_string (catalog, "MPI_COMM_WORLD") });
  allreduce = (WeftMember){
    .scope = world,
    .operation = weft_catalog_add_operation (
        catalog, &(WeftOperation){ weft_catalog_add_string (catalog, "Allreduce"),
                                   WEFT_PATTERN_ALL_TO_ALL, WEFT_NONE }),
  };
  for (guint i = 0; i < TRACE_N_COUNTERS; i++)
    counters[i] = weft_catalog_add_counter (
        catalog, &(WeftCounter){ .name = weft_catalog_add_string (catalog, trace_counters[i].name),
                                 .mode = trace_counters[i].is_accumulated });

  for (info.rank = 0; info.rank < n_ranks; info.rank++)
    {
      if (info.rank % RANKS_PER_RACK == 0)
        rack = add_group ("Rack", info.rank / RANKS_PER_RACK, WEFT_LANE_GROUP_PLAIN, WEFT_NONE);
      info.group = add_group ("MPI Rank", info.rank, WEFT_LANE_GROUP_PROCESS, rack);
      weft_builder_add_lane (builder, &info);
    }
}

static void
begin_rank (guint rank)
{
  while (names.length < run.regions->len)
    {
      const char *text = run.regions->pdata[names.length];

      *weft_vector_push (&names, WeftNameId) = weft_catalog_add_plain_name (
          weft_builder_get_catalog (builder), text, weft_category_guess (text));
    }

  allreduce.rank = rank;
  lane = weft_builder_open_lane (builder, rank);
}

static void
add_event (const Event *e)
{
  WeftLinkEnd end = {
    e->time, world, e->subject, e->tag, e->amount, e->request, e->request != 0, 0
  };

  weft_lane_builder_count_records (lane, 1);
  switch (e->kind)
    {
    case EVENT_ENTER:
      weft_lane_builder_enter (lane, e->time, weft_vector_index (&names, WeftNameId, e->subject),
                               0);
      break;
    case EVENT_LEAVE:
      weft_lane_builder_leave (lane, e->time, 0, 0);
      break;
    case EVENT_SEND:
      weft_lane_builder_send (lane, &end);
      break;
    case EVENT_RECEIVE:
      weft_lane_builder_receive (lane, &end);
      break;
    case EVENT_POST_RECEIVE:
      weft_lane_builder_post_request (lane, e->time, e->request, 0, 0);
      break;
    case EVENT_COMPLETE_SEND:
      weft_lane_builder_complete_send (lane, e->time, e->request);
      break;
    case EVENT_BEGIN_ALLREDUCE:
      allreduce.range.begin = e->time;
      break;
    case EVENT_END_ALLREDUCE:
      allreduce.range.end = e->time;
      allreduce.bytes_sent = allreduce.bytes_received = e->amount;
      weft_lane_builder_add_member (lane, &allreduce);
      break;
    default:
      weft_lane_builder_add_sample (lane, e->time, counters[e->subject], e->amount, 0);
    }
}

static void
end_rank (void)
{
  weft_builder_close_lane (builder, lane);
}

static void
finish (GPtrArray *regions, guint64 last_time)
{
  weft_vector_clear (&names);
}

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  return g_str_has_prefix (head, SIGNATURE) ? WEFT_CONFIDENCE_CERTAIN : WEFT_CONFIDENCE_NONE;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *target, GError **error)
{
  static const TraceWriter writer = { TRUE, define, begin_rank, add_event, end_rank, finish };
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  gsize size;
  const char *head = weft_source_peek (request->sources[0], WEFT_SOURCE_HEAD_SIZE, &size, error);
  g_autofree char *line = head != NULL ? g_strndup (head, size) : NULL;
  g_auto (GStrv) words = line != NULL ? g_strsplit (line, " ", -1) : NULL;

  if (words == NULL)
    return FALSE;
  if (g_strv_length (words) != 4)
    return weft_fail (error, WEFT_ERROR_INVALID, "A recipe has a shape, events and lanes");

  builder = target;
  run = (Run){ .writer = &writer,
               .n_events = g_ascii_strtoull (words[2], NULL, 10),
               .n_ranks = MAX (g_ascii_strtoull (words[3], NULL, 10), 1) };

  return run_generate (&run, words[1], NULL)
         || weft_fail (error, WEFT_ERROR_INVALID, "There is no shape %s", words[1]);
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER, .id = "recipe", .title = "Generated trace", .sniff = sniff, .load = load,
  };

  return &loader;
}
