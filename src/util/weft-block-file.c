#include "config.h"

#include "util/weft-block-file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <xxhash.h>

#define SMALLEST_VIEW (1 << 20)
#define MOST_VIEWS 48

/* Small enough to be in the cache still when the kernel copies what was just hashed. */
#define PIECE_SIZE (512 << 10)
#define LARGEST_GATHERED (32 << 10)
#define WRITEBACK_SIZE (32 << 20)

/* Ranks never share a page, which a network file system may write back whole. */
#define SHARED_PAGE 4096

/* Asking the team for room takes a millisecond, so small blocks come from batches. These grow with
 * what the rank has written, which keeps their unused ends a small part of the file. */
#define SMALLEST_BATCH (1 << 20)
#define BATCHES_SO_FAR 16
#define LEAST_BLOCKS_IN_BATCH 8

/* A mapping from the start of the file. A larger one follows when the file outgrows it. */
typedef struct
{
  const char *start;
  gsize size;
} View;

struct _WeftBlockFile
{
  int fd;
  const WeftTeam *team;
  GCancellable *cancellable;

  GMutex mutex;
  guint64 next;      /* where the next block goes */
  guint64 batch_end; /* in a team, the end of what this rank has reserved */
  guint64 n_reserved;
  guint64 unflushed;
  WeftVector extents;
  int failure; /* an errno */

  /* These only grow, so they are read without the lock. */
  gsize size;
  View views[MOST_VIEWS];
  guint n_views;
};

typedef struct
{
  WeftBlockFile *file;
  guint64 offset;
  XXH3_state_t *hash;
  WeftVector gathered;
} Appending;

/**
 * weft_block_file_new:
 * @fd: (transfer full): an empty file to write, or any to read
 *
 * Returns: (transfer full)
 */
WeftBlockFile *
weft_block_file_new (int fd, const WeftTeam *team)
{
  WeftBlockFile *self = g_atomic_rc_box_new0 (WeftBlockFile);

  self->fd = fd;
  self->team = team;
  self->cancellable = g_cancellable_new ();
  self->next = WEFT_BLOCK_FILE_HEAD_SIZE;
  g_mutex_init (&self->mutex);

  return self;
}

WeftBlockFile *
weft_block_file_ref (WeftBlockFile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_block_file_finalize (gpointer data)
{
  WeftBlockFile *self = data;

  for (guint i = 0; i < self->n_views; i++)
    munmap ((gpointer) self->views[i].start, self->views[i].size);
  close (self->fd);
  g_object_unref (self->cancellable);
  weft_vector_clear (&self->extents);
  g_mutex_clear (&self->mutex);
}

void
weft_block_file_unref (WeftBlockFile *self)
{
  g_atomic_rc_box_release_full (self, weft_block_file_finalize);
}

int
weft_block_file_get_fd (WeftBlockFile *self)
{
  return self->fd;
}

const WeftTeam *
weft_block_file_get_team (WeftBlockFile *self)
{
  return self->team;
}

/**
 * weft_block_file_get_cancellable:
 *
 * Returns: (transfer none): for whatever fills the file; it is cancelled when a write fails
 */
GCancellable *
weft_block_file_get_cancellable (WeftBlockFile *self)
{
  return self->cancellable;
}

static void
fail (WeftBlockFile *self, int code)
{
  g_atomic_int_compare_and_exchange (&self->failure, 0, code);
  g_cancellable_cancel (self->cancellable);
}

static void
write_at (WeftBlockFile *self, const char *bytes, gsize size, guint64 offset)
{
  while (size > 0 && g_atomic_int_get (&self->failure) == 0)
    {
      gssize written = TEMP_FAILURE_RETRY (pwrite (self->fd, bytes, size, offset));

      if (written <= 0)
        {
          fail (self, written < 0 ? errno : ENOSPC);
          return;
        }
      bytes += written;
      size -= written;
      offset += written;
    }
}

static guint64
reserve_pages (WeftBlockFile *self, guint64 size)
{
  return SHARED_PAGE + self->team->reserve ((size + SHARED_PAGE - 1) / SHARED_PAGE * SHARED_PAGE);
}

static guint64
reserve (WeftBlockFile *self, guint64 size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->n_reserved += size;
  if (self->team->size > 1 && self->next + size > self->batch_end)
    {
      guint64 batch = MAX (self->n_reserved / BATCHES_SO_FAR, SMALLEST_BATCH);

      if (size > batch / LEAST_BLOCKS_IN_BATCH)
        return reserve_pages (self, size);
      self->next = reserve_pages (self, batch);
      self->batch_end = self->next + batch;
    }
  self->next += size;

  return self->next - size;
}

static void
put (Appending *self, const char *bytes, gsize size)
{
  for (gsize done = 0; done < size; done += PIECE_SIZE)
    {
      XXH3_64bits_update (self->hash, bytes + done, MIN (size - done, PIECE_SIZE));
      write_at (self->file, bytes + done, MIN (size - done, PIECE_SIZE), self->offset + done);
    }
  self->offset += size;
}

static void
put_gathered (Appending *self)
{
  put (self, self->gathered.data, self->gathered.length);
  self->gathered.length = 0;
}

static void
put_block (Appending *self, const GOutputVector *block)
{
  static const char padding[WEFT_BLOCK_ALIGNMENT];

  if (block->size > LARGEST_GATHERED || self->gathered.length > PIECE_SIZE)
    put_gathered (self);
  if (block->size > LARGEST_GATHERED)
    put (self, block->buffer, block->size);
  else
    weft_vector_append (&self->gathered, block->buffer, block->size, 1);

  weft_vector_append (&self->gathered, padding, weft_block_align (block->size) - block->size, 1);
}

/* The disk starts early, so that little is left to wait for at the end. */
static void
note_extent (WeftBlockFile *self, const WeftExtent *extent)
{
  gboolean starts_disk;

  g_mutex_lock (&self->mutex);
  *weft_vector_push (&self->extents, WeftExtent) = *extent;
  g_atomic_pointer_set (&self->size, MAX (self->size, extent->offset + extent->size));
  self->unflushed += extent->size;
  starts_disk = self->unflushed >= WRITEBACK_SIZE;
  if (starts_disk)
    self->unflushed = 0;
  g_mutex_unlock (&self->mutex);

  if (starts_disk)
    sync_file_range (self->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
}

/**
 * weft_block_file_append:
 * @blocks: (array length=count): written one after the other, each aligned
 *
 * Returns: where they are; the offset is 0 after a failure
 */
WeftExtent
weft_block_file_append (WeftBlockFile *self, const GOutputVector *blocks, gsize count)
{
  Appending appending = { .file = self, .hash = XXH3_createState () };
  WeftExtent extent = { 0 };

  for (gsize i = 0; i < count; i++)
    extent.size += weft_block_align (blocks[i].size);
  appending.offset = extent.offset = reserve (self, extent.size);

  XXH3_64bits_reset (appending.hash);
  for (gsize i = 0; i < count; i++)
    put_block (&appending, &blocks[i]);
  put_gathered (&appending);
  extent.checksum = XXH3_64bits_digest (appending.hash);

  XXH3_freeState (appending.hash);
  weft_vector_clear (&appending.gathered);
  if (g_atomic_int_get (&self->failure) != 0)
    return (WeftExtent){ 0 };

  note_extent (self, &extent);

  return extent;
}

void
weft_block_file_write_head (WeftBlockFile *self, gconstpointer head, gsize size)
{
  g_return_if_fail (size <= WEFT_BLOCK_FILE_HEAD_SIZE);

  write_at (self, head, size, 0);
}

/* Waits until all is on the disk, where other machines see it and a loss of power leaves it. */
void
weft_block_file_sync (WeftBlockFile *self)
{
  if (fdatasync (self->fd) != 0)
    fail (self, errno);
}

/* Fails if anything has. */
gboolean
weft_block_file_check (WeftBlockFile *self, GError **error)
{
  int code = g_atomic_int_get (&self->failure);

  if (code != 0)
    g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));

  return code == 0;
}

/**
 * weft_block_file_steal_extents:
 *
 * Returns: (transfer full) (element-type WeftExtent): what this process has appended
 */
WeftVector
weft_block_file_steal_extents (WeftBlockFile *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return weft_vector_steal (&self->extents);
}

/* Takes in what other processes have written, and returns the size of the file. */
guint64
weft_block_file_update_size (WeftBlockFile *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  struct stat status;

  /* Reading ahead may have kept zeroes where others have written since. NFS drops them on a lock.
   */
  if (self->team->size > 1 && self->team->rank == 0)
    flock (self->fd, LOCK_EX | LOCK_NB);

  if (fstat (self->fd, &status) == 0)
    g_atomic_pointer_set (&self->size, MAX (self->size, (gsize) status.st_size));

  return self->size;
}

static const View *
find_view (WeftBlockFile *self, gsize end)
{
  guint count = g_atomic_int_get (&self->n_views);

  return count > 0 && self->views[count - 1].size >= end ? &self->views[count - 1] : NULL;
}

static const View *
add_view (WeftBlockFile *self, gsize end)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  gsize doubled = self->n_views > 0 ? 2 * self->views[self->n_views - 1].size : SMALLEST_VIEW;
  View view = { .size = MAX (self->size, doubled) };

  if (find_view (self, end) != NULL)
    return find_view (self, end);

  view.start = mmap (NULL, view.size, PROT_READ, MAP_SHARED, self->fd, 0);
  if (view.start == MAP_FAILED)
    {
      fail (self, errno);
      return NULL;
    }

  self->views[self->n_views] = view;
  g_atomic_int_inc (&self->n_views);

  return find_view (self, end);
}

/**
 * weft_block_file_get:
 *
 * Returns: (transfer none) (nullable): the bytes, or %NULL if the file has no such block
 */
gconstpointer
weft_block_file_get (WeftBlockFile *self, guint64 offset, guint64 size)
{
  gsize file_size = g_atomic_pointer_get (&self->size);
  const View *view;

  if (offset % WEFT_BLOCK_ALIGNMENT != 0 || offset > file_size || size > file_size - offset)
    return NULL;

  view = find_view (self, offset + size);
  if (view == NULL)
    view = add_view (self, offset + size);

  return view != NULL ? view->start + offset : NULL;
}

/* The offset of what weft_block_file_get() gave, or 0 for any other address. */
guint64
weft_block_file_find (WeftBlockFile *self, gconstpointer block)
{
  for (guint i = g_atomic_int_get (&self->n_views); i > 0; i--)
    {
      gsize offset = GPOINTER_TO_SIZE (block) - GPOINTER_TO_SIZE (self->views[i - 1].start);

      if (offset < self->views[i - 1].size)
        return offset;
    }

  return 0;
}

/* Whether the file holds what was written there. */
gboolean
weft_block_file_verify (WeftBlockFile *self, const WeftExtent *extent)
{
  gconstpointer bytes = weft_block_file_get (self, extent->offset, extent->size);

  return bytes != NULL && XXH3_64bits (bytes, extent->size) == extent->checksum;
}
