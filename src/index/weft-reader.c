#include "config.h"

#include "index/weft-reader.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gi18n-lib.h>

#include "index/weft-directory.h"
#include "index/weft-reader-protocol.h"
#include "util/weft-codec.h"
#include "util/weft-install.h"

static GStrv
make_arguments (const WeftSurvey *survey, const char *path)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  g_autofree char *folder = weft_install_dup_library_folder ();
  g_autofree char *program = g_build_filename (folder, "weft-reader", NULL);
  g_autofree char *fingerprint = g_strdup_printf ("%" G_GUINT64_FORMAT, survey->fingerprint);
  GHashTableIter options;
  gpointer key, value;

  g_strv_builder_add_many (arguments, program, fingerprint, path != NULL ? path : "",
                           survey->format != NULL ? survey->format : "", NULL);

  g_hash_table_iter_init (&options, survey->options);
  while (g_hash_table_iter_next (&options, &key, &value))
    {
      g_autofree char *pair = g_strconcat (key, "=", value, NULL);

      g_strv_builder_add (arguments, pair);
    }

  g_strv_builder_add (arguments, "--");
  for (guint i = 0; i < survey->inputs->len; i++)
    g_strv_builder_add (arguments, g_file_peek_path (survey->inputs->pdata[i]));

  return g_strv_builder_end (arguments);
}

/* With descriptors left open, GLib can use posix_spawn() and need not copy the window's memory. */
static GSubprocess *
spawn (const WeftSurvey *survey, const char *path, int index_fd, int message_fd, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_INHERIT_FDS | G_SUBPROCESS_FLAGS_STDIN_INHERIT);
  g_auto (GStrv) arguments = make_arguments (survey, path);

  g_subprocess_launcher_take_fd (launcher, fcntl (index_fd, F_DUPFD_CLOEXEC, 0),
                                 WEFT_READER_INDEX_FD);
  g_subprocess_launcher_take_fd (launcher, message_fd, WEFT_READER_MESSAGE_FD);

  return g_subprocess_launcher_spawnv (launcher, (const char *const *) arguments, error);
}

/* Returns %NULL at the end of the stream, or if it is cancelled. */
static GBytes *
read_message (GInputStream *stream, WeftReaderMessageKind *kind, GCancellable *cancellable)
{
  WeftReaderMessage message;
  g_autofree char *bytes = NULL;
  gsize n_read;

  if (!g_input_stream_read_all (stream, &message, sizeof message, &n_read, cancellable, NULL)
      || n_read < sizeof message || (bytes = g_try_malloc (message.size + 1)) == NULL
      || !g_input_stream_read_all (stream, bytes, message.size, &n_read, cancellable, NULL)
      || n_read < message.size)
    return NULL;

  *kind = message.kind;

  return g_bytes_new_take (g_steal_pointer (&bytes), message.size);
}

static void
take_progress (const WeftLoadOptions *options, GBytes *bytes)
{
  const WeftProgress *progress = g_bytes_get_region (bytes, sizeof *progress, 0, 1);

  if (progress != NULL && options->progress != NULL)
    weft_progress_set (options->progress, progress->done, progress->total);
}

static void
take_snapshot (const WeftSurvey *survey,
               WeftBlockFile *file,
               const WeftLoadOptions *options,
               GBytes *bytes)
{
  g_autoptr (WeftTrace) snapshot = NULL;

  if (options->snapshot_func == NULL)
    return;

  weft_block_file_update_size (file);
  snapshot = weft_directory_read (survey, file, bytes, NULL);
  if (snapshot != NULL)
    options->snapshot_func (snapshot, options->snapshot_data);
}

static void
take_error (GBytes *bytes, GError **error)
{
  g_auto (WeftCodec) codec =
      weft_codec_for_reading (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL, NULL);
  GQuark domain = g_quark_from_string (weft_codec_string (&codec, NULL));
  int code = weft_codec_number (&codec, 0);

  g_set_error_literal (error, domain, code, weft_codec_string (&codec, NULL));
}

static gboolean
fail_from_death (const WeftSurvey *survey, GSubprocess *reader, GError **error)
{
  g_autofree char *name = g_filename_display_basename (survey->path);
  const char *cause = g_subprocess_get_if_signaled (reader)
                          ? g_strsignal (g_subprocess_get_term_sig (reader))
                          : _ ("it ended early");

  if (g_subprocess_get_if_signaled (reader) && g_subprocess_get_term_sig (reader) == SIGKILL)
    return weft_fail (error, WEFT_ERROR_LIMIT,
                      _ ("%s: Reading was stopped by the system, probably because memory ran out"),
                      name);

  return weft_fail (error, WEFT_ERROR_INVALID,
                    _ ("%s: The reader of this format (%s) crashed: %s. The trace is probably "
                       "damaged"),
                    name, _ (survey->loader->title), cause);
}

/**
 * weft_reader_run:
 * @file: empty
 * @path: (nullable): what @file is to be called
 *
 * weft_index_build() in another process. Cancelling ends that at once, even if it hangs.
 */
gboolean
weft_reader_run (const WeftSurvey *survey,
                 WeftBlockFile *file,
                 const char *path,
                 const WeftLoadOptions *options,
                 GCancellable *cancellable,
                 GError **error)
{
  WeftReaderMessageKind kind = WEFT_READER_PROGRESS;
  g_autoptr (GInputStream) messages = NULL;
  g_autoptr (GSubprocess) reader = NULL;
  int ends[2];

  if (!g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return FALSE;
  messages = g_unix_input_stream_new (ends[0], TRUE);
  reader = spawn (survey, path, weft_block_file_get_fd (file), ends[1], error);
  if (reader == NULL)
    return FALSE;

  for (GBytes *bytes; (bytes = read_message (messages, &kind, cancellable)) != NULL;)
    {
      if (kind == WEFT_READER_PROGRESS)
        take_progress (options, bytes);
      else if (kind == WEFT_READER_SNAPSHOT)
        take_snapshot (survey, file, options, bytes);
      else if (kind == WEFT_READER_FAILED)
        take_error (bytes, error);
      g_bytes_unref (bytes);

      if (kind == WEFT_READER_FAILED || kind == WEFT_READER_DONE)
        return kind == WEFT_READER_DONE;
    }

  g_subprocess_force_exit (reader);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  g_subprocess_wait (reader, NULL, NULL);

  return fail_from_death (survey, reader, error);
}
