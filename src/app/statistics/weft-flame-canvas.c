#include "config.h"

#include "app/statistics/weft-flame-canvas.h"

#include "describe/weft-describe.h"
#include "paint/weft-legend.h"
#include "util/weft-format.h"

#define FIT_MARGIN 0.01
#define NARROWEST_SEEN 3

struct _WeftFlameCanvas
{
  WeftCanvas parent_instance;

  WeftFlame flame;
  WeftReport *report;
};

G_DEFINE_FINAL_TYPE (WeftFlameCanvas, weft_flame_canvas, WEFT_TYPE_CANVAS)

static void
clamp_view (WeftFlameCanvas *self)
{
  WeftViewport *viewport = &self->flame.viewport;
  double content = self->flame.tree != NULL ? self->flame.tree->n_rows * viewport->row_height : 0;

  weft_viewport_clamp (viewport, WEFT_FLAME_EXTENT);
  viewport->scroll = MAX (0, MIN (round (viewport->scroll), content - viewport->height));
}

/* Nothing for %WEFT_NONE. */
static WeftRef
get_ref (WeftFlameCanvas *self, guint32 frame)
{
  const WeftCallTree *tree = self->flame.tree;

  if (tree == NULL || frame >= tree->n_frames)
    return (WeftRef){ 0 };

  return weft_table_get_ref (self->report->table, frame);
}

/* Gives %WEFT_NONE if @ref is not in the tree that is shown. */
static guint32
find_frame (WeftFlameCanvas *self, WeftRef ref)
{
  return self->report != NULL ? weft_report_find_row (self->report, ref) : WEFT_NONE;
}

static void
weft_flame_canvas_draw (WeftCanvas *canvas, cairo_t *cr, int width, int height)
{
  WeftFlameCanvas *self = WEFT_FLAME_CANVAS (canvas);
  WeftFlame *flame = &self->flame;

  if (flame->tree == NULL)
    return;

  flame->palette = weft_canvas_get_palette (canvas);
  flame->hovered = find_frame (self, weft_canvas_get_hover (canvas));
  flame->selected =
      find_frame (self, weft_session_get_selection (weft_canvas_get_session (canvas)));
  weft_flame_paint (flame, cr, weft_canvas_get_text (canvas));

  cairo_translate (cr, 0, flame->viewport.height);
  weft_flame_paint_legend (flame, cr, weft_canvas_get_text (canvas));
}

static void
weft_flame_canvas_zoom (WeftCanvas *canvas, double factor, double x, double y)
{
  weft_viewport_zoom (&WEFT_FLAME_CANVAS (canvas)->flame.viewport, factor, x, WEFT_FLAME_EXTENT);
}

static void
weft_flame_canvas_pan (WeftCanvas *canvas, double dx, double dy)
{
  WeftViewport *viewport = &WEFT_FLAME_CANVAS (canvas)->flame.viewport;

  viewport->begin = weft_viewport_get_time (viewport, dx);
  viewport->scroll += dy;
  clamp_view (WEFT_FLAME_CANVAS (canvas));
}

static WeftRef
weft_flame_canvas_pick (WeftCanvas *canvas, double x, double y)
{
  WeftFlameCanvas *self = WEFT_FLAME_CANVAS (canvas);

  if (self->flame.tree == NULL || y >= self->flame.viewport.height)
    return (WeftRef){ 0 };

  return get_ref (self, weft_flame_pick (&self->flame, x, y));
}

static void
show_row (WeftFlameCanvas *self, guint32 frame)
{
  WeftViewport *viewport = &self->flame.viewport;
  double top = self->flame.tree->frames[frame].depth * viewport->row_height;

  viewport->scroll =
      MIN (MAX (viewport->scroll, top + viewport->row_height - viewport->height), top);
  clamp_view (self);
}

static void
weft_flame_canvas_fit (WeftCanvas *canvas, WeftRef ref)
{
  WeftFlameCanvas *self = WEFT_FLAME_CANVAS (canvas);
  guint32 frame = find_frame (self, ref);

  if (self->flame.tree == NULL)
    return;
  if (frame == WEFT_NONE)
    frame = 0;

  if (self->flame.tree->frames[frame].width > 0)
    weft_viewport_show (&self->flame.viewport, weft_flame_get_range (&self->flame, frame),
                        FIT_MARGIN);
  show_row (self, frame);
}

/* A frame that is out of sight, or too narrow to see, is zoomed to. */
static void
weft_flame_canvas_scroll_to (WeftCanvas *canvas, WeftRef ref)
{
  WeftFlameCanvas *self = WEFT_FLAME_CANVAS (canvas);
  WeftViewport *viewport = &self->flame.viewport;
  guint32 frame = find_frame (self, ref);
  WeftRange range;

  if (frame == WEFT_NONE)
    return;

  range = weft_flame_get_range (&self->flame, frame);
  if (range.end > range.begin
      && MIN (weft_viewport_get_x (viewport, range.end), viewport->width)
                 - MAX (weft_viewport_get_x (viewport, range.begin), 0)
             < NARROWEST_SEEN)
    weft_viewport_show (viewport, range, 2);
  show_row (self, frame);
}

static guint32
find_widest_child (const WeftCallTree *tree, guint32 parent)
{
  guint32 depth = tree->frames[parent].depth + 1;
  guint32 widest = WEFT_NONE;

  for (guint32 i = tree->row_starts[depth]; depth < tree->n_rows && i < tree->row_starts[depth + 1];
       i++)
    if (tree->frames[i].parent == parent
        && (widest == WEFT_NONE || tree->frames[i].width > tree->frames[widest].width))
      widest = i;

  return widest;
}

static WeftRef
weft_flame_canvas_find_neighbour (WeftCanvas *canvas, WeftRef ref, WeftDirection direction)
{
  WeftFlameCanvas *self = WEFT_FLAME_CANVAS (canvas);
  const WeftCallTree *tree = self->flame.tree;
  guint32 frame = find_frame (self, ref);
  guint32 next = direction == WEFT_DIRECTION_LEFT ? frame - 1 : frame + 1;

  if (tree == NULL)
    return ref;

  /* The root of a range's calls is no event, so it cannot be selected. */
  if (frame == WEFT_NONE)
    next = get_ref (self, 0).kind != WEFT_REF_NONE ? 0 : find_widest_child (tree, 0);
  else if (direction == WEFT_DIRECTION_UP)
    next = tree->frames[frame].parent;
  else if (direction == WEFT_DIRECTION_DOWN)
    next = find_widest_child (tree, frame);
  else if (next >= tree->n_frames || tree->frames[next].depth != tree->frames[frame].depth)
    next = WEFT_NONE;

  return get_ref (self, next);
}

static GBytes *
weft_flame_canvas_save_view (WeftCanvas *canvas)
{
  return g_bytes_new (&WEFT_FLAME_CANVAS (canvas)->flame.viewport, sizeof (WeftViewport));
}

static void
weft_flame_canvas_restore_view (WeftCanvas *canvas, GBytes *view)
{
  WeftViewport *viewport = &WEFT_FLAME_CANVAS (canvas)->flame.viewport;
  const WeftViewport *saved = g_bytes_get_data (view, NULL);

  viewport->begin = saved->begin;
  viewport->length = saved->length;
  viewport->scroll = saved->scroll;
  clamp_view (WEFT_FLAME_CANVAS (canvas));
}

/* The panel has every metric; the tooltip has the one that is drawn. */
static gboolean
weft_flame_canvas_query_tooltip (GtkWidget *widget,
                                 int x,
                                 int y,
                                 gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
  WeftFlameCanvas *self = WEFT_FLAME_CANVAS (widget);
  guint32 frame = find_frame (self, weft_canvas_get_hover (WEFT_CANVAS (self)));
  g_autofree char *name = NULL;
  g_autofree char *amount = NULL;
  g_autofree char *text = NULL;

  if (frame == WEFT_NONE)
    return FALSE;

  name = weft_format_printable (weft_call_tree_get_name (self->flame.tree, frame));
  amount = weft_describe_frame (self->flame.tree, frame);
  text = g_strjoin ("\n", name, amount, NULL);
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });

  return TRUE;
}

static void
weft_flame_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WeftFlameCanvas *self = WEFT_FLAME_CANVAS (widget);

  self->flame.viewport.width = MAX (width, 1);
  self->flame.viewport.height = MAX (height - WEFT_LEGEND_HEIGHT, 1);
  clamp_view (self);
}

static void
weft_flame_canvas_finalize (GObject *object)
{
  g_clear_pointer (&WEFT_FLAME_CANVAS (object)->report, weft_report_unref);

  G_OBJECT_CLASS (weft_flame_canvas_parent_class)->finalize (object);
}

static void
weft_flame_canvas_class_init (WeftFlameCanvasClass *klass)
{
  WeftCanvasClass *canvas_class = WEFT_CANVAS_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = weft_flame_canvas_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = weft_flame_canvas_query_tooltip;
  GTK_WIDGET_CLASS (klass)->size_allocate = weft_flame_canvas_size_allocate;

  canvas_class->draw = weft_flame_canvas_draw;
  canvas_class->zoom = weft_flame_canvas_zoom;
  canvas_class->pan = weft_flame_canvas_pan;
  canvas_class->pick = weft_flame_canvas_pick;
  canvas_class->fit = weft_flame_canvas_fit;
  canvas_class->scroll_to = weft_flame_canvas_scroll_to;
  canvas_class->find_neighbour = weft_flame_canvas_find_neighbour;
  canvas_class->save_view = weft_flame_canvas_save_view;
  canvas_class->restore_view = weft_flame_canvas_restore_view;
}

static void
weft_flame_canvas_init (WeftFlameCanvas *self)
{
  self->flame.viewport =
      (WeftViewport){ .width = 1, .height = 1, .row_height = WEFT_FLAME_ROW_HEIGHT };
}

/* Shows all of the report's tree. */
void
weft_flame_canvas_set_report (WeftFlameCanvas *self, WeftReport *report)
{
  g_autoptr (WeftReport) old = self->report;

  self->report = weft_report_ref (report);
  self->flame.tree = report->tree;
  self->flame.trace = report->trace;
  weft_viewport_show_all (&self->flame.viewport, WEFT_FLAME_EXTENT);
  clamp_view (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/**
 * weft_flame_canvas_get_flame:
 *
 * Returns: (transfer none): what is shown; its tree is %NULL until one is set
 */
const WeftFlame *
weft_flame_canvas_get_flame (WeftFlameCanvas *self)
{
  return &self->flame;
}

static void
free_flame (gpointer flame)
{
  weft_call_tree_unref (((WeftFlame *) flame)->tree);
  g_object_unref (((WeftFlame *) flame)->trace);
  g_free (flame);
}

/* As #WeftViewClass.prepare_picture. The picture is tall enough for every row. */
GDestroyNotify
weft_flame_canvas_prepare_picture (WeftFlameCanvas *self, WeftPicture *picture)
{
  WeftFlame *copy;

  if (self->flame.tree == NULL)
    return NULL;

  copy = g_memdup2 (&self->flame, sizeof *copy);
  weft_call_tree_ref (copy->tree);
  g_object_ref (copy->trace);
  copy->palette = weft_canvas_get_palette (WEFT_CANVAS (self));
  copy->selected = copy->hovered = WEFT_NONE;

  picture->width = copy->viewport.width;
  picture->height = MIN ((double) copy->tree->n_rows * WEFT_FLAME_ROW_HEIGHT + WEFT_LEGEND_HEIGHT,
                         (double) WEFT_PICTURE_MAX_SIZE / picture->scale);
  picture->paint = weft_flame_paint_picture;
  picture->user_data = copy;

  return free_flame;
}
