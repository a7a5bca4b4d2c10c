#include "config.h"

#include "loaders/chrome/chrome-extension.h"

#include "loaders/chrome/chrome-words.h"
#include "util/weft-names.h"

typedef enum
{
  KEY_LANE,
  KEY_KIND,
  KEY_RANK,
  KEY_SCOPE,
  KEY_SCOPE_NAME,
  KEY_STRUCTURE,
  KEY_PEER,
  KEY_TAG,
  KEY_BYTES,
  KEY_RECEIVED,
  KEY_LAG,
  KEY_REQUEST,
  KEY_POSTED,
  KEY_PATTERN,
  KEY_UNIT,
  KEY_ACCUMULATED,
  KEY_MARKER,
  KEY_EXTENT,
  KEY_UNDER,
  KEY_UNTIMED,
  N_KEYS,
} Key;

static const char *const key_names[N_KEYS] = {
  "lane", "kind",        "rank",     "scope",  "in",      "structure", "peer",
  "tag",  "bytes",       "received", "lag",    "request", "posted",    "pattern",
  "unit", "accumulated", "marker",   "extent", "under",   "untimed",
};

/* What is missing is 0. */
typedef struct
{
  guint present;
  guint64 numbers[N_KEYS];
  WeftStringId strings[N_KEYS];
} Members;

static Members
read_members (ChromeRun *run, const ChromeEvent *event)
{
  Members members = { 0 };

  for (gsize i = 0; i < event->extension->length; i++)
    {
      const WeftProperty *member = &weft_vector_index (event->extension, WeftProperty, i);
      Key key =
          weft_find_name (key_names, N_KEYS, weft_catalog_get_string (run->catalog, member->key));

      if (key == N_KEYS)
        continue;

      members.present |= 1 << key;
      if (member->type == WEFT_VALUE_STRING)
        members.strings[key] = member->number;
      else
        members.numbers[key] = member->number;
    }

  return members;
}

static gboolean
has (const Members *members, Key key)
{
  return members->present >> key & 1;
}

/* No longer than keeps @time within the limits, in either direction. */
static WeftTime
get_length (const Members *members, Key key, WeftTime time)
{
  return MIN (members->numbers[key], (guint64) (WEFT_TIME_LIMIT - ABS (time)));
}

/* A word that is not known stands for the last. */
static guint
find_word (ChromeRun *run, const char *const *words, WeftStringId word)
{
  return weft_find_name (words, g_strv_length ((char **) words) - 1,
                         weft_catalog_get_string (run->catalog, word));
}

static WeftLaneId
find_lane (ChromeRun *run, const Members *members, Key key, WeftLaneId if_unknown)
{
  guint32 lane;

  if (!has (members, key))
    return WEFT_NONE;

  lane = weft_id_map_lookup (&run->written_lanes, weft_id_pair (run->file, members->numbers[key]));

  return lane != WEFT_ID_MAP_MISSING ? lane : if_unknown;
}

/* The lane is added at once, so that it keeps its number and links can name it. */
void
chrome_extension_define_lane (ChromeRun *run, ChromeThread *thread, const ChromeEvent *event)
{
  Members members = read_members (run, event);

  if (!has (&members, KEY_LANE) || thread->lane != WEFT_NONE)
    return;

  if (has (&members, KEY_UNTIMED))
    weft_builder_set_ticks_per_second (run->builder, WEFT_AXIS_ORDER);

  thread->kind = find_word (run, chrome_lane_words, members.strings[KEY_KIND]);
  chrome_run_add_lane (run, thread,
                       has (&members, KEY_RANK) ? members.numbers[KEY_RANK] : WEFT_NONE,
                       find_lane (run, &members, KEY_UNDER, WEFT_NONE));
  weft_id_map_insert (&run->written_lanes, weft_id_pair (run->file, members.numbers[KEY_LANE]),
                      thread->lane);
}

void
chrome_extension_describe_counter (ChromeRun *run, const ChromeEvent *event, WeftCounter *counter)
{
  Members members = read_members (run, event);

  counter->unit = members.strings[KEY_UNIT];
  counter->mode =
      members.numbers[KEY_ACCUMULATED] != 0 ? WEFT_COUNTER_ACCUMULATED : WEFT_COUNTER_ABSOLUTE;
}

static void
add_link_end (ChromeThread *thread, char phase, const WeftLinkEnd *end, WeftTime lag)
{
  if (phase == 'f')
    {
      weft_lane_builder_receive (thread->events, end);
      return;
    }

  weft_lane_builder_send (thread->events, end);
  if (end->has_request && lag > 0)
    weft_lane_builder_complete_send (thread->events, end->time + lag, end->request);
}

static void
add_endpoint (ChromeRun *run,
              ChromeThread *thread,
              const ChromeEvent *event,
              const Members *members,
              WeftLinkEnd end)
{
  WeftTime lag = get_length (members, KEY_LAG, end.time);
  WeftScope scope = {
    .key = weft_id_pair (run->file, members->numbers[KEY_SCOPE]),
    .kind = find_word (run, chrome_link_words, members->strings[KEY_KIND]),
    .name = members->strings[KEY_SCOPE_NAME],
    .is_structure = members->numbers[KEY_STRUCTURE] != 0,
  };

  end.scope = weft_catalog_add_scope (run->catalog, &scope);
  end.peer = find_lane (run, members, KEY_PEER, WEFT_PEER_NOBODY);
  end.tag = members->numbers[KEY_TAG];
  end.bytes = members->numbers[KEY_BYTES];
  end.request = members->numbers[KEY_REQUEST];
  end.has_request = has (members, KEY_REQUEST);

  if (end.has_request && event->phase != 's' && !has (members, KEY_POSTED))
    weft_lane_builder_post_request (thread->events, end.time - lag, end.request, 0, 0);

  if (has (members, KEY_PATTERN))
    {
      WeftOperation operation = {
        event->name, find_word (run, chrome_pattern_words, members->strings[KEY_PATTERN]),
        find_lane (run, members, KEY_PEER, WEFT_NONE)
      };

      weft_lane_builder_add_member (
          thread->events, &(WeftMember){ { end.time - lag, end.time },
                                         end.scope,
                                         weft_catalog_add_operation (run->catalog, &operation),
                                         members->numbers[KEY_RANK],
                                         end.bytes,
                                         members->numbers[KEY_RECEIVED],
                                         end.request,
                                         end.has_request,
                                         end.properties });
    }
  else
    {
      add_link_end (thread, event->phase, &end, lag);
    }
}

static void
add_marker (ChromeRun *run, const ChromeEvent *event, const Members *members, WeftTime time)
{
  const char *categories = weft_catalog_get_string (run->catalog, event->category);
  const char *text = weft_catalog_get_string (run->catalog, event->name);
  WeftTime length = get_length (members, KEY_MARKER, time);

  weft_builder_add_marker (
      run->builder,
      &(WeftMarker){
          { time, time + length },
          weft_catalog_add_plain_name (run->catalog, text, chrome_find_category (categories, text)),
          find_lane (run, members, KEY_LANE, WEFT_NONE),
          weft_catalog_add_properties (run->catalog, event->arguments->data,
                                       event->arguments->length) });
}

/* Returns %FALSE for an event that is to be read in the usual way. */
gboolean
chrome_extension_add_event (ChromeRun *run,
                            ChromeThread *thread,
                            const ChromeEvent *event,
                            WeftEventProperties properties)
{
  Members members = read_members (run, event);
  WeftTime time = weft_decimal_round (event->time);

  if (has (&members, KEY_EXTENT))
    {
      weft_lane_builder_include_time (thread->events, time);
      weft_lane_builder_include_time (thread->events,
                                      time + get_length (&members, KEY_EXTENT, time));
    }
  else if (has (&members, KEY_MARKER))
    add_marker (run, event, &members, time);
  else if (has (&members, KEY_SCOPE))
    add_endpoint (run, thread, event, &members,
                  (WeftLinkEnd){ .time = time, .properties = properties });
  else if (has (&members, KEY_REQUEST))
    weft_lane_builder_post_request (thread->events, time, members.numbers[KEY_REQUEST], 0, 0);
  else
    return FALSE;

  return TRUE;
}
