#pragma once

#include "model/weft-types.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 from;
  guint32 to;
} WeftArc;

guint32 *weft_number_depth_first (guint32 n_vertices, const WeftArc *arcs, guint32 n_arcs);
guint32 *weft_rows_invert (const guint32 *numbers, guint32 count);

G_END_DECLS
