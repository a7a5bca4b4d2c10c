#pragma once

#include "graph/weft-code-listing.h"
#include "graph/weft-graph-scene.h"
#include "model/weft-table.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_INSPECT_NOTHING,
  WEFT_INSPECT_SEARCH,
  WEFT_INSPECT_CHANGES,
  WEFT_INSPECT_HISTORY,
  WEFT_INSPECT_CODE,
} WeftInspectionKind;

/**
 * WeftInspection:
 * @node: whose history is wanted
 * @nodes: (element-type WeftRef): what a search found
 * @events: (element-type WeftNodeEvent)
 * @marks: (nullable): for each node of @scene, whether a search found it
 * @remark: (nullable): sums up the answer, or says why there is none
 *
 * A question about a scene, and once it has run the answer, in the one member that suits its kind.
 */
typedef struct
{
  WeftInspectionKind kind;
  WeftGraphScene *scene;
  WeftGraphSet *set;
  WeftRef node;
  char *query;
  gboolean searches_all_phases;

  GArray *nodes;
  WeftTable *changes;
  GArray *events;
  WeftCodeListing *code;
  guint8 *marks;
  char *remark;
} WeftInspection;

void weft_inspection_run (WeftInspection *self, GCancellable *cancellable);
void weft_inspection_clear (WeftInspection *self);

G_END_DECLS
