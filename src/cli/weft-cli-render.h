#pragma once

#include "cli/weft-cli-graph.h"
#include "cli/weft-cli-subject.h"
#include "export/weft-picture.h"
#include "paint/weft-palette.h"

G_BEGIN_DECLS

/**
 * WeftRender:
 * @picture: a view fills in its painter, and then calls weft_render_write()
 *
 * The options of `weft-cli render`, as they were given.
 */
typedef struct
{
  WeftCall *call;
  WeftPicture picture;
  const WeftPalette *palette;

  char *steps;
  char *colour;
  gboolean expands;
  gboolean hides_links;
  gboolean hides_overview;
  gboolean shows_waiting;
  gboolean shows_path;
  gboolean shows_efficiency;
  gboolean has_size;
  WeftSubjectOptions subject;
  WeftGraphOptions graph;
} WeftRender;

gboolean
weft_render_write (WeftRender *self, WeftPaintFunc paint, gpointer user_data, GError **error);

gboolean weft_render_timeline (WeftRender *self, WeftTrace *trace, GError **error);
gboolean weft_render_logical (WeftRender *self, WeftTrace *trace, GError **error);
gboolean weft_render_graph (WeftRender *self, WeftTrace *trace, GError **error);
gboolean weft_render_statistics (WeftRender *self, WeftTrace *trace, GError **error);

G_END_DECLS
