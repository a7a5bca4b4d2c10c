#include "config.h"

#include "loading/weft-gunzip.h"

#include <glib/gi18n-lib.h>
#include <zlib.h>

#include "util/weft-error.h"

#define BLOCK_SIZE (64 << 10)
#define GZIP_WRAPPER 16

struct _WeftGunzip
{
  z_stream stream;
  int status; /* of the last call of inflate() */
  WeftReadFunc read;
  gpointer user_data;
  char *block;
};

/**
 * weft_fail_unpacking:
 * @cause: (nullable): in the words of the library that found it
 *
 * Returns: %FALSE
 */
gboolean
weft_fail_unpacking (GError **error, const char *cause)
{
  return weft_fail (error, WEFT_ERROR_INVALID, _ ("The compressed data is cut or damaged (%s)"),
                    cause != NULL ? cause : _ ("it ends early"));
}

/**
 * weft_gunzip_new:
 * @head: the bytes that were read already
 * @read: (scope forever): gives the rest
 *
 * Returns: (transfer full)
 */
WeftGunzip *
weft_gunzip_new (const char *head, gsize length, WeftReadFunc read, gpointer user_data)
{
  WeftGunzip *self = g_new0 (WeftGunzip, 1);

  self->read = read;
  self->user_data = user_data;
  self->block = memcpy (g_malloc (MAX (length, BLOCK_SIZE)), head, length);
  self->stream.next_in = (Bytef *) self->block;
  self->stream.avail_in = length;
  self->status = inflateInit2 (&self->stream, MAX_WBITS + GZIP_WRAPPER);

  return self;
}

void
weft_gunzip_free (WeftGunzip *self)
{
  inflateEnd (&self->stream);
  g_free (self->block);
  g_free (self);
}

/* A member may be followed by another, or by the zeroes that fill a block of an archive. */
static void
start_next_member (WeftGunzip *self)
{
  z_stream *stream = &self->stream;

  for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--)
    stream->next_in++;
  if (stream->avail_in > 0)
    self->status = inflateReset (stream);
}

/**
 * weft_gunzip_read:
 * @gunzip: (type WeftGunzip)
 *
 * A #WeftReadFunc. It fails only once all bytes before the fault have been given.
 */
gssize
weft_gunzip_read (gpointer gunzip, char *buffer, gsize size, GError **error)
{
  WeftGunzip *self = gunzip;
  z_stream *stream = &self->stream;

  stream->next_out = (Bytef *) buffer;
  stream->avail_out = size;

  for (;;)
    {
      gssize length;

      if (self->status == Z_STREAM_END)
        start_next_member (self);
      if (self->status == Z_OK || self->status == Z_BUF_ERROR)
        self->status = inflate (stream, Z_NO_FLUSH);
      if (stream->avail_out < size)
        return size - stream->avail_out;
      if (self->status != Z_OK && self->status != Z_BUF_ERROR && self->status != Z_STREAM_END)
        break;
      if (stream->avail_in > 0)
        continue;

      length = self->read (self->user_data, self->block, BLOCK_SIZE, error);
      if (length < 0 || (length == 0 && self->status == Z_STREAM_END))
        return length;
      if (length == 0)
        break;
      stream->next_in = (Bytef *) self->block;
      stream->avail_in = length;
    }

  weft_fail_unpacking (error, stream->msg);

  return -1;
}
