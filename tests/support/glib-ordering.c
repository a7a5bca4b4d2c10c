/* Preloaded under ThreadSanitizer. GLib locks with futexes, in code that is not instrumented, so
 * the order that it gives threads would be invisible. This states it, for the calls that Weft uses.
 */

#include "config.h"

#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

/* The tests' helper programs get this library too, without the sanitizer. */
#pragma weak __tsan_acquire
#pragma weak __tsan_release

/* The function that ours stands in front of. */
#define NEXT(name)                                                                                 \
  ({                                                                                               \
    static void *next;                                                                             \
    if (__atomic_load_n (&next, __ATOMIC_RELAXED) == NULL)                                         \
      __atomic_store_n (&next, dlsym (RTLD_NEXT, #name), __ATOMIC_RELAXED);                        \
    (__typeof__ (&(name))) next;                                                                   \
  })

static void
acquire (gconstpointer token)
{
  if (__tsan_acquire != NULL)
    __tsan_acquire ((void *) token);
}

static void
release (gconstpointer token)
{
  if (__tsan_release != NULL)
    __tsan_release ((void *) token);
}

void
g_mutex_lock (GMutex *mutex)
{
  NEXT (g_mutex_lock) (mutex);
  acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  release (mutex);
  NEXT (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  release (mutex);
  NEXT (g_cond_wait) (cond, mutex);
  acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 deadline)
{
  gboolean is_signalled;

  release (mutex);
  is_signalled = NEXT (g_cond_wait_until) (cond, mutex, deadline);
  acquire (mutex);

  return is_signalled;
}

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first = NEXT (g_once_init_enter) (location);

  acquire ((gconstpointer) location);

  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  release ((gconstpointer) location);
  NEXT (g_once_init_leave) (location, result);
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer item)
{
  release (queue);
  NEXT (g_async_queue_push) (queue, item);
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  gpointer item = NEXT (g_async_queue_pop) (queue);

  acquire (queue);

  return item;
}

gpointer
g_async_queue_timeout_pop (GAsyncQueue *queue, guint64 timeout)
{
  gpointer item = NEXT (g_async_queue_timeout_pop) (queue, timeout);

  acquire (queue);

  return item;
}

/* Whoever drops the last reference comes after all who held one. */
static __thread GDestroyNotify clear_box;

static void
clear_acquired_box (gpointer box)
{
  acquire (box);
  clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  release (box);
  clear_box = clear;
  NEXT (g_atomic_rc_box_release_full) (box, clear != NULL ? clear_acquired_box : NULL);
}

/* Only by counting down here can we tell that a reference is the last. */
void
g_object_unref (gpointer object)
{
  gboolean is_ours = g_str_has_prefix (G_OBJECT_TYPE_NAME (object), "Weft");
  int *count = (int *) &G_OBJECT (object)->ref_count;

  release (object);
  for (int seen; is_ours && (seen = g_atomic_int_get (count)) > 1;)
    if (g_atomic_int_compare_and_exchange (count, seen, seen - 1))
      return;

  acquire (object);
  NEXT (g_object_unref) (object);
}

/* A callback, on its way to another thread. */
typedef struct
{
  GCallback func;
  gpointer data;
  GDestroyNotify free_data;
} Parcel;

static Parcel *
parcel_new (GCallback func, gpointer data, GDestroyNotify free_data)
{
  Parcel *self = g_memdup2 (&(Parcel){ func, data, free_data }, sizeof (Parcel));

  release (self);

  return self;
}

static void
run_in_pool (gpointer item, gpointer data)
{
  Parcel *parcel = data;

  acquire (parcel);
  ((GFunc) parcel->func) (item, parcel->data);
  release (&parcel->data);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer data, int n_threads, gboolean is_exclusive, GError **error)
{
  return NEXT (g_thread_pool_new) (run_in_pool, parcel_new (G_CALLBACK (func), data, NULL),
                                   n_threads, is_exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer item, GError **error)
{
  release (pool->user_data);

  return NEXT (g_thread_pool_push) (pool, item, error);
}

void
g_thread_pool_free (GThreadPool *pool, gboolean is_immediate, gboolean waits)
{
  Parcel *parcel = pool->user_data;

  NEXT (g_thread_pool_free) (pool, is_immediate, waits);
  acquire (&parcel->data);
}

static gboolean
run_idle (gpointer data)
{
  Parcel *parcel = data;

  acquire (parcel);

  return ((GSourceFunc) parcel->func) (parcel->data);
}

static void
free_idle (gpointer data)
{
  Parcel *parcel = data;

  acquire (parcel);
  if (parcel->free_data != NULL)
    parcel->free_data (parcel->data);
  g_free (parcel);
}

guint
g_idle_add_full (int priority, GSourceFunc func, gpointer data, GDestroyNotify free_data)
{
  return NEXT (g_idle_add_full) (priority, run_idle,
                                 parcel_new (G_CALLBACK (func), data, free_data), free_idle);
}

static void
finish_task (GObject *source, GAsyncResult *task, gpointer data)
{
  g_autofree Parcel *parcel = data;

  acquire (task);
  ((GAsyncReadyCallback) parcel->func) (source, task, parcel->data);
}

GTask *
g_task_new (gpointer source, GCancellable *cancellable, GAsyncReadyCallback func, gpointer data)
{
  return NEXT (g_task_new) (source, cancellable, func != NULL ? finish_task : NULL,
                            func != NULL ? parcel_new (G_CALLBACK (func), data, NULL) : NULL);
}

static void
run_task (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  acquire (task);
  ((GTaskThreadFunc) g_object_get_data (G_OBJECT (task), "func")) (task, source, data, cancellable);
  release (task);
}

void
g_task_run_in_thread (GTask *task, GTaskThreadFunc func)
{
  g_object_set_data (G_OBJECT (task), "func", func);
  release (task);
  NEXT (g_task_run_in_thread) (task, run_task);
}
