#pragma once

#include "loaders/caliper/cali-file.h"

G_BEGIN_DECLS

/**
 * CaliThread:
 * @id: of %WEFT_FIELD_NONE if none was recorded
 * @rows: (element-type guint32): of the file, in order of time
 * @rank_has_channels: other files hold the same rank, each as another channel saw it
 * @shift: from the times of the file to those of the trace
 */
typedef struct
{
  CaliFile *file;
  guint32 rank;
  WeftField id;
  WeftVector rows;
  gboolean rank_has_channels;
  WeftTime shift;
  WeftLaneId lane;
} CaliThread;

void cali_find_threads (CaliFile *file, GArray *threads);
void cali_thread_clear (gpointer thread);

static inline const CaliRow *
cali_thread_get_row (const CaliThread *self, gsize position)
{
  return &weft_vector_index (&self->file->rows, CaliRow,
                             weft_vector_index (&self->rows, guint32, position));
}

G_END_DECLS
