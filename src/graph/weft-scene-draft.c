#include "config.h"

#include "graph/weft-scene-draft.h"

#include "util/weft-hash.h"

guint32
weft_scene_draft_add_box (WeftSceneDraft *self, WeftSceneBox box, int width, int height)
{
  *weft_vector_push (&self->boxes, WeftSceneBox) = box;
  *weft_vector_push (&self->sizes, WeftLayoutBox) =
      (WeftLayoutBox){ .width = width, .height = height, .previous = WEFT_NONE };

  return self->boxes.length - 1;
}

/* The cells of one box have to be added together. */
guint32
weft_scene_draft_add_cell (WeftSceneDraft *self, guint32 box, WeftSceneCell cell)
{
  WeftSceneBox *owner = weft_scene_draft_get_box (self, box);
  guint32 row = self->cells.length;

  if (owner->n_cells++ == 0)
    owner->first_cell = row;
  if (cell.node != WEFT_NONE)
    self->scene->places[cell.node] = (WeftScenePlace){ box, row };
  *weft_vector_push (&self->cells, WeftSceneCell) = cell;

  return row;
}

/* The key of @arrow need only tell it from others between the same boxes. */
void
weft_scene_draft_add_arrow (WeftSceneDraft *self, WeftSceneArrow arrow, WeftLayoutEdge link)
{
  arrow.key = weft_hash_mix (arrow.key, weft_scene_draft_get_box (self, link.from)->key);
  arrow.key = weft_hash_mix (arrow.key, weft_scene_draft_get_box (self, link.to)->key);
  link.previous = WEFT_NONE;

  *weft_vector_push (&self->arrows, WeftSceneArrow) = arrow;
  *weft_vector_push (&self->links, WeftLayoutEdge) = link;
}

guint64
weft_scene_draft_get_node_key (const WeftSceneDraft *self, guint32 node)
{
  return weft_hash_mix (1, self->scene->graph->nodes[node].id);
}

/* In hundredths of the font's size. */
static int
estimate_advance (gunichar character)
{
  if (character >= 0x80)
    return g_unichar_iswide (character) ? 100 : 75;
  if (strchr ("mwMW@%", character) != NULL)
    return 92;
  if (strchr (" ijlI.,:;'|!", character) != NULL)
    return 30;
  if (strchr ("frt()[]/-", character) != NULL)
    return 39;

  return g_ascii_islower (character) ? 57 : g_ascii_isdigit (character) ? 61 : 69;
}

/**
 * weft_estimate_text_width:
 *
 * Boxes are sized without asking a font, which would be slow and differ between machines. The
 * painter fits the text into what it gets.
 *
 * Returns: about the width in a sans-serif font, but no more than @most
 */
int
weft_estimate_text_width (const char *text, int font_size, int most)
{
  int width = 0;

  for (; *text != '\0' && width < most * 100; text = g_utf8_next_char (text))
    width += estimate_advance (g_utf8_get_char (text)) * font_size;

  return MIN ((width + 99) / 100, most);
}
