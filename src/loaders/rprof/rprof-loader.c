/* The files of R's sampling profiler, Rprof(). */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/rprof/rprof-sample.h"
#include "loaders/rprof/rprof-totals.h"
#include "loading/weft-lines.h"
#include "loading/weft-loader.h"
#include "util/weft-interner.h"

#define INTERVAL_KEY "sample.interval="
#define FILE_PREFIX "#File "
#define COLLECTOR "<GC>"

#define MAX_INTERVAL (1000 * G_USEC_PER_SEC)
#define MAX_LINES_IN_A_SAMPLE 100

#define CATEGORY_CALLS WEFT_CATEGORY_COMPUTATION
#define CATEGORY_COLLECTOR WEFT_CATEGORY_MEMORY
#define CATEGORY_LINES WEFT_CATEGORY_LIBRARY

typedef struct
{
  WeftNameId name;
  guint64 first_sample;
} OpenSpan;

/* A lane in which neighbouring samples that share their outer names merge into spans. */
typedef struct
{
  WeftLaneBuilder *lane;
  WeftVector open;  /* OpenSpan, outermost first */
  WeftVector names; /* WeftNameId of the latest sample, innermost first */
  RprofTotals totals;
} Stack;

typedef struct
{
  WeftBuilder *builder;
  WeftCatalog *catalog;
  WeftStringId samples_key;
  WeftCounterId heap_counter;
  WeftCounterId copies_counter;
  WeftLaneId lane;

  WeftInterner *functions;
  WeftVector function_names; /* WeftNameId, by id in @functions */
  WeftIdMap files;           /* WeftStringId, by number */
  WeftIdMap line_names;      /* WeftNameId, by file and line */

  WeftTime interval; /* 0 before the header */
  WeftTime time;
  guint64 n_samples;
  RprofSample sample;
  RprofSample previous;
  gboolean has_memory;
  Stack calls;
  Stack lines;

  GString *joined;
  guint n_joined;
} Profile;

static void
stack_clear (Stack *self)
{
  weft_vector_clear (&self->open);
  weft_vector_clear (&self->names);
  rprof_totals_clear (&self->totals);
}

static void
profile_clear (Profile *self)
{
  stack_clear (&self->calls);
  stack_clear (&self->lines);
  weft_interner_free (self->functions);
  weft_vector_clear (&self->function_names);
  weft_vector_clear (&self->sample.frames);
  weft_id_map_clear (&self->files);
  weft_id_map_clear (&self->line_names);
  g_string_free (self->joined, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Profile, profile_clear)

/* Returns the interval in microseconds, or 0 if @line is no header. */
static WeftTime
parse_header (const char *line)
{
  static const char *const options[] = { "memory profiling: ", "GC profiling: ",
                                         "line profiling: " };
  guint64 interval;
  char *end;

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (g_str_has_prefix (line, options[i]))
      line += strlen (options[i]);
  if (!g_str_has_prefix (line, INTERVAL_KEY))
    return 0;

  interval = g_ascii_strtoull (line + strlen (INTERVAL_KEY), &end, 10);
  end += strspn (end, " \t");
  if (*end != '\0' && *end != '\n' && !g_str_has_prefix (end, "\r\n"))
    return 0;

  return interval <= MAX_INTERVAL ? (WeftTime) interval : 0;
}

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  const char *key = strstr (head, INTERVAL_KEY);
  const char *line = key != NULL ? memrchr (head, '\n', key - head) : NULL;

  if (key == NULL)
    return WEFT_CONFIDENCE_NONE;
  if (line != NULL)
    return parse_header (line + 1) > 0 ? WEFT_CONFIDENCE_LIKELY : WEFT_CONFIDENCE_NONE;

  return parse_header (head) > 0 ? WEFT_CONFIDENCE_CERTAIN : WEFT_CONFIDENCE_POSSIBLE;
}

static WeftNameId
name_function (Profile *self, const RprofFrame *frame)
{
  guint32 id = weft_interner_add (self->functions, frame->name, frame->length);

  if (id == self->function_names.length)
    {
      const char *text = weft_interner_get (self->functions, id, NULL);

      *weft_vector_push (&self->function_names, WeftNameId) = weft_catalog_add_plain_name (
          self->catalog, *text != '\0' ? text : "\"\"",
          g_str_equal (text, COLLECTOR) ? CATEGORY_COLLECTOR : CATEGORY_CALLS);
    }

  return weft_vector_index (&self->function_names, WeftNameId, id);
}

static WeftNameId
name_line (Profile *self, const RprofFrame *frame)
{
  guint64 key = (guint64) frame->file << 32 | frame->line;
  WeftNameId name = weft_id_map_lookup (&self->line_names, key);

  if (name == WEFT_ID_MAP_MISSING)
    {
      WeftStringId file = weft_id_map_lookup (&self->files, frame->file);
      gboolean is_named = file != WEFT_ID_MAP_MISSING && file != 0;
      g_autofree char *label =
          is_named ? g_path_get_basename (weft_catalog_get_string (self->catalog, file))
                   : g_strdup_printf ("file %u", frame->file);
      g_autofree char *text = g_strdup_printf ("%s:%u", label, frame->line);

      name = weft_catalog_add_name (self->catalog,
                                    &(WeftName){
                                        .text = weft_catalog_add_string (self->catalog, text),
                                        .category = CATEGORY_LINES,
                                        .source_file = is_named ? file : 0,
                                        .source_line = frame->line,
                                    });
      weft_id_map_insert (&self->line_names, key, name);
    }

  return name;
}

/* Leaves and enters spans until they are those of the stack's @names. */
static void
follow_stack (Profile *self, Stack *stack)
{
  const WeftNameId *names = stack->names.data;
  gsize depth = stack->names.length;
  gsize shared = 0;

  while (shared < MIN (depth, stack->open.length)
         && weft_vector_index (&stack->open, OpenSpan, shared).name == names[depth - 1 - shared])
    shared++;

  for (; stack->open.length > shared; stack->open.length--)
    {
      OpenSpan span = weft_vector_last (&stack->open, OpenSpan);
      WeftProperty samples = weft_property_number (self->samples_key, WEFT_VALUE_UNSIGNED,
                                                   self->n_samples - span.first_sample);

      weft_lane_builder_leave (stack->lane, self->time, span.name,
                               weft_lane_builder_add_properties (stack->lane, &samples, 1));
    }

  for (; shared < depth; shared++)
    {
      *weft_vector_push (&stack->open, OpenSpan) =
          (OpenSpan){ names[depth - 1 - shared], self->n_samples };
      weft_lane_builder_enter (stack->lane, self->time, names[depth - 1 - shared], 0);
    }
}

static WeftLaneBuilder *
open_lane (Profile *self, const char *name, WeftLaneId detail_of, WeftLaneId *id)
{
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;

  info.name = weft_catalog_add_string (self->catalog, name);
  info.detail_of = detail_of;
  *id = weft_builder_add_lane (self->builder, &info);

  return weft_builder_open_lane (self->builder, *id);
}

static void
name_frames (Profile *self)
{
  self->calls.names.length = self->lines.names.length = 0;

  for (gsize i = 0; i < self->sample.frames.length; i++)
    {
      const RprofFrame *frame = &weft_vector_index (&self->sample.frames, RprofFrame, i);

      if (frame->name != NULL)
        *weft_vector_push (&self->calls.names, WeftNameId) = name_function (self, frame);
      if (frame->file != 0)
        *weft_vector_push (&self->lines.names, WeftNameId) = name_line (self, frame);
    }
}

/* Returns how much the heaps grew, which is the best that samples can tell of allocation. */
static double
add_memory (Profile *self)
{
  double heap = 0;
  double growth = 0;

  for (RprofHeap i = 0; i < RPROF_N_HEAPS; i++)
    {
      heap += self->sample.heaps[i];
      if (self->previous.has_memory)
        growth += MAX (self->sample.heaps[i] - self->previous.heaps[i], 0);
    }

  self->has_memory = TRUE;
  weft_lane_builder_add_sample (self->calls.lane, self->time, self->heap_counter, heap, 0);
  weft_lane_builder_add_sample (self->calls.lane, self->time, self->copies_counter,
                                self->sample.n_copies, 0);

  return growth;
}

static void
add_sample (Profile *self)
{
  double allocated = self->sample.has_memory ? add_memory (self) : 0;
  Stack *stacks[] = { &self->calls, &self->lines };
  WeftLaneId unused;

  if (self->lines.lane == NULL && self->lines.names.length > 0)
    self->lines.lane = open_lane (self, "Source lines", self->lane, &unused);

  for (guint i = 0; i < G_N_ELEMENTS (stacks); i++)
    {
      follow_stack (self, stacks[i]);
      rprof_totals_add (&stacks[i]->totals, stacks[i]->names.data, stacks[i]->names.length,
                        self->interval, allocated);
    }

  self->previous = self->sample;
  self->time += self->interval;
  self->n_samples++;
}

/* A last line without its end is whole if it reaches the outermost call of the sample before. */
static gboolean
is_whole_stack (const Profile *self)
{
  return self->calls.names.length > 0 && self->calls.open.length > 0
         && weft_vector_last (&self->calls.names, WeftNameId)
                == weft_vector_index (&self->calls.open, OpenSpan, 0).name;
}

static WeftLineFate
read_sample (Profile *self, const WeftLine *line)
{
  RprofResult result;

  if (self->n_joined > 0)
    g_string_append_printf (self->joined, "\n%s", line->text);
  result = rprof_sample_parse (&self->sample, self->n_joined > 0 ? self->joined->str : line->text);

  if (result == RPROF_INSIDE_NAME && line->is_terminated && self->n_joined < MAX_LINES_IN_A_SAMPLE)
    {
      if (self->n_joined++ == 0)
        g_string_assign (self->joined, line->text);
      return WEFT_LINE_IGNORED;
    }

  self->n_joined = 0;
  if (result != RPROF_PARSED)
    return WEFT_LINE_DAMAGED;

  name_frames (self);
  if (!line->is_terminated && !is_whole_stack (self))
    return WEFT_LINE_DAMAGED;

  add_sample (self);
  return WEFT_LINE_USED;
}

static void
start_run (Profile *self, WeftTime interval)
{
  if (self->interval == 0)
    {
      WeftStringId key = weft_catalog_add_string (self->catalog, "Sampling interval");

      weft_builder_add_metadata (self->builder,
                                 weft_property_number (key, WEFT_VALUE_DURATION, interval * 1000));
    }
  else
    {
      WeftNameId name =
          weft_catalog_add_plain_name (self->catalog, "Appended run", WEFT_CATEGORY_MEASUREMENT);

      weft_builder_add_marker (self->builder,
                               &(WeftMarker){ { self->time, self->time }, name, WEFT_NONE, 0 });
    }

  self->interval = interval;
  self->previous.has_memory = FALSE;
  weft_id_map_clear (&self->files);
  weft_id_map_clear (&self->line_names);
}

static void
end_run (Profile *self)
{
  self->calls.names.length = self->lines.names.length = 0;
  follow_stack (self, &self->calls);
  follow_stack (self, &self->lines);
}

static WeftLineFate
read_line (const WeftLine *line, gpointer user_data, GError **error)
{
  Profile *self = user_data;
  WeftTime interval = g_ascii_isalpha (line->text[0]) ? parse_header (line->text) : 0;

  if (self->n_joined == 0 && interval > 0)
    {
      end_run (self);
      start_run (self, interval);
    }
  else if (self->n_joined == 0 && g_str_has_prefix (line->text, FILE_PREFIX))
    {
      char *rest;
      guint64 number = g_ascii_strtoull (line->text + strlen (FILE_PREFIX), &rest, 10);

      weft_id_map_insert (
          &self->files, number,
          weft_catalog_add_string (self->catalog, g_strchomp (rest + strspn (rest, ": "))));
    }
  else if (self->n_joined > 0
           || (self->interval > 0 && line->text[strspn (line->text, " \t")] != '\0'))
    return read_sample (self, line);

  return WEFT_LINE_IGNORED;
}

static void
attach_totals (Profile *self, Stack *stack, WeftTable *table)
{
  rprof_totals_fill (&stack->totals, self->catalog, self->has_memory, table);
  if (weft_table_get_n_rows (table) > 0)
    weft_builder_attach (self->builder, G_OBJECT (table));
}

static void
finish (Profile *self)
{
  g_autoptr (WeftTable) functions = weft_table_new ("functions", _ ("Functions"));
  g_autoptr (WeftTable) lines = weft_table_new ("lines", _ ("Source Lines"));

  end_run (self);
  weft_lane_builder_count_records (self->calls.lane, self->n_samples);
  if (self->n_samples > 0)
    {
      weft_lane_builder_include_time (self->calls.lane, 0);
      weft_lane_builder_include_time (self->calls.lane, self->time);
    }

  weft_table_add_column (functions, "function", _ ("Function"), WEFT_UNIT_TEXT);
  weft_table_add_column (lines, "line", _ ("Line"), WEFT_UNIT_TEXT);
  attach_totals (self, &self->calls, functions);
  attach_totals (self, &self->lines, lines);

  if (self->n_joined > 0)
    weft_builder_report (self->builder, WEFT_SEVERITY_LOSS,
                         _ ("The file ends in the middle of its last sample"));
  weft_builder_report (
      self->builder, WEFT_SEVERITY_NOTE, "%s",
      self->n_samples > 0
          ? _ ("The spans are made from samples of CPU time, so calls that follow each other can "
               "appear as one")
          : _ ("The profile has no samples: the code ran for less than one interval"));
}

static void
describe (Profile *self)
{
  WeftCatalog *catalog = self->catalog;

  weft_builder_set_ticks_per_second (self->builder, G_USEC_PER_SEC);
  weft_builder_set_category_label (self->builder, CATEGORY_CALLS, N_ ("Sampled calls"));
  weft_builder_set_category_label (self->builder, CATEGORY_COLLECTOR, N_ ("Garbage collection"));
  weft_builder_set_category_label (self->builder, CATEGORY_LINES, N_ ("Sampled lines"));

  self->samples_key = weft_catalog_add_string (catalog, "Samples");
  self->heap_counter =
      weft_catalog_add_counter (catalog, &(WeftCounter){
                                             .name = weft_catalog_add_string (catalog, "Heap"),
                                             .unit = weft_catalog_add_string (catalog, "bytes"),
                                         });
  self->copies_counter = weft_catalog_add_counter (
      catalog, &(WeftCounter){ .name = weft_catalog_add_string (catalog, "Copies in a sample") });
  self->calls.lane = open_lane (self, "R (sampled)", WEFT_NONE, &self->lane);
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_auto (Profile) profile = {
    .builder = builder,
    .catalog = weft_builder_get_catalog (builder),
    .functions = weft_interner_new (),
    .joined = g_string_new (NULL),
  };

  describe (&profile);
  if (!weft_read_lines (request->sources[0], builder, read_line, &profile, error))
    return FALSE;
  if (profile.interval == 0)
    return weft_fail (error, WEFT_ERROR_INVALID, _ ("no line gives a usable “sample.interval”"));

  finish (&profile);
  return TRUE;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.Rprof", "*.rprof", "Rprof.out", NULL };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "rprof",
    .title = N_ ("R profile"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_ONE,
    .sniff = sniff,
    .load = load,
  };

  return &loader;
}
