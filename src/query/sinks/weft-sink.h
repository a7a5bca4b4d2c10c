#pragma once

#include <gio/gio.h>

#include "model/weft-table.h"
#include "query/weft-query.h"
#include "query/weft-record-list.h"

G_BEGIN_DECLS

/**
 * WeftPrinter:
 * @selection: (element-type utf8): the SELECT list, less a "path" that is no attribute's name
 * @text: what has yet to be written to @stream
 * @scratch: for weft_record_join()
 * @error: the first failure; the rest of the text is dropped
 * @table: the result of a sink that makes one
 *
 * What every format works with.
 */
typedef struct
{
  const WeftQuery *query;
  WeftDictionary *dictionary;
  GPtrArray *selection;
  GArray *order;
  GString *text;
  GString *scratch;
  GOutputStream *stream;
  GError *error;
  WeftTable *table;
  gboolean is_of_events;
} WeftPrinter;

/**
 * WeftSink:
 * @finish: (nullable)
 * @shows: (nullable): replaces the usual rule of weft_sink_shows()
 * @clear: (nullable): frees what the sink holds, but not the sink
 *
 * Takes the records that a query yields, and makes one of the formats of them.
 */
typedef struct _WeftSink WeftSink;

struct _WeftSink
{
  WeftPrinter *printer;
  void (*add) (WeftSink *self, const WeftRecord *record);
  void (*finish) (WeftSink *self, const WeftRecord *globals);
  gboolean (*shows) (WeftSink *self, const WeftRecord *record);
  void (*clear) (WeftSink *self);
};

WeftSink *weft_expand_sink_new (WeftPrinter *printer);
WeftSink *weft_grid_sink_new (WeftPrinter *printer);
WeftSink *weft_json_sink_new (WeftPrinter *printer);
WeftSink *weft_json_split_sink_new (WeftPrinter *printer);
WeftSink *weft_stream_sink_new (WeftPrinter *printer);
WeftSink *weft_table_sink_new (WeftPrinter *printer);
WeftSink *weft_template_sink_new (WeftPrinter *printer);
WeftSink *weft_tree_grid_sink_new (WeftPrinter *printer);
WeftSink *weft_tree_sink_new (WeftPrinter *printer);
void weft_sink_free (WeftSink *self);
gboolean weft_sink_shows (WeftSink *self, const WeftRecord *record);

gboolean weft_printer_drain (WeftPrinter *self, gboolean is_last);

const char *
weft_printer_format (const WeftPrinter *self, const WeftField *field, WeftFieldBuffer *buffer);
const char *weft_printer_get_parameter (const WeftPrinter *self, const char *name);
gboolean weft_printer_selects (const WeftPrinter *self, const char *name);
const char *weft_printer_get_label (const WeftPrinter *self, const char *name);
const char *weft_printer_get_title (const WeftPrinter *self, WeftAttributeId attribute);
GPtrArray *weft_printer_dup_sorted_names (const WeftPrinter *self, GPtrArray *names);

static inline const WeftAttribute *
weft_printer_get_attribute (const WeftPrinter *self, WeftAttributeId attribute)
{
  return weft_dictionary_get_attribute (self->dictionary, attribute);
}

/* Whether the attribute is shown when nothing is selected. */
static inline gboolean
weft_attribute_is_ordinary (const WeftAttribute *self)
{
  return (self->flags & (WEFT_ATTRIBUTE_HIDDEN | WEFT_ATTRIBUTE_GLOBAL)) == 0;
}

G_END_DECLS
