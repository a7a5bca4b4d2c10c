#include "config.h"

#include "export/weft-graph-export.h"
#include "export/weft-output.h"
#include "paint/graph/weft-graph-colours.h"
#include "paint/graph/weft-graph-painter.h"
#include "sketch.h"
#include "support/weft-test.h"

#define SIZE 400

static WeftGraphHit
hit_middle (const WeftGraphScene *scene, WeftLayoutRect area)
{
  return weft_graph_hit_test (scene, area.x + area.width / 2.0, area.y + area.height / 2.0, 3);
}

static WeftGraphHit
hit_point (const WeftGraphScene *scene, guint32 point, int dy)
{
  return weft_graph_hit_test (scene, scene->layout->points[point].x,
                              scene->layout->points[point].y + dy, 3);
}

static void
test_ports_are_in_slot_order (void)
{
  g_auto (Sketch) sketch = sketch_new ("c b a a-call b-call c-call a-call");
  g_autoptr (WeftGraphScene) scene = sketch_show (&sketch, &(WeftSceneOptions){ 0 });

  g_assert_cmpuint (scene->n_arrows, ==, 4);
  for (guint32 i = 1; i < scene->n_arrows; i++)
    g_assert_cmpint (scene->links[i - 1].to_x, <, scene->links[i].to_x);
}

static void
test_folded_ports_face_their_uses (void)
{
  const WeftGraphRule fold = { .action = WEFT_RULE_FOLD, .nodes = { NULL, "p" } };
  g_auto (Sketch) sketch = sketch_new ("start-p1 start-p2 start-p3 p3-call p1-call p2-call");
  WeftSceneOptions options = { .filters = { .rules = &fold, .n_rules = 1 } };
  g_autoptr (WeftGraphScene) first = sketch_show (&sketch, &options);
  g_autoptr (WeftGraphScene) next = NULL;

  options.previous = first;
  next = sketch_show (&sketch, &options);
  for (guint32 i = 0; i < 3; i++)
    {
      g_assert_cmpstr (sketch_get_name (&sketch, first->cells[i].node), ==,
                       ((const char *[]){ "p3", "p1", "p2" })[i]);
      g_assert_cmpuint (next->cells[i].node, ==, first->cells[i].node);
      g_assert_cmpuint (next->places[next->cells[i].node].cell, ==, i);
    }
}

static void
test_hits (void)
{
  g_auto (Sketch) sketch = sketch_new ("start>if if>a if>b x-a");

  for (WeftGraphMode mode = WEFT_GRAPH_MODE_NODES; mode <= WEFT_GRAPH_MODE_BLOCKS; mode++)
    {
      g_autoptr (WeftGraphScene) scene = sketch_show (&sketch, &(WeftSceneOptions){ .mode = mode });

      for (guint32 i = 0; i < sketch.graph->n_nodes; i++)
        g_assert_true (weft_graph_item_equal (
            hit_middle (scene, weft_graph_scene_get_area (scene, scene->places[i])).item,
            (WeftGraphItem){ WEFT_ITEM_NODE, i }));
      for (guint32 i = 0; i < scene->n_arrows; i++)
        g_assert_true (
            weft_graph_item_equal (hit_point (scene, scene->layout->routes[i].end, -2).item,
                                   (WeftGraphItem){ WEFT_ITEM_ARROW, i }));
      g_assert_cmpint (weft_graph_hit_test (scene, -50, -50, 3).item.kind, ==, WEFT_ITEM_NONE);

      if (mode != WEFT_GRAPH_MODE_NODES)
        {
          WeftGraphItem block = { WEFT_ITEM_BLOCK, 1 };
          WeftLayoutRect area;

          g_assert_true (weft_graph_item_get_area (scene, block, &area));
          g_assert_true (weft_graph_item_equal (
              weft_graph_hit_test (scene, area.x + 3, area.y + 3, 3).item, block));
        }
    }
}

static void
test_stubs_lead_to_each_other (void)
{
  g_autoptr (GString) text = g_string_new ("n0-n100 n0");
  g_autoptr (WeftGraphScene) scene = NULL;
  g_auto (Sketch) sketch = { 0 };
  const WeftRoute *route;

  for (guint i = 1; i <= 100; i++)
    g_string_append_printf (text, ">n%u", i);
  sketch = sketch_new (text->str);
  scene = sketch_show (&sketch, &(WeftSceneOptions){ 0 });
  route = &scene->layout->routes[0];

  g_assert_cmpuint (route->stub, !=, WEFT_NONE);
  g_assert_cmpuint (hit_point (scene, route->stub, 0).far_box, ==, scene->links[0].to);
  g_assert_cmpuint (
      hit_point (scene, weft_layout_find_route_start (scene->layout, route->end), 0).far_box, ==,
      scene->links[0].from);
}

/* The pixel near the left side of @node, @outside pixels beyond it. */
static WeftColour
paint_and_probe (WeftGraphFrame *frame, guint32 node, int outside)
{
  WeftLayoutRect area = frame->scene->layout->boxes[frame->scene->places[node].box];
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SIZE, SIZE);
  cairo_t *cr = cairo_create (surface);
  WeftColour colour;

  weft_graph_viewport_centre (&frame->viewport, area.x, area.y + area.height / 2.0);
  weft_paint_graph (cr, frame);
  cairo_surface_flush (surface);
  colour =
      ((WeftColour *) cairo_image_surface_get_data (surface))[SIZE * SIZE / 2 + SIZE / 2 - outside];

  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  return colour;
}

static void
test_painting (void)
{
  g_auto (Sketch) sketch = sketch_new ("input-middle-use other");
  g_autoptr (WeftGraphScene) scene = sketch_show (&sketch, &(WeftSceneOptions){ 0 });
  g_autoptr (WeftText) text = weft_text_new ();

  for (int i = 0; i < 6; i++)
    {
      const WeftPalette *palette = weft_palette_get (i % 2);
      WeftGraphFrame frame = { .scene = scene,
                               .palette = palette,
                               .text = text,
                               .viewport = { 0, 0, (double[]){ 0.3, 1, 3 }[i % 3], SIZE, SIZE } };
      WeftColour input, use;

      g_assert_cmphex (paint_and_probe (&frame, 1, -3 - i % 3), ==,
                       weft_graph_shade_fill (palette, weft_graph_get_node_hue (scene, 1)));
      g_assert_cmphex (paint_and_probe (&frame, 1, 2), ==, palette->background);

      frame.selected = (WeftGraphItem){ WEFT_ITEM_NODE, 1 };
      input = paint_and_probe (&frame, 0, 2);
      use = paint_and_probe (&frame, 2, 2);
      g_assert_cmphex (paint_and_probe (&frame, 1, 2), ==, palette->accent);
      g_assert_cmphex (paint_and_probe (&frame, 3, 2), ==, palette->background);
      g_assert_true (input != use && input != palette->background && use != palette->background);
    }
}

static char *
write_to_text (WeftWriteFunc write, WeftGraphScene *scene)
{
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (output);

  g_assert_true (write (output, scene, NULL));
  return g_strndup (g_memory_output_stream_get_data (memory),
                    g_memory_output_stream_get_data_size (memory));
}

static void
test_exports (void)
{
  g_auto (Sketch) sketch = sketch_new ("head>\"\\N&lt; head<\"\\N&lt;");
  g_autoptr (WeftGraphScene) scene = sketch_show (&sketch, &(WeftSceneOptions){ 0 });
  g_autofree char *dot = write_to_text (weft_graph_write_dot, scene);
  g_autofree char *json = write_to_text (weft_graph_write_layout, scene);

  /* The edge that is drawn back up the loop is written as the file has it. */
  g_assert_nonnull (strstr (dot, "\"head\" -> \"\\\"\\\\N&amp;lt;\""));
  g_assert_null (strstr (dot, "-> \"head\""));
  g_assert_nonnull (
      strstr (json, "{\"from\": \"head\", \"to\": \"\\\"\\\\N&lt;\", \"cut\": false"));
  g_assert_null (strstr (json, "\"to\": \"head\""));
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/scene/ports-are-in-slot-order", test_ports_are_in_slot_order);
  g_test_add_func ("/scene/folded-ports-face-their-uses", test_folded_ports_face_their_uses);
  g_test_add_func ("/scene/hits", test_hits);
  g_test_add_func ("/scene/stubs-lead-to-each-other", test_stubs_lead_to_each_other);
  g_test_add_func ("/scene/painting", test_painting);
  g_test_add_func ("/scene/exports", test_exports);

  return g_test_run ();
}
