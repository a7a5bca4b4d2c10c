/* The `json` format: an object for each record. */

#include "config.h"

#include "query/sinks/weft-json-text.h"

typedef enum
{
  LAYOUT_RECORDS,
  LAYOUT_SPLIT,
  LAYOUT_OBJECT,
} Layout;

/* One value. Those from contexts that share a key are joined, and of fields the last counts. */
typedef struct
{
  const char *key;
  WeftField field;
  gboolean is_bare;
  gboolean is_in_context;
} Member;

typedef struct
{
  WeftSink sink;
  Layout layout;
  gboolean is_pretty;
  gboolean quotes_all;
  gboolean separates_nested;
  gboolean has_records;
  GPtrArray *keys; /* for each attribute; %NULL for one that is left out */
  GArray *members;
} JsonSink;

static const char *
choose_key (const JsonSink *self, const WeftAttribute *attribute)
{
  const WeftPrinter *printer = self->sink.printer;

  if (printer->selection->len > 0 ? !weft_printer_selects (printer, attribute->name)
                                  : !weft_attribute_is_ordinary (attribute))
    return NULL;
  if ((attribute->flags & WEFT_ATTRIBUTE_NESTED) && !self->separates_nested)
    return WEFT_QUERY_PATH;

  return weft_printer_get_label (printer, attribute->name);
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  const Member *first = a;
  const Member *second = b;

  return first->is_bare != second->is_bare ? first->is_bare - second->is_bare
                                           : strcmp (first->key, second->key);
}

static void
collect_members (JsonSink *self, const WeftRecord *record)
{
  WeftPrinter *printer = self->sink.printer;
  WeftRecordIter iter = WEFT_RECORD_ITER (printer->dictionary, record);

  while (self->keys->len < weft_dictionary_get_n_attributes (printer->dictionary))
    g_ptr_array_add (self->keys, (gpointer) choose_key (
                                     self, weft_printer_get_attribute (printer, self->keys->len)));

  g_array_set_size (self->members, 0);
  for (Member member; weft_record_iter_next (&iter, &member.field);)
    {
      WeftFieldType type = weft_printer_get_attribute (printer, member.field.attribute)->type;

      member.key = self->keys->pdata[member.field.attribute];
      member.is_in_context = iter.is_in_context;
      member.is_bare = !member.is_in_context && !self->quotes_all && type != WEFT_FIELD_STRING
                       && type != WEFT_FIELD_OPAQUE;
      if (member.key != NULL && *member.key != '\0')
        g_array_append_val (self->members, member);
    }
  g_array_sort (self->members, compare_members);
}

/* @members share their key, and are in scan order. */
static void
append_member (WeftPrinter *printer, const Member *members, guint count)
{
  const Member *last = &members[count - 1];
  WeftFieldBuffer buffer;

  g_string_assign (printer->scratch, weft_printer_format (printer, &last->field, &buffer));
  for (guint i = count - 1; last->is_in_context && i-- > 0;)
    g_string_append (g_string_append_c (printer->scratch, '/'),
                     weft_printer_format (printer, &members[i].field, &buffer));

  weft_json_text_append_string (printer->text, last->key);
  g_string_append_c (printer->text, ':');
  if (last->is_bare && last->field.type == WEFT_FIELD_NONE)
    g_string_append (printer->text, "null");
  else if (last->is_bare && weft_json_text_can_be_bare (&last->field))
    g_string_append (printer->text, printer->scratch->str);
  else
    weft_json_text_append_string (printer->text, printer->scratch->str);
}

static void
json_sink_add (WeftSink *sink, const WeftRecord *record)
{
  JsonSink *self = (JsonSink *) sink;
  GString *text = sink->printer->text;
  const Member *members;

  collect_members (self, record);
  if (self->members->len == 0)
    return;

  g_string_append (text, self->has_records ? ",\n{" : "{");
  self->has_records = TRUE;

  members = (Member *) self->members->data;
  for (guint first = 0, end; first < self->members->len; first = end)
    {
      for (end = first + 1; end < self->members->len; end++)
        if (compare_members (&members[first], &members[end]) != 0)
          break;
      g_string_append (text, first > 0 ? "," : "");
      g_string_append (text, self->is_pretty ? "\n\t" : "");
      append_member (sink->printer, &members[first], end - first);
    }
  g_string_append (text, self->is_pretty ? "\n}" : "}");
}

static void
append_attribute (WeftPrinter *printer, const WeftAttribute *attribute)
{
  WeftRecord definition = { .contexts = &attribute->definition,
                            .n_contexts = attribute->definition != WEFT_NONE };
  WeftRecordIter iter = WEFT_RECORD_ITER (printer->dictionary, &definition);

  weft_json_text_append_string (printer->text, attribute->name);
  g_string_append_printf (printer->text, ": {\"is_global\": %s,\"is_nested\": %s",
                          attribute->flags & WEFT_ATTRIBUTE_GLOBAL ? "true" : "false",
                          attribute->flags & WEFT_ATTRIBUTE_NESTED ? "true" : "false");
  for (WeftField fact; weft_record_iter_next (&iter, &fact);)
    {
      g_string_append_c (printer->text, ',');
      weft_json_text_append_fact (printer, &fact);
    }
  g_string_append_c (printer->text, '}');
}

/* A selected attribute that the input lacks is listed with an empty name. */
static void
append_attributes (JsonSink *self)
{
  static const WeftAttribute unknown = { .name = "", .definition = WEFT_NONE };
  WeftPrinter *printer = self->sink.printer;
  g_autoptr (GPtrArray) names = weft_printer_dup_sorted_names (printer, printer->selection);
  const char *before = "\n";

  for (guint i = 0; i < names->len; i++)
    {
      WeftAttributeId id = weft_dictionary_find_attribute (printer->dictionary, names->pdata[i]);
      const WeftAttribute *attribute =
          id != WEFT_NONE ? weft_printer_get_attribute (printer, id) : &unknown;

      if ((attribute->flags & WEFT_ATTRIBUTE_HIDDEN)
          || ((attribute->flags & WEFT_ATTRIBUTE_NESTED) && !self->separates_nested))
        continue;

      g_string_append (printer->text, before);
      g_string_append (printer->text, self->is_pretty ? "\t" : "");
      append_attribute (printer, attribute);
      before = ",\n";
    }
}

static void
json_sink_finish (WeftSink *sink, const WeftRecord *globals)
{
  JsonSink *self = (JsonSink *) sink;
  GString *text = sink->printer->text;

  if (self->layout != LAYOUT_SPLIT)
    g_string_append (text, "\n]");

  if (self->layout == LAYOUT_OBJECT)
    {
      g_string_append (text, ",\n\"globals\": {\n");
      weft_json_text_append_globals (sink->printer, globals, self->is_pretty ? "\t" : "",
                                     self->is_pretty ? ",\n\t" : ",\n");
      g_string_append (text, "\n},\n\"attributes\": {");
      append_attributes (self);
      g_string_append (text, "\n}\n}");
    }
  g_string_append_c (text, '\n');
}

static void
json_sink_clear (WeftSink *sink)
{
  g_ptr_array_unref (((JsonSink *) sink)->keys);
  g_array_unref (((JsonSink *) sink)->members);
}

WeftSink *
weft_json_sink_new (WeftPrinter *printer)
{
  JsonSink *self = g_new0 (JsonSink, 1);

  self->sink = (WeftSink){
    .printer = printer,
    .add = json_sink_add,
    .finish = json_sink_finish,
    .clear = json_sink_clear,
  };
  self->is_pretty = weft_printer_get_parameter (printer, "pretty") != NULL;
  self->quotes_all = weft_printer_get_parameter (printer, "quote-all") != NULL;
  self->separates_nested = weft_printer_get_parameter (printer, "separate-nested") != NULL;
  self->keys = g_ptr_array_new ();
  self->members = g_array_new (FALSE, FALSE, sizeof (Member));

  if (weft_printer_get_parameter (printer, "split") != NULL)
    self->layout = LAYOUT_SPLIT;
  else if (weft_printer_get_parameter (printer, "object") != NULL
           && weft_printer_get_parameter (printer, "records") == NULL)
    self->layout = LAYOUT_OBJECT;

  if (self->layout != LAYOUT_SPLIT)
    g_string_append (printer->text, self->layout == LAYOUT_OBJECT ? "{\n\"records\": [\n" : "[\n");

  return &self->sink;
}
