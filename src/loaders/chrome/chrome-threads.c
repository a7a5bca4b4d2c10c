/* Processes and threads, and how they become lanes. */

#include "config.h"

#include <stdint.h>

#include "loaders/chrome/chrome-run.h"

static void
free_thread (gpointer data)
{
  ChromeThread *thread = data;

  if (thread->lane == WEFT_NONE)
    weft_lane_draft_free (thread->events);
  weft_vector_clear (&thread->edges);
  weft_vector_clear (&thread->unfinished);
  weft_vector_clear (&thread->beginnings);
  weft_vector_clear (&thread->flows);
  weft_vector_clear (&thread->operations);
  g_free (thread);
}

void
chrome_run_init (ChromeRun *self, const WeftLoadRequest *request, WeftBuilder *builder)
{
  *self = (ChromeRun){
    .request = request,
    .builder = builder,
    .catalog = weft_builder_get_catalog (builder),
    .processes = g_ptr_array_new_with_free_func (g_free),
    .threads = g_ptr_array_new_with_free_func (free_thread),
  };
}

void
chrome_run_clear (ChromeRun *self)
{
  g_ptr_array_unref (self->threads);
  g_ptr_array_unref (self->processes);
  weft_key_table_clear (&self->process_keys);
  weft_key_table_clear (&self->thread_keys);
  weft_key_table_clear (&self->family_keys);
  weft_vector_clear (&self->families);
  weft_id_map_clear (&self->names);
  weft_id_map_clear (&self->metadata_keys);
  weft_key_table_clear (&self->counter_keys);
  weft_vector_clear (&self->counters);
  weft_id_map_clear (&self->written_lanes);
}

/* Each file has processes of its own, since ranks on different machines may share a pid. */
ChromeProcess *
chrome_run_get_process (ChromeRun *self, ChromeId id)
{
  const guint64 key[] = { id.value, weft_id_pair (self->file, id.is_text) };
  guint32 index = weft_key_table_add (&self->process_keys, key, G_N_ELEMENTS (key));

  if (index == self->processes->len)
    {
      ChromeProcess process = { id, self->file, index, .group = WEFT_NONE, .totals = WEFT_NONE };

      g_ptr_array_add (self->processes, g_memdup2 (&process, sizeof process));
    }

  return self->processes->pdata[index];
}

static ChromeThread *
new_thread (ChromeRun *self, ChromeProcess *process, ChromeId id)
{
  ChromeThread *thread = g_new0 (ChromeThread, 1);

  thread->process = process;
  thread->id = id;
  thread->lane = WEFT_NONE;
  thread->events = weft_lane_draft_new (self->catalog);
  thread->last_time = G_MININT64;

  return thread;
}

static ChromeThread *
find_thread (ChromeRun *self, ChromeId process, ChromeId id, WeftLaneKind kind)
{
  const guint64 key[] = { process.value, id.value,
                          weft_id_pair (self->file,
                                        kind << 2 | process.is_text << 1 | id.is_text) };
  guint32 index = weft_key_table_add (&self->thread_keys, key, G_N_ELEMENTS (key));

  if (G_UNLIKELY (index == self->threads->len))
    {
      ChromeThread *thread = new_thread (self, chrome_run_get_process (self, process), id);

      thread->kind = kind;
      g_ptr_array_add (self->threads, thread);
    }

  return self->threads->pdata[index];
}

ChromeThread *
chrome_run_get_thread (ChromeRun *self, const ChromeEvent *event)
{
  return find_thread (self, event->process, event->thread, WEFT_LANE_THREAD);
}

/* Counters belong to a process, so they get a lane after its threads. */
ChromeThread *
chrome_run_get_counters (ChromeRun *self, const ChromeEvent *event)
{
  ChromeThread *thread = find_thread (self, event->process, (ChromeId){ 0 }, WEFT_LANE_METRIC);

  if (thread->name == 0)
    {
      thread->name = weft_catalog_add_string (self->catalog, "Counters");
      thread->sort_index = G_MAXINT64;
    }

  return thread;
}

WeftProperty
chrome_id_to_property (ChromeId id, WeftStringId key)
{
  return weft_property_number (key, id.is_text ? WEFT_VALUE_STRING : WEFT_VALUE_UNSIGNED, id.value);
}

static WeftPropertiesId
describe_id (ChromeRun *self, const char *key, ChromeId id)
{
  WeftProperty property = chrome_id_to_property (id, weft_catalog_add_string (self->catalog, key));

  return weft_catalog_add_properties (self->catalog, &property, 1);
}

static GString *
start_label (ChromeRun *self, WeftStringId name, const char *noun, ChromeId id)
{
  GString *label = g_string_new (weft_catalog_get_string (self->catalog, name));

  if (name == 0 && id.is_text)
    g_string_assign (label, weft_catalog_get_string (self->catalog, id.value));
  else if (name == 0)
    g_string_printf (label, "%s %ju", noun, (uintmax_t) id.value);

  return label;
}

static WeftLaneGroupId
get_group (ChromeRun *self, ChromeProcess *process)
{
  g_autoptr (GString) label = NULL;

  if (process->group != WEFT_NONE)
    return process->group;

  label = start_label (self, process->name, "Process", process->id);
  if (process->labels != 0)
    g_string_append_printf (label, " (%s)",
                            weft_catalog_get_string (self->catalog, process->labels));
  if (self->request->n_sources > 1)
    g_string_append_printf (label, " · %s",
                            weft_source_get_name (self->request->sources[process->file]));

  process->group = weft_builder_add_lane_group (
      self->builder, &(WeftLaneGroup){ weft_catalog_add_string (self->catalog, label->str),
                                       WEFT_LANE_GROUP_PROCESS, WEFT_NONE,
                                       describe_id (self, "pid", process->id) });

  return process->group;
}

void
chrome_run_add_lane (ChromeRun *self, ChromeThread *thread, guint32 rank, WeftLaneId detail_of)
{
  const char *labels = weft_catalog_get_string (self->catalog, thread->process->labels);
  gboolean is_total = thread->total != 0 && thread->n_events == 1 && thread->name == 0;
  g_autoptr (GString) label =
      start_label (self, is_total ? thread->total : thread->name, "Thread", thread->id);
  WeftLaneInfo info = {
    .name = weft_catalog_add_string (self->catalog, label->str),
    .kind = thread->kind,
    .group = get_group (self, thread->process),
    .detail_of = is_total ? thread->process->totals : detail_of,
    .rank = rank,
    .properties = thread->kind != WEFT_LANE_METRIC ? describe_id (self, "tid", thread->id) : 0,
  };

  /* PyTorch's profiler makes a process of each GPU, and a thread of each of its streams. */
  if (info.kind == WEFT_LANE_THREAD && g_str_has_prefix (labels, "GPU ")
      && g_ascii_isdigit (labels[strlen ("GPU ")]))
    info.kind = WEFT_LANE_DEVICE;

  thread->lane = weft_builder_add_drafted_lane (self->builder, &info, thread->events);

  /* clang makes up a thread for each of a hundred sums. They fold away under the greatest. */
  if (is_total && thread->process->totals == WEFT_NONE)
    thread->process->totals = thread->lane;
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  const ChromeThread *first = *(ChromeThread *const *) a;
  const ChromeThread *second = *(ChromeThread *const *) b;

  if (first->process->file != second->process->file)
    return WEFT_COMPARE (first->process->file, second->process->file);
  if (first->process->sort_index != second->process->sort_index)
    return WEFT_COMPARE (first->process->sort_index, second->process->sort_index);
  if (first->process != second->process)
    return WEFT_COMPARE (first->process->order, second->process->order);

  return WEFT_COMPARE (first->sort_index, second->sort_index);
}

/* No thread can be looked up afterwards. Those that are named and do nothing get no lane. */
void
chrome_run_add_lanes (ChromeRun *self)
{
  g_ptr_array_sort (self->threads, compare_threads);

  for (guint i = 0; i < self->threads->len; i++)
    {
      ChromeThread *thread = self->threads->pdata[i];

      if (thread->lane == WEFT_NONE && thread->n_events > 0)
        chrome_run_add_lane (self, thread, WEFT_NONE, WEFT_NONE);
    }
}
