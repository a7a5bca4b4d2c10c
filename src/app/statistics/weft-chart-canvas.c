#include "config.h"

#include "app/statistics/weft-chart-canvas.h"

#define MOST_TOOLTIP_LINES 12

/* It is only mapped once it has a report. */
struct _WeftChartCanvas
{
  WeftCanvas parent_instance;

  WeftChart chart;
};

G_DEFINE_FINAL_TYPE (WeftChartCanvas, weft_chart_canvas, WEFT_TYPE_CANVAS)

static WeftChart *
get_chart (gpointer self)
{
  return &WEFT_CHART_CANVAS (self)->chart;
}

static WeftRef
get_ref (const WeftChart *chart, guint32 row)
{
  return row < weft_table_get_n_rows (chart->report->table)
             ? weft_table_get_ref (chart->report->table, row)
             : (WeftRef){ 0 };
}

static void
weft_chart_canvas_draw (WeftCanvas *canvas, cairo_t *cr, int width, int height)
{
  WeftChart *chart = get_chart (canvas);

  chart->palette = weft_canvas_get_palette (canvas);
  chart->width = width;
  chart->height = height;
  chart->hovered = weft_report_find_row (chart->report, weft_canvas_get_hover (canvas));
  chart->selected = weft_report_find_row (
      chart->report, weft_session_get_selection (weft_canvas_get_session (canvas)));
  weft_chart_pan (chart, 0, 0);
  weft_chart_paint (chart, cr, weft_canvas_get_text (canvas));
}

static void
weft_chart_canvas_zoom (WeftCanvas *canvas, double factor, double x, double y)
{
  weft_chart_zoom (get_chart (canvas), factor, x, y);
}

static void
weft_chart_canvas_pan (WeftCanvas *canvas, double dx, double dy)
{
  weft_chart_pan (get_chart (canvas), dx, dy);
}

static WeftRef
weft_chart_canvas_pick (WeftCanvas *canvas, double x, double y)
{
  return get_ref (get_chart (canvas), weft_chart_pick (get_chart (canvas), x, y));
}

static void
weft_chart_canvas_fit (WeftCanvas *canvas, WeftRef ref)
{
  if (ref.kind != WEFT_REF_NONE)
    weft_session_reveal (weft_canvas_get_session (canvas), ref);
  else
    get_chart (canvas)->view = (WeftChartView){ .zoom = 1 };
}

static void
weft_chart_canvas_scroll_to (WeftCanvas *canvas, WeftRef ref)
{
  WeftChart *chart = get_chart (canvas);
  guint32 row = weft_report_find_row (chart->report, ref);
  cairo_rectangle_t box =
      row != WEFT_NONE ? weft_chart_get_box (chart, row) : (cairo_rectangle_t){ 0 };
  double x = box.x + box.width / 2, y = box.y + box.height / 2;

  if (row != WEFT_NONE && weft_chart_pick (chart, x, y) == WEFT_NONE)
    weft_chart_pan (chart, x - chart->width / 2, y - chart->height / 2);
}

static WeftRef
weft_chart_canvas_find_neighbour (WeftCanvas *canvas, WeftRef ref, WeftDirection direction)
{
  const WeftChart *chart = get_chart (canvas);
  guint32 row = weft_report_find_row (chart->report, ref);
  gboolean goes_back =
      row != WEFT_NONE && (direction == WEFT_DIRECTION_LEFT || direction == WEFT_DIRECTION_UP);

  do
    row = goes_back ? row - 1 : row + 1;
  while (row < weft_table_get_n_rows (chart->report->table)
         && get_ref (chart, row).kind == WEFT_REF_NONE);

  return get_ref (chart, row);
}

static GBytes *
weft_chart_canvas_save_view (WeftCanvas *canvas)
{
  return g_bytes_new (&get_chart (canvas)->view, sizeof (WeftChartView));
}

static void
weft_chart_canvas_restore_view (WeftCanvas *canvas, GBytes *view)
{
  get_chart (canvas)->view = *(const WeftChartView *) g_bytes_get_data (view, NULL);
}

static gboolean
weft_chart_canvas_query_tooltip (GtkWidget *widget,
                                 int x,
                                 int y,
                                 gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
  WeftTable *table = get_chart (widget)->report->table;
  guint32 row = weft_chart_pick (get_chart (widget), x, y);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0;
       row != WEFT_NONE && i < MIN (weft_table_get_n_columns (table), MOST_TOOLTIP_LINES); i++)
    {
      const WeftTableColumn *column = weft_table_get_column (table, i);
      g_autofree char *value = weft_table_format_cell (table, row, i);

      g_string_append_printf (text, "%s%s: %s", i > 0 ? "\n" : "", column->title, value);
    }
  gtk_tooltip_set_text (tooltip, text->str);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 4, y - 4, 8, 8 });

  return row != WEFT_NONE;
}

static void
weft_chart_canvas_finalize (GObject *object)
{
  g_clear_pointer (&get_chart (object)->report, weft_report_unref);

  G_OBJECT_CLASS (weft_chart_canvas_parent_class)->finalize (object);
}

static void
weft_chart_canvas_class_init (WeftChartCanvasClass *klass)
{
  WeftCanvasClass *canvas_class = WEFT_CANVAS_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = weft_chart_canvas_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = weft_chart_canvas_query_tooltip;

  canvas_class->draw = weft_chart_canvas_draw;
  canvas_class->zoom = weft_chart_canvas_zoom;
  canvas_class->pan = weft_chart_canvas_pan;
  canvas_class->pick = weft_chart_canvas_pick;
  canvas_class->fit = weft_chart_canvas_fit;
  canvas_class->scroll_to = weft_chart_canvas_scroll_to;
  canvas_class->find_neighbour = weft_chart_canvas_find_neighbour;
  canvas_class->save_view = weft_chart_canvas_save_view;
  canvas_class->restore_view = weft_chart_canvas_restore_view;
}

static void
weft_chart_canvas_init (WeftChartCanvas *self)
{
  self->chart = (WeftChart) WEFT_CHART_INIT;
}

/* The zoom stays for another range of the same report. */
void
weft_chart_canvas_set_report (WeftChartCanvas *self, WeftReport *report)
{
  g_autoptr (WeftReport) old = self->chart.report;

  if (old != NULL
      && !g_str_equal (weft_table_get_id (old->table), weft_table_get_id (report->table)))
    self->chart.view = (WeftChartView){ .zoom = 1 };
  self->chart.report = weft_report_ref (report);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/**
 * weft_chart_canvas_get_chart:
 *
 * Returns: (transfer none): what is shown
 */
const WeftChart *
weft_chart_canvas_get_chart (WeftChartCanvas *self)
{
  return &self->chart;
}

static void
free_chart (gpointer chart)
{
  weft_report_unref (((WeftChart *) chart)->report);
  g_free (chart);
}

/* As #WeftViewClass.prepare_picture. */
GDestroyNotify
weft_chart_canvas_prepare_picture (WeftChartCanvas *self, WeftPicture *picture)
{
  WeftChart *copy = g_memdup2 (&self->chart, sizeof *copy);

  weft_report_ref (copy->report);
  copy->palette = weft_canvas_get_palette (WEFT_CANVAS (self));
  copy->selected = copy->hovered = WEFT_NONE;

  picture->width = MAX (copy->width, 1);
  picture->height = MAX (copy->height, 1);
  picture->paint = weft_chart_paint_picture;
  picture->user_data = copy;

  return free_chart;
}
