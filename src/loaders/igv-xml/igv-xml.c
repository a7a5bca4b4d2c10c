/* The Ideal Graph Visualizer's XML. Bytes pass through the mender, the tokenizer and the reader. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/igv-xml/mender.h"
#include "loaders/igv-xml/reader.h"
#include "loading/weft-loader.h"
#include "util/weft-format.h"

/* Expat alone takes three quarters of the time, so on long input it gets a thread to itself. */
#define THREADED_FROM (1 << 20)
#define MAX_BATCHES_AHEAD 4

typedef struct
{
  WeftBuilder *builder;
  char *origin;
  Mender mender;
  Tokenizer *tokenizer;
  Reader *reader;
  guint64 n_bytes;

  GThreadPool *tokenizing;
  GAsyncQueue *tokenized;
  guint n_ahead;
  GQueue spare_batches;
} Parser;

static void
batch_free (gpointer data)
{
  Batch *batch = data;

  g_string_free (batch->input, TRUE);
  weft_vector_clear (&batch->tokens);
  weft_vector_clear (&batch->characters);
  g_clear_error (&batch->error);
  g_free (batch);
}

static Batch *
take_batch (Parser *self, BatchKind kind)
{
  Batch *batch = g_queue_pop_head (&self->spare_batches);

  if (batch == NULL)
    {
      batch = g_new0 (Batch, 1);
      batch->input = g_string_new (NULL);
    }
  batch->kind = kind;
  g_string_truncate (batch->input, 0);

  return batch;
}

static void
tokenize (gpointer batch, gpointer data)
{
  Parser *self = data;

  tokenizer_run (self->tokenizer, batch);
  g_async_queue_push (self->tokenized, batch);
}

static gboolean
submit (Parser *self, Batch *batch, GError **error)
{
  guint allowed_ahead =
      self->tokenizing != NULL && batch->kind == BATCH_PART ? MAX_BATCHES_AHEAD : 0;

  if (self->tokenizing != NULL)
    g_thread_pool_push (self->tokenizing, batch, NULL);
  else
    tokenize (batch, self);

  for (self->n_ahead++; self->n_ahead > allowed_ahead; self->n_ahead--)
    {
      g_queue_push_head (&self->spare_batches, batch = g_async_queue_pop (self->tokenized));
      if (!reader_read (self->reader, batch, error))
        return FALSE;
    }

  return TRUE;
}

static gpointer
parser_open (WeftBuilder *builder, const char *origin)
{
  Parser *self = g_new0 (Parser, 1);

  self->builder = builder;
  self->origin = g_strdup (origin);
  self->tokenizer = tokenizer_new ();
  self->reader = reader_new (builder, origin);
  self->tokenized = g_async_queue_new_full (batch_free);

  return self;
}

static gboolean
parser_write (gpointer parser, const char *bytes, gsize length, GError **error)
{
  Parser *self = parser;
  Batch *batch = take_batch (self, BATCH_PART);

  if (self->tokenizing == NULL && self->n_bytes >= THREADED_FROM
      && weft_parallel_get_n_threads () > 1)
    self->tokenizing = g_thread_pool_new (tokenize, self, 1, TRUE, NULL);

  self->n_bytes += length;
  mender_write (&self->mender, bytes, length, batch->input);

  return submit (self, batch, error);
}

static gboolean
parser_flush (gpointer parser, GError **error)
{
  return submit (parser, take_batch (parser, BATCH_FLUSH), error);
}

static gboolean
parser_finish (gpointer parser, GError **error)
{
  Parser *self = parser;
  Batch *batch = take_batch (self, BATCH_LAST);

  mender_finish (&self->mender, batch->input);

  return submit (self, batch, error);
}

static gboolean
parser_has_content (gpointer parser)
{
  return reader_has_content (((Parser *) parser)->reader);
}

static void
parser_free (gpointer parser)
{
  Parser *self = parser;

  if (self->mender.n_replaced > 0)
    {
      g_autofree char *count = weft_format_count (self->mender.n_replaced);

      weft_builder_report (self->builder, WEFT_SEVERITY_NOTE,
                           _ ("%s: Bytes that are not text, shown as “�”: %s"), self->origin,
                           count);
    }

  if (self->tokenizing != NULL)
    g_thread_pool_free (self->tokenizing, FALSE, TRUE);
  g_async_queue_unref (self->tokenized);
  g_queue_clear_full (&self->spare_batches, batch_free);
  mender_clear (&self->mender);
  tokenizer_free (self->tokenizer);
  reader_free (self->reader);
  g_free (self->origin);
  g_free (self);
}

static const char *
parser_get_question (gpointer parser)
{
  return reader_get_announced_group (((Parser *) parser)->reader);
}

static void
parser_answer (gpointer parser, gboolean is_accepted)
{
  reader_answer (((Parser *) parser)->reader, is_accepted);
}

static const WeftFeed feed = {
  .port = 4444,
  .port_option = "port",
  .extension = "igv.xml",
  .open = parser_open,
  .write = parser_write,
  .flush = parser_flush,
  .finish = parser_finish,
  .has_content = parser_has_content,
  .free = parser_free,
  .handshake = &(const WeftHandshake){ "y", "n", parser_get_question, parser_answer },
};

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  const char *first_tag = strchr (head, '<');
  const char *document = strstr (head, "<graphDocument");
  const char *start = head + strspn (head, "\xef\xbb\xbf \t\r\n");

  if (document != NULL)
    return first_tag == start ? WEFT_CONFIDENCE_CERTAIN : WEFT_CONFIDENCE_POSSIBLE;
  if (g_str_has_prefix (start, "<graph name=") && strstr (start, "<nodes>") != NULL)
    return WEFT_CONFIDENCE_LIKELY;

  return WEFT_CONFIDENCE_NONE;
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  return weft_feed_load (&feed, request->sources[0], builder, error);
}

static const char *const patterns[] = { "*.xml", "*.igv", NULL };

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER,
    .id = "igv-xml",
    .title = N_ ("Ideal Graph Visualizer XML"),
    .patterns = patterns,
    .inputs = WEFT_INPUTS_EACH,
    .sniff = sniff,
    .load = load,
    .feed = &feed,
  };

  return &loader;
}
