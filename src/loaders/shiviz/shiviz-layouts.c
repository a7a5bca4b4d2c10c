#include "config.h"

#include "loaders/shiviz/shiviz-layouts.h"

#include <glib/gi18n-lib.h>

/* How much of a line is searched for its host, and how many lines are compared for their looks. */
#define MAX_PREFIX 512
#define MAX_COMPARED 200
#define ENOUGH_LIKENESS 4

typedef enum
{
  LINE_BLANK,
  LINE_TEXT,
  LINE_DAMAGED, /* it begins like a stamp */
  LINE_STAMP,   /* `host {clock}`, perhaps after a time; the text has a line of its own */
  LINE_WHOLE,   /* host, clock and text */
} LineKind;

typedef struct
{
  LineKind kind;
  ShivizText text;
  ShivizText prefix; /* what comes before the host or the clock */
  ShivizText host;
  ShivizText clock;
  gboolean lacks_own_count; /* text like `Got {"n":1}`, or else a stamp that is at fault */
} Line;

static gboolean
is_empty (ShivizText text)
{
  return text.start == text.end;
}

static ShivizText
get_last_word (ShivizText text)
{
  ShivizText word = { text.end, text.end };

  while (word.start > text.start && !g_ascii_isspace (word.start[-1]))
    word.start--;

  return word;
}

static gboolean
is_number (ShivizText text)
{
  while (text.start < text.end && (g_ascii_isdigit (*text.start) || *text.start == '.'))
    text.start++;

  return is_empty (text);
}

static gboolean
is_in_name (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '-';
}

/* The first word in @prefix that the clock has a count for, or nothing. */
static ShivizText
find_host (ShivizText prefix, const WeftVector *members)
{
  ShivizText best = { prefix.end, prefix.end };
  const char *end = prefix.start + MIN (shiviz_text_get_length (prefix), MAX_PREFIX);

  for (gsize i = 0; i < members->length; i++)
    {
      ShivizText name = weft_vector_index (members, ShivizMember, i).host;
      gsize length = shiviz_text_get_length (name);

      for (const char *at = prefix.start; (at = memmem (at, end - at, name.start, length)) != NULL;
           at++)
        if ((at == prefix.start || !is_in_name (at[-1]))
            && (at + length == prefix.end || !is_in_name (at[length]))
            && (at < best.start || (at == best.start && at + length > best.end)))
          best = (ShivizText){ at, at + length };
    }

  return best;
}

/* Unlike `Got {"a":"b"}`, it is cut short or names its first word again. */
static gboolean
begins_like_stamp (ShivizText text)
{
  const char *space = memchr (text.start, ' ', shiviz_text_get_length (text));

  return space != NULL && text.end - space > 2 && space[1] == '{' && space[2] == '"'
         && (text.end[-1] != '}'
             || memmem (space, text.end - space, text.start, space - text.start) != NULL);
}

static Line
parse_line (ShivizText text, WeftVector *members)
{
  Line line = { LINE_TEXT, .text = shiviz_text_strip (text) };
  ShivizText before, after;

  if (!shiviz_clock_find (line.text, &line.clock, members))
    {
      line.kind = is_empty (line.text)            ? LINE_BLANK
                  : begins_like_stamp (line.text) ? LINE_DAMAGED
                                                  : LINE_TEXT;
      return line;
    }

  before = shiviz_text_strip ((ShivizText){ line.text.start, line.clock.start });
  after = shiviz_text_strip ((ShivizText){ line.clock.end, line.text.end });
  line.host = get_last_word (before);
  line.prefix = shiviz_text_strip ((ShivizText){ before.start, line.host.start });
  if (is_empty (after) && !is_empty (line.host) && is_number (line.prefix))
    {
      line.lacks_own_count = is_empty (find_host (line.host, members));
      line.kind = line.lacks_own_count ? LINE_TEXT : LINE_STAMP;
      return line;
    }

  line.host = find_host (is_empty (after) ? before : line.host, members);
  if (is_empty (line.host))
    line.host = find_host (before, members);
  if (!is_empty (line.host))
    {
      line.kind = LINE_WHOLE;
      line.prefix = is_empty (after) ? after : before;
      line.text = is_empty (after) ? before : after;
    }

  return line;
}

/* A clock in no known layout is still worth asking the user about. */
WeftConfidence
shiviz_layouts_judge (ShivizText text)
{
  g_auto (WeftVector) members = { 0 };
  WeftConfidence confidence = WEFT_CONFIDENCE_NONE;

  while (!is_empty (text))
    {
      Line line = parse_line (shiviz_text_take_line (&text), &members);

      if (line.kind >= LINE_STAMP)
        return WEFT_CONFIDENCE_LIKELY;
      if (line.clock.start != NULL)
        confidence = WEFT_CONFIDENCE_POSSIBLE;
    }

  return confidence;
}

/* How far the start of @text looks like that of some other line of text; digits all look alike. */
static gsize
measure_likeness (ShivizText text, ShivizText log, WeftVector *members)
{
  gsize best = 0;

  for (guint i = 0; i < MAX_COMPARED && !is_empty (log); i++)
    {
      Line other = parse_line (shiviz_text_take_line (&log), members);
      const char *a = text.start, *b = other.text.start;

      while (other.kind == LINE_TEXT && other.text.start != text.start && a < text.end
             && b < other.text.end && (*a == *b || (g_ascii_isdigit (*a) && g_ascii_isdigit (*b))))
        a++, b++;
      best = MAX (best, (gsize) (a - text.start));
    }

  return best;
}

typedef struct
{
  guint32 n_stamps;
  guint32 n_whole;
  guint32 n_above;
  guint32 n_below;
  ShivizText above_first;
  ShivizText below_first;
  ShivizText below_last;
} Survey;

static Survey
survey (ShivizText log, WeftVector *members)
{
  Survey self = { 0 };
  Line before = { .kind = LINE_BLANK };

  while (!is_empty (log))
    {
      Line line = parse_line (shiviz_text_take_line (&log), members);

      self.n_stamps += line.kind == LINE_STAMP;
      self.n_whole += line.kind == LINE_WHOLE;
      if (line.kind == LINE_WHOLE)
        line.kind = LINE_TEXT;
      if (line.kind == LINE_STAMP && before.kind == LINE_TEXT && self.n_above++ == 0)
        self.above_first = before.text;
      if (line.kind == LINE_TEXT && before.kind == LINE_STAMP)
        {
          if (self.n_below++ == 0)
            self.below_first = line.text;
          self.below_last = line.text;
        }
      if (line.kind != LINE_BLANK)
        before = line;
    }

  return self;
}

/* With text at both ends, one is a title or the start of a cut entry, and looks unlike the rest. */
static ShivizTextPlace
guess_place (ShivizExecution *execution, const ShivizSection *section, const Survey *found)
{
  static const char first_of_govector[] = "Initialization Complete";
  g_auto (WeftVector) members = { 0 };
  gsize below_likeness;
  gboolean is_above;

  if (found->n_above != found->n_below || found->n_above == 0)
    return found->n_above > found->n_below ? SHIVIZ_TEXT_ABOVE : SHIVIZ_TEXT_BELOW;
  if (strncmp (found->below_first.start, first_of_govector, strlen (first_of_govector)) == 0)
    return SHIVIZ_TEXT_BELOW;

  below_likeness = measure_likeness (found->below_last, section->text, &members);
  is_above = measure_likeness (found->above_first, section->text, &members)
             >= MAX (MIN (below_likeness, ENOUGH_LIKENESS), 1);
  weft_builder_report (execution->builder, WEFT_SEVERITY_WARNING,
                       is_above ? _ ("%s: there is text before the first clock and after the last; "
                                     "each clock was given the line above it (option “text”)")
                                : _ ("%s: there is text before the first clock and after the last; "
                                     "each clock was given the line below it (option “text”)"),
                       section->file);

  return is_above ? SHIVIZ_TEXT_ABOVE : SHIVIZ_TEXT_BELOW;
}

static void
add_entry (ShivizExecution *execution, ShivizEntry entry, const Line *line)
{
  WeftProperty prefix = { 0 };

  entry.host = line->host;
  entry.clock = line->clock;
  entry.fields = &prefix;
  entry.n_fields = !is_empty (line->prefix);
  if (entry.n_fields > 0)
    prefix = weft_property_string (
        weft_catalog_add_string (execution->catalog,
                                 line->kind == LINE_STAMP ? "timestamp" : "prefix"),
        weft_string_cache_add (execution->strings, line->prefix.start,
                               shiviz_text_get_length (line->prefix)));

  shiviz_execution_add (execution, &entry);
}

/* The first line of @rest that is not blank, or at the end a blank one. */
static Line
peek_line (ShivizText rest, WeftVector *members)
{
  Line line = { LINE_BLANK, .text = { rest.start, rest.start } };

  while (line.kind == LINE_BLANK && !is_empty (rest))
    {
      ShivizText text = shiviz_text_strip (shiviz_text_take_line (&rest));

      line = parse_line (text, members);
      line.text = text;
    }

  return line;
}

static ShivizText
find_text_below (ShivizText rest, WeftVector *members)
{
  Line line = peek_line (rest, members);

  return line.kind != LINE_STAMP && line.kind != LINE_DAMAGED
             ? line.text
             : (ShivizText){ rest.start, rest.start };
}

static gboolean
names_known_host (ShivizExecution *execution, const WeftVector *members)
{
  for (gsize i = 0; i < members->length; i++)
    if (shiviz_execution_knows_host (execution, weft_vector_index (members, ShivizMember, i).host))
      return TRUE;

  return FALSE;
}

static void
report_unreadable (ShivizExecution *execution, const ShivizEntry *entry)
{
  shiviz_execution_report (execution, SHIVIZ_FLAW_UNREADABLE, entry->file, entry->line, WEFT_NONE);
}

static void
read_stamps (ShivizExecution *execution, const ShivizSection *section, ShivizTextPlace place)
{
  g_auto (WeftVector) members = { 0 };
  g_auto (WeftVector) scratch = { 0 };
  ShivizEntry entry = { section->file, section->first_line, .members = &members };
  ShivizText above = { section->text.start, section->text.start };

  for (ShivizText rest = section->text; !is_empty (rest); entry.line++)
    {
      ShivizText text = shiviz_text_strip (shiviz_text_take_line (&rest));
      Line line = parse_line (text, &members);

      if (line.lacks_own_count && names_known_host (execution, &members))
        line.kind = LINE_STAMP;

      if (line.kind == LINE_STAMP)
        {
          entry.event = place == SHIVIZ_TEXT_ABOVE ? above : find_text_below (rest, &scratch);
          add_entry (execution, entry, &line);
          above.start = above.end;
        }
      else if (line.kind != LINE_BLANK)
        {
          /* The text of an event may hold anything. Elsewhere a clock means that two lines ran
           * together. */
          if (line.kind == LINE_DAMAGED
              || (line.clock.end == text.end
                  && (place == SHIVIZ_TEXT_ABOVE ? peek_line (rest, &scratch).kind != LINE_STAMP
                                                 : entry.event.start != text.start)))
            report_unreadable (execution, &entry);
          above = text;
        }
    }
}

static void
read_whole_lines (ShivizExecution *execution, const ShivizSection *section)
{
  g_auto (WeftVector) members = { 0 };
  ShivizEntry entry = { section->file, section->first_line, .members = &members };

  for (ShivizText rest = section->text; !is_empty (rest); entry.line++)
    {
      Line line = parse_line (shiviz_text_take_line (&rest), &members);

      entry.event = line.text;
      if (line.kind >= LINE_STAMP)
        add_entry (execution, entry, &line);
      else if (memmem (line.text.start, shiviz_text_get_length (line.text), "{\"", 2) != NULL)
        report_unreadable (execution, &entry);
    }
}

void
shiviz_layouts_read (ShivizExecution *execution,
                     const ShivizSection *section,
                     ShivizTextPlace place)
{
  g_auto (WeftVector) members = { 0 };
  Survey found = survey (section->text, &members);

  if (found.n_stamps > 0 && found.n_stamps >= found.n_whole)
    read_stamps (execution, section,
                 place != SHIVIZ_TEXT_GUESSED ? place : guess_place (execution, section, &found));
  else if (found.n_whole > 0)
    read_whole_lines (execution, section);
}
