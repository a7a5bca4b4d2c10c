#include "config.h"

#include "util/weft-spill.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "util/weft-install.h"

#define SMALLEST_SPILL (64 << 10)
#define SMALLEST_PAGE 4096
#define BYTES_BETWEEN_LOOKS (8 << 20)

/* Each block is a mapping, and Linux allows a process 65,530 of those. */
#define MOST_SPILLS 16384

/* A block counts only once it is touched, so none may be a large part of the budget. */
#define LEAST_BLOCKS_IN_BUDGET 8

struct _WeftThrift
{
  char *folder;
  gsize budget;
};

static GMutex mutex;
static GHashTable *spills; /* from address to size */
static GSList *thrifts;
static gsize bytes_used;
static gsize bytes_since_look;
static gboolean spills_all;

/* A batch system confines a job with a control group, which may leave it little of the machine. */
static guint64
read_group_limit (void)
{
  g_autofree char *groups = NULL;
  g_autofree char *folder = NULL;
  guint64 least = G_MAXUINT64;
  const char *own;

  if (!g_file_get_contents ("/proc/self/cgroup", &groups, NULL, NULL)
      || (own = strstr (groups, "0::/")) == NULL)
    return least;

  folder = g_strndup (own + 3, strcspn (own + 3, "\n"));
  for (char *end = strchr (folder, '\0'); end != NULL; end = strrchr (folder, '/'))
    {
      g_autofree char *path = NULL;
      g_autofree char *text = NULL;

      *end = '\0';
      path = g_build_filename ("/sys/fs/cgroup", folder, "memory.max", NULL);
      if (g_file_get_contents (path, &text, NULL, NULL) && g_ascii_isdigit (*text))
        least = MIN (least, g_ascii_strtoull (text, NULL, 10));
    }

  return least;
}

/* How much memory there is for this process, in bytes. */
gsize
weft_spill_get_memory_size (void)
{
  static gsize size;

  if (g_once_init_enter (&size))
    {
      guint64 machine = (guint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE);
      guint64 group = read_group_limit ();

      g_once_init_leave (&size, CLAMP (MIN (machine, group), 1, G_MAXSIZE));
    }

  return size;
}

/* What is resident and not backed by a file. */
static gsize
read_bytes_used (void)
{
  g_autofree char *text = NULL;
  guint64 resident, backed;
  char *next;

  if (!g_file_get_contents ("/proc/self/statm", &text, NULL, NULL))
    return 0;

  g_ascii_strtoull (text, &next, 10);
  resident = g_ascii_strtoull (next, &next, 10);
  backed = g_ascii_strtoull (next, NULL, 10);

  return (resident - backed) * sysconf (_SC_PAGESIZE);
}

/* Returns %NULL while @size fits the budget. */
static char *
dup_folder_for (gsize size)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  const WeftThrift *thrift = thrifts != NULL ? thrifts->data : NULL;
  gsize budget;

  bytes_since_look += size;
  if (bytes_used == 0 && bytes_since_look < BYTES_BETWEEN_LOOKS && thrift == NULL)
    return NULL;
  if (bytes_since_look >= BYTES_BETWEEN_LOOKS)
    {
      bytes_used = read_bytes_used ();
      bytes_since_look = 0;
    }

  budget = thrift != NULL ? thrift->budget : weft_spill_get_memory_size () / 2;
  if ((bytes_used + size <= budget && size <= budget / LEAST_BLOCKS_IN_BUDGET)
      || (spills != NULL && g_hash_table_size (spills) >= MOST_SPILLS))
    return NULL;

  return thrift != NULL ? g_strdup (thrift->folder) : weft_install_dup_cache_folder ();
}

/* The room is claimed at once, since a full disk would otherwise show as SIGBUS. */
static gpointer
map_nameless_file (const char *folder, gsize size)
{
  g_autofree char *path = g_build_filename (folder, ".weft-spill-XXXXXX", NULL);
  gpointer block = MAP_FAILED;
  int fd;

  g_mkdir_with_parents (folder, 0700);
  fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  if (fd < 0)
    return NULL;

  g_unlink (path);
  if (posix_fallocate (fd, 0, size) == 0)
    block = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  close (fd);

  return block != MAP_FAILED ? block : NULL;
}

/**
 * weft_spill_try_alloc:
 *
 * Returns: (transfer full) (nullable): a block on disk, or %NULL if ordinary memory is to be used
 */
gpointer
weft_spill_try_alloc (gsize size)
{
  gboolean is_worth = size >= SMALLEST_SPILL || g_atomic_int_get (&spills_all);
  g_autofree char *folder = is_worth ? dup_folder_for (size) : NULL;
  gpointer block = folder != NULL ? map_nameless_file (folder, size) : NULL;

  if (block == NULL)
    return NULL;

  madvise (block, size, MADV_HUGEPAGE);

  g_mutex_lock (&mutex);
  if (spills == NULL)
    spills = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (spills, block, GSIZE_TO_POINTER (size));
  g_mutex_unlock (&mutex);

  return block;
}

/* 0 for ordinary memory. */
static gsize
get_spilled_size (gpointer block)
{
  g_autoptr (GMutexLocker) locker = NULL;

  if (block == NULL || GPOINTER_TO_SIZE (block) % SMALLEST_PAGE != 0)
    return 0;

  locker = g_mutex_locker_new (&mutex);

  return spills != NULL ? GPOINTER_TO_SIZE (g_hash_table_lookup (spills, block)) : 0;
}

/**
 * weft_spill_resize:
 * @block: (transfer full) (nullable)
 * @used: how many of its bytes to keep
 *
 * Returns: (transfer full): a block of at least @size bytes, for weft_spill_free()
 */
gpointer
weft_spill_resize (gpointer block, gsize used, gsize size)
{
  gsize spilled = get_spilled_size (block);
  gpointer moved;

  if (spilled > 0 && size <= spilled)
    return block;

  moved = size > used ? weft_spill_try_alloc (size) : NULL;
  if (moved == NULL && spilled == 0)
    return g_realloc (block, size);

  if (moved == NULL)
    moved = g_malloc (size);
  if (used > 0)
    memcpy (moved, block, used);
  weft_spill_free (block);

  return moved;
}

/* Takes ordinary memory too. */
void
weft_spill_free (gpointer block)
{
  gsize spilled = get_spilled_size (block);

  if (spilled == 0)
    {
      g_free (block);
      return;
    }

  g_mutex_lock (&mutex);
  g_hash_table_remove (spills, block);
  g_mutex_unlock (&mutex);
  munmap (block, spilled);
}

/**
 * weft_thrift_new:
 * @folder: (type filename)
 * @budget: with 0 even the smallest blocks are spilled, which shows up code that cannot take that
 *
 * Returns: (transfer full)
 */
WeftThrift *
weft_thrift_new (const char *folder, gsize budget)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  WeftThrift *self = g_new (WeftThrift, 1);

  *self = (WeftThrift){ g_strdup (folder), MIN (budget, weft_spill_get_memory_size () / 2) };
  thrifts = g_slist_prepend (thrifts, self);
  g_atomic_int_set (&spills_all, budget == 0);

  return self;
}

void
weft_thrift_free (WeftThrift *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  thrifts = g_slist_remove (thrifts, self);
  g_atomic_int_set (&spills_all, FALSE);
  g_free (self->folder);
  g_free (self);
}
