#pragma once

#include "graph/weft-graph-scene.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * WeftSceneDraft:
 * @sizes: a #WeftLayoutBox for each of the boxes
 *
 * The boxes, cells and arrows of a scene, while they are collected.
 */
typedef struct
{
  WeftGraphScene *scene;
  WeftVector boxes;
  WeftVector sizes;
  WeftVector cells;
  WeftVector arrows;
  WeftVector links;
  WeftVector bars;
} WeftSceneDraft;

guint32 weft_scene_draft_add_box (WeftSceneDraft *self, WeftSceneBox box, int width, int height);
guint32 weft_scene_draft_add_cell (WeftSceneDraft *self, guint32 box, WeftSceneCell cell);
void weft_scene_draft_add_arrow (WeftSceneDraft *self, WeftSceneArrow arrow, WeftLayoutEdge link);
guint64 weft_scene_draft_get_node_key (const WeftSceneDraft *self, guint32 node);

void weft_scene_draft_nodes (WeftSceneDraft *draft);
void weft_scene_draft_blocks (WeftSceneDraft *self);
void weft_scene_draft_live_ranges (WeftSceneDraft *draft, const WeftBuckets *inputs);

int weft_estimate_text_width (const char *text, int font_size, int most);

static inline WeftSceneBox *
weft_scene_draft_get_box (const WeftSceneDraft *self, guint32 box)
{
  return &weft_vector_index (&self->boxes, WeftSceneBox, box);
}

static inline WeftLayoutBox *
weft_scene_draft_get_size (const WeftSceneDraft *self, guint32 box)
{
  return &weft_vector_index (&self->sizes, WeftLayoutBox, box);
}

static inline WeftSceneCell *
weft_scene_draft_get_cell (const WeftSceneDraft *self, guint32 cell)
{
  return &weft_vector_index (&self->cells, WeftSceneCell, cell);
}

G_END_DECLS
