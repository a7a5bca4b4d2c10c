#include "config.h"

#include "query/sinks/weft-cells.h"

#define LEAST_WIDTH 4
#define GLOBAL_NAME_WIDTH 24
#define GLOBAL_TEXT_WIDTH 52

/* Applies the format's `column-width`. */
gsize
weft_cells_limit_width (const WeftPrinter *printer, gsize width, int default_limit)
{
  const char *parameter = weft_printer_get_parameter (printer, "column-width");
  gint64 limit = parameter != NULL ? g_ascii_strtoll (parameter, NULL, 10) : default_limit;

  if (limit > 0)
    width = MIN (width, (gsize) limit);

  return MAX (width, LEAST_WIDTH);
}

/* Unlike GLib's, these are safe on text that is not UTF-8. */
static gsize
count_characters (const char *text)
{
  gsize count = 0;

  for (; *text != '\0'; text++)
    count += (*text & 0xc0) != 0x80;

  return count;
}

static const char *
skip_characters (const char *text, gsize count)
{
  for (; *text != '\0' && ((*text & 0xc0) == 0x80 || count-- > 0); text++)
    continue;

  return text;
}

static gsize
get_clipped_length (gsize length, gsize width)
{
  return length <= width ? length : width < LEAST_WIDTH ? width : width - width % 2;
}

/* A value that is too wide loses its middle. */
static void
append_clipped (GString *text, const char *value, gsize length, gsize width)
{
  gsize half = width / 2 - 1;

  if (length <= width)
    {
      g_string_append (text, value);
      return;
    }

  g_string_append_len (text, value,
                       skip_characters (value, width < LEAST_WIDTH ? width : half) - value);
  if (width >= LEAST_WIDTH)
    g_string_append (g_string_append (text, "~~"), skip_characters (value, length - half));
}

void
weft_cells_append_blanks (GString *text, gsize count)
{
  gsize start = text->len;

  memset (g_string_set_size (text, start + count)->str + start, ' ', count);
}

/* The clipped value, padded to @width characters, and a space. */
void
weft_cells_append (WeftPrinter *printer, const char *value, gsize width, gboolean aligns_right)
{
  GString *text = printer->text;
  gsize length = count_characters (value);
  gsize padding = width - get_clipped_length (length, width);

  /* cali-query counts bytes. */
  if (!printer->is_of_events)
    padding -= MIN (padding, strlen (value) - length);

  if (aligns_right)
    weft_cells_append_blanks (text, padding);
  append_clipped (text, value, length, width);
  weft_cells_append_blanks (text, aligns_right ? 1 : padding + 1);
}

/* A line for each global value, if the format asks for them. */
void
weft_cells_append_globals (WeftPrinter *printer, const WeftRecord *globals)
{
  WeftRecordIter measuring = WEFT_RECORD_ITER (printer->dictionary, globals);
  WeftRecordIter printing = measuring;
  gsize name_width = 0;
  gsize number_width = 0;
  WeftFieldBuffer buffer;
  WeftField field;

  if (weft_printer_get_parameter (printer, "print-globals") == NULL)
    return;
  if (globals->n_contexts + globals->n_fields == 0)
    g_string_append_c (printer->text, '\n');

  while (weft_record_iter_next (&measuring, &field))
    {
      name_width =
          MAX (name_width, strlen (weft_printer_get_attribute (printer, field.attribute)->name));
      if (weft_field_type_is_number (field.type))
        number_width = MAX (number_width, strlen (weft_printer_format (printer, &field, &buffer)));
    }

  while (weft_record_iter_next (&printing, &field))
    {
      const char *value = weft_printer_format (printer, &field, &buffer);

      weft_cells_append (printer, weft_printer_get_attribute (printer, field.attribute)->name,
                         MIN (name_width, GLOBAL_NAME_WIDTH), FALSE);
      g_string_append (printer->text, ": ");
      if (weft_field_type_is_number (field.type))
        weft_cells_append (printer, value, number_width, TRUE);
      else
        append_clipped (printer->text, value, count_characters (value), GLOBAL_TEXT_WIDTH);
      g_string_append_c (printer->text, '\n');
    }
}

/* A query can turn any unit into any other, so only what is surely a length of time is shown as
 * one. */
static WeftUnit
choose_unit (const WeftAttribute *attribute)
{
  if (!weft_field_type_is_number (attribute->type))
    return WEFT_UNIT_TEXT;
  if (g_regex_match_simple (
          "^((sum|min|max|avg|any|inclusive|imin|imax)#)*time\\.[a-z.]*(duration|latency)\\.ns$",
          attribute->name, G_REGEX_RAW, 0))
    return WEFT_UNIT_NANOSECONDS;

  return WEFT_UNIT_PLAIN;
}

/**
 * weft_cells_add_column:
 * @attribute: as from weft_record_resolve()
 *
 * Adds a column to the table of @printer.
 */
void
weft_cells_add_column (WeftPrinter *printer, const char *name, WeftAttributeId attribute)
{
  const char *label = weft_printer_get_label (printer, name);

  if (attribute == WEFT_NONE || attribute == WEFT_ATTRIBUTE_ID_PATH)
    weft_table_add_column (printer->table, label, label, WEFT_UNIT_TEXT);
  else
    weft_table_add_column (printer->table, label, weft_printer_get_title (printer, attribute),
                           choose_unit (weft_printer_get_attribute (printer, attribute)));
}

WeftCell
weft_cells_convert (WeftPrinter *printer, WeftField field)
{
  WeftFieldBuffer buffer;

  if (field.type == WEFT_FIELD_NONE || field.type == WEFT_FIELD_OPAQUE)
    return WEFT_CELL_NONE;
  if (field.type == WEFT_FIELD_REAL)
    return weft_cell_real (field.real);
  if (field.type == WEFT_FIELD_INT || (field.type == WEFT_FIELD_UINT && field.integer >= 0))
    return weft_cell_integer (field.integer);
  if (field.type == WEFT_FIELD_STRING && field.text != printer->scratch->str)
    return weft_cell_text (field.text);

  return weft_cell_text (weft_dictionary_add_text (printer->dictionary,
                                                   weft_printer_format (printer, &field, &buffer)));
}
