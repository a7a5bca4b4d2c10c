#include "config.h"

#include "paint/graph/weft-graph-colours.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "util/weft-format.h"

#define NEUTRAL_HUE 0xd4d6db
#define JUMP_HUE 0x6b7280
#define LOOP_HUE 0xd9480f
#define COLD_HUE 0x91bfe6
#define WARM_HUE 0xfee090
#define HOT_HUE 0xf0603c

/* Frequencies span this many powers of ten from cold to hot. */
#define FREQUENCY_DECADES 3

/* In a comparison, as IGV has them. */
static const guint32 change_hues[WEFT_N_CHANGES] = {
  [WEFT_CHANGE_NONE] = 0xe6e7ea,
  [WEFT_CHANGE_ADDED] = 0x57d08a,
  [WEFT_CHANGE_REMOVED] = 0xf2495c,
  [WEFT_CHANGE_CHANGED] = 0xffb340,
};
static const guint32 change_line_hues[WEFT_N_CHANGES] = {
  [WEFT_CHANGE_NONE] = 0x7c8088,
  [WEFT_CHANGE_ADDED] = 0x1a9c55,
  [WEFT_CHANGE_REMOVED] = 0xe01b24,
  [WEFT_CHANGE_CHANGED] = 0xe08a00,
};

WeftColour
weft_graph_shade_fill (const WeftPalette *palette, guint32 hue)
{
  guint green = hue >> 8 & 0xff;

  /* Strong colours are toned down further, so that one ink can be read on all. */
  if (palette->is_dark)
    return weft_colour_mix (palette->background, hue, 136 - green / 4);
  return weft_colour_mix (palette->background, hue, 116 + green / 2);
}

WeftColour
weft_graph_shade_border (const WeftPalette *palette, guint32 hue)
{
  return weft_colour_mix (hue, 0, palette->is_dark ? 50 : 76);
}

WeftColour
weft_graph_shade_line (const WeftPalette *palette, guint32 hue)
{
  return weft_colour_mix (hue, 0xffffff, palette->is_dark ? 56 : 0);
}

guint32
weft_graph_get_node_hue (const WeftGraphScene *scene, guint32 node)
{
  if (scene->reduction.nodes[node].colour != 0)
    return scene->reduction.nodes[node].colour;
  if (scene->diff != NULL)
    return change_hues[scene->diff->nodes.of[node]];

  return scene->graph->dialect->categories[scene->graph->nodes[node].category].rgb;
}

guint32
weft_graph_get_arrow_hue (const WeftGraphScene *scene, guint32 arrow)
{
  guint32 edge = scene->arrows[arrow].edge;
  const WeftLayoutEdge *link = &scene->links[arrow];

  if (edge != WEFT_NONE && scene->diff != NULL)
    return change_line_hues[scene->diff->edges.of[edge]];
  if (edge != WEFT_NONE)
    return scene->graph->dialect->edge_kinds[scene->graph->edges[edge].kind].rgb;

  return scene->schedule->blocks[link->to].is_loop_header
                 && scene->layout->boxes[link->to].y <= scene->layout->boxes[link->from].y
             ? LOOP_HUE
             : JUMP_HUE;
}

static guint32
get_heat_hue (double fraction)
{
  if (fraction < 0.5)
    return weft_colour_mix (COLD_HUE, WARM_HUE, fraction * 512);
  return weft_colour_mix (WARM_HUE, HOT_HUE, (fraction - 0.5) * 512);
}

guint32
weft_graph_get_block_hue (const WeftGraphScene *scene, guint32 block)
{
  double frequency = scene->schedule->blocks[block].frequency;

  if (frequency < 0 || scene->diff != NULL || scene->schedule->max_frequency <= 0)
    return NEUTRAL_HUE;

  return get_heat_hue (
      fmax (1 + log10 (frequency / scene->schedule->max_frequency + 1e-30) / FREQUENCY_DECADES, 0));
}

WeftColour
weft_graph_get_change_ink (const WeftPalette *palette, WeftChange change)
{
  return weft_colour_mix (change_line_hues[change], palette->text, palette->is_dark ? 90 : 50);
}

/* So that changes can be told apart without telling red from green. */
const char *
weft_graph_get_change_sign (WeftChange change)
{
  static const char *const signs[WEFT_N_CHANGES] = { [WEFT_CHANGE_NONE] = "=",
                                                     [WEFT_CHANGE_ADDED] = "+",
                                                     [WEFT_CHANGE_REMOVED] = "−",
                                                     [WEFT_CHANGE_CHANGED] = "~" };

  return signs[change];
}

static void
add_entry (GArray *entries, WeftColour colour, const char *label)
{
  g_array_append_vals (entries, &(WeftLegendEntry){ .label = label, .colour = colour }, 1);
}

static void
add_categories (GArray *entries, const WeftPalette *palette, const WeftGraphScene *scene)
{
  const WeftGraph *graph = scene->graph;
  gboolean is_shown[G_MAXUINT8 + 1] = { FALSE };

  for (guint32 i = 0; i < graph->n_nodes; i++)
    is_shown[graph->nodes[i].category] |= scene->places[i].box != WEFT_NONE;

  for (guint i = 0; i < graph->dialect->n_categories; i++)
    if (is_shown[i])
      add_entry (entries, weft_graph_shade_fill (palette, graph->dialect->categories[i].rgb),
                 _ (graph->dialect->categories[i].label));
}

static void
add_edge_kinds (GArray *entries, const WeftPalette *palette, const WeftGraphScene *scene)
{
  const WeftGraph *graph = scene->graph;
  gboolean is_shown[G_MAXUINT8 + 1] = { FALSE };

  for (guint32 i = 0; i < scene->n_arrows; i++)
    if (scene->arrows[i].edge != WEFT_NONE)
      is_shown[graph->edges[scene->arrows[i].edge].kind] = TRUE;

  for (guint i = 0; i < graph->dialect->n_edge_kinds; i++)
    if (is_shown[i])
      g_array_append_vals (entries,
                           &(WeftLegendEntry){ .colour = weft_graph_shade_line (
                                                   palette, graph->dialect->edge_kinds[i].rgb),
                                               .label = _ (graph->dialect->edge_kinds[i].label),
                                               .is_line = TRUE },
                           1);
}

static void
add_changes (GArray *entries,
             GPtrArray *labels,
             const WeftPalette *palette,
             const WeftGraphDiff *diff)
{
  static const char *const words[WEFT_N_CHANGES] = {
    [WEFT_CHANGE_NONE] = N_ ("Same"),
    [WEFT_CHANGE_ADDED] = N_ ("Added"),
    [WEFT_CHANGE_REMOVED] = N_ ("Removed"),
    [WEFT_CHANGE_CHANGED] = N_ ("Changed"),
  };

  for (guint i = 0; i < WEFT_N_CHANGES; i++)
    {
      g_autofree char *count = weft_format_count (diff->nodes.counts[i]);

      g_ptr_array_add (labels, g_strdup_printf ("%s %s: %s", weft_graph_get_change_sign (i),
                                                _ (words[i]), count));
      add_entry (entries, weft_graph_shade_fill (palette, change_hues[i]), labels->pdata[i]);
    }
}

/**
 * weft_paint_graph_legend:
 * @remark: (nullable)
 *
 * Explains the colours that @scene uses, in a strip at the origin of @cr.
 */
void
weft_paint_graph_legend (cairo_t *cr,
                         WeftText *text,
                         const WeftPalette *palette,
                         const WeftGraphScene *scene,
                         double width,
                         const char *remark)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (WeftLegendEntry));
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);

  if (scene->diff == NULL && scene->schedule != NULL && scene->schedule->max_frequency > 0)
    {
      add_entry (entries, 0, _ ("Blocks: rare"));
      for (guint i = 0; i <= 4; i++)
        add_entry (entries, weft_graph_shade_fill (palette, get_heat_hue (i / 4.0)),
                   i == 4 ? _ ("frequent") : NULL);
    }
  if (scene->diff != NULL)
    add_changes (entries, labels, palette, scene->diff);
  else
    {
      add_categories (entries, palette, scene);
      add_edge_kinds (entries, palette, scene);
    }

  weft_paint_legend (cr, text, palette, width, (WeftLegendEntry *) entries->data, entries->len,
                     remark);
}
