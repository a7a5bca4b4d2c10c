/* What each phase of event means. */

#include "config.h"

#include <math.h>

#include "loaders/chrome/chrome-extension.h"
#include "loaders/chrome/chrome-words.h"

#define MAX_SORT_INDEX 1e18

/* One event with what has been worked out about it. */
typedef struct
{
  const ChromeEvent *json;
  ChromeThread *thread;
  WeftTime time;
  WeftNameId name;
  WeftEventProperties properties;
} Event;

static const char *
get_string (ChromeRun *self, WeftStringId id)
{
  return weft_catalog_get_string (self->catalog, id);
}

static WeftNameId
get_name (ChromeRun *self, const ChromeEvent *event)
{
  guint64 key = weft_id_pair (event->name, event->category);
  WeftNameId id = weft_id_map_lookup (&self->names, key);

  if (G_UNLIKELY (id == WEFT_ID_MAP_MISSING))
    {
      WeftProperty category =
          weft_property_string (weft_catalog_add_string (self->catalog, "cat"), event->category);
      WeftName name = {
        .text = event->name,
        .category = chrome_find_category (get_string (self, event->category),
                                          get_string (self, event->name)),
        .properties = weft_catalog_add_properties (self->catalog, &category, event->category != 0),
      };

      id = weft_catalog_add_name (self->catalog, &name);
      weft_id_map_insert (&self->names, key, id);
    }

  return id;
}

/* Some producers put their numbers in quotes. */
static gboolean
get_number (ChromeRun *self, const WeftProperty *property, double *value)
{
  const char *text;
  char *end;

  if (property->type != WEFT_VALUE_STRING)
    return weft_property_to_double (property, value);

  text = get_string (self, property->number);
  *value = g_ascii_strtod (text, &end);

  return end > text && *end == '\0';
}

static WeftStringId
get_text (ChromeRun *self, const WeftProperty *property)
{
  g_autoptr (GString) text = g_string_new (NULL);

  weft_catalog_append_value (self->catalog, property, text);

  return weft_catalog_add_string (self->catalog, g_strstrip (text->str));
}

static void
add_metadata (ChromeRun *self, const ChromeEvent *event, const WeftProperty *argument)
{
  const char *name = get_string (self, event->name);
  const char *key = get_string (self, argument->key);
  double number = 0;
  gint64 sort_index =
      get_number (self, argument, &number) && ABS (number) < MAX_SORT_INDEX ? number : 0;

  if (g_str_equal (name, "thread_name") && g_str_equal (key, "name"))
    {
      ChromeThread *thread = chrome_run_get_thread (self, event);

      thread->name = get_text (self, argument);
      chrome_extension_define_lane (self, thread, event);
    }
  else if (g_str_equal (name, "process_name") && g_str_equal (key, "name"))
    chrome_run_get_process (self, event->process)->name = get_text (self, argument);
  else if (g_str_equal (name, "process_labels"))
    chrome_run_get_process (self, event->process)->labels = get_text (self, argument);
  else if (g_str_equal (name, "process_sort_index"))
    chrome_run_get_process (self, event->process)->sort_index = sort_index;
  else if (g_str_equal (name, "thread_sort_index"))
    chrome_run_get_thread (self, event)->sort_index = sort_index;
  else
    {
      g_autofree char *path = g_strconcat (name, ".", key, NULL);
      WeftProperty property = *argument;

      /* Each process repeats these, and the first speaks for all. */
      property.key = weft_catalog_add_string (self->catalog, path);
      if (weft_id_map_lookup (&self->metadata_keys, property.key) == WEFT_ID_MAP_MISSING)
        weft_builder_add_metadata (self->builder, property);
      weft_id_map_insert (&self->metadata_keys, property.key, 0);
    }
}

static WeftCounterId
get_counter (ChromeRun *self, const ChromeEvent *event, WeftStringId series)
{
  gboolean is_written = event->extension->length > 0;
  ChromeId id = is_written ? (ChromeId){ 0 } : event->id;
  const guint64 key[] = { weft_id_pair (event->name, series), id.value, id.is_text };
  guint32 index = weft_key_table_add (&self->counter_keys, key, G_N_ELEMENTS (key));

  if (G_UNLIKELY (index == self->counters.length))
    {
      g_autoptr (GString) name = g_string_new (get_string (self, event->name));
      WeftProperty shown_id = chrome_id_to_property (id, 0);
      WeftCounter counter = { 0 };

      if (event->has_id && !is_written)
        weft_catalog_append_value (self->catalog, &shown_id, g_string_append_c (name, ' '));
      if (series != event->name && !g_str_equal (get_string (self, series), "value"))
        g_string_append_printf (name, " %s", get_string (self, series));

      counter.name = weft_catalog_add_string (self->catalog, name->str);
      chrome_extension_describe_counter (self, event, &counter);
      *weft_vector_push (&self->counters, WeftCounterId) =
          weft_catalog_add_counter (self->catalog, &counter);
    }

  return weft_vector_index (&self->counters, WeftCounterId, index);
}

static void
add_samples (ChromeRun *self, const ChromeEvent *event, ChromeThread *thread)
{
  for (gsize i = 0; i < event->arguments->length; i++)
    {
      const WeftProperty *argument = &weft_vector_index (event->arguments, WeftProperty, i);
      double value;

      if (get_number (self, argument, &value) && isfinite (value))
        weft_lane_builder_add_sample (thread->events, weft_decimal_round (event->time),
                                      get_counter (self, event, argument->key), value, 0);
    }
}

/* @pattern has the members of an event that must agree for two marks to belong together. */
static guint32
get_family (ChromeRun *self, const Event *event, const ChromeEvent *pattern)
{
  const guint64 key[] = {
    weft_id_pair (pattern->name, pattern->category),
    weft_id_pair (pattern->scope, pattern->is_local ? event->thread->process->order : WEFT_NONE),
    weft_id_pair (self->file, pattern->id.is_text),
  };
  guint32 index = weft_key_table_add (&self->family_keys, key, G_N_ELEMENTS (key));

  if (G_UNLIKELY (index == self->families.length))
    {
      WeftScope scope = { .kind = WEFT_LINK_MESSAGE, .name = pattern->name };

      *weft_vector_push (&self->families, ChromeFamily) =
          (ChromeFamily){ weft_catalog_add_scope (self->catalog, &scope), pattern->id.is_text };
    }

  return index;
}

static ChromeMark *
add_mark (ChromeRun *self,
          WeftVector *marks,
          const Event *event,
          const ChromeEvent *pattern,
          ChromeStage stage)
{
  ChromeMark *mark = weft_vector_push (marks, ChromeMark);

  *mark = (ChromeMark){
    .time = event->time,
    .id = pattern->id.value,
    .family = get_family (self, event, pattern),
    .order = self->n_marks++,
    .name = event->name,
    .properties = event->properties,
    .stage = stage,
  };

  return mark;
}

/* The parts of an operation have names of their own. */
static void
add_operation_mark (ChromeRun *self, const Event *event, ChromeStage stage)
{
  ChromeEvent pattern = *event->json;

  pattern.name = 0;
  add_mark (self, &event->thread->operations, event, &pattern, stage);
}

static void
add_bound_flow (ChromeRun *self, Event event)
{
  const ChromeEvent *json = event.json;
  ChromeStage stage = !json->flows_in   ? CHROME_STAGE_START
                      : json->flows_out ? CHROME_STAGE_STEP
                                        : CHROME_STAGE_FINISH;

  event.properties = 0;
  add_mark (self, &event.thread->flows, &event, &(ChromeEvent){ .id = json->binding }, stage)
      ->is_bound = TRUE;
}

static gboolean
add_complete (ChromeRun *self, const Event *event)
{
  const ChromeEvent *json = event->json;
  ChromeThread *thread = event->thread;
  WeftNameId name = event->name;
  /* Rounded once, so that a span ends exactly where the next one begins. */
  WeftTime end = weft_decimal_round ((WeftDecimal){
      json->time.units + json->duration.units, json->time.millionths + json->duration.millionths });

  if (end > WEFT_TIME_LIMIT)
    return FALSE;

  *weft_vector_push (&thread->beginnings, WeftTime) = event->time;
  if (!json->has_duration || end < event->time)
    {
      *weft_vector_push (&thread->unfinished, ChromeEdge) =
          (ChromeEdge){ event->time, event->name, FALSE, event->properties };
      return TRUE;
    }

  if (event->time == 0 && json->category == 0
      && g_str_has_prefix (get_string (self, json->name), "Total "))
    {
      /* One of clang's sums, which counts time that other spans have already. */
      thread->total = json->name;
      name = weft_catalog_add_plain_name (self->catalog, get_string (self, json->name),
                                          WEFT_CATEGORY_MEASUREMENT);
    }
  thread->last_time = MAX (thread->last_time, end);
  weft_lane_builder_add_span (thread->events, (WeftRange){ event->time, end }, name,
                              WEFT_SPAN_NESTED, event->properties);

  return TRUE;
}

static gboolean
add_to_thread (ChromeRun *self, const Event *event)
{
  const ChromeEvent *json = event->json;
  ChromeThread *thread = event->thread;

  if (json->has_binding && (json->flows_in || json->flows_out))
    add_bound_flow (self, *event);

  switch (json->phase)
    {
    case 'X':
      return add_complete (self, event);
    case 'B':
    case 'E':
      *weft_vector_push (&thread->edges, ChromeEdge) =
          (ChromeEdge){ event->time, event->name, json->phase == 'E', event->properties };
      break;
    case 'b':
    case 'S':
      add_operation_mark (self, event, CHROME_STAGE_START);
      break;
    case 'e':
    case 'F':
      add_operation_mark (self, event, CHROME_STAGE_FINISH);
      break;
    case 's':
      add_mark (self, &thread->flows, event, json, CHROME_STAGE_START);
      break;
    case 't':
      add_mark (self, &thread->flows, event, json, CHROME_STAGE_STEP);
      break;
    case 'f':
      add_mark (self, &thread->flows, event, json, CHROME_STAGE_FINISH)->binds_next =
          !json->binds_enclosing;
      break;
    default:
      weft_lane_builder_add_instant (thread->events, event->time, event->name, event->properties);
    }

  return TRUE;
}

/* A #ChromeEventFunc for a #ChromeRun. */
gboolean
chrome_run_add_event (const ChromeEvent *json, gpointer self)
{
  gboolean is_written = json->extension->length > 0;
  Event event = { json, .time = weft_decimal_round (json->time) };

  if (json->phase == 'M')
    {
      for (gsize i = 0; i < json->arguments->length; i++)
        add_metadata (self, json, &weft_vector_index (json->arguments, WeftProperty, i));
      if (!is_written || !json->has_time)
        return TRUE;
    }
  if (json->phase == '\0' || !json->has_time)
    return FALSE;

  event.thread = json->phase == 'C' && !is_written ? chrome_run_get_counters (self, json)
                                                   : chrome_run_get_thread (self, json);
  event.thread->n_events++;
  event.thread->last_time = MAX (event.thread->last_time, event.time);
  if (json->phase == 'C')
    {
      add_samples (self, json, event.thread);
      return TRUE;
    }

  event.properties = weft_lane_builder_add_properties (event.thread->events, json->arguments->data,
                                                       json->arguments->length);
  if (is_written && chrome_extension_add_event (self, event.thread, json, event.properties))
    return TRUE;

  event.name = get_name (self, json);

  return json->phase == 'M' || add_to_thread (self, &event);
}
