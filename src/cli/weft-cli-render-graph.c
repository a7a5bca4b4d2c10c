/* `weft-cli render` for the Graph view. */

#include "config.h"

#include "cli/weft-cli-render.h"

#include "paint/graph/weft-graph-picture.h"

gboolean
weft_render_graph (WeftRender *self, WeftTrace *trace, GError **error)
{
  g_autoptr (WeftGraphScene) scene = weft_graph_options_lay_out (&self->graph, trace, error);
  g_autoptr (WeftText) text = weft_text_new ();
  WeftGraphFrame frame = { .scene = scene, .palette = self->palette, .text = text };

  if (scene == NULL)
    return FALSE;

  if (!self->has_size)
    {
      weft_graph_picture_measure (scene, &self->picture.width, &self->picture.height);
      self->picture.width = MIN (self->picture.width, WEFT_PICTURE_MAX_SIZE / self->picture.scale);
      self->picture.height =
          MIN (self->picture.height, WEFT_PICTURE_MAX_SIZE / self->picture.scale);
    }

  return weft_render_write (self, weft_paint_whole_graph, &frame, error);
}
