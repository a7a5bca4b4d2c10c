#include "config.h"

#include "app/base/weft-job.h"

#include "util/weft-parallel.h"

/* Behind the thread that paints, so that an analysis costs no frames. */
#define NICENESS 15

typedef struct _WeftJob
{
  WeftJobSlot *slot; /* %NULL once that is gone */
  const WeftJobType *type;
  gpointer owner;
  gpointer data;
  GCancellable *cancellable;
} WeftJob;

static void
job_free (WeftJob *job)
{
  job->type->free (job->data);
  g_object_unref (job->cancellable);
  g_free (job);
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  WeftJob *job = data;

  weft_thread_step_back (NICENESS);
  job->type->run (job->data, job->cancellable);
  g_task_return_boolean (task, TRUE);
}

static void start_waiting (WeftJobSlot *self);

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  WeftJob *job = data;

  if (job->slot != NULL)
    {
      job->slot->running = NULL;
      start_waiting (job->slot);
    }
  if (!g_cancellable_is_cancelled (job->cancellable))
    job->type->finish (job->owner, job->data);

  job_free (job);
}

static void
start_waiting (WeftJobSlot *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->running != NULL || self->waiting == NULL)
    return;

  self->running = g_steal_pointer (&self->waiting);
  task = g_task_new (NULL, NULL, on_job_done, self->running);
  g_task_set_task_data (task, self->running, NULL);
  g_task_run_in_thread (task, run_job);
}

/**
 * weft_job_slot_start:
 * @owner: holds the slot, and clears it before it goes
 * @data: (transfer full)
 *
 * Replaces whatever the slot was doing.
 */
void
weft_job_slot_start (WeftJobSlot *self, const WeftJobType *type, gpointer owner, gpointer data)
{
  weft_job_slot_cancel (self);

  self->waiting = g_new (WeftJob, 1);
  *self->waiting = (WeftJob){ self, type, owner, data, g_cancellable_new () };
  start_waiting (self);
}

void
weft_job_slot_cancel (WeftJobSlot *self)
{
  g_clear_pointer (&self->waiting, job_free);
  if (self->running != NULL)
    g_cancellable_cancel (self->running->cancellable);
}

/* Does not wait: a job that is running goes on by itself, and its result is dropped. */
void
weft_job_slot_clear (WeftJobSlot *self)
{
  weft_job_slot_cancel (self);
  if (self->running != NULL)
    g_steal_pointer (&self->running)->slot = NULL;
}

/* Whether a result is still to come. */
gboolean
weft_job_slot_is_busy (const WeftJobSlot *self)
{
  return self->waiting != NULL
         || (self->running != NULL && !g_cancellable_is_cancelled (self->running->cancellable));
}
