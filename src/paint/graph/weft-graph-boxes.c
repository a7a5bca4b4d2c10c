/* Paints nodes, blocks and the frames of clusters, with as much detail as can be read. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "paint/graph/weft-graph-colours.h"
#include "paint/graph/weft-graph-pen.h"

#define RADIUS 4
#define SMALL_TEXT_SCALE 0.58
#define CELL_SCALE 0.2

/* The widths of boxes are estimates, so text may take some of the padding. */
#define TEXT_MARGIN 2

static const char *
get_text (const WeftGraphPen *self, WeftStringId id)
{
  return weft_catalog_get_string (self->scene->catalog, id);
}

static WeftColour
get_dim_ink (const WeftGraphPen *self, WeftColour fill)
{
  return weft_colour_mix (fill, self->palette->text, 190);
}

static void
write_centred (WeftGraphPen *self, WeftLayoutRect area, double y, const char *text, WeftColour ink)
{
  weft_graph_pen_write (self, area,
                        (WeftLabel){ text, area.width / 2.0, y, 0.5, area.width - 2 * TEXT_MARGIN,
                                     WEFT_FONT_SMALL, ink });
}

static void
write_node (WeftGraphPen *self, const WeftNode *node, WeftLayoutRect area, WeftColour fill)
{
  const char *id = get_text (self, node->shown_id), *label = get_text (self, node->label);
  double y = WEFT_BOX_TITLE_HEIGHT / 2.0, x = TEXT_MARGIN, room = area.width - 2 * TEXT_MARGIN;

  if (self->detail < SMALL_TEXT_SCALE)
    {
      weft_graph_pen_write (self, area,
                            (WeftLabel){ label, area.width / 2.0, y, 0.5, room, WEFT_FONT_NORMAL,
                                         self->palette->text });
      return;
    }

  x += MAX ((room - weft_text_measure (self->frame->text, WEFT_FONT_SMALL, id) - WEFT_BOX_WORD_GAP
             - weft_text_measure (self->frame->text, WEFT_FONT_NORMAL, label))
                / 2,
            0);
  x += weft_graph_pen_write (
           self, area, (WeftLabel){ id, x, y, 0, room, WEFT_FONT_SMALL, get_dim_ink (self, fill) })
       + WEFT_BOX_WORD_GAP;
  weft_graph_pen_write (self, area,
                        (WeftLabel){ label, x, y, 0, area.width - TEXT_MARGIN - x, WEFT_FONT_NORMAL,
                                     self->palette->text });
  write_centred (self, area, WEFT_BOX_TITLE_HEIGHT + 2, get_text (self, node->detail),
                 get_dim_ink (self, fill));
}

static WeftLayoutRect
locate_cell (const WeftSceneCell *cell, WeftLayoutRect box)
{
  return (WeftLayoutRect){ box.x + cell->area.x, box.y + cell->area.y, cell->area.width,
                           cell->area.height };
}

static void
paint_port (WeftGraphPen *self,
            const WeftSceneCell *cell,
            WeftLayoutRect box,
            guint32 hue,
            const WeftColour *lights)
{
  WeftLayoutRect area = locate_cell (cell, box);
  WeftColour fill;

  if ((cell->node == WEFT_NONE && *cell->text == '\0')
      || !weft_graph_viewport_shows (&self->frame->viewport, area))
    return;
  if (cell->node != WEFT_NONE)
    hue = weft_graph_get_node_hue (self->scene, cell->node);

  fill =
      weft_colour_mix (weft_graph_shade_fill (self->palette, hue), self->palette->background, 90);
  area = (WeftLayoutRect){ area.x + 2, area.y, area.width - 4, area.height - 2 };
  if (cell->node != WEFT_NONE && lights[cell->node] != 0)
    weft_graph_pen_fill (self, area, 2, 2, lights[cell->node]);
  weft_graph_pen_fill (self, area, 0, 2, fill);
  if (self->detail >= SMALL_TEXT_SCALE)
    write_centred (self, (WeftLayoutRect){ area.x - 2, area.y, area.width + 4, area.height },
                   area.height / 2.0, cell->text, self->palette->text);
}

/* A dot on the side that has neighbours beyond the focus. */
static void
paint_frontier (WeftGraphPen *self, const WeftReducedNode *node, WeftLayoutRect area)
{
  if (node->has_inputs_out_of_focus)
    weft_graph_pen_dot (self, area.x + 1, area.y + 1, 3.5, self->palette->accent);
  if (node->has_uses_out_of_focus)
    weft_graph_pen_dot (self, area.x + 1, area.y + area.height - 1, 3.5, self->palette->accent);
}

static void
paint_change (WeftGraphPen *self, guint32 node, WeftLayoutRect box)
{
  WeftChange change =
      self->scene->diff != NULL ? self->scene->diff->nodes.of[node] : WEFT_CHANGE_NONE;
  WeftLayoutRect badge = { box.x + box.width - 7, box.y - 5, 12, 12 };

  if (change == WEFT_CHANGE_NONE || self->detail < SMALL_TEXT_SCALE)
    return;

  weft_graph_pen_fill (self, badge, 0, 6, weft_graph_get_change_ink (self->palette, change));
  weft_graph_pen_write (self, badge,
                        (WeftLabel){ weft_graph_get_change_sign (change), 6, 6, 0.5, 20,
                                     WEFT_FONT_BOLD, self->palette->background });
}

static void
paint_node (WeftGraphPen *self,
            const WeftSceneBox *box,
            WeftLayoutRect area,
            const WeftColour *lights)
{
  const WeftGraphScene *scene = self->scene;
  const WeftNode *node = &scene->graph->nodes[box->row];
  guint32 hue = weft_graph_get_node_hue (scene, box->row);
  WeftColour fill = weft_graph_shade_fill (self->palette, hue);
  double radius = box->kind == WEFT_BOX_COPY ? area.height / 2.0 : RADIUS;

  if (lights[box->row] != 0)
    weft_graph_pen_fill (self, area, 3, radius, lights[box->row]);
  weft_graph_pen_box (self, area, radius, fill, weft_graph_shade_border (self->palette, hue));
  if (self->detail < CELL_SCALE)
    return;

  for (guint32 i = 0; i < box->n_cells; i++)
    paint_port (self, &scene->cells[box->first_cell + i], area, hue, lights);
  paint_frontier (self, &scene->reduction.nodes[box->row], area);
  paint_change (self, box->row, area);

  if (box->kind == WEFT_BOX_COPY && self->detail >= SMALL_TEXT_SCALE)
    write_centred (self, area, area.height / 2.0, get_text (self, node->label),
                   self->palette->text);
  else if (box->kind == WEFT_BOX_NODE && self->detail >= WEFT_GRAPH_TEXT_SCALE)
    write_node (self, node, area, fill);
}

static void
paint_row (WeftGraphPen *self,
           const WeftSceneCell *cell,
           WeftLayoutRect box,
           const WeftSceneBox *block,
           WeftColour light)
{
  const WeftPalette *palette = self->palette;
  const WeftNode *node = &self->scene->graph->nodes[cell->node];
  WeftLayoutRect area = locate_cell (cell, box);
  WeftLayoutRect inside = { area.x + 1, area.y, area.width - 2, area.height };
  guint32 hue = weft_graph_get_node_hue (self->scene, cell->node);
  double x = block->indent, y = area.height / 2.0, right = block->text_width - TEXT_MARGIN;

  if (!weft_graph_viewport_shows (&self->frame->viewport, area))
    return;

  if (light != 0)
    weft_graph_pen_fill (self, inside, 0, 0, weft_colour_mix (palette->background, light, 70));
  inside.width = block->indent - WEFT_BOX_WORD_GAP - 1;
  weft_graph_pen_fill (self, inside, 0, 0, weft_graph_shade_fill (palette, hue));
  if (self->detail < WEFT_GRAPH_TEXT_SCALE)
    return;

  x += weft_graph_pen_write (self, area,
                             (WeftLabel){ get_text (self, node->label), x, y, 0, right - x,
                                          WEFT_FONT_NORMAL, palette->text });
  if (self->detail < SMALL_TEXT_SCALE)
    return;

  x += 2 * WEFT_BOX_WORD_GAP;
  weft_graph_pen_write (
      self, area,
      (WeftLabel){ cell->text, x, y, 0, right - x, WEFT_FONT_SMALL, palette->dim_text });
  weft_graph_pen_write (self, area,
                        (WeftLabel){ get_text (self, node->shown_id), inside.width - 3, y, 1,
                                     inside.width, WEFT_FONT_SMALL, palette->text });
}

/* Such as "loop 2 · 0.25". */
static char *
describe_block (const WeftScheduledBlock *block)
{
  GString *text = g_string_new (NULL);

  if (block->loop_depth > 0)
    g_string_append_printf (text, block->is_loop_header ? _ ("loop %u") : _ ("in loop %u"),
                            block->loop_depth);
  if (block->frequency >= 0)
    g_string_append_printf (text, "%s%.3g", text->len > 0 ? " · " : "", block->frequency);

  return g_string_free (text, FALSE);
}

static void
write_block_title (WeftGraphPen *self, guint32 block, WeftLayoutRect area, double y)
{
  g_autofree char *name = weft_graph_scene_dup_block_name (self->scene, block);
  g_autofree char *remark = describe_block (&self->scene->schedule->blocks[block]);
  double x = WEFT_BOX_PADDING, right = area.width - WEFT_BOX_PADDING;

  x += weft_graph_pen_write (
      self, area, (WeftLabel){ name, x, y, 0, right - x, WEFT_FONT_BOLD, self->palette->text });
  if (self->scene->mode == WEFT_GRAPH_MODE_BLOCKS)
    weft_graph_pen_write (self, area,
                          (WeftLabel){ remark, right, y, 1, right - x - WEFT_BOX_WORD_GAP,
                                       WEFT_FONT_SMALL, self->palette->text });
}

static void
light_block (WeftGraphPen *self, guint32 block, WeftLayoutRect area)
{
  WeftGraphItem item = { WEFT_ITEM_BLOCK, block };

  if (weft_graph_item_equal (item, self->frame->selected))
    weft_graph_pen_fill (self, area, 3, RADIUS, self->palette->accent);
  else if (self->scene->schedule->blocks[block].is_loop_header)
    weft_graph_pen_fill (self, area, self->detail < CELL_SCALE ? 0 : 1, RADIUS,
                         self->palette->dim_text);
}

static void
paint_block (WeftGraphPen *self,
             const WeftSceneBox *box,
             WeftLayoutRect area,
             const WeftColour *lights)
{
  guint32 hue = weft_graph_get_block_hue (self->scene, box->row);
  WeftLayoutRect body = { area.x, area.y + WEFT_BOX_TITLE_HEIGHT - 1, area.width,
                          area.height - WEFT_BOX_TITLE_HEIGHT - 1 };

  light_block (self, box->row, area);
  weft_graph_pen_box (self, area, RADIUS, weft_graph_shade_fill (self->palette, hue),
                      weft_graph_shade_border (self->palette, hue));
  if (self->detail < CELL_SCALE)
    return;

  if (box->n_cells > 0)
    weft_graph_pen_fill (self, body,
                         -MAX (self->frame->viewport.scale, self->raster.is_vector ? 0 : 1), 0,
                         self->palette->background);
  for (const WeftSceneCell *cell = self->scene->cells + box->first_cell, *end = cell + box->n_cells;
       cell < end; cell++)
    paint_row (self, cell, area, box, lights[cell->node]);
  if (self->detail >= WEFT_GRAPH_TEXT_SCALE)
    write_block_title (self, box->row,
                       (WeftLayoutRect){ area.x, area.y, box->text_width, area.height },
                       WEFT_BOX_TITLE_HEIGHT / 2.0);
}

/**
 * weft_graph_pen_paint_box:
 * @lights: for each node, the colour of a halo around it, or 0
 */
void
weft_graph_pen_paint_box (WeftGraphPen *self, guint32 box, const WeftColour *lights)
{
  const WeftGraphFrame *frame = self->frame;
  WeftLayoutRect area = weft_graph_pen_locate (self, box);

  if (!weft_graph_viewport_shows (&frame->viewport, area))
    return;

  if (self->scene->boxes[box].kind == WEFT_BOX_BLOCK)
    paint_block (self, &self->scene->boxes[box], area, lights);
  else
    paint_node (self, &self->scene->boxes[box], area, lights);

  if (frame->origins != NULL && frame->origins[box].width == 0)
    weft_graph_pen_fill (self, area, 0, 0,
                         weft_colour_fade (self->palette->background, 1 - frame->progress));
}

void
weft_graph_pen_paint_cluster (WeftGraphPen *self, guint32 cluster)
{
  WeftLayoutRect area = self->scene->layout->clusters[cluster];
  guint32 block = self->scene->cluster_blocks[cluster];
  WeftColour fill =
      weft_graph_shade_fill (self->palette, weft_graph_get_block_hue (self->scene, block));

  if (!weft_graph_viewport_shows (&self->frame->viewport, area))
    return;

  light_block (self, block, area);
  weft_graph_pen_box (self, area, 0, weft_colour_mix (self->palette->background, fill, 70),
                      weft_colour_mix (fill, self->palette->dim_text, 70));
  if (self->detail >= WEFT_GRAPH_TEXT_SCALE)
    write_block_title (self, block, area, 11);
}

void
weft_graph_pen_paint_bar (WeftGraphPen *self, const WeftSceneBar *bar)
{
  WeftLayoutRect box = weft_graph_pen_locate (self, bar->box);
  WeftLayoutRect line = { box.x + bar->x - 1, box.y + bar->top, 2, bar->bottom - bar->top };
  WeftLayoutRect heading = { line.x + 1 - WEFT_BOX_BAR_SPACING / 2 - TEXT_MARGIN, box.y,
                             WEFT_BOX_BAR_SPACING + 2 * TEXT_MARGIN, 0 };
  WeftLayoutRect column = { heading.x, box.y, heading.width, box.height };

  if (self->detail < CELL_SCALE || !weft_graph_viewport_shows (&self->frame->viewport, column))
    return;

  weft_graph_pen_fill (self, line, 0, 0, self->palette->accent);
  if (bar->is_defined)
    weft_graph_pen_dot (self, line.x + 0.5, line.y, 3.5, self->palette->accent);

  if (self->detail >= SMALL_TEXT_SCALE && bar->has_heading)
    write_centred (self, heading, WEFT_BOX_TITLE_HEIGHT / 2.0,
                   get_text (self, self->scene->graph->live_ranges[bar->range].id),
                   self->palette->text);
}
