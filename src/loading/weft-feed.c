#include "config.h"

#include "loading/weft-feed.h"

#include <glib/gi18n-lib.h>

#define CHUNK_SIZE (256 << 10)

static gboolean
pump (const WeftFeed *self, gpointer parser, WeftSource *source, GError **error)
{
  for (;;)
    {
      gsize length;
      const char *bytes = weft_source_peek (source, 1, &length, error);

      if (bytes == NULL)
        {
          /* The source's error is the cause, but what came before it still counts. */
          self->finish (parser, NULL);
          return FALSE;
        }
      if (length == 0)
        return self->finish (parser, error);

      length = MIN (length, CHUNK_SIZE);
      if (!self->write (parser, bytes, length, error))
        return FALSE;
      weft_source_skip (source, length);
    }
}

/**
 * weft_feed_load:
 *
 * Pushes all of @source through a parser: the `load` of a loader that has a feed. Damage after a
 * sound start is reported as a loss.
 */
gboolean
weft_feed_load (const WeftFeed *self, WeftSource *source, WeftBuilder *builder, GError **error)
{
  gpointer parser = self->open (builder, weft_source_get_name (source));
  g_autoptr (GError) damage = NULL;
  gboolean is_whole = pump (self, parser, source, &damage);
  gboolean has_content = self->has_content (parser);

  self->free (parser);
  if (is_whole)
    return TRUE;

  if (!has_content || g_error_matches (damage, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_steal_pointer (&damage));
      return FALSE;
    }

  weft_builder_report (builder, WEFT_SEVERITY_LOSS, _ ("%s: %s. All that came before is shown"),
                       weft_source_get_name (source), damage->message);

  return TRUE;
}
