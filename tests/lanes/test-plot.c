#include "config.h"

#include "analysis/weft-clock-repair.h"
#include "describe/weft-describe.h"
#include "model/weft-navigate.h"
#include "paint/lanes/weft-figure.h"
#include "paint/lanes/weft-mixture.h"
#include "paint/lanes/weft-pick.h"
#include "paint/weft-function-label.h"
#include "support/weft-test-program.h"

#define WIDTH 400
#define HEIGHT 120

typedef struct
{
  WeftScene scene;
  WeftPlot plot;
  cairo_surface_t *surface;
} Picture;

static void
picture_clear (Picture *self)
{
  weft_scene_clear (&self->scene);
  weft_plot_clear (&self->plot);
  cairo_surface_destroy (self->surface);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

static Picture
paint (WeftTrace *trace, WeftRange range, gboolean is_expanded)
{
  g_autoptr (WeftPlotter) plotter = weft_plotter_new ();
  g_auto (WeftArrangement) arrangement = { 0 };
  Picture self = { .scene = { .trace = g_object_ref (trace), .palette = weft_palette_get (FALSE) },
                   .surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT) };
  cairo_t *cr = cairo_create (self.surface);

  weft_arrangement_init (&arrangement);
  weft_arrangement_expand_all (&arrangement, trace, is_expanded);
  self.scene.rows = weft_row_list_new (trace, &arrangement);
  self.scene.viewport = (WeftViewport){ .width = WIDTH,
                                        .height = HEIGHT,
                                        .row_height = (double) HEIGHT / self.scene.rows->height };
  weft_viewport_show (&self.scene.viewport, range, 0);

  weft_plotter_paint (plotter, &self.scene, cr, &self.plot);
  cairo_destroy (cr);

  return self;
}

static WeftColour
get_pixel (const Picture *self, int x, int y)
{
  return 0xff000000
         | ((const guint32 *) (cairo_image_surface_get_data (self->surface)
                               + y * cairo_image_surface_get_stride (self->surface)))[x];
}

static double
scan_share (const WeftTrack *track, WeftCategory category, double begin, double end)
{
  double total = 0;

  for (guint32 edge = 0; edge + 1 < track->n_edges; edge++)
    if (weft_name_id_get_category (weft_track_get_name (track, edge)) == category)
      total += CLAMP (track->times[edge + 1], begin, end) - CLAMP (track->times[edge], begin, end);

  return total / (end - begin);
}

/* With 20 pixels the sums are used, and with 500 the edges are walked. */
static void
test_shares_are_true (void)
{
  g_autoptr (WeftTestProgram) program =
      weft_test_program_new (&(WeftTestProgramShape){ .n_ranks = 3, .n_operations = 2000 });
  g_autoptr (WeftRowList) rows = weft_row_list_new_folded (program->n_ranks);
  WeftTime origin = weft_trace_get_recorded_range (program->trace).begin;

  for (int width = 20; width <= 500; width += 480)
    {
      WeftTime pixel = weft_trace_get_duration (program->trace) / 2 / width;
      WeftScene scene = { .trace = program->trace,
                          .rows = rows,
                          .viewport = { .begin = 777, .length = pixel * width, .width = width } };
      g_auto (WeftMixture) mixture = { 0 };

      weft_mixture_init (&mixture, &scene, width);
      weft_mixture_measure_rows (&mixture, NULL, (WeftRowRange){ 0, 1 }, G_MAXUINT);

      for (int x = 0; x < width; x++)
        {
          double expected = 0;

          for (WeftLaneId lane = 0; lane < program->n_ranks; lane++)
            expected += scan_share (weft_scene_get_track (&scene, lane, 0), WEFT_CATEGORY_MPI,
                                    origin + 777 + x * pixel, origin + 777 + (x + 1) * pixel)
                        / program->n_ranks;
          g_assert_cmpfloat_with_epsilon (mixture.shares[WEFT_CATEGORY_MPI][x], expected, 0.002);
        }
    }
}

/* A lane of short calls that begins at @origin, with a stall from @stall. */
static WeftTrace *
build_stall (WeftTime origin, WeftRange stall, WeftTime end)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("stall");
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneBuilder *lane = weft_builder_open_lane (
      builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));
  WeftNameId work = weft_catalog_add_plain_name (catalog, "work", WEFT_CATEGORY_COMPUTATION);

  weft_lane_builder_add_instant (lane, 0, 0, 0);
  for (WeftTime time = 0; time < end;)
    {
      weft_lane_builder_enter (
          lane, origin + time,
          time == stall.begin ? weft_catalog_add_plain_name (catalog, "stall", WEFT_CATEGORY_IO)
                              : work,
          0);
      time = time == stall.begin ? stall.end : time + 1;
      weft_lane_builder_leave (lane, origin + time, 0, 0);
    }

  return weft_builder_finish (builder, NULL);
}

static void
assert_shows_stall (const Picture *self, int x)
{
  WeftRef picked = weft_scene_pick (&self->scene, &self->plot, x + 0.5, HEIGHT - 10);
  WeftCatalog *catalog = weft_trace_get_catalog (self->scene.trace);

  g_assert_cmpstr (
      weft_catalog_get_name_text (catalog, weft_trace_get_name (self->scene.trace, picked)), ==,
      "stall");
  g_assert_cmphex (get_pixel (self, x, HEIGHT - 10), ==,
                   weft_palette_get_name_colour (self->scene.palette, catalog,
                                                 weft_trace_get_name (self->scene.trace, picked)));
}

static void
test_stall_never_vanishes (void)
{
  g_autoptr (WeftTrace) trace = build_stall (0, (WeftRange){ 199990, 201010 }, 400000);
  g_auto (Picture) picture = paint (trace, (WeftRange){ 0, 400000 }, FALSE);

  assert_shows_stall (&picture, 200);
  g_assert_cmphex (get_pixel (&picture, 100, HEIGHT - 10), ==,
                   picture.scene.palette->categories[WEFT_CATEGORY_COMPUTATION]);
}

/* A double cannot tell these times apart. */
static void
test_one_tick_in_a_long_run (void)
{
  const WeftTime origin = G_GINT64_CONSTANT (1) << 55;
  g_autoptr (WeftTrace) trace = build_stall (origin, (WeftRange){ 5, 6 }, 10);
  g_auto (Picture) picture = paint (trace, (WeftRange){ origin + 3, origin + 7 }, FALSE);

  assert_shows_stall (&picture, WIDTH / 2 + 3);
  assert_shows_stall (&picture, WIDTH * 3 / 4 - 3);
  g_assert_cmphex (get_pixel (&picture, WIDTH / 2 - 3, HEIGHT - 10), !=,
                   get_pixel (&picture, WIDTH / 2 + 3, HEIGHT - 10));
}

static guint
count_links_in_view (WeftTrace *trace, WeftRange range)
{
  guint count = 0;

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    for (WeftEndpointRef own = { lane, 0 };
         own.row < weft_trace_get_lane (trace, lane)->endpoints.count; own.row++)
      {
        WeftRange flight = weft_trace_get_range (trace, weft_endpoint_to_ref (own));

        count += weft_trace_get_partner (trace, own).lane != WEFT_NONE && flight.begin <= range.end
                 && flight.end >= range.begin;
      }

  return count / 2;
}

static void
test_arrows_and_their_budget (gconstpointer skew)
{
  g_autoptr (WeftTestProgram) program = weft_test_program_new (&(WeftTestProgramShape){
      .n_ranks = 4, .n_operations = 9000, .skew = GPOINTER_TO_INT (skew) });
  g_autoptr (WeftTrace) trace = weft_repair_clocks (program->trace);
  WeftTime duration = weft_trace_get_duration (trace);
  g_auto (Picture) whole = paint (trace, (WeftRange){ 0, duration }, FALSE);

  g_assert_cmpuint (whole.plot.arrows->len, ==, 0);
  g_assert_cmpuint (whole.plot.n_endpoints, ==, weft_trace_get_counts (trace)->endpoints);

  /* So near that most arrows have neither end in view. */
  for (WeftRange range = { 100, 110 }; range.end < duration / 20;
       range = (WeftRange){ range.begin + 4001, range.end + 4001 })
    {
      g_auto (Picture) near = paint (trace, range, FALSE);
      guint n_links = 0;

      for (guint i = 0; i < near.plot.arrows->len; i++)
        n_links +=
            weft_trace_get_partner (trace, g_array_index (near.plot.arrows, WeftArrow, i).endpoint)
                .lane
            != WEFT_NONE;
      g_assert_cmpuint (n_links, ==, count_links_in_view (trace, range));
    }
}

static void
test_whatever_is_picked_is_there (void)
{
  g_autoptr (WeftTestProgram) program =
      weft_test_program_new (&(WeftTestProgramShape){ .n_ranks = 3, .n_operations = 40 });
  g_auto (Picture) picture =
      paint (program->trace, (WeftRange){ 0, weft_trace_get_duration (program->trace) }, TRUE);
  guint n_spans = 0;

  for (guint i = 0; i < 2000; i++)
    {
      double x = g_test_rand_double_range (0, WIDTH), y = g_test_rand_double_range (0, HEIGHT);
      WeftRef picked = weft_scene_pick (&picture.scene, &picture.plot, x, y);
      WeftRange range = weft_trace_get_range (program->trace, picked);
      g_autoptr (WeftDescription) description = weft_describe (program->trace, picked);

      if (picked.kind != WEFT_REF_SPAN)
        continue;

      g_assert_cmpfloat (weft_viewport_get_x (&picture.scene.viewport, range.begin), <=, x + 6);
      g_assert_cmpfloat (weft_viewport_get_x (&picture.scene.viewport, range.end), >=, x - 6);
      g_assert_cmpuint (picked.owner, ==,
                        picture.scene.rows->rows[weft_scene_find_row (&picture.scene, y)].owner);
      g_assert_nonnull (weft_description_lookup (description, "Self time"));
      n_spans++;
    }

  g_assert_cmpuint (n_spans, >, 500);
}

/* Whether the label of @row has ink in the 10 pixels from @left. */
static gboolean
has_ink (const Picture *picture, guint32 row, int left)
{
  int y = weft_scene_get_row_middle (&picture->scene, row);

  for (int x = left; x < left + 10; x++)
    if (get_pixel (picture, x, y) != get_pixel (picture, 0, y))
      return TRUE;

  return FALSE;
}

static void
paint_labels (Picture *picture, double row_height)
{
  g_autoptr (WeftText) text = weft_text_new ();
  cairo_t *cr = cairo_create (picture->surface);

  picture->scene.viewport.row_height = row_height;
  weft_paint_row_labels (cr, text, &picture->scene, WIDTH, WEFT_NONE);
  cairo_destroy (cr);
}

static void
test_labels (void)
{
  g_autoptr (WeftTrace) trace = weft_test_load_source ("tests/fixtures/otf2/eztrace-ring");
  g_auto (Picture) picture = paint (trace, (WeftRange){ 0, 1000 }, TRUE);
  const WeftRowList *rows = picture.scene.rows;

  /* Low rows show the names of all lanes before any depth. */
  paint_labels (&picture, 9.5);
  for (guint32 row = 0; row < rows->count; row++)
    if (rows->rows[row].kind == WEFT_ROW_LANE)
      g_assert_true (has_ink (&picture, row, WEFT_EXPANDER_WIDTH));

  paint_labels (&picture, 20);
  g_assert_true (has_ink (&picture, 0, 5));
  picture.scene.is_exported = TRUE;
  paint_labels (&picture, 20);
  g_assert_false (has_ink (&picture, 0, 5));
}

static double
draw_name (WeftText *text, const char *name, double room)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1, 1);
  cairo_t *cr = cairo_create (surface);
  double width =
      weft_draw_function_label (text, cr, (WeftLabel){ .text = name, .max_width = room });

  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  return width;
}

static void
test_names_lose_their_scope_first (void)
{
  static const char *const names[][2] = {
    { "MODULE_RADIATION::DRIVER", "DRIVER" },
    { "MPI_Allreduce", "Allreduce" },
    { "void (anonymous namespace)::Grid<a::b>::fill(std::size_t)", "fill(std::size_t)" },
  };
  g_autoptr (WeftText) text = weft_text_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      double whole = weft_text_measure (text, WEFT_FONT_NORMAL, names[i][0]);

      g_assert_cmpfloat (draw_name (text, names[i][0], whole), ==, whole);
      g_assert_cmpfloat (draw_name (text, names[i][0], whole - 1), ==,
                         weft_text_measure (text, WEFT_FONT_NORMAL, names[i][1]));
    }

  /* One letter and an ellipsis are left out. */
  g_assert_cmpfloat (draw_name (text, "WWWWWWWWWW", 30), ==, 0);
  g_assert_cmpfloat (draw_name (text, "WWWWWWWWWW", 70), >, 0);
}

static void
test_picked_sample_gives_the_level (void)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("counters");
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneBuilder *lane = weft_builder_open_lane (
      builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT));
  WeftCounterId counter =
      weft_catalog_add_counter (catalog, &(WeftCounter){ .mode = WEFT_COUNTER_TRAILING });
  g_autoptr (WeftTrace) trace = NULL;
  g_auto (Picture) picture = { 0 };
  guint32 row;

  for (WeftTime time = 0; time <= 100; time += 50)
    weft_lane_builder_add_sample (lane, time, counter, (double) time, 0);
  trace = weft_builder_finish (builder, NULL);
  picture = paint (trace, (WeftRange){ 0, 100 }, TRUE);
  row = weft_row_list_find (picture.scene.rows, WEFT_ROW_COUNTER, 0, 0, 0);

  g_assert_cmpuint (row, !=, WEFT_NONE);
  g_assert_cmpuint (weft_scene_pick_in_row (&picture.scene, row, WIDTH * 0.25).index, ==, 1);
  g_assert_cmpuint (weft_scene_pick_in_row (&picture.scene, row, WIDTH * 0.75).index, ==, 2);
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/plot/shares", test_shares_are_true);
  g_test_add_func ("/plot/stall", test_stall_never_vanishes);
  g_test_add_func ("/plot/one-tick", test_one_tick_in_a_long_run);
  g_test_add_data_func ("/plot/arrows", GINT_TO_POINTER (0), test_arrows_and_their_budget);
  g_test_add_data_func ("/plot/arrows-with-repaired-clocks", GINT_TO_POINTER (50000),
                        test_arrows_and_their_budget);
  g_test_add_func ("/plot/labels", test_labels);
  g_test_add_func ("/plot/names", test_names_lose_their_scope_first);
  g_test_add_func ("/plot/picking-samples", test_picked_sample_gives_the_level);
  g_test_add_func ("/plot/picking", test_whatever_is_picked_is_there);

  return g_test_run ();
}
