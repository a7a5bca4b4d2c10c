#pragma once

#include "model/records/weft-projection.h"
#include "query/weft-field-column.h"

G_BEGIN_DECLS

/**
 * WeftRecordTree:
 *
 * Arranges records by their paths, and numbers them as rows from 0. It does not keep their values.
 * Set @path and leave the rest zero.
 */
typedef struct
{
  WeftProjection path;

  /*< private >*/
  WeftVector nodes_by_path;
  WeftVector missing;
  WeftVector nodes;
  WeftVector record_nodes;
} WeftRecordTree;

/**
 * WeftTreeLine:
 * @rows: (array length=n_rows): its records
 *
 * A node, in depth-first order.
 */
typedef struct
{
  WeftField label;
  guint32 depth;
  const guint32 *rows;
  guint32 n_rows;
} WeftTreeLine;

/* What to sort by, with a value for each row. */
typedef struct
{
  const WeftFieldColumn *values;
  gboolean is_descending;
} WeftTreeKey;

typedef void (*WeftTreeLineFunc) (const WeftTreeLine *line, gpointer user_data);

void weft_record_tree_clear (WeftRecordTree *self);
WeftContextId weft_record_tree_find_path (WeftRecordTree *self, const WeftRecord *record);
guint32 weft_record_tree_add (WeftRecordTree *self, const WeftRecord *record);
gsize weft_record_tree_measure (const WeftRecordTree *self, gsize indent);
void weft_record_tree_walk (const WeftRecordTree *self,
                            const GArray *keys,
                            gboolean is_newest_first,
                            WeftTreeLineFunc func,
                            gpointer user_data);

G_END_DECLS
