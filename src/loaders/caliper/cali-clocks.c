/* Every file counts from a zero of its own. These first shifts come from what the files record;
 * the repair of clocks by collectives and messages is the same for all formats, and comes later. */

#include "config.h"

#include "loaders/caliper/cali-run.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  ANCHOR_SYNC,
  ANCHOR_BARRIER,
  N_ANCHORS,
} Anchor;

/* The threads of one rank in one file, which share a clock. */
typedef struct
{
  guint first_thread;
  guint end_thread;
  WeftTime anchors[N_ANCHORS];
  guint64 n_barriers;
} Clock;

static gboolean
ends_barrier (CaliFile *file, const CaliRow *row)
{
  const CaliShape *shape = cali_file_get_shape (file, row);

  return shape->kind == CALI_KIND_END && shape->event.field.type == WEFT_FIELD_STRING
         && strcmp (cali_file_get_event (file, row).text, "MPI_Barrier") == 0;
}

static void
find_anchors (Clock *clock, const CaliThread *thread)
{
  for (gsize i = 0; i < thread->rows.length; i++)
    {
      const CaliRow *row = cali_thread_get_row (thread, i);

      if (cali_file_get_shape (thread->file, row)->is_sync)
        clock->anchors[ANCHOR_SYNC] = MAX (clock->anchors[ANCHOR_SYNC], row->time);
      else if (!thread->file->has_messages && thread->rank != WEFT_NONE
               && ends_barrier (thread->file, row) && clock->n_barriers++ == 0)
        clock->anchors[ANCHOR_BARRIER] = row->time;
    }
}

static GArray *
list_clocks (const GArray *threads)
{
  GArray *clocks = g_array_new (FALSE, FALSE, sizeof (Clock));

  for (guint i = 0; i < threads->len; i++)
    {
      const CaliThread *thread = &g_array_index (threads, CaliThread, i);

      if (i == 0 || thread[-1].file != thread->file || thread[-1].rank != thread->rank)
        g_array_append_vals (clocks, &(Clock){ i, i, { CALI_TIME_UNKNOWN, CALI_TIME_UNKNOWN }, 0 },
                             1);
      g_array_index (clocks, Clock, clocks->len - 1).end_thread++;
    }

  return clocks;
}

/* Without records of collectives, a barrier is taken for everyone's only if all have as many. */
static gboolean
all_have (const GArray *clocks, Anchor anchor)
{
  const Clock *first = &g_array_index (clocks, Clock, 0);

  for (const Clock *clock = first; clock < first + clocks->len; clock++)
    if (clock->anchors[anchor] == CALI_TIME_UNKNOWN
        || (anchor == ANCHOR_BARRIER && clock->n_barriers != first->n_barriers))
      return FALSE;

  return TRUE;
}

static void
align_on (CaliRun *self, const GArray *clocks, Anchor anchor)
{
  const Clock *first = &g_array_index (clocks, Clock, 0);

  for (const Clock *clock = first; clock < first + clocks->len; clock++)
    for (guint i = clock->first_thread; i < clock->end_thread; i++)
      g_array_index (self->threads, CaliThread, i).shift =
          first->anchors[anchor] - clock->anchors[anchor];
}

/* A file that has lost its globals starts with the first that has them. */
static gboolean
align_on_starts (CaliRun *self)
{
  WeftTime origin = CALI_TIME_UNKNOWN;
  gboolean are_all_known = TRUE;

  for (guint i = 0; i < self->threads->len; i++)
    {
      CaliThread *thread = &g_array_index (self->threads, CaliThread, i);
      WeftTime start = cali_file_get_start (thread->file);

      /* A file into which several ranks were merged has the start of only one. */
      are_all_known &=
          start != CALI_TIME_UNKNOWN
          && (i == 0 || thread[-1].file != thread->file || thread[-1].rank == thread->rank);
      if (origin == CALI_TIME_UNKNOWN)
        origin = start;
      if (start != CALI_TIME_UNKNOWN)
        thread->shift = CLAMP (start - origin, -WEFT_TIME_LIMIT / 4, WEFT_TIME_LIMIT / 4);
    }

  return are_all_known;
}

/* Sets the shift of each thread. */
void
cali_run_align_clocks (CaliRun *self)
{
  g_autoptr (GArray) clocks = list_clocks (self->threads);
  const char *note;

  if (clocks->len < 2 || !g_array_index (self->threads, CaliThread, 0).file->has_clock)
    return;

  for (guint i = 0; i < clocks->len; i++)
    {
      Clock *clock = &g_array_index (clocks, Clock, i);

      for (guint k = clock->first_thread; k < clock->end_thread; k++)
        find_anchors (clock, &g_array_index (self->threads, CaliThread, k));
    }

  if (all_have (clocks, ANCHOR_SYNC))
    {
      align_on (self, clocks, ANCHOR_SYNC);
      note = _ ("The files’ clocks are lined up at their last ts.sync record");
    }
  else if (all_have (clocks, ANCHOR_BARRIER))
    {
      align_on (self, clocks, ANCHOR_BARRIER);
      note = _ ("The files’ clocks are lined up at the end of their first MPI_Barrier");
    }
  else if (align_on_starts (self))
    note = _ ("The files’ clocks are lined up by their start times, to some milliseconds");
  else
    note = _ ("Some processes have no start time, so their clocks begin together");

  weft_builder_report (self->builder, WEFT_SEVERITY_NOTE, "%s", note);
}
