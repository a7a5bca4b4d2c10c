/* Logs whose entries carry vector clocks, as GoVector writes them and ShiViz shows them. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/shiviz/shiviz-layouts.h"
#include "loaders/shiviz/shiviz-order.h"
#include "loaders/shiviz/shiviz-pattern.h"
#include "loading/weft-lines.h"
#include "loading/weft-option.h"

#define CLOCK_GROUP "<clock>"
#define USUAL_DELIMITER "^=== +(?<trace>.*?) +===\\s*$"

/* GRegex counts in ints. */
#define MAX_SIZE G_MAXINT
#define PREVIEW_SIZE (256 << 10)

#define LEAST_TEXT 1024

typedef struct
{
  const char *name;
  GString *text; /* with LF for each line end, and its own pattern and delimiter left blank */
  char *pattern;
  char *delimiter;
} Log;

typedef struct
{
  ShivizSection section;
  ShivizText title;
  const Log *log;
  guint execution; /* the k-th section of each file belongs to the k-th */
} Part;

typedef struct
{
  const WeftLoadRequest *request;
  WeftBuilder *builder;
  GArray *logs;
  GArray *parts;
  GPtrArray *titles; /* by execution */
} Reader;

static gboolean
is_pattern (const char *line, gsize length)
{
  return g_strstr_len (line, length, "(?" CLOCK_GROUP) != NULL
         || g_strstr_len (line, length, "(?P" CLOCK_GROUP) != NULL;
}

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  const char *start = head + strspn (head, " \t\r\n");
  WeftConfidence confidence = shiviz_layouts_judge ((ShivizText){ start, head + length });

  if (is_pattern (start, strcspn (start, "\n")))
    return WEFT_CONFIDENCE_CERTAIN;
  /* A log may be damaged further on. */
  if (strlen (head) < MIN (length, LEAST_TEXT))
    return WEFT_CONFIDENCE_NONE;

  /* Any JSON or XML may hold an object of numbers. */
  return *start == '{' || *start == '<' || g_str_has_prefix (start, "[{")
             ? MIN (confidence, WEFT_CONFIDENCE_POSSIBLE)
             : confidence;
}

static gboolean
check_size (guint64 size, GError **error)
{
  return size < MAX_SIZE || weft_fail (error, WEFT_ERROR_LIMIT, _ ("the log is longer than 2 GiB"));
}

/* So that the refusal need not wait until that much is in memory. */
static gboolean
check_file_size (WeftSource *source, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (weft_source_get_file (source), G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info == NULL || check_size (g_file_info_get_size (info), error);
}

static WeftLineFate
keep_line (const WeftLine *line, gpointer user_data, GError **error)
{
  Log *log = user_data;
  gboolean is_first = log->text->len == line->number - 1;

  if (!check_size (log->text->len + line->length, error))
    return WEFT_LINE_FAILED;

  if (is_first && log->pattern == NULL && is_pattern (line->text, line->length))
    log->pattern = g_strdup (line->text);
  else if (is_first && log->pattern != NULL && log->delimiter == NULL
           && strstr (line->text, "<trace>") != NULL)
    log->delimiter = g_strdup (line->text);
  else
    g_string_append_len (log->text, line->text, line->length);
  g_string_append_c (log->text, '\n');

  return WEFT_LINE_USED;
}

static void
clear_log (gpointer data)
{
  Log *log = data;

  g_string_free (log->text, TRUE);
  g_free (log->pattern);
  g_free (log->delimiter);
}

static const char *
choose (Reader *self, const char *key, const char *from_file, const char *otherwise)
{
  const char *given = weft_load_request_get_option (self->request, key);

  return given != NULL ? given : from_file != NULL ? from_file : otherwise;
}

/* A section without a clock keeps its place, since the host may only have been silent in it. */
static void
add_part (Reader *self, Part *part, const char *end, gboolean is_preamble)
{
  g_auto (WeftVector) members = { 0 };
  ShivizText clock;
  gboolean has_clock;

  part->section.text.end = end;
  has_clock = shiviz_clock_find (part->section.text, &clock, &members);
  if (has_clock)
    g_array_append_val (self->parts, *part);
  part->execution += has_clock || !is_preamble;
}

static int
compare_executions (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const Part *) a)->execution, ((const Part *) b)->execution);
}

static char *
dup_title (const Part *part)
{
  return g_strndup (part->title.start != NULL ? part->title.start : "",
                    shiviz_text_get_length (part->title));
}

/* Maps each title in @log to its place, unless one is there twice. */
static gboolean
list_titles (const Reader *self, const Log *log, GHashTable *places)
{
  for (const Part *part = (Part *) self->parts->data;
       part < (Part *) self->parts->data + self->parts->len; part++)
    if (part->log == log
        && !g_hash_table_insert (places, dup_title (part), GUINT_TO_POINTER (part->execution)))
      return FALSE;

  return TRUE;
}

/* Titles say more than places, if the fullest log has them all. GoVector's differ between hosts. */
static void
align_by_titles (Reader *self)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint *aligned = g_new (guint, self->parts->len);
  Part *parts = (Part *) self->parts->data;
  const Log *fullest = NULL;

  for (guint i = 0, count = 0, most = 0; i < self->parts->len; i++)
    {
      count = i > 0 && parts[i].log == parts[i - 1].log ? count + 1 : 1;
      fullest = count > most ? parts[i].log : fullest;
      most = MAX (most, count);
    }
  if (!list_titles (self, fullest, places))
    return;

  for (guint i = 0; i < self->parts->len; i++)
    {
      g_autofree char *title = dup_title (&parts[i]);
      gpointer place;

      if (!g_hash_table_lookup_extended (places, title, NULL, &place))
        return;
      aligned[i] = GPOINTER_TO_UINT (place);
    }

  for (guint i = 0; i < self->parts->len; i++)
    parts[i].execution = aligned[i];
}

/* Leaves out those that no file has a clock in. */
static void
number_executions (Reader *self)
{
  guint last_place = G_MAXUINT;

  g_array_sort (self->parts, compare_executions);
  for (guint i = 0; i < self->parts->len; i++)
    {
      Part *part = &g_array_index (self->parts, Part, i);

      if (part->execution != last_place)
        g_ptr_array_add (
            self->titles,
            part->title.start < part->title.end
                ? g_utf8_make_valid (part->title.start, shiviz_text_get_length (part->title))
                : g_strdup_printf (_ ("Execution %u"), self->titles->len + 1));
      last_place = part->execution;
      part->execution = self->titles->len - 1;
    }
}

static gboolean
split_log (Reader *self, const Log *log, GError **error)
{
  g_autoptr (GRegex) delimiter =
      shiviz_compile (choose (self, "delimiter", log->delimiter, USUAL_DELIMITER), error);
  g_autoptr (GMatchInfo) match = NULL;
  ShivizText rest = { log->text->str, log->text->str + log->text->len };
  Part part = { { log->name, rest, 1 }, .log = log };
  guint32 line = 1;

  if (delimiter == NULL)
    return FALSE;

  for (g_regex_match_full (delimiter, rest.start, log->text->len, 0, 0, &match, NULL);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      ShivizText found = shiviz_fetch (match, 0);

      add_part (self, &part, MAX (found.start, rest.start), rest.start == log->text->str);
      for (; rest.start < found.end; rest.start++)
        line += *rest.start == '\n';
      part.section = (ShivizSection){ log->name, rest, line };
      part.title =
          shiviz_text_strip (shiviz_fetch (match, g_regex_get_string_number (delimiter, "trace")));
    }
  add_part (self, &part, rest.end, FALSE);

  return TRUE;
}

static gboolean
read_logs (Reader *self, GError **error)
{
  for (guint i = 0; i < self->request->n_sources; i++)
    {
      WeftSource *source = self->request->sources[i];
      Log log = { weft_source_get_name (source), .text = g_string_new (NULL) };
      gboolean is_read = check_file_size (source, error)
                         && weft_read_lines (source, self->builder, keep_line, &log, error);

      weft_source_close (source);
      g_array_append_val (self->logs, log);
      if (!is_read)
        return FALSE;
    }

  for (guint i = 0; i < self->logs->len; i++)
    if (!split_log (self, &g_array_index (self->logs, Log, i), error))
      return FALSE;
  align_by_titles (self);
  number_executions (self);

  return TRUE;
}

static gboolean
choose_execution (Reader *self, guint *execution, GError **error)
{
  g_autoptr (GPtrArray) numbers = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  WeftOption option = { "execution", _ ("Execution"), .role = WEFT_OPTION_PART,
                        .value = choose (self, "execution", NULL, "1") };

  if (self->titles->len == 0 || (self->titles->len == 1 && g_str_equal (option.value, "1")))
    return TRUE;

  for (guint i = 0; i < self->titles->len; i++)
    g_ptr_array_add (numbers, g_strdup_printf ("%u", i + 1));
  option.choices = (const char *const *) numbers->pdata;
  option.labels = (const char *const *) self->titles->pdata;
  if (!weft_load_request_offer (self->request, &option, error))
    return FALSE;

  *execution = weft_option_get_choice (&option);
  weft_builder_add_metadata_string (self->builder, "execution", option.labels[*execution]);
  if (weft_load_request_get_option (self->request, "execution") == NULL)
    weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                         _ ("This is the first of %u executions; the option “execution” chooses "
                            "another by its number"),
                         self->titles->len);

  return TRUE;
}

static gboolean
choose_text_place (Reader *self, ShivizTextPlace *place, GError **error)
{
  static const char *const places[] = { "auto", "above", "below", NULL };
  const char *const labels[] = { _ ("Automatic"), _ ("Above Its Clock"), _ ("Below Its Clock"),
                                 NULL };
  WeftOption option = {
    .key = "text",
    .title = _ ("Text of an Event"),
    .hint = _ ("Where there is no pattern, and the clock has a line of its own."),
    .value = choose (self, "text", NULL, places[SHIVIZ_TEXT_GUESSED]),
    .choices = places,
    .labels = labels,
  };

  *place = weft_option_get_choice (&option);

  return weft_load_request_offer (self->request, &option, error);
}

static void
offer_patterns (Reader *self, gboolean is_needed)
{
  const Log *first = &g_array_index (self->logs, Log, 0);

  weft_load_request_offer (
      self->request,
      &(WeftOption){
          .key = "pattern",
          .title = _ ("Pattern of an Entry"),
          .hint = _ ("A regular expression with the groups host, clock and event, such as "
                     "(?<host>\\S+) (?<clock>{.*})\\n(?<event>.*). Other named groups become "
                     "properties."),
          .role = is_needed ? WEFT_OPTION_NEEDED : WEFT_OPTION_SETTING,
          .value = choose (self, "pattern", first->pattern, ""),
      },
      NULL);
  weft_load_request_offer (
      self->request,
      &(WeftOption){
          .key = "delimiter",
          .title = _ ("Line Between Executions"),
          .hint = _ ("A regular expression, whose group trace is the name of the execution."),
          .value = choose (self, "delimiter", first->delimiter, USUAL_DELIMITER),
      },
      NULL);
}

static gboolean
read_part (Reader *self,
           ShivizExecution *execution,
           Part part,
           ShivizTextPlace place,
           GError **error)
{
  const char *source = choose (self, "pattern", part.log->pattern, NULL);
  ShivizText *text = &part.section.text;
  g_autoptr (ShivizPattern) pattern = NULL;

  if (self->request->is_preview && shiviz_text_get_length (*text) > PREVIEW_SIZE)
    text->end = shiviz_text_take_line (&(ShivizText){ text->start + PREVIEW_SIZE, text->end }).end;

  if (source == NULL)
    {
      shiviz_layouts_read (execution, &part.section, place);
      return TRUE;
    }

  pattern = shiviz_pattern_new (source, error);

  return pattern != NULL
         && shiviz_pattern_read (pattern, execution, &part.section, self->request->cancellable,
                                 error);
}

static gboolean
fail_without_entries (Reader *self, GError **error)
{
  g_auto (WeftVector) members = { 0 };
  g_autofree char *example = NULL;
  ShivizSection section;
  ShivizText line, clock;

  if (self->parts->len == 0)
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("The log has no vector clock, such as {\"a\":1, \"b\":2}"));

  section = g_array_index (self->parts, Part, 0).section;
  for (line = shiviz_text_take_line (&section.text);
       !shiviz_clock_find (line, &clock, &members) && section.text.start < section.text.end;
       section.first_line++)
    line = shiviz_text_take_line (&section.text);
  example = g_utf8_make_valid (line.start, MIN (shiviz_text_get_length (line), 200));

  return weft_fail (error, WEFT_ERROR_INVALID,
                    _ ("No entry was recognised. If this is a log with vector clocks, the option "
                       "“pattern” has to describe its entries, such as that in line %u: %s"),
                    section.first_line, example);
}

static gboolean
read_execution (Reader *self, GError **error)
{
  g_auto (ShivizExecution) execution;
  ShivizTextPlace place;
  guint chosen = 0;

  shiviz_execution_init (&execution, self->builder);
  if (!choose_execution (self, &chosen, error) || !choose_text_place (self, &place, error))
    return FALSE;

  for (guint i = 0; i < self->parts->len; i++)
    if (g_array_index (self->parts, Part, i).execution == chosen
        && !read_part (self, &execution, g_array_index (self->parts, Part, i), place, error))
      return FALSE;
  if (execution.events.length == 0)
    return fail_without_entries (self, error);

  shiviz_execution_order (&execution);
  shiviz_execution_finish (&execution);

  return TRUE;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  g_autoptr (GArray) logs = g_array_new (FALSE, FALSE, sizeof (Log));
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (Part));
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  Reader self = { request, builder, logs, parts, titles };
  gboolean is_read;

  g_array_set_clear_func (logs, clear_log);
  weft_builder_set_ticks_per_second (builder, WEFT_AXIS_ORDER);
  weft_builder_set_preferred_view (builder, "logical");
  weft_builder_set_category_label (builder, WEFT_CATEGORY_COMPUTATION, N_ ("Events"));

  is_read = read_logs (&self, error) && read_execution (&self, error);
  offer_patterns (&self, !is_read);

  return is_read;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const char *const patterns[] = { "*.log", "*-Log.txt", NULL };
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "shiviz",
    .title = N_ ("Vector-clock log"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_TOGETHER,
    .sniff = sniff,
    .load = load,
  };

  return &loader;
}
