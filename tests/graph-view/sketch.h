#pragma once

#include "graph/weft-graph-scene.h"

G_BEGIN_DECLS

/**
 * Sketch:
 *
 * A graph from a line of text. "a>b" is control flow, "a<b" the same from the end of a loop to its
 * header a, "a@b" anchors b to a, "a-b" is a value and "a" a node alone. Edges may be chained. A
 * node's label is its name without the digits. Slots count up in the order of writing.
 */
typedef struct
{
  WeftCatalog *catalog;
  WeftGraphSet *set;
  const WeftGraph *graph;
} Sketch;

Sketch sketch_new (const char *text);
void sketch_clear (Sketch *self);

guint32 sketch_find (const Sketch *self, const char *name);
const char *sketch_get_name (const Sketch *self, guint32 node);
WeftGraphScene *sketch_show (const Sketch *self, const WeftSceneOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sketch, sketch_clear)

G_END_DECLS
