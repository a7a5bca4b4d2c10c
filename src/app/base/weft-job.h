#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * WeftJobType:
 * @run: on a thread. It leaves its result in the job's data.
 * @finish: on the main thread, unless the job was cancelled or replaced
 * @free: on either
 */
typedef struct
{
  void (*run) (gpointer data, GCancellable *cancellable);
  void (*finish) (gpointer owner, gpointer data);
  GDestroyNotify free;
} WeftJobType;

/**
 * WeftJobSlot:
 *
 * Work in the background of which only the newest counts, such as an analysis that follows the
 * selection. One job runs at a time and one may wait. All zeroes is an idle slot.
 */
typedef struct
{
  struct _WeftJob *running;
  struct _WeftJob *waiting;
} WeftJobSlot;

void
weft_job_slot_start (WeftJobSlot *self, const WeftJobType *type, gpointer owner, gpointer data);
void weft_job_slot_cancel (WeftJobSlot *self);
void weft_job_slot_clear (WeftJobSlot *self);
gboolean weft_job_slot_is_busy (const WeftJobSlot *self);

G_END_DECLS
