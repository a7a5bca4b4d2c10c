/* The program weft-reader. See weft-reader-protocol.h. */

#include "config.h"

#include <gio/gunixoutputstream.h>
#include <signal.h>
#include <stdlib.h>

#include "index/weft-directory.h"
#include "index/weft-index-places.h"
#include "index/weft-reader-protocol.h"
#include "loading/weft-loader-options.h"
#include "loading/weft-option.h"
#include "util/weft-codec.h"
#include "util/weft-install.h"

#define PROGRESS_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

enum
{
  ARGUMENT_FINGERPRINT = 1,
  ARGUMENT_PATH,
  ARGUMENT_FORMAT,
  ARGUMENT_OPTIONS,
};

typedef struct
{
  WeftSurvey *survey;
  WeftBlockFile *file;
  WeftProgress progress;
  GMutex mutex;
  GOutputStream *messages;
  GAsyncQueue *stop;
} Reader;

/* When nobody listens any more, there is no reason to go on. */
static void
send_message (Reader *self, WeftReaderMessageKind kind, gconstpointer bytes, gsize size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  WeftReaderMessage head = { kind, size };

  /* Not with writev, where GLib 2.74 warns if the pipe is broken. */
  if (!g_output_stream_write_all (self->messages, &head, sizeof head, NULL, NULL, NULL)
      || (size > 0 && !g_output_stream_write_all (self->messages, bytes, size, NULL, NULL, NULL)))
    _exit (EXIT_FAILURE);
}

static gpointer
send_progress (gpointer data)
{
  Reader *self = data;

  while (g_async_queue_timeout_pop (self->stop, PROGRESS_INTERVAL) == NULL)
    {
      WeftProgress now = { g_atomic_pointer_get (&self->progress.total),
                           g_atomic_pointer_get (&self->progress.done) };

      send_message (self, WEFT_READER_PROGRESS, &now, sizeof now);
    }

  return NULL;
}

static void
send_snapshot (WeftTrace *snapshot, gpointer data)
{
  Reader *self = data;
  g_autoptr (GPtrArray) no_offers = weft_option_array_new ();
  g_auto (WeftVector) bytes = weft_directory_write (self->survey, self->file, snapshot, no_offers);

  if (weft_block_file_check (self->file, NULL))
    send_message (self, WEFT_READER_SNAPSHOT, bytes.data, bytes.length);
}

static void
send_error (Reader *self, const GError *error)
{
  g_auto (WeftCodec) codec = weft_codec_for_writing (NULL);

  weft_codec_string (&codec, g_quark_to_string (error->domain));
  weft_codec_number (&codec, error->code);
  weft_codec_string (&codec, error->message);
  send_message (self, WEFT_READER_FAILED, codec.output.data, codec.output.length);
}

static WeftSurvey *
parse_arguments (char **argv, GError **error)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) options = NULL;
  char **next = argv + ARGUMENT_OPTIONS;
  WeftSurvey *survey;

  while (!g_str_equal (*next, "--"))
    next++;
  for (*next++ = NULL; *next != NULL; next++)
    g_ptr_array_add (inputs, g_file_new_for_path (*next));

  options = weft_parse_loader_options (argv + ARGUMENT_OPTIONS, NULL);
  survey = weft_survey_new (
      (GFile *const *) inputs->pdata, inputs->len,
      &(WeftLoadOptions){ .format = *argv[ARGUMENT_FORMAT] != '\0' ? argv[ARGUMENT_FORMAT] : NULL,
                          .options = options },
      error);

  if (survey != NULL)
    survey->fingerprint = g_ascii_strtoull (argv[ARGUMENT_FINGERPRINT], NULL, 10);

  return survey;
}

static gboolean
build (Reader *self, char **argv, GError **error)
{
  const char *path = argv[ARGUMENT_PATH];
  g_autoptr (WeftThrift) thrift = *path != '\0' ? weft_index_limit_memory (path) : NULL;
  g_autoptr (WeftSurvey) survey = parse_arguments (argv, error);
  g_autoptr (WeftBlockFile) file =
      weft_block_file_new (WEFT_READER_INDEX_FD, weft_team_get_alone ());

  self->survey = survey;
  self->file = file;

  return survey != NULL
         && weft_index_build (survey, file,
                              &(WeftLoadOptions){ .progress = &self->progress,
                                                  .snapshot_func = send_snapshot,
                                                  .snapshot_data = self },
                              NULL, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GOutputStream) messages = NULL;
  g_autoptr (GAsyncQueue) stop = g_async_queue_new ();
  g_autoptr (GError) error = NULL;
  Reader self = { .stop = stop };
  GThread *meter;

  if (argc <= ARGUMENT_OPTIONS + 1
      || !g_strv_contains ((const char *const *) argv + ARGUMENT_OPTIONS, "--"))
    {
      g_printerr ("This program is only for Weft to run\n");
      return EXIT_FAILURE;
    }

  weft_install_init_locale ();
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  signal (SIGXFSZ, SIG_IGN);
  self.messages = messages = g_unix_output_stream_new (WEFT_READER_MESSAGE_FD, FALSE);

  meter = g_thread_new ("weft-progress", send_progress, &self);
  if (build (&self, argv, &error))
    send_message (&self, WEFT_READER_DONE, NULL, 0);
  else
    send_error (&self, error);
  g_async_queue_push (stop, &self);
  g_thread_join (meter);

  return EXIT_SUCCESS;
}
