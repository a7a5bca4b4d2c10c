/* Graal's binary graphs. Records have no lengths, so the stream is read in small steps, and a step
 * that runs out of bytes is taken back and tried again when more have come. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/bgv/inlining.h"
#include "loaders/bgv/labels.h"
#include "loading/weft-loader.h"
#include "util/weft-format.h"

#define MAGIC "BIGV"
#define NEWEST_VERSION 8
#define TITLE_FORMATS_SINCE 2

/* For one node with its properties, or the head of a graph or a group. */
#define MAX_STEP_SIZE (256 << 20)

/* Real streams make about as much text as they have bytes. */
#define FIRST_TEXT_CREDIT (16 << 20)
#define TEXT_CREDIT_PER_BYTE 64

typedef enum
{
  RECORD_GROUP,
  RECORD_GRAPH,
  RECORD_CLOSE,
  RECORD_DOCUMENT,
  RECORD_HEADER = 'B',
} Record;

typedef enum
{
  STAGE_RECORDS,
  STAGE_NODES,
  STAGE_BLOCKS,
} Stage;

typedef struct
{
  WeftStringId name;
  Inlining inlining;
} OpenGroup;

typedef struct
{
  WeftBuilder *builder;
  WeftGraphStore *store;
  BodyReader body;
  GArray *groups; /* OpenGroup */
  gboolean has_content;

  GByteArray *unread;
  guint64 offset; /* of the unread bytes */
  gsize n_tried;  /* how many of them were too few for the next step */
  gint64 text_credit;

  Stage stage;
  guint32 n_left; /* nodes or blocks */
  WeftGraphBuilder *graph;
  WeftGraphInfo graph_info;
} Parser;

static OpenGroup *
get_innermost_group (Parser *self)
{
  return self->groups->len > 0 ? &g_array_index (self->groups, OpenGroup, self->groups->len - 1)
                               : NULL;
}

static void
keep_groups (Parser *self, guint count)
{
  g_array_set_size (self->groups, count);
  self->body.group = count > 0 ? get_innermost_group (self)->inlining.group : WEFT_NONE;
}

static void
read_header (Parser *self, Cursor *cursor)
{
  const guint8 *magic = cursor_take (cursor, strlen (MAGIC));
  guint major = cursor_read (cursor, 1);
  guint minor = cursor_read (cursor, 1);

  if (!cursor_is_sound (cursor))
    return;

  if (memcmp (magic, MAGIC, strlen (MAGIC)) != 0)
    cursor_fail (cursor, _ ("The header is not that of a BGV stream"));
  else if (major == 0 || major > NEWEST_VERSION)
    weft_fail (&cursor->error, WEFT_ERROR_UNSUPPORTED,
               _ ("This is BGV %u.%u, and Weft reads versions 1 to %u"), major, minor,
               NEWEST_VERSION);
  if (!cursor_is_sound (cursor))
    return;

  keep_groups (self, 0);
  g_clear_pointer (&self->body.pool, pool_free);
  self->body.pool = pool_new (self->builder, major);
  self->body.version = major;
}

static void
read_group (Parser *self, Cursor *cursor)
{
  OpenGroup group = { .name = pool_read (self->body.pool, cursor).text,
                      .inlining.store = self->store };
  PoolValue method;

  /* The short name and the call site add nothing to the name and the method. */
  pool_read (self->body.pool, cursor);
  method = pool_read (self->body.pool, cursor);
  cursor_read_int (cursor);
  body_reader_read_properties (&self->body, cursor);

  if (cursor_is_sound (cursor) && self->groups->len == MAX_DEPTH)
    weft_fail (&cursor->error, WEFT_ERROR_LIMIT, _ ("Groups are nested more than %u deep"),
               MAX_DEPTH);
  if (!cursor_is_sound (cursor))
    return;

  group.inlining.group = classifier_add_group (self->body.classifier, self->body.group, group.name,
                                               body_reader_store_properties (&self->body, 0));
  if (method.kind == POOL_METHOD)
    inlining_add_root (&group.inlining, method.method);
  g_array_append_val (self->groups, group);
  self->body.group = group.inlining.group;
  self->has_content = TRUE;
}

static WeftStringId
read_title (Parser *self, Cursor *cursor)
{
  BodyReader *body = &self->body;
  gint32 dump_id = cursor_read_int (cursor);
  gsize length;
  const char *bytes = cursor_read_bytes (cursor, &length);
  g_autofree char *format = g_utf8_make_valid (bytes, (gssize) length);
  WeftStringId title;

  for (guint32 n = cursor_read_count (cursor); n > 0 && cursor_is_sound (cursor); n--)
    body_reader_read_value (body, cursor, 0);
  title = make_graph_title (body, format, 0);

  body->values.length = 0;
  if (dump_id >= 0)
    *weft_vector_push (&body->values, Value) = (Value){
      .property = weft_property_integer (weft_catalog_add_string (body->catalog, "dumpId"), dump_id)
    };

  return title;
}

static void
read_graph_head (Parser *self, Cursor *cursor)
{
  BodyReader *body = &self->body;
  WeftStringId title = body->version >= TITLE_FORMATS_SINCE ? read_title (self, cursor)
                                                            : pool_read (body->pool, cursor).text;

  body_reader_read_properties (body, cursor);
  self->graph_info = (WeftGraphInfo){ .group = body->group, .name = title };
  self->n_left = cursor_read_count (cursor);
  if (!cursor_is_sound (cursor))
    return;

  self->graph_info.properties = body_reader_store_properties (body, 0);
  weft_graph_builder_clear (self->graph);
  self->stage = STAGE_NODES;
}

static void
read_record (Parser *self, Cursor *cursor)
{
  Record record;

  if (!cursor_has (cursor, 1, 1))
    return;
  if (*cursor->next == RECORD_HEADER || self->body.pool == NULL)
    {
      read_header (self, cursor);
      return;
    }

  switch (record = cursor_read (cursor, 1))
    {
    case RECORD_GROUP:
      read_group (self, cursor);
      break;
    case RECORD_GRAPH:
      read_graph_head (self, cursor);
      break;
    case RECORD_CLOSE:
      if (self->groups->len == 0)
        cursor_fail (cursor, _ ("A group is closed where none is open"));
      else
        keep_groups (self, self->groups->len - 1);
      break;
    case RECORD_DOCUMENT:
      body_reader_read_properties (&self->body, cursor);
      if (cursor_is_sound (cursor))
        classifier_set_document (self->body.classifier,
                                 body_reader_store_properties (&self->body, 0));
      break;
    default:
      cursor_fail (cursor, _ ("A record is of the unknown kind %u"), record);
      break;
    }
}

static void
end_graph (Parser *self)
{
  const WeftGraph *graph = classifier_commit (self->body.classifier, self->graph, self->graph_info);

  if (self->groups->len > 0)
    inlining_add_graph (&get_innermost_group (self)->inlining, graph);
  self->has_content = TRUE;
  self->stage = STAGE_RECORDS;
}

static void
take_step (Parser *self, Cursor *cursor)
{
  if (self->stage == STAGE_RECORDS)
    read_record (self, cursor);
  else if (self->n_left > 0)
    {
      (self->stage == STAGE_NODES ? body_reader_read_node
                                  : body_reader_read_block) (&self->body, cursor, self->graph);
      self->n_left -= cursor_is_sound (cursor);
    }
  else if (self->stage == STAGE_NODES)
    {
      self->n_left = cursor_read_count (cursor);
      if (cursor_is_sound (cursor))
        self->stage = STAGE_BLOCKS;
    }
  else
    end_graph (self);
}

static gboolean
parser_flush (gpointer parser, GError **error)
{
  Parser *self = parser;
  const guint8 *start = self->unread->data;
  Cursor cursor = { .next = start,
                    .end = start + self->unread->len,
                    .text_credit = self->text_credit };
  gsize n_read = 0;

  for (take_step (self, &cursor); cursor_is_sound (&cursor); take_step (self, &cursor))
    {
      n_read = cursor.next - start;
      self->text_credit = cursor.text_credit;
      pool_keep (self->body.pool);
    }

  if (cursor.error == NULL && self->unread->len - n_read > MAX_STEP_SIZE)
    weft_fail (&cursor.error, WEFT_ERROR_LIMIT, _ ("One node or record is larger than %u MiB"),
               MAX_STEP_SIZE >> 20);
  if (cursor.error != NULL)
    {
      g_autofree char *place = weft_format_count (
          self->offset + (cursor.is_short ? n_read : (gsize) (cursor.next - start)));

      g_propagate_prefixed_error (error, cursor.error, _ ("Byte %s: "), place);
      return FALSE;
    }

  if (self->body.pool != NULL)
    pool_take_back (self->body.pool);
  self->body.values.length = 0;
  self->offset += n_read;
  self->n_tried = g_byte_array_remove_range (self->unread, 0, n_read)->len;

  return TRUE;
}

static gboolean
parser_write (gpointer parser, const char *bytes, gsize length, GError **error)
{
  Parser *self = parser;

  g_byte_array_append (self->unread, (const guint8 *) bytes, length);
  self->text_credit += (gint64) length * TEXT_CREDIT_PER_BYTE;

  /* Waiting for twice the bytes keeps the retries of a long step linear. */
  return self->unread->len < 2 * self->n_tried || parser_flush (self, error);
}

static gboolean
parser_finish (gpointer parser, GError **error)
{
  Parser *self = parser;
  g_autofree char *size = weft_format_count (self->offset + self->unread->len);

  if (!parser_flush (self, error))
    return FALSE;

  if (self->stage != STAGE_RECORDS)
    return weft_fail (error, WEFT_ERROR_INVALID, _ ("Cut at byte %s, inside the graph “%s”"), size,
                      weft_catalog_get_string (self->body.catalog, self->graph_info.name));
  if (self->groups->len > 0)
    return weft_fail (
        error, WEFT_ERROR_INVALID, _ ("Cut at byte %s, before the end of the group “%s”"), size,
        weft_catalog_get_string (self->body.catalog, get_innermost_group (self)->name));
  if (self->unread->len > 0 || self->body.pool == NULL)
    return weft_fail (error, WEFT_ERROR_INVALID, _ ("Cut at byte %s, inside a record"), size);

  return TRUE;
}

static void
clear_open_group (gpointer group)
{
  inlining_clear (&((OpenGroup *) group)->inlining);
}

static gpointer
parser_open (WeftBuilder *builder, const char *origin)
{
  Parser *self = g_new0 (Parser, 1);

  self->builder = builder;
  self->store = weft_builder_get_graphs (builder);
  body_reader_init (&self->body, builder, origin);
  self->groups = g_array_new (FALSE, FALSE, sizeof (OpenGroup));
  g_array_set_clear_func (self->groups, clear_open_group);
  self->text_credit = FIRST_TEXT_CREDIT;
  self->unread = g_byte_array_sized_new (1);
  self->graph = weft_graph_builder_new (self->store);

  return self;
}

static gboolean
parser_has_content (gpointer parser)
{
  return ((Parser *) parser)->has_content;
}

static void
parser_free (gpointer parser)
{
  Parser *self = parser;

  body_reader_clear (&self->body);
  g_array_unref (self->groups);
  g_byte_array_unref (self->unread);
  weft_graph_builder_free (self->graph);
  g_free (self);
}

static const WeftFeed feed = {
  .port = 4445,
  .port_option = "bgv-port",
  .extension = "bgv",
  .open = parser_open,
  .write = parser_write,
  .flush = parser_flush,
  .finish = parser_finish,
  .has_content = parser_has_content,
  .free = parser_free,
};

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  return g_str_has_prefix (head, MAGIC) ? WEFT_CONFIDENCE_CERTAIN : WEFT_CONFIDENCE_NONE;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  return weft_feed_load (&feed, request->sources[0], builder, error);
}

static const char *const patterns[] = { "*.bgv", NULL };

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "bgv",
    .title = N_ ("Graal binary graphs"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_EACH,
    .sniff = sniff,
    .load = load,
    .feed = &feed,
  };

  return &loader;
}
