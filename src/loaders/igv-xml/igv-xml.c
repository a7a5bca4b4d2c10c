/* The Ideal Graph Visualizer's XML. Bytes pass through the mender, the tokenizer and the reader. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/igv-xml/mender.h"
#include "loaders/igv-xml/reader.h"
#include "loading/weft-loader.h"
#include "util/weft-format.h"

/* Expat takes three quarters of the time, so on long input other threads run it ahead. Reading
 * the tokens is the rest, and keeps up with no more threads than this. */
#define THREADED_FROM (1 << 20)
#define MAX_THREADS 6
#define BATCHES_PER_THREAD 3

typedef struct
{
  Batch batch;
  gboolean is_ready;
} Job;

typedef struct
{
  WeftBuilder *builder;
  char *origin;
  Mender mender;
  Tokenizer *tokenizer;
  Reader *reader;
  guint64 n_bytes;

  Job *filling;
  GQueue submitted;
  GQueue spare;
  guint n_threads;
  GThreadPool *guessers;
  GAsyncQueue *guessed;
} Parser;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_string_free (job->batch.input, TRUE);
  weft_vector_clear (&job->batch.tokens);
  weft_vector_clear (&job->batch.characters);
  g_clear_error (&job->batch.error);
  g_free (job);
}

static Job *
take_job (Parser *self)
{
  Job *job = g_queue_pop_head (&self->spare);

  if (job == NULL)
    {
      job = g_new0 (Job, 1);
      job->batch.input = g_string_new (NULL);
    }
  g_string_truncate (job->batch.input, 0);
  job->batch.starts_in = ELEMENT_OUTSIDE;
  job->batch.is_guessed = FALSE;

  return job;
}

static void
guess (gpointer job, gpointer guessed)
{
  tokenizer_guess (&((Job *) job)->batch);
  g_async_queue_push (guessed, job);
}

static gboolean
read_oldest (Parser *self, GError **error)
{
  Job *job = g_queue_pop_head (&self->submitted);

  g_queue_push_head (&self->spare, job);
  while (!job->is_ready)
    ((Job *) g_async_queue_pop (self->guessed))->is_ready = TRUE;
  tokenizer_run (self->tokenizer, &job->batch);

  return reader_read (self->reader, &job->batch, error);
}

static gboolean
submit (Parser *self, BatchKind kind, GError **error)
{
  gboolean runs_ahead = self->guessers != NULL && kind == BATCH_PART;
  Job *job = self->filling;
  GString *input = job->batch.input;

  self->filling = take_job (self);
  if (runs_ahead)
    {
      gsize cut = tokenizer_find_cut (input, &self->filling->batch.starts_in);

      g_string_append_len (self->filling->batch.input, input->str + cut,
                           (gssize) (input->len - cut));
      g_string_truncate (input, cut);
    }

  job->batch.kind = kind;
  job->is_ready =
      job->batch.starts_in == ELEMENT_OUTSIDE || self->filling->batch.starts_in == ELEMENT_OUTSIDE;
  if (!job->is_ready)
    g_thread_pool_push (self->guessers, job, NULL);
  g_queue_push_tail (&self->submitted, job);

  while (self->submitted.length > (runs_ahead ? self->n_threads * BATCHES_PER_THREAD : 0))
    if (!read_oldest (self, error))
      return FALSE;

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
  self->filling = take_job (self);
  self->guessed = g_async_queue_new ();

  return self;
}

static gboolean
parser_write (gpointer parser, const char *bytes, gsize length, GError **error)
{
  Parser *self = parser;

  if (self->guessers == NULL && self->n_bytes >= THREADED_FROM && self->mender.is_utf8)
    {
      self->n_threads = MIN (weft_parallel_get_n_threads (), MAX_THREADS);
      self->guessers = g_thread_pool_new (guess, self->guessed, (int) self->n_threads, FALSE, NULL);
    }

  self->n_bytes += length;
  mender_write (&self->mender, bytes, length, self->filling->batch.input);

  return submit (self, BATCH_PART, error);
}

static gboolean
parser_flush (gpointer parser, GError **error)
{
  return submit (parser, BATCH_FLUSH, error);
}

static gboolean
parser_finish (gpointer parser, GError **error)
{
  Parser *self = parser;

  mender_finish (&self->mender, self->filling->batch.input);

  return submit (self, BATCH_LAST, error);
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

  if (self->mender.has_hole)
    {
      weft_builder_report (
          self->builder, WEFT_SEVERITY_LOSS,
          _ ("%s: Part of the file is zeroes, as after a crash, and what stood there is missing"),
          self->origin);
    }
  else if (self->mender.n_replaced > 0)
    {
      g_autofree char *count = weft_format_count (self->mender.n_replaced);

      weft_builder_report (self->builder, WEFT_SEVERITY_NOTE,
                           _ ("%s: Bytes that are not text, shown as “�”: %s"), self->origin,
                           count);
    }

  if (self->guessers != NULL)
    g_thread_pool_free (self->guessers, FALSE, TRUE);
  g_async_queue_unref (self->guessed);
  job_free (self->filling);
  g_queue_clear_full (&self->submitted, job_free);
  g_queue_clear_full (&self->spare, job_free);
  mender_clear (&self->mender);
  tokenizer_free (self->tokenizer);
  reader_free (self->reader);
  g_free (self->origin);
  g_free (self);
}

static const char *
parser_get_question (gpointer parser, gboolean *is_certain)
{
  return reader_get_question (((Parser *) parser)->reader, is_certain);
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
  const char *start = head + strspn (head, " \t\r\n");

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
