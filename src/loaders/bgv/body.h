#pragma once

#include "loaders/bgv/pool.h"
#include "loaders/jvm-graphs/classifier.h"
#include "model/weft-string-cache.h"
#include "util/weft-id-map.h"

G_BEGIN_DECLS

/* A property as it is read, with what labels and nodes need besides. */
typedef struct
{
  WeftProperty property;
  WeftStringId short_text;
  WeftPositionId position;
} Value;

/**
 * BodyReader:
 * @values: a stack of #Value, since a value can be a graph with properties of its own
 *
 * Reads what a graph is made of. Each call changes nothing but the pool unless the cursor is still
 * sound at its end, so that it can be made again when more bytes have come.
 */
typedef struct
{
  Pool *pool;
  guint version;
  WeftGraphGroupId group;

  Classifier *classifier;
  WeftCatalog *catalog;
  WeftStringCache *strings;
  WeftIdMap numerals;
  WeftVector values;
  WeftVector ends; /* gint32: for each port of a node, a count and as many ids */
  WeftKeyedRows properties;
  GString *text;
} BodyReader;

void body_reader_init (BodyReader *self, WeftBuilder *builder, const char *origin);
void body_reader_clear (BodyReader *self);

/* The first two push onto the stack, and the third takes all from @first up off it. */
void body_reader_read_value (BodyReader *self, Cursor *cursor, WeftStringId key);
void body_reader_read_properties (BodyReader *self, Cursor *cursor);
WeftPropertiesId body_reader_store_properties (BodyReader *self, gsize first);

void body_reader_read_node (BodyReader *self, Cursor *cursor, WeftGraphBuilder *graph);
void body_reader_read_block (BodyReader *self, Cursor *cursor, WeftGraphBuilder *graph);

G_END_DECLS
