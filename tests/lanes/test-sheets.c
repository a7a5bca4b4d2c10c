/* Very many lanes, painted in a hurry, against the same lanes painted one by one. */

#include "config.h"

#include "paint/lanes/weft-figure.h"
#include "support/weft-test.h"

#define WIDTH 300
#define HEIGHT 100
#define N_LANES 24000
#define LANES_PER_GROUP 1000
#define DURATION 1000000

/* Each group stalls at a time of its own, so a line in the wrong place shows. */
static WeftTrace *
build_lanes (void)
{
  static const WeftCategory categories[] = { WEFT_CATEGORY_COMPUTATION, WEFT_CATEGORY_MPI,
                                             WEFT_CATEGORY_IO };
  g_autoptr (WeftBuilder) builder = weft_builder_new ("many");
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneInfo info = WEFT_LANE_INFO_INIT;
  WeftNameId names[G_N_ELEMENTS (categories)];

  for (gsize i = 0; i < G_N_ELEMENTS (categories); i++)
    names[i] = weft_catalog_add_plain_name (catalog, "f", categories[i]);

  for (guint i = 0; i < N_LANES; i++)
    {
      WeftTime stall = (WeftTime) (i / LANES_PER_GROUP) * 40000 + 777;
      WeftLaneBuilder *lane;

      if (i % LANES_PER_GROUP == 0)
        info.group = weft_builder_add_lane_group (
            builder,
            &(WeftLaneGroup){ weft_catalog_add_string (catalog, "rack"), .parent = WEFT_NONE });
      lane = weft_builder_open_lane (builder, weft_builder_add_lane (builder, &info));

      for (WeftTime time = 0, end; time < DURATION; time = end)
        {
          end = time + (time == stall ? 20000 : g_test_rand_int_range (1, DURATION / 4));
          end = MIN (end, time < stall ? stall : DURATION);
          weft_lane_builder_enter (lane, time,
                                   names[time == stall ? 2 : g_test_rand_int_range (0, 2)], 0);
          weft_lane_builder_leave (lane, end, 0, 0);
        }
      weft_builder_close_lane (builder, lane);
    }

  return weft_builder_finish (builder, NULL);
}

/* Returns whether it is a draft. */
static gboolean
paint (WeftPlotter *plotter, const WeftScene *scene, guint8 pixels[HEIGHT][WIDTH][4])
{
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      &pixels[0][0][0], CAIRO_FORMAT_RGB24, WIDTH, HEIGHT, sizeof pixels[0]);
  cairo_t *cr = cairo_create (surface);
  g_auto (WeftPlot) plot = { 0 };

  (scene->rows != NULL ? weft_plotter_paint : weft_plotter_paint_overview) (plotter, scene, cr,
                                                                            &plot);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  return plot.is_draft;
}

static void
announce (gpointer queue)
{
  g_async_queue_push (queue, queue);
}

/* A cell may reach into the next pixel, and no further. Returns whether there was a draft. */
static gboolean
check_view (WeftPlotter *hurried, GAsyncQueue *sheets, const WeftScene *scene)
{
  static guint8 expected[HEIGHT][WIDTH][4], found[HEIGHT][WIDTH][4];
  g_autoptr (WeftPlotter) patient = weft_plotter_new ();
  gboolean had_draft = FALSE;

  g_assert_false (paint (patient, scene, expected));
  for (; paint (hurried, scene, found); had_draft = TRUE)
    g_assert_nonnull (g_async_queue_timeout_pop (sheets, G_TIME_SPAN_MINUTE));

  for (int y = 0; y < scene->viewport.height; y++)
    for (int x = 1; x + 1 < WIDTH; x++)
      for (int channel = 0; channel < 3; channel++)
        {
          int a = expected[y][x - 1][channel], b = expected[y][x][channel];
          int c = expected[y][x + 1][channel];

          if (found[y][x][channel] < MIN (MIN (a, b), c) - 4
              || found[y][x][channel] > MAX (MAX (a, b), c) + 4)
            g_error ("pixel %d, %d has %d for %d, in %g ticks from %g with rows of %g", x, y,
                     found[y][x][channel], b, scene->viewport.length,
                     (double) scene->viewport.begin, scene->viewport.row_height);
        }

  return had_draft;
}

static void
test_random_views (void)
{
  g_autoptr (WeftTrace) trace = build_lanes ();
  g_autoptr (GAsyncQueue) sheets = g_async_queue_new ();
  g_autoptr (WeftPlotter) hurried = weft_plotter_new ();
  g_auto (WeftArrangement) arrangement = { 0 };
  WeftScene scene = { .trace = trace,
                      .palette = weft_palette_get (g_test_rand_bit ()),
                      .viewport = { .width = WIDTH, .height = HEIGHT } };
  WeftViewport *view = &scene.viewport;
  WeftScene whole = weft_scene_get_overview (&scene);

  weft_plotter_hurry (hurried, announce, sheets);
  weft_arrangement_init (&arrangement);

  /* Too low to stack the categories, whose borders would move by more than their shares. */
  whole.viewport.height = 8;
  g_assert_true (check_view (hurried, sheets, &whole));

  for (guint round = 0; round < 4; round++)
    {
      g_autoptr (WeftRowList) rows = NULL;

      weft_arrangement_fold_all (&arrangement, trace, round == 1);
      arrangement.sort = (WeftSort){ round == 2 ? WEFT_SORT_CATEGORY : 0, WEFT_CATEGORY_MPI };
      scene.rows = rows = weft_row_list_new (trace, &arrangement);
      view->row_height = (round == 3 ? 1.1 : 1) * HEIGHT / rows->height;
      weft_viewport_show_all (view, DURATION);
      g_assert_true (check_view (hurried, sheets, &scene));

      /* The sheet was made with some steps in mind. */
      weft_viewport_zoom (view, 1.25, 100, DURATION);
      g_assert_false (check_view (hurried, sheets, &scene));

      for (guint i = 0; i < 12; i++)
        {
          view->scroll = round == 3 ? g_test_rand_int_range (0, HEIGHT / 10) : 0;
          weft_viewport_zoom (view, exp (g_test_rand_double_range (-2, 4)),
                              g_test_rand_double_range (0, WIDTH), DURATION);
          check_view (hurried, sheets, &scene);
        }
    }
}

/* A draft shows lanes from their own lines, and leaves none empty. */
static void
test_draft_has_the_shape (void)
{
  static guint8 pixels[HEIGHT][WIDTH][4];
  g_autoptr (WeftTrace) trace = build_lanes ();
  g_autoptr (GAsyncQueue) sheets = g_async_queue_new ();
  g_autoptr (WeftPlotter) hurried = weft_plotter_new ();
  g_auto (WeftArrangement) arrangement = { 0 };
  g_auto (WeftScene) scene = { .trace = g_object_ref (trace), .palette = weft_palette_get (FALSE) };

  weft_arrangement_init (&arrangement);
  scene.rows = weft_row_list_new (trace, &arrangement);
  scene.viewport =
      (WeftViewport){ 0, DURATION, WIDTH, HEIGHT, 0, (double) HEIGHT / scene.rows->height };
  weft_plotter_hurry (hurried, announce, sheets);
  g_assert_true (paint (hurried, &scene, pixels));

  for (guint group = 0; group < N_LANES / LANES_PER_GROUP; group++)
    {
      int x = weft_viewport_get_x (&scene.viewport, group * 40000 + 10000);
      int y = weft_scene_get_row_middle (
          &scene, scene.rows->row_of_lane[group * LANES_PER_GROUP + LANES_PER_GROUP / 2]);
      WeftColour colour;

      memcpy (&colour, pixels[y][x], sizeof colour);
      g_assert_cmphex (colour, ==, scene.palette->categories[WEFT_CATEGORY_IO]);
    }
}

/* One long link passes over very many short ones. */
static void
test_long_link_is_found (void)
{
  const WeftTime end = 4000000;
  g_autoptr (WeftBuilder) builder = weft_builder_new ("links");
  WeftScopeId scope =
      weft_catalog_add_scope (weft_builder_get_catalog (builder), &(WeftScope){ 0 });
  WeftLaneBuilder *lane = weft_builder_open_lane (
      builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));
  g_autoptr (GAsyncQueue) calls = g_async_queue_new ();
  g_autoptr (WeftPlotter) hurried = weft_plotter_new ();
  g_auto (WeftArrangement) arrangement = { 0 };
  g_auto (WeftScene) scene = { .palette = weft_palette_get (FALSE),
                               .viewport = { end - 100001, 100, WIDTH, HEIGHT, 0, HEIGHT } };
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  for (WeftTime time = 0; time < end; time += 10)
    weft_lane_builder_link (lane, time, lane, time == end / 2 ? end : time + 5, scope, time);
  scene.trace = weft_builder_finish (builder, NULL);
  weft_arrangement_init (&arrangement);
  scene.rows = weft_row_list_new (scene.trace, &arrangement);
  weft_plotter_hurry (hurried, announce, calls);

  do
    {
      g_auto (WeftPlot) plot = { 0 };

      weft_plotter_paint (hurried, &scene, cr, &plot);
      g_assert_cmpuint (plot.arrows->len, >=, plot.is_draft ? 10 : 11);
      g_assert_cmpuint (plot.arrows->len, <=, 11);
      g_assert_cmpint (g_async_queue_length (calls), ==, plot.is_draft);
    }
  while (g_async_queue_try_pop (calls) != NULL);

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

/* Every lane but the last sends to itself at 100, 200 and so on, and the last a little later. */
static WeftStepChart *
build_chart (guint n_lanes)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("steps");
  WeftScopeId scope =
      weft_catalog_add_scope (weft_builder_get_catalog (builder), &(WeftScope){ 0 });
  g_autoptr (WeftTrace) trace = NULL;
  g_autoptr (WeftLogical) logical = NULL;

  for (guint i = 0; i < n_lanes; i++)
    {
      WeftLaneBuilder *lane = weft_builder_open_lane (
          builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));

      for (WeftTime time = i + 1 == n_lanes ? 107 : 100; time < 900; time += 100)
        weft_lane_builder_link (lane, time, lane, time + 50, scope, i * 1000 + time);
      weft_builder_close_lane (builder, lane);
    }

  trace = weft_builder_finish (builder, NULL);
  logical = weft_logical_new (trace, NULL);

  return weft_step_chart_new (logical, WEFT_STEPS_LAMPORT, WEFT_COLOURING_OPERATION, NULL);
}

/* With many lanes a table answers, and with few the lanes are searched. */
static void
test_times_of_steps (void)
{
  g_autoptr (WeftStepChart) few = build_chart (2);
  g_autoptr (WeftStepChart) many = build_chart (3000);

  for (WeftRange range = { -9, 0 }; range.begin < weft_step_chart_get_extent (few); range.begin++)
    for (range.end = range.begin; range.end < weft_step_chart_get_extent (few) + 9; range.end++)
      {
        g_assert_cmpint (weft_step_chart_to_times (many, range).begin, ==,
                         weft_step_chart_to_times (few, range).begin);
        g_assert_cmpint (weft_step_chart_to_times (many, range).end, ==,
                         weft_step_chart_to_times (few, range).end);
      }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/sheets/random-views", test_random_views);
  g_test_add_func ("/sheets/times-of-steps", test_times_of_steps);
  g_test_add_func ("/sheets/long-link", test_long_link_is_found);
  g_test_add_func ("/sheets/draft", test_draft_has_the_shape);

  return g_test_run ();
}
