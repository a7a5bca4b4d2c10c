#include "config.h"

#include "support/weft-test-window.h"

#include "app/statistics/weft-flame-canvas.h"
#include "app/tables/weft-table-widget.h"

#define PROFILE "data/samples/caliper-profile.cali"

static const WeftFlame *
get_flame (WeftWindow *window)
{
  return weft_flame_canvas_get_flame (weft_test_find_widget (window, WEFT_TYPE_FLAME_CANVAS));
}

static WeftWindow *
open_profile (const char *path)
{
  WeftWindow *window = weft_test_window_open (path);

  weft_test_wait_for (get_flame (window)->tree != NULL);
  weft_test_wait_for_frame (GTK_WIDGET (window));

  return window;
}

static guint32
find_frame (WeftWindow *window, const char *name)
{
  guint32 frame = 0;

  while (!g_str_equal (weft_call_tree_get_name (get_flame (window)->tree, frame), name))
    g_assert_cmpuint (++frame, <, get_flame (window)->tree->n_frames);

  return frame;
}

static void
click_frame (WeftWindow *window, const char *name)
{
  const WeftFlame *flame = get_flame (window);
  guint32 frame = find_frame (window, name);
  WeftRange range = weft_flame_get_range (flame, frame);

  weft_test_click (weft_test_find_widget (window, WEFT_TYPE_FLAME_CANVAS),
                   weft_viewport_get_x (&flame->viewport, (range.begin + range.end) / 2.0L),
                   (flame->tree->frames[frame].depth + 0.5) * WEFT_FLAME_ROW_HEIGHT);
}

/* Takes the entry after the one that reads @label. */
static void
choose_next (WeftWindow *window, const char *label)
{
  const WeftCallTree *before = get_flame (window)->tree;
  GtkDropDown *list = GTK_DROP_DOWN (
      gtk_widget_get_ancestor (weft_test_find_label (window, label), GTK_TYPE_DROP_DOWN));

  gtk_drop_down_set_selected (list, gtk_drop_down_get_selected (list) + 1);
  weft_test_wait_for (get_flame (window)->tree != before);
  weft_test_wait_for_frame (GTK_WIDGET (window));
}

static void
test_explore (void)
{
  WeftWindow *window = open_profile (PROFILE);
  GtkWidget *table = weft_test_find_widget (window, WEFT_TYPE_TABLE_WIDGET);
  const WeftFlame *flame = get_flame (window);
  double whole = flame->viewport.length;

  g_assert_null (weft_test_find_label (window, "Timeline"));

  click_frame (window, "step");
  g_assert_true (weft_test_panel_shows (window, "step|Computation|All ranks|time|"));
  weft_test_input (GTK_WIDGET (window), "key f");
  g_assert_cmpfloat (flame->viewport.length, <, 0.9 * whole);
  weft_test_input (GTK_WIDGET (window), "key Up");
  g_assert_true (weft_test_panel_shows (window, "main|Computation|"));
  weft_test_input (GTK_WIDGET (window), "key alt+Left alt+Left");
  g_assert_cmpfloat (flame->viewport.length, ==, whole);

  weft_test_click_widget (weft_test_find_label (table, "token"));
  g_assert_cmpuint (flame->selected, ==, find_frame (window, "token"));

  weft_test_window_close (window);
}

static void
test_metric_and_rank (void)
{
  WeftWindow *window = open_profile (PROFILE);
  const WeftFlame *flame = get_flame (window);

  click_frame (window, "main");
  choose_next (window, "time");
  g_assert_cmpfloat (flame->tree->frames[find_frame (window, "main")].own, ==, 4);
  choose_next (window, "All ranks");
  g_assert_cmpfloat (flame->tree->frames[find_frame (window, "main")].own, ==, 1);
  g_assert_true (weft_test_panel_shows (window, "main|Computation|Rank 0|"));

  weft_test_window_close (window);
}

static void
test_runs (void)
{
  const char *const names[] = { "aggregate.cali", "profile.cali" };
  g_autofree char *folder = weft_test_scratch_path ("runs");
  WeftWindow *window;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *fixtures = weft_test_source_path ("tests/fixtures/caliper");
      g_autofree char *source = g_build_filename (fixtures, names[i], NULL);
      g_autofree char *target = g_build_filename ("runs", names[i], NULL);
      g_autofree char *contents = NULL;

      g_assert_true (g_file_get_contents (source, &contents, NULL, NULL));
      g_free (weft_test_write (target, contents, -1));
    }

  window = open_profile (folder);
  g_assert_true (weft_test_panel_shows (window, "cali.channel|default|"));
  choose_next (window, "aggregate.cali");
  g_assert_true (weft_test_panel_shows (window, "cali.channel|runtime-profile|"));

  weft_test_window_close (window);
}

static void
test_export (void)
{
  WeftWindow *window = open_profile (PROFILE);
  g_autofree char *path = weft_test_scratch_path ("flame.png");
  g_autofree char *saved = g_strconcat ("Saved ", path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  cairo_surface_t *picture;

  weft_view_export_picture (weft_test_find_widget (window, WEFT_TYPE_VIEW), file);
  weft_test_wait_for (weft_test_find_label (window, saved) != NULL);
  picture = cairo_image_surface_create_from_png (path);
  g_assert_cmpint (cairo_image_surface_get_width (picture), ==, get_flame (window)->viewport.width);
  cairo_surface_destroy (picture);

  weft_test_window_close (window);
}

int
main (int argc, char **argv)
{
  weft_test_window_init (&argc, &argv);

  g_test_add_func ("/statistics/explore", test_explore);
  g_test_add_func ("/statistics/metric-and-rank", test_metric_and_rank);
  g_test_add_func ("/statistics/runs", test_runs);
  g_test_add_func ("/statistics/export", test_export);

  return weft_test_window_run ();
}
