/* The `cali` format: the records themselves, each after the definitions that it newly needs. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "query/sinks/weft-sink.h"
#include "util/weft-error.h"
#include "util/weft-format.h"

typedef struct
{
  WeftSink sink;
  GByteArray *is_written;
  WeftVector waiting;
  WeftAttributeId next_attribute; /* %WEFT_NONE unless every record is written as it came */
} StreamSink;

/* A sum of integers that went on as a real would read back as its first digit. */
static void
check_type (WeftPrinter *printer, const WeftField *field)
{
  const WeftAttribute *attribute = weft_printer_get_attribute (printer, field->attribute);

  if (field->type == WEFT_FIELD_REAL && attribute->type != WEFT_FIELD_REAL
      && fabs (field->real) >= 0x1p63 && printer->error == NULL)
    weft_fail (&printer->error, WEFT_ERROR_LIMIT,
               _ ("“%s” has outgrown the 64 bits of a Caliper stream. Choose another FORMAT"),
               attribute->name);
}

static void
append_value (GString *text, const WeftField *field)
{
  WeftFieldBuffer buffer;

  g_string_append_c (text, '=');
  if (field->type == WEFT_FIELD_REAL)
    {
      weft_append_real (text, field->real);
      return;
    }

  for (const char *p = field->type == WEFT_FIELD_OPAQUE ? field->text
                                                        : weft_field_get_text (field, &buffer);
       *p != '\0'; p++)
    {
      if (*p == '\\' || *p == ',' || *p == '=' || *p == '\n')
        g_string_append_c (text, '\\');
      /* The format has no escape for a CR, which would read back as part of a line's end. */
      if (*p != '\r')
        g_string_append_c (text, *p == '\n' ? 'n' : *p);
    }
}

static void
append_id (GString *text, const char *key, WeftContextId id)
{
  weft_append_unsigned (g_string_append_c (g_string_append (text, key), '='), id);
}

static WeftContextId
get_definition (const StreamSink *self, const WeftField *field)
{
  return weft_printer_get_attribute (self->sink.printer, field->attribute)->definition;
}

static gboolean
is_missing (StreamSink *self, WeftContextId id)
{
  if (id == WEFT_NONE || id < WEFT_N_FIXED_CONTEXTS)
    return FALSE;
  while (self->is_written->len <= id)
    g_byte_array_append (self->is_written, &(guint8){ FALSE }, 1);

  return !self->is_written->data[id];
}

static void
write_context (StreamSink *self, WeftContextId wanted)
{
  WeftPrinter *printer = self->sink.printer;

  if (is_missing (self, wanted))
    *weft_vector_push (&self->waiting, WeftContextId) = wanted;

  while (self->waiting.length > 0)
    {
      WeftContextId id = weft_vector_last (&self->waiting, WeftContextId);
      const WeftField *field = weft_dictionary_get_innermost (printer->dictionary, id);
      WeftContextId parent = weft_dictionary_get_parent (printer->dictionary, id);
      WeftContextId definition = get_definition (self, field);

      if (is_missing (self, definition))
        *weft_vector_push (&self->waiting, WeftContextId) = definition;
      else if (is_missing (self, parent))
        *weft_vector_push (&self->waiting, WeftContextId) = parent;
      else
        {
          append_id (printer->text, "__rec=node,id", id);
          append_id (printer->text, ",attr", definition);
          append_value (g_string_append (printer->text, ",data"), field);
          if (parent != WEFT_NONE)
            append_id (printer->text, ",parent", parent);
          g_string_append_c (printer->text, '\n');
          self->is_written->data[id] = TRUE;
          self->waiting.length--;
        }
    }
}

static void
write_record (StreamSink *self, const char *head, const WeftRecord *record)
{
  GString *text = self->sink.printer->text;

  for (guint32 i = 0; i < record->n_contexts; i++)
    write_context (self, record->contexts[i]);
  for (guint32 i = 0; i < record->n_fields; i++)
    write_context (self, get_definition (self, &record->fields[i]));

  g_string_append (text, head);
  for (guint32 i = 0; i < record->n_contexts; i++)
    append_id (text, i == 0 ? ",ref" : "", record->contexts[i]);
  for (guint32 i = 0; i < record->n_fields; i++)
    append_id (text, i == 0 ? ",attr" : "", get_definition (self, &record->fields[i]));
  for (guint32 i = 0; i < record->n_fields; i++)
    {
      check_type (self->sink.printer, &record->fields[i]);
      append_value (g_string_append (text, i == 0 ? ",data" : ""), &record->fields[i]);
    }
  g_string_append_c (text, '\n');
}

/* The order of definition shows in other formats, and old files define attributes ahead of use. */
static void
stream_sink_add (WeftSink *sink, const WeftRecord *record)
{
  StreamSink *self = (StreamSink *) sink;

  while (self->next_attribute < weft_dictionary_get_n_attributes (sink->printer->dictionary))
    write_context (self,
                   weft_printer_get_attribute (sink->printer, self->next_attribute++)->definition);
  write_record (self, "__rec=ctx", record);
}

static void
stream_sink_finish (WeftSink *sink, const WeftRecord *globals)
{
  write_record ((StreamSink *) sink, "__rec=globals", globals);
}

static void
stream_sink_clear (WeftSink *sink)
{
  g_byte_array_unref (((StreamSink *) sink)->is_written);
  weft_vector_clear (&((StreamSink *) sink)->waiting);
}

WeftSink *
weft_stream_sink_new (WeftPrinter *printer)
{
  StreamSink *self = g_new0 (StreamSink, 1);
  const WeftQuery *query = printer->query;

  self->sink = (WeftSink){
    .printer = printer,
    .add = stream_sink_add,
    .finish = stream_sink_finish,
    .clear = stream_sink_clear,
  };
  self->is_written = g_byte_array_new ();
  self->next_attribute = query->conditions->len + query->aggregations->len + query->lets->len == 0
                             ? WEFT_ATTRIBUTE_ID_UNIT + 1
                             : WEFT_NONE;

  return &self->sink;
}
