#include "config.h"

#include "cli/weft-cli-progress.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#define INTERVAL (300 * G_TIME_SPAN_MILLISECOND)

static gpointer
show_progress (gpointer data)
{
  WeftProgressLine *self = data;

  while (g_async_queue_timeout_pop (self->stop, INTERVAL) == NULL)
    fprintf (stderr, "\r%s %3.0f%%", _ ("Reading…"),
             100 * weft_progress_get_fraction (&self->progress));
  fputs ("\r\033[K", stderr);

  return NULL;
}

/**
 * weft_progress_line_new:
 *
 * Returns: (transfer full)
 */
WeftProgressLine *
weft_progress_line_new (gboolean is_shown)
{
  WeftProgressLine *self = g_new0 (WeftProgressLine, 1);

  self->stop = g_async_queue_new ();
  if (is_shown && isatty (STDERR_FILENO))
    self->display = g_thread_new ("weft-progress", show_progress, self);

  return self;
}

void
weft_progress_line_free (WeftProgressLine *self)
{
  g_async_queue_push (self->stop, self);
  g_clear_pointer (&self->display, g_thread_join);
  g_async_queue_unref (self->stop);
  g_free (self);
}
