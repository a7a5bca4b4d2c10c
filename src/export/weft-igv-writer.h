#pragma once

#include <gio/gio.h>

#include "model/graphs/weft-graph-set.h"

G_BEGIN_DECLS

/**
 * WeftIgvExport:
 * @chosen: (array length=n_chosen): groups, with all that is in them, and graphs; none for all
 *
 * The argument of weft_igv_write(), which is a #WeftWriteFunc.
 */
typedef struct
{
  const WeftGraphSet *set;
  const WeftRef *chosen;
  guint32 n_chosen;
} WeftIgvExport;

gboolean weft_igv_write (GOutputStream *output, gpointer export, GError **error);

G_END_DECLS
