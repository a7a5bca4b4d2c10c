#pragma once

#include "loading/weft-loader.h"

G_BEGIN_DECLS

/* Such files are no inputs, even in a folder of them. */
#define WEFT_INDEX_SUFFIX ".weft-index"

/**
 * WeftLoadOptions:
 * @format: (nullable): a loader's id, to skip sniffing
 * @options: (nullable) (element-type utf8 utf8): passed on to the loader
 * @file: (nullable): gets the lanes. If it has a team, the ranks load together, and only the
 *   root gets a whole trace
 * @progress: (nullable)
 * @snapshot_func: (nullable)
 * @cursor: (nullable): a loader that has records of its own moves this over them, and loads no
 *   events; the trace then has a #WeftOrigin
 * @offers: (nullable) (element-type WeftOption): gets the options that the loader takes
 * @is_preview: the start of a long input is enough
 *
 * All zeroes is a plain load.
 */
typedef struct
{
  const char *format;
  GHashTable *options;
  WeftBlockFile *file;
  WeftProgress *progress;
  WeftSnapshotFunc snapshot_func;
  gpointer snapshot_data;
  WeftCursor *cursor;
  GPtrArray *offers;
  gboolean is_preview;
} WeftLoadOptions;

char *weft_load_dup_title (GFile *const *inputs, guint n_inputs);
WeftTrace *weft_load (GFile *const *inputs,
                      guint n_inputs,
                      const WeftLoadOptions *options,
                      GCancellable *cancellable,
                      GError **error);
WeftTrace *weft_load_and_export (GFile *const *inputs,
                                 guint n_inputs,
                                 const WeftLoadOptions *options,
                                 const char *exporter,
                                 GOutputStream *output,
                                 GCancellable *cancellable,
                                 GError **error);

G_END_DECLS
