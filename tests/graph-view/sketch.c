#include "config.h"

#include "sketch.h"

#include "model/graphs/weft-graph-builder.h"

static const WeftGraphColour colours[] = { { "Any", 0x3178c2 } };
static const WeftGraphDialect dialect = {
  .name = "Sketch",
  .categories = colours,
  .n_categories = 1,
  .edge_kinds = colours,
  .n_edge_kinds = 1,
};

static WeftStringId
add_node (WeftGraphBuilder *builder, WeftCatalog *catalog, const char *name)
{
  WeftNode node = { .id = weft_catalog_add_string (catalog, name) };
  WeftProperty length =
      weft_property_integer (weft_catalog_add_string (catalog, "length"), (gint64) strlen (name));

  node.shown_id = node.id;
  node.label = weft_catalog_add_string_len (catalog, name, strcspn (name, "0123456789"));
  node.properties = weft_catalog_add_properties (catalog, &length, 1);
  weft_graph_builder_add_node (builder, &node);

  return node.id;
}

Sketch
sketch_new (const char *text)
{
  static const char signs[] = { [WEFT_FLOW_DATA] = '-',
                                [WEFT_FLOW_ANCHOR] = '@',
                                [WEFT_FLOW_CONTROL] = '>',
                                [WEFT_FLOW_CONTROL_REVERSED] = '<',
                                '\0' };
  Sketch self = { .catalog = weft_catalog_new () };
  g_autoptr (WeftGraphStore) store = weft_graph_store_new (self.catalog);
  g_autoptr (WeftGraphBuilder) builder = weft_graph_builder_new (store);
  WeftEdge edge = { 0 };

  for (const char *at = text; *at != '\0'; at += *at != '\0')
    {
      g_autofree char *name = g_strndup (at, strcspn (at, " -@><"));

      edge.from = edge.to;
      edge.to = add_node (builder, self.catalog, name);
      if (at > text && at[-1] != ' ')
        {
          edge.flow = strchr (signs, at[-1]) - signs;
          edge.to_slot++;
          edge.from_slot = weft_edge_is_control (&edge) ? edge.to_slot : 0;
          weft_graph_builder_add_edge (builder, &edge);
        }
      at += strlen (name);
    }

  self.graph = weft_graph_builder_commit (
      builder, &(WeftGraphInfo){ .group = WEFT_NONE, .dialect = &dialect });
  self.set = weft_graph_store_snapshot (store);

  return self;
}

void
sketch_clear (Sketch *self)
{
  g_clear_pointer (&self->set, weft_graph_set_unref);
  g_clear_pointer (&self->catalog, weft_catalog_unref);
}

guint32
sketch_find (const Sketch *self, const char *name)
{
  guint32 row = weft_graph_find_node (self->graph, weft_catalog_add_string (self->catalog, name));

  g_assert_cmpuint (row, !=, WEFT_NONE);
  return row;
}

const char *
sketch_get_name (const Sketch *self, guint32 node)
{
  return weft_catalog_get_string (self->catalog, self->graph->nodes[node].id);
}

WeftGraphScene *
sketch_show (const Sketch *self, const WeftSceneOptions *options)
{
  g_autoptr (GError) error = NULL;
  WeftGraphScene *scene = weft_graph_scene_new (self->set, self->graph, options, NULL, &error);

  g_assert_no_error (error);
  return scene;
}
