#include "config.h"

#include "loaders/otf/otf-syntax.h"

/* clang-format off */
const guint8 otf_digits[256] = {
  ['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
  ['a'] = 11, 12, 13, 14, 15, 16,
};

#define KIND_SPELLINGS(name, ...) [OTF_##name] = { __VA_ARGS__ },
#define FIELD_SPELLINGS(name, ...) [FIELD_##name] = { __VA_ARGS__ },
/* clang-format on */

#define MAX_SPELLINGS 3
#define N_SLOTS 1024

/* Most lines hold several keywords, so they are looked up by a number that is made while they are
 * scanned. No two spellings share one. */
typedef struct
{
  guint64 code;
  guint8 kind;
  guint8 field;
} Keyword;

static Keyword keywords[N_SLOTS];

static inline guint64
make_code (const char **text)
{
  const char *next = *text;
  guint64 code = 0;

  for (; (*next >= 'A' && *next <= 'Z') || *next == '#'; next++)
    code = code * 59 + (*next - '"');
  *text = next;

  return code;
}

/* Gives an empty slot for a keyword that is not known. */
static inline Keyword *
find_keyword (guint64 code)
{
  guint slot = code % N_SLOTS;

  while (keywords[slot].code != code && keywords[slot].code != 0)
    slot = (slot + 1) % N_SLOTS;

  return &keywords[slot];
}

static Keyword *
add_keyword (const char *spelling)
{
  guint64 code = make_code (&spelling);
  Keyword *keyword = find_keyword (code);

  keyword->code = code;

  return keyword;
}

void
otf_syntax_init (void)
{
  static const char *const kinds[OTF_N_KINDS][MAX_SPELLINGS] = { OTF_KINDS (KIND_SPELLINGS) };
  static const char *const fields[N_FIELDS][MAX_SPELLINGS] = { OTF_FIELDS (FIELD_SPELLINGS) };

  for (guint i = 0; i < MAX_SPELLINGS; i++)
    {
      for (guint kind = 0; kind < OTF_N_KINDS; kind++)
        if (kinds[kind][i] != NULL)
          add_keyword (kinds[kind][i])->kind = kind;
      for (guint field = 0; field < N_FIELDS; field++)
        if (fields[field][i] != NULL)
          add_keyword (fields[field][i])->field = field;
    }
}

static inline const char *
find_closing_quote (const char *text)
{
  while (*text != '"' && *text != '\n')
    text++;

  return text;
}

/* A value is a number, a list of them, a text in quotes, or a version, which is both. */
static inline const char *
parse_value (const char *text, OtfRecord *record, OtfField field)
{
  const char *start = otf_skip_blanks (text);

  text = otf_parse_number (start, &record->numbers[field]);
  while (G_UNLIKELY (*text == ',' || *text == '.'))
    {
      guint64 unused;

      text = otf_parse_number (otf_skip_blanks (text + 1), &unused);
    }

  if (G_UNLIKELY (*text == '"'))
    {
      text = find_closing_quote (text + 1);
      if (*text++ != '"')
        return NULL;
    }

  record->starts[field] = start;
  record->present |= (guint32) (text > start) << field;

  return otf_skip_blanks (text);
}

/**
 * otf_parse_record:
 *
 * Returns: (nullable): the start of the next line, or %NULL if @line is not a record
 */
const char *
otf_parse_record (const char *line, OtfRecord *record)
{
  const char *text = line;
  const char *start = line;

  record->line = line;
  record->present = 0;
  record->kind = find_keyword (make_code (&text))->kind;

  for (OtfField field = FIELD_FIRST; text > start; field = find_keyword (make_code (&text))->field)
    {
      start = text = parse_value (text, record, field);
      if (text == NULL)
        return NULL;
      if (*text == '\n')
        return text + 1;
    }

  return NULL;
}

/**
 * otf_record_get_text:
 *
 * Returns: (transfer none) (array length=length): what @field has in quotes, or nothing
 */
const char *
otf_record_get_text (const OtfRecord *self, OtfField field, gsize *length)
{
  const char *text = otf_record_has (self, field) ? self->starts[field] : "";

  while (otf_is_digit (*text) || *text == '.')
    text++;
  *length = *text == '"' ? (gsize) (find_closing_quote (text + 1) - text - 1) : 0;

  return *length > 0 ? text + 1 : "";
}
