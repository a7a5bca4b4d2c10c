#include "config.h"

#include "loading/weft-unpacker.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>

#include "util/weft-error.h"

#define BLOCK_SIZE (64 << 10)

/* Compilers' dumps shrink up to about 300 times. */
#define MAX_EXPANSION 1000
#define HARMLESS_SIZE (128 << 20)

struct _WeftUnpacker
{
  struct archive *archive;
  WeftGunzip *gunzip; /* before @archive, if the outermost layer is gzip */
  WeftReadFunc read;
  gpointer user_data;
  GError *read_error;

  char *block;
  gsize n_unread; /* of the head, which the first block holds */
  gboolean is_open;
};

gboolean
weft_unpacker_recognises (const char *head, gsize length)
{
  static const char *const signatures[] = { WEFT_GZIP_SIGNATURE, "BZh", "\xfd\x37zXZ",
                                            "\x28\xb5\x2f\xfd", "PK\x03\x04" };

  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (length >= strlen (signatures[i])
        && memcmp (head, signatures[i], strlen (signatures[i])) == 0)
      return TRUE;

  return FALSE;
}

/**
 * weft_unpacker_new:
 * @head: the bytes that were read already, and a NUL
 * @read: (scope forever): gives the rest
 *
 * Returns: (transfer full)
 */
WeftUnpacker *
weft_unpacker_new (const char *head, gsize length, WeftReadFunc read, gpointer user_data)
{
  WeftUnpacker *self = g_new0 (WeftUnpacker, 1);

  if (g_str_has_prefix (head, WEFT_GZIP_SIGNATURE))
    {
      self->gunzip = weft_gunzip_new (head, length, read, user_data);
      read = weft_gunzip_read;
      user_data = self->gunzip;
      length = 0;
    }

  self->read = read;
  self->user_data = user_data;
  self->block = memcpy (g_malloc (MAX (length, BLOCK_SIZE)), head, length);
  self->n_unread = length;

  self->archive = archive_read_new ();
  archive_read_support_filter_gzip (self->archive);
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_format_zip_streamable (self->archive);
  archive_read_support_format_empty (self->archive);
  archive_read_support_format_raw (self->archive);

  return self;
}

void
weft_unpacker_free (WeftUnpacker *self)
{
  archive_read_free (self->archive);
  g_clear_pointer (&self->gunzip, weft_gunzip_free);
  g_clear_error (&self->read_error);
  g_free (self->block);
  g_free (self);
}

/* A fault passes for the end, since libarchive would drop the bytes that it holds. */
static la_ssize_t
read_block (struct archive *archive, void *data, const void **block)
{
  WeftUnpacker *self = data;
  gssize length = self->n_unread;

  *block = self->block;
  self->n_unread = 0;
  if (length == 0 && self->read_error == NULL)
    length = self->read (self->user_data, self->block, BLOCK_SIZE, &self->read_error);

  return MAX (length, 0);
}

/* Archivers add folders, and macOS a hidden file beside each real one. */
static int
find_next_file (WeftUnpacker *self)
{
  struct archive_entry *entry;
  int status;

  while ((status = archive_read_next_header (self->archive, &entry)) == ARCHIVE_OK
         || status == ARCHIVE_WARN)
    {
      const char *path = archive_entry_pathname (entry);

      if (archive_entry_filetype (entry) != AE_IFDIR
          && (path == NULL || !g_str_has_prefix (path, "__MACOSX/")))
        return ARCHIVE_OK;
    }

  return status;
}

static gssize
fail (WeftUnpacker *self, GError **error)
{
  if (self->read_error != NULL)
    g_propagate_error (error, g_error_copy (self->read_error));
  else
    weft_fail_unpacking (error, archive_error_string (self->archive));

  return -1;
}

gssize
weft_unpacker_read (WeftUnpacker *self, char *buffer, gsize size, GError **error)
{
  gssize length;

  if (!self->is_open)
    {
      int status = archive_read_open (self->archive, self, NULL, read_block, NULL);

      if (status == ARCHIVE_OK)
        status = find_next_file (self);
      if (status != ARCHIVE_OK)
        return status == ARCHIVE_EOF && self->read_error == NULL ? 0 : fail (self, error);
      self->is_open = TRUE;
    }

  length = archive_read_data (self->archive, buffer, size);
  if (length < 0 || (length == 0 && self->read_error != NULL))
    return fail (self, error);

  if (length == 0 && find_next_file (self) == ARCHIVE_OK)
    {
      weft_fail (error, WEFT_ERROR_INVALID,
                 _ ("The archive holds several files; unpack it and open the folder"));
      return -1;
    }

  return length;
}

/* Stops a small file from filling the memory, or from taking hours. Sizes are of what was read. */
gboolean
weft_check_expansion (guint64 packed, guint64 unpacked, GError **error)
{
  return unpacked <= HARMLESS_SIZE || unpacked / MAX_EXPANSION <= packed
         || weft_fail (error, WEFT_ERROR_LIMIT,
                       _ ("The data unpacks to more than %d times its size; if it is meant to, "
                          "unpack it first"),
                       MAX_EXPANSION);
}
