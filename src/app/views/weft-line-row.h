#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/**
 * WeftListLine:
 * @changes: (nullable): markup, after @text
 * @note: (nullable): at the far end
 * @icon: (nullable): the name of one
 * @cut: where a long text is shortened, if not in the middle
 *
 * What one row of a #WeftLineList shows.
 */
typedef struct
{
  char *text;
  char *changes;
  char *note;
  const char *icon;
  guint depth;
  gboolean is_heading;
  gboolean is_dim;
  PangoEllipsizeMode cut;
} WeftListLine;

#define WEFT_TYPE_LINE_ROW (weft_line_row_get_type ())
G_DECLARE_FINAL_TYPE (WeftLineRow, weft_line_row, WEFT, LINE_ROW, GtkBox)

void weft_line_row_take (WeftLineRow *self, WeftListLine *line);

G_END_DECLS
