#include "config.h"

#include "loaders/rir-recording/rir-csv-rows.h"

#include <csv.h>
#include <glib/gi18n-lib.h>

#include "loading/weft-lines.h"
#include "util/weft-decimal.h"
#include "util/weft-names.h"

#define SEPARATORS ",;\t|"

typedef struct
{
  RirCsvRows *result;
  char separator;
  struct csv_parser csv;
  const char *line;
  WeftLineFate fate; /* of that line */

  /* For each column, which field of a record holds it. */
  guint positions[RIR_N_COLUMNS];
  guint n_positions; /* 0 until the header is read */
  const char *missing_column;

  GString *text;  /* the record's fields, each ended by a NUL */
  GArray *starts; /* gsize */
  GString *content;
  GString *label; /* of a custom event that the script spread over several lines */
  guint32 label_number;
} Parser;

static gboolean
has_word (const char *line, const char *word)
{
  return strcasestr (line, word) != NULL;
}

/* Returns the separator if @line is the header, else NUL. */
static char
find_separator (const char *line)
{
  const char *first = strcasestr (line, rir_column_names[RIR_COLUMN_NUMBER]);

  if (first == NULL || !has_word (line, rir_column_names[RIR_COLUMN_SLOTS])
      || !has_word (line, rir_column_names[RIR_COLUMN_FUNCTION]))
    return '\0';

  return line[strcspn (line, SEPARATORS)];
}

WeftConfidence
rir_csv_sniff (const char *head)
{
  g_auto (GStrv) lines = g_strsplit_set (head, "\r\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    if (find_separator (lines[i]) != '\0')
      return has_word (lines[i], rir_column_names[RIR_COLUMN_MISSING_ASSUMPTION])
                 ? WEFT_CONFIDENCE_CERTAIN
                 : WEFT_CONFIDENCE_POSSIBLE;

  return WEFT_CONFIDENCE_NONE;
}

static char *
get_field (const Parser *self, guint position)
{
  gsize last_nul = self->text->len;

  return self->text->str
         + (position < self->starts->len ? g_array_index (self->starts, gsize, position)
                                         : last_nul);
}

static void
read_header (Parser *self)
{
  self->n_positions = self->starts->len;
  for (RirColumn column = 0; column < RIR_N_COLUMNS; column++)
    self->positions[column] = G_MAXUINT;

  for (guint i = 0; i < self->starts->len; i++)
    {
      g_autofree char *name = g_ascii_strdown (get_field (self, i), -1);
      RirColumn column = weft_find_name (rir_column_names, RIR_N_COLUMNS, g_strstrip (name));

      if (column < RIR_N_COLUMNS)
        self->positions[column] = i;
    }

  for (RirColumn column = RIR_N_COLUMNS; column-- > 0;)
    if (self->positions[column] == G_MAXUINT && column != RIR_COLUMN_ALWAYS_EMPTY)
      self->missing_column = rir_column_names[column];
}

/* A custom event has a @label, and nothing else. */
static void
add_row (Parser *self, guint32 number, const char *label)
{
  g_string_truncate (self->content, 0);
  for (RirColumn column = RIR_COLUMN_TYPE; column < RIR_N_COLUMNS; column++)
    {
      if (label == NULL)
        g_string_append (self->content, get_field (self, self->positions[column]));
      else if (column == RIR_COLUMN_TYPE)
        g_string_append (self->content, label);
      g_string_append_c (self->content, '\0');
    }

  *weft_vector_push (&self->result->rows, RirCsvRow) = (RirCsvRow){
    number,
    weft_interner_add (self->result->contents, self->content->str, self->content->len),
  };
}

static void
end_label (Parser *self)
{
  if (self->label_number != 0)
    add_row (self, self->label_number, self->label->str);
  self->label_number = 0;
}

/* The script leaves a label's line breaks unquoted, so the label goes on in the next record. */
static void
continue_label (Parser *self, guint n_used)
{
  for (guint i = 0; i < n_used; i++)
    g_string_append (g_string_append_c (self->label, i == 0 ? '\n' : self->separator),
                     get_field (self, i));
  if (self->starts->len > n_used)
    end_label (self);
}

/* It does not escape quotes either, so one before a comma splits the label into several fields. */
static gboolean
add_split_label (Parser *self, guint32 number, guint n_used)
{
  const char *open = strchr (self->line, '"');
  const char *close = strrchr (self->line, '"');

  if (open == close || self->starts->len <= self->n_positions
      || self->starts->len - n_used + 2 < self->n_positions)
    return FALSE;

  g_string_append_len (self->label, open + 1, close - open - 1);
  add_row (self, number, self->label->str);
  return TRUE;
}

static void
read_record (Parser *self)
{
  const char *first = g_strstrip (get_field (self, self->positions[RIR_COLUMN_NUMBER]));
  guint n_fields = self->starts->len;
  guint n_used = n_fields;
  guint64 number;

  while (n_used > 0 && *get_field (self, n_used - 1) == '\0')
    n_used--;
  if (n_used == 0 || g_ascii_strcasecmp (first, rir_column_names[RIR_COLUMN_NUMBER]) == 0)
    return;

  if (!weft_decimal_parse_count (first, G_MAXUINT32, &number) || number == 0)
    {
      if (self->label_number == 0)
        self->fate = WEFT_LINE_DAMAGED;
      else
        continue_label (self, n_used);
      return;
    }

  end_label (self);
  g_string_truncate (self->label, 0);
  if (add_split_label (self, number, n_used))
    return;

  if (n_fields == 2)
    {
      self->label_number = number;
      g_string_append (self->label, get_field (self, 1));
    }
  else if (n_used > self->n_positions)
    self->fate = WEFT_LINE_DAMAGED;
  else
    add_row (self, number, NULL);
}

static void
on_field (void *data, size_t length, void *user_data)
{
  Parser *self = user_data;

  g_array_append_val (self->starts, self->text->len);
  if (length > 0)
    g_string_append_len (self->text, data, length);
  g_string_append_c (self->text, '\0');
}

static void
on_record (int terminator, void *user_data)
{
  Parser *self = user_data;

  if (self->n_positions == 0)
    read_header (self);
  else
    read_record (self);

  g_string_truncate (self->text, 0);
  g_array_set_size (self->starts, 0);
}

static int
is_never_space (unsigned char c)
{
  return FALSE;
}

static int
is_space (unsigned char c)
{
  return c == ' ';
}

/* Spaces belong to the values, unless the header has them after its separators too. */
static gboolean
start_table (Parser *self, const char *line)
{
  self->separator = find_separator (line);
  if (self->separator != '\0' && strchr (line, self->separator)[1] == ' ')
    csv_set_space_func (&self->csv, is_space);

  return self->separator != '\0';
}

static WeftLineFate
read_line (const WeftLine *line, gpointer user_data, GError **error)
{
  Parser *self = user_data;

  if (self->separator == '\0' && !start_table (self, line->text))
    return WEFT_LINE_IGNORED;

  self->line = line->text;
  self->fate = WEFT_LINE_USED;
  csv_set_delim (&self->csv, self->separator);
  csv_parse (&self->csv, line->text, line->length, on_field, on_record, self);
  if (!line->is_terminated && self->starts->len + 1 < self->n_positions)
    {
      g_array_set_size (self->starts, 0);
      return WEFT_LINE_DAMAGED;
    }
  csv_parse (&self->csv, "\n", 1, on_field, on_record, self);

  if (self->missing_column == NULL)
    return self->fate;

  weft_fail (error, WEFT_ERROR_INVALID, _ ("the header lacks the column “%s”"),
             self->missing_column);
  return WEFT_LINE_FAILED;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (((const RirCsvRow *) a)->number, ((const RirCsvRow *) b)->number);
}

/**
 * rir_csv_rows_read:
 * @self: all zeroes
 *
 * Reads the file as the script wrote it, or as a spreadsheet saved it, sorted or not.
 */
gboolean
rir_csv_rows_read (RirCsvRows *self, WeftSource *source, WeftBuilder *builder, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) content = g_string_new (NULL);
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (gsize));
  Parser parser = {
    .result = self, .text = text, .content = content, .label = label, .starts = starts
  };
  gboolean is_read;

  self->contents = weft_interner_new ();
  csv_init (&parser.csv, 0);
  csv_set_space_func (&parser.csv, is_never_space);
  is_read = weft_read_lines (source, builder, read_line, &parser, error);
  csv_free (&parser.csv);

  if (!is_read)
    return FALSE;
  if (parser.n_positions == 0)
    return weft_fail (error, WEFT_ERROR_INVALID,
                      _ ("no line is the header of a table of Ř events"));
  if (starts->len > 0)
    weft_builder_report (builder, WEFT_SEVERITY_LOSS,
                         _ ("The table ends inside a quoted field, so its last rows are missing"));

  end_label (&parser);
  weft_sort (self->rows.data, self->rows.length, sizeof (RirCsvRow), compare_numbers);
  return TRUE;
}

/**
 * rir_csv_rows_split:
 * @fields: (out): all but the number
 */
void
rir_csv_rows_split (const RirCsvRows *self, guint32 content, const char *fields[RIR_N_COLUMNS])
{
  const char *field = weft_interner_get (self->contents, content, NULL);

  for (RirColumn column = RIR_COLUMN_TYPE; column < RIR_N_COLUMNS; column++)
    {
      fields[column] = field;
      field += strlen (field) + 1;
    }
}

void
rir_csv_rows_clear (RirCsvRows *self)
{
  weft_vector_clear (&self->rows);
  g_clear_pointer (&self->contents, weft_interner_free);
}
