#include "config.h"

#include "shiviz-layouts.h"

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

static gboolean
begins_like_stamp (ShivizText text)
{
  const char *space = memchr (text.start, ' ', shiviz_text_get_length (text));

  return space != NULL && text.end - space > 2 && space[1] == '{' && space[2] == '"';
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
      line.kind = LINE_STAMP;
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

      if (line.kind >= LINE_STAMP && !is_empty (find_host (line.host, &members)))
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
  Line before = { LINE_BLANK };

  while (!is_empty (log))
    {
      Line line = parse_line (shiviz_text_take_line (&log), members);

      self.n_stamps += line.kind == LINE_STAMP;
      self.n_whole += line.kind == LINE_WHOLE;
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

/* The first line of @rest that is not blank, unless it is the next stamp. */
static ShivizText
find_text_below (ShivizText rest, WeftVector *members)
{
  Line line = { LINE_BLANK, .text = { rest.start, rest.start } };

  while (line.kind == LINE_BLANK && !is_empty (rest))
    line = parse_line (shiviz_text_take_line (&rest), members);

  return line.kind != LINE_STAMP ? line.text : (ShivizText){ rest.start, rest.start };
}

void
shiviz_layouts_read (ShivizExecution *execution,
                     const ShivizSection *section,
                     ShivizTextPlace place)
{
  g_auto (WeftVector) members = { 0 };
  g_auto (WeftVector) scratch = { 0 };
  Survey found = survey (section->text, &members);
  gboolean has_stamps = found.n_stamps > found.n_whole;
  ShivizEntry entry = { section->file, section->first_line, .members = &members };
  ShivizText rest = section->text;
  ShivizText above = { rest.start, rest.start };

  if (has_stamps && place == SHIVIZ_TEXT_GUESSED)
    place = guess_place (execution, section, &found);

  for (; !is_empty (rest); entry.line++)
    {
      ShivizText text = shiviz_text_take_line (&rest);
      Line line = parse_line (text, &members);

      if (line.kind == LINE_DAMAGED
          || (line.kind == LINE_TEXT && !has_stamps && found.n_whole > 0
              && memmem (text.start, shiviz_text_get_length (text), "{\"", 2) != NULL))
        shiviz_execution_report (execution, SHIVIZ_FLAW_UNREADABLE, entry.file, entry.line,
                                 WEFT_NONE);

      if (line.kind == LINE_STAMP || (line.kind == LINE_WHOLE && !has_stamps))
        {
          entry.event = !has_stamps                  ? line.text
                        : place == SHIVIZ_TEXT_ABOVE ? above
                                                     : find_text_below (rest, &scratch);
          add_entry (execution, entry, &line);
          above.start = above.end;
        }
      else if (line.kind != LINE_BLANK)
        {
          above = shiviz_text_strip (text);
        }
    }
}
