#pragma once

#include "loading/weft-load.h"

G_BEGIN_DECLS

/**
 * WeftOpenPolicy:
 * @large_size: an input of this many bytes is loaded straight into an index
 * @slow_time: one that took this long to load is indexed afterwards, in the background
 * @least_size: unless it is smaller than this, and so only met a busy machine
 * @isolates: a loader that could crash runs in a process of its own
 * @ignores_indexes: none is read, and none is made
 */
typedef struct
{
  guint64 large_size;
  GTimeSpan slow_time;
  guint64 least_size;
  gboolean isolates;
  gboolean ignores_indexes;
} WeftOpenPolicy;

#define WEFT_OPEN_POLICY_INIT                                                                      \
  {                                                                                                \
    .large_size = 500 * 1000 * 1000, .slow_time = 2 * G_TIME_SPAN_SECOND, .least_size = 1 << 20    \
  }

WeftTrace *weft_open (GFile *const *inputs,
                      guint n_inputs,
                      const WeftLoadOptions *options,
                      const WeftOpenPolicy *policy,
                      char **notice,
                      GCancellable *cancellable,
                      GError **error);
void weft_open_finish_indexing (void);

G_END_DECLS
