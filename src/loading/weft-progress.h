#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * WeftProgress:
 *
 * Bytes to read and bytes read, counted from any thread and polled from another. A #WeftSource
 * counts its own; only a loader that reads through another library has to call these.
 */
typedef struct
{
  gsize total;
  gsize done;
} WeftProgress;

static inline void
weft_progress_expect (WeftProgress *self, gsize bytes)
{
  g_atomic_pointer_add (&self->total, bytes);
}

static inline void
weft_progress_advance (WeftProgress *self, gsize bytes)
{
  g_atomic_pointer_add (&self->done, bytes);
}

static inline void
weft_progress_set (WeftProgress *self, gsize done, gsize total)
{
  g_atomic_pointer_set (&self->total, total);
  g_atomic_pointer_set (&self->done, done);
}

static inline double
weft_progress_get_fraction (WeftProgress *self)
{
  gsize total = g_atomic_pointer_get (&self->total);
  gsize done = g_atomic_pointer_get (&self->done);

  return total == 0 ? 0 : (double) MIN (done, total) / (double) total;
}

G_END_DECLS
