#pragma once

#include "model/records/weft-scan.h"

G_BEGIN_DECLS

/* The attributes that a trace's records have besides their properties; see docs/queries.md. */
typedef enum
{
  WEFT_SCAN_KIND,
  WEFT_SCAN_NAME,
  WEFT_SCAN_CATEGORY,
  WEFT_SCAN_PATH,

  WEFT_SCAN_LANE,
  WEFT_SCAN_LANE_NAME,
  WEFT_SCAN_RANK,
  WEFT_SCAN_OFFSET,
  WEFT_SCAN_END,
  WEFT_SCAN_INCLUSIVE,
  WEFT_SCAN_SELF,
  WEFT_SCAN_LATENCY,
  WEFT_SCAN_DEPTH,
  WEFT_SCAN_TRACK,
  WEFT_SCAN_SOURCE_FILE,
  WEFT_SCAN_SOURCE_LINE,
  WEFT_SCAN_RECEIVER_LANE,
  WEFT_SCAN_RECEIVER_RANK,
  WEFT_SCAN_SIZE,
  WEFT_SCAN_TAG,
  WEFT_SCAN_COMMUNICATOR,
  WEFT_SCAN_OPERATION,
  WEFT_SCAN_VALUE,

  WEFT_SCAN_GRAPH,
  WEFT_SCAN_GRAPH_NAME,
  WEFT_SCAN_GROUP_NAME,
  WEFT_SCAN_NODE_ID,
  WEFT_SCAN_BLOCK,
  WEFT_SCAN_INPUTS,
  WEFT_SCAN_OUTPUTS,
  WEFT_SCAN_N_ATTRIBUTES,
} WeftScanAttribute;

/* What the trace has under one property key. */
typedef struct
{
  WeftFieldType type;
  WeftAttributeId attribute;
  guint32 position; /* in the record that is being made, if it is there already */
  gboolean has_negatives;
  gboolean exceeds_signed;
} WeftScanKey;

/**
 * WeftScanner:
 * @ids: %WEFT_NONE for an attribute that is not wanted
 * @fields: (element-type WeftField): of the record that is being made
 *
 * Makes records one at a time, for the scans of lanes and of graphs.
 */
typedef struct
{
  WeftTrace *trace;
  WeftCatalog *catalog;
  WeftCursor *cursor;
  WeftAttributeId ids[WEFT_SCAN_N_ATTRIBUTES];
  WeftFieldType types[WEFT_SCAN_N_ATTRIBUTES];
  gboolean wants_properties;
  WeftVector texts;
  WeftVector keys;
  WeftVector fields;
} WeftScanner;

void _weft_scanner_note_property (WeftScanner *self, const WeftProperty *property);
void _weft_scanner_note_properties (WeftScanner *self, WeftPropertiesId properties);

const char *_weft_scanner_get_text (WeftScanner *self, WeftStringId string);
WeftContextId _weft_scanner_nest (WeftScanner *self,
                                  WeftContextId parent,
                                  WeftScanAttribute attribute,
                                  const char *text);
WeftContextId _weft_scanner_identify (WeftScanner *self,
                                      const char *kind,
                                      const char *name,
                                      const char *category);
void _weft_scanner_put_property (WeftScanner *self, const WeftProperty *property);
void _weft_scanner_put_properties (WeftScanner *self, WeftPropertiesId properties);

void _weft_scan_note_lanes (WeftScanner *scanner);
void _weft_scan_lanes (WeftScanner *scanner, const WeftRange *range);
void _weft_scan_note_graphs (WeftScanner *scanner);
void _weft_scan_graphs (WeftScanner *scanner);

static inline gboolean
_weft_scanner_wants (const WeftScanner *self, WeftScanAttribute attribute)
{
  return self->ids[attribute] != WEFT_NONE;
}

static inline void
_weft_scanner_put (WeftScanner *self, WeftScanAttribute attribute, guint64 bits)
{
  if (_weft_scanner_wants (self, attribute))
    *weft_vector_push (&self->fields, WeftField) =
        weft_field_number (self->ids[attribute], self->types[attribute], bits);
}

static inline void
_weft_scanner_put_string (WeftScanner *self, WeftScanAttribute attribute, WeftStringId string)
{
  if (_weft_scanner_wants (self, attribute) && string != 0)
    _weft_scanner_put (self, attribute, (guintptr) _weft_scanner_get_text (self, string));
}

/* Hands the record to the cursor. Either context may be %WEFT_NONE. */
static inline void
_weft_scanner_emit (WeftScanner *self, WeftContextId identity, WeftContextId path, WeftRef event)
{
  const WeftContextId contexts[] = { identity, path };
  WeftRecord record = {
    .contexts = contexts + (identity == WEFT_NONE),
    .n_contexts = (identity != WEFT_NONE) + (path != WEFT_NONE),
    .fields = self->fields.data,
    .n_fields = self->fields.length,
    .event = event,
  };

  weft_cursor_visit (self->cursor, &record);
  self->fields.length = 0;
}

G_END_DECLS
