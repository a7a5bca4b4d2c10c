#pragma once

#include "model/records/weft-projection.h"
#include "query/weft-record-list.h"
#include "util/weft-id-map.h"

G_BEGIN_DECLS

/**
 * WeftRecordTree:
 *
 * Records, arranged by their paths. What the projection does not keep is their data, which is all
 * that @records holds. Set @path and leave the rest zero.
 */
typedef struct
{
  WeftProjection path;
  WeftRecordList records;

  /*< private >*/
  WeftProjection data;
  WeftIdMap nodes_by_path;
  WeftVector nodes;
  WeftVector record_nodes;
} WeftRecordTree;

/**
 * WeftTreeLine:
 * @rows: (array length=n_rows): its records, in the tree's list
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

typedef void (*WeftTreeLineFunc) (const WeftTreeLine *line, gpointer user_data);

void weft_record_tree_clear (WeftRecordTree *self);
WeftContextId weft_record_tree_find_path (WeftRecordTree *self, const WeftRecord *record);
gboolean weft_record_tree_add (WeftRecordTree *self, const WeftRecord *record);
WeftField weft_record_tree_get_value (const WeftRecordTree *self, gsize row, WeftAttributeId id);
gsize weft_record_tree_measure (const WeftRecordTree *self, gsize indent);
void weft_record_tree_walk (const WeftRecordTree *self,
                            const GArray *keys,
                            gboolean is_newest_first,
                            WeftTreeLineFunc func,
                            gpointer user_data);

G_END_DECLS
