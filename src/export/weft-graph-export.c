#include "config.h"

#include "export/weft-graph-export.h"

#include "export/weft-json.h"
#include "export/weft-output.h"
#include "paint/graph/weft-graph-colours.h"
#include "util/weft-format.h"

#define POINTS_PER_INCH 72.0
#define MAX_DOT_LABEL 200

/* The node's own id, but for the further copies of one, and for blocks. */
static char *
dup_box_id (const WeftGraphScene *scene, guint32 row)
{
  const WeftSceneBox *box = &scene->boxes[row];
  const char *id;

  if (box->kind == WEFT_BOX_BLOCK)
    return weft_graph_scene_dup_block_name (scene, box->row);

  id = weft_catalog_get_string (scene->catalog, scene->graph->nodes[box->row].id);
  return scene->places[box->row].box == row ? g_strdup (id) : g_strdup_printf ("%s@%u", id, row);
}

static char *
dup_box_label (const WeftGraphScene *scene, guint32 row)
{
  const WeftNode *node;

  if (scene->boxes[row].kind == WEFT_BOX_BLOCK)
    return dup_box_id (scene, row);

  node = &scene->graph->nodes[scene->boxes[row].row];
  return g_strconcat (weft_catalog_get_string (scene->catalog, node->shown_id), " ",
                      weft_catalog_get_string (scene->catalog, node->label), NULL);
}

/* The box at the start of the edge as the file has it, or at its end. */
static guint32
get_end (const WeftGraphScene *scene, guint32 arrow, gboolean is_source)
{
  return is_source != scene->arrows[arrow].is_reversed ? scene->links[arrow].from
                                                       : scene->links[arrow].to;
}

/* Frees @text. Graphviz reads escapes and entities in it. */
static void
take_dot_string (GString *dot, char *text)
{
  g_autofree char *printable = weft_format_printable (text);

  g_string_append_c (dot, '"');
  for (const char *c = printable; *c != '\0'; c++)
    if (*c == '&')
      g_string_append (dot, "&amp;");
    else if (*c == '"' || *c == '\\')
      g_string_append_c (g_string_append_c (dot, '\\'), *c);
    else
      g_string_append_c (dot, *c);
  g_string_append_c (dot, '"');

  g_free (text);
}

static void
append_dot_node (GString *dot, const WeftGraphScene *scene, guint32 row)
{
  const WeftSceneBox *box = &scene->boxes[row];
  const WeftLayoutRect *area = &scene->layout->boxes[row];
  guint32 hue = box->kind == WEFT_BOX_BLOCK ? weft_graph_get_block_hue (scene, box->row)
                                            : weft_graph_get_node_hue (scene, box->row);
  g_autofree char *label = dup_box_label (scene, row);
  char width[G_ASCII_DTOSTR_BUF_SIZE], height[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (dot, "  ");
  take_dot_string (dot, dup_box_id (scene, row));
  g_string_append (dot, " [label=");
  take_dot_string (dot,
                   g_utf8_substring (label, 0, MIN (g_utf8_strlen (label, -1), MAX_DOT_LABEL)));
  g_string_append_printf (
      dot, ", width=%s, height=%s, fillcolor=\"#%06x\"];\n",
      g_ascii_formatd (width, sizeof width, "%.4f", area->width / POINTS_PER_INCH),
      g_ascii_formatd (height, sizeof height, "%.4f", area->height / POINTS_PER_INCH),
      weft_graph_shade_fill (weft_palette_get (FALSE), hue) & 0xffffff);
}

/* The graph for Graphviz, with the sizes and colours of our boxes. */
gboolean
weft_graph_write_dot (GOutputStream *output, gpointer data, GError **error)
{
  const WeftGraphScene *scene = data;
  g_autoptr (GString) dot = g_string_new ("digraph ");

  take_dot_string (dot, g_strdup (weft_catalog_get_string (scene->catalog, scene->graph->name)));
  g_string_append (
      dot,
      " {\n  node [shape=box, style=filled, fixedsize=true, fontname=Helvetica, fontsize=10];\n");

  for (guint32 i = 0; i < scene->n_boxes; i++)
    {
      append_dot_node (dot, scene, i);
      if (!weft_output_flush_if_full (output, dot, error))
        return FALSE;
    }

  for (guint32 i = 0; i < scene->n_arrows; i++)
    {
      g_string_append (dot, "  ");
      take_dot_string (dot, dup_box_id (scene, get_end (scene, i, TRUE)));
      g_string_append (dot, " -> ");
      take_dot_string (dot, dup_box_id (scene, get_end (scene, i, FALSE)));
      g_string_append_printf (dot, " [color=\"#%06x\"];\n",
                              weft_graph_get_arrow_hue (scene, i) & 0xffffff);
      if (!weft_output_flush_if_full (output, dot, error))
        return FALSE;
    }

  g_string_append (dot, "}\n");
  return weft_output_flush (output, dot, error);
}

static void
take_json_member (GString *json, const char *before, char *text)
{
  g_string_append (json, before);
  weft_json_append_string (json, text);
  g_free (text);
}

/* A cut edge has the points of both stubs. */
static void
append_points (GString *json, const WeftGraphScene *scene, guint32 arrow, GPtrArray *points)
{
  const WeftLayout *layout = scene->layout;
  const guint32 ends[] = { layout->routes[arrow].end, layout->routes[arrow].stub };

  g_ptr_array_set_size (points, 0);
  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    for (guint32 at = ends[i]; at != WEFT_NONE; at = layout->points[at].parent)
      g_ptr_array_add (points, &layout->points[at]);

  for (guint i = 0; i < points->len; i++)
    {
      const WeftRoutePoint *point =
          points->pdata[scene->arrows[arrow].is_reversed ? i : points->len - 1 - i];

      g_string_append_printf (json, "%s[%d, %d]", i > 0 ? ", " : "", point->x, point->y);
    }
}

/* The geometry of the drawing, as JSON. */
gboolean
weft_graph_write_layout (GOutputStream *output, gpointer data, GError **error)
{
  const WeftGraphScene *scene = data;
  g_autoptr (GString) json = g_string_new ("{\n  \"nodes\": [");
  g_autoptr (GPtrArray) points = g_ptr_array_new ();

  for (guint32 i = 0; i < scene->n_boxes; i++)
    {
      const WeftLayoutRect *area = &scene->layout->boxes[i];

      take_json_member (json, &",\n    {\"id\": "[i == 0], dup_box_id (scene, i));
      take_json_member (json, ", \"label\": ", dup_box_label (scene, i));
      g_string_append_printf (json, ", \"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d}",
                              area->x, area->y, area->width, area->height);
      if (!weft_output_flush_if_full (output, json, error))
        return FALSE;
    }

  g_string_append (json, "\n  ],\n  \"edges\": [");
  for (guint32 i = 0; i < scene->n_arrows; i++)
    {
      take_json_member (json, &",\n    {\"from\": "[i == 0],
                        dup_box_id (scene, get_end (scene, i, TRUE)));
      take_json_member (json, ", \"to\": ", dup_box_id (scene, get_end (scene, i, FALSE)));
      g_string_append_printf (json, ", \"cut\": %s, \"points\": [",
                              scene->layout->routes[i].stub != WEFT_NONE ? "true" : "false");
      append_points (json, scene, i, points);
      g_string_append (json, "]}");
      if (!weft_output_flush_if_full (output, json, error))
        return FALSE;
    }

  g_string_append (json, "\n  ]\n}\n");
  return weft_output_flush (output, json, error);
}
