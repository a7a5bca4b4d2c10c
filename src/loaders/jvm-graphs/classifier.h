#pragma once

#include "model/graphs/weft-graph-builder.h"
#include "model/weft-builder.h"
#include "util/weft-keyed-rows.h"

G_BEGIN_DECLS

/* The properties of a node that say what it is. */
typedef enum
{
  KEY_NAME,
  KEY_LABEL,
  KEY_IDX,
  KEY_CATEGORY,
  KEY_CLASS,
  KEY_STAMP,
  KEY_PROBABILITY,
  KEY_SOURCE_POSITION,
  KEY_CALLERS,
  KEY_TYPE,
  KEY_DUMP_SPEC,
  KEY_SHORT_NAME,
  KEY_IS_BLOCK_START,
  KEY_IS_BLOCK_PROJ,
  KEY_BCI,
  KEY_LINE,
  N_KEYS,
} Key;

/* The text of each, or 0. */
typedef struct
{
  WeftStringId of[N_KEYS];
} NodeFacts;

/**
 * Classifier:
 *
 * Tells from the properties of its nodes which compiler made a graph, and fills in labels,
 * categories, positions and the flow of control. IGV XML and BGV carry the same graphs, so both
 * plugins have it.
 */
typedef struct
{
  WeftBuilder *builder;
  WeftCatalog *catalog;
  WeftGraphStore *store;
  WeftStringId origin;
  WeftPropertiesId document;
  WeftStringId keys[N_KEYS];
  WeftKeyedRows answers;
  WeftVector roles; /* guint8, for each node of the current graph */
  guint64 n_dropped_edges;
} Classifier;

Classifier *classifier_new (WeftBuilder *builder, const char *origin);
void classifier_free (Classifier *self);

void classifier_set_document (Classifier *self, WeftPropertiesId properties);
WeftGraphGroupId classifier_add_group (Classifier *self,
                                       WeftGraphGroupId parent,
                                       WeftStringId name,
                                       WeftPropertiesId properties);
const WeftGraph *
classifier_commit (Classifier *self, WeftGraphBuilder *graph_builder, WeftGraphInfo info);

/* For the dialects. */

/* Works something out from two texts. */
typedef guint32 (*Question) (Classifier *self, const char *first, const char *second);

guint32
classifier_ask (Classifier *self, Question question, WeftStringId first, WeftStringId second);
gboolean classifier_graph_has (Classifier *self, const WeftGraph *graph, Key key);
NodeFacts classifier_start_node (Classifier *self, WeftNode *node);

gboolean classify_graal (Classifier *self, WeftGraph *graph, WeftNode *nodes, WeftEdge *edges);
void classify_c2 (Classifier *self, WeftGraph *graph, WeftNode *nodes, WeftEdge *edges);

G_END_DECLS
