/* Works out the rows of a canvas from its arrangement. */

#include "config.h"

#include "app/lanes/weft-lane-canvas-private.h"

/* Sorting or folding more lanes than this would take a frame. */
#define MOST_LANES_AT_ONCE 16384

typedef struct
{
  WeftTrace *trace;
  WeftArrangement arrangement;
  WeftRowList *rows;
} RowsJob;

void
_weft_lane_canvas_rearrange (WeftLaneCanvas *self)
{
  weft_job_slot_cancel (&self->rows_slot);
  if (self->scene.trace != NULL)
    _weft_lane_canvas_take_rows (self, weft_row_list_new (self->scene.trace, &self->arrangement));
}

static void
run_rows_job (gpointer data, GCancellable *cancellable)
{
  RowsJob *job = data;

  job->rows = weft_row_list_new (job->trace, &job->arrangement);
}

static void
finish_rows_job (gpointer self, gpointer job)
{
  _weft_lane_canvas_take_rows (self, g_steal_pointer (&((RowsJob *) job)->rows));
}

static void
free_rows_job (gpointer data)
{
  RowsJob *job = data;

  g_clear_pointer (&job->rows, weft_row_list_unref);
  g_free ((gpointer) job->arrangement.kept_lanes);
  g_free ((gpointer) job->arrangement.clusters);
  weft_arrangement_clear (&job->arrangement);
  g_object_unref (job->trace);
  g_free (job);
}

/* For a change that leaves the present rows valid: they are shown until the new ones are there. */
void
_weft_lane_canvas_rearrange_soon (WeftLaneCanvas *self)
{
  static const WeftJobType type = { run_rows_job, finish_rows_job, free_rows_job };
  gsize n_lanes = weft_trace_get_n_lanes (self->scene.trace);
  WeftArrangement copy = self->arrangement;

  if (n_lanes <= MOST_LANES_AT_ONCE || !weft_trace_is_final (self->scene.trace))
    {
      _weft_lane_canvas_rearrange (self);
      return;
    }

  copy.lane_flags = g_array_copy (copy.lane_flags);
  copy.toggled_groups = g_array_copy (copy.toggled_groups);
  copy.kept_lanes = g_memdup2 (copy.kept_lanes, n_lanes * sizeof *copy.kept_lanes);
  copy.clusters = g_memdup2 (copy.clusters, n_lanes * sizeof *copy.clusters);
  weft_job_slot_start (
      &self->rows_slot, &type, self,
      g_memdup2 (&(RowsJob){ g_object_ref (self->scene.trace), copy, NULL }, sizeof (RowsJob)));
}
