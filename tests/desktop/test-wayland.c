/* The window on a Wayland compositor whose screen has two pixels to a point. */

#include "config.h"

#include <math.h>
#include <signal.h>
#include <sys/prctl.h>

#include "app/views/weft-canvas.h"
#include "support/weft-test-window.h"

#define SCALE 2
#define SOCKET "wayland-test"

static WeftWindow *
open_window (const char *sample)
{
  WeftWindow *window = weft_window_new (GTK_APPLICATION (g_application_get_default ()));
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *path = weft_test_source_path (sample);

  g_ptr_array_add (files, g_file_new_for_path (path));
  weft_window_open (window, files);
  weft_test_wait_for (!weft_window_is_loading (window)
                      && gtk_widget_get_width (GTK_WIDGET (window)) > 0
                      && gtk_widget_get_scale_factor (GTK_WIDGET (window)) == SCALE);
  g_assert_cmpstr (G_OBJECT_TYPE_NAME (gdk_display_get_default ()), ==, "GdkWaylandDisplay");

  return window;
}

/* The middle of the canvas, which is away from its labels and its legend. */
static cairo_surface_t *
photograph (GtkWidget *canvas)
{
  int width = gtk_widget_get_width (canvas), height = gtk_widget_get_height (canvas);
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, width * SCALE * 3 / 4, height * SCALE / 2);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  cairo_t *cr;

  GTK_WIDGET_GET_CLASS (canvas)->snapshot (canvas, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  cairo_surface_set_device_scale (image, SCALE, SCALE);
  cr = cairo_create (image);
  cairo_translate (cr, -floor (width / 5.0), -floor (height / 4.0));
  gsk_render_node_draw (node, cr);
  cairo_destroy (cr);

  return image;
}

/* In an enlarged picture, the two halves of a point never differ by more than half of the range. */
static gboolean
is_sharp (GtkWidget *canvas)
{
  cairo_surface_t *image = photograph (canvas);
  int stride = cairo_image_surface_get_stride (image), most = 0;
  const guint8 *bytes = cairo_image_surface_get_data (image);

  for (int y = 0; y < cairo_image_surface_get_height (image); y++)
    for (int x = 0; x + 1 < cairo_image_surface_get_width (image); x += SCALE)
      most = MAX (most, ABS (bytes[y * stride + 4 * x + 1] - bytes[y * stride + 4 * x + 5]));
  cairo_surface_destroy (image);

  return most > 128;
}

static void
test_canvas_is_sharp (gconstpointer sample)
{
  WeftWindow *window = open_window (sample);
  GtkWidget *canvas;

  weft_test_wait_for ((canvas = weft_test_find_widget (window, WEFT_TYPE_CANVAS)) != NULL);
  weft_test_wait_for (gtk_widget_get_width (canvas) > 0 && is_sharp (canvas));
  weft_test_window_close (window);
}

static void
test_every_view_appears (void)
{
  static const char *const names[] = { "logical", "statistics", "compare", "query", "timeline" };
  WeftWindow *window = open_window ("data/samples/eztrace-late");
  WeftWorkspace *workspace = weft_window_get_workspace (window);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      gtk_widget_activate_action (GTK_WIDGET (window), "win.view", "s", names[i]);
      weft_test_wait_for (
          gtk_widget_get_width (GTK_WIDGET (weft_workspace_get_view (workspace, names[i]))) > 0);
      weft_test_wait_for_frame (GTK_WIDGET (window));
    }
  weft_test_window_close (window);
}

static void
end_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static GSubprocess *
start_compositor (const char *folder)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *socket = g_build_filename (folder, SOCKET, NULL);
  g_autoptr (GError) error = NULL;
  GSubprocess *compositor;

  g_setenv ("XDG_RUNTIME_DIR", folder, TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_RUNTIME_DIR", folder, TRUE);
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  compositor = g_subprocess_launcher_spawn (launcher, &error, "weston", "--no-config",
                                            "--backend=headless-backend.so", "--use-pixman",
                                            "--idle-time=0", "--socket=" SOCKET, "--width=1280",
                                            "--height=800", "--scale=" G_STRINGIFY (SCALE), NULL);
  g_assert_no_error (error);
  weft_test_wait_for (g_file_test (socket, G_FILE_TEST_EXISTS));

  g_setenv ("WAYLAND_DISPLAY", SOCKET, TRUE);
  g_setenv ("GDK_BACKEND", "wayland", TRUE);

  return compositor;
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("weft-test-XXXXXX", NULL);
  g_autoptr (GSubprocess) compositor = start_compositor (folder);
  int status;

  weft_test_window_init (&argc, &argv);

  g_test_add_data_func ("/wayland/sharp/lanes", "data/samples/eztrace-late", test_canvas_is_sharp);
  g_test_add_data_func ("/wayland/sharp/graph", "data/samples/graal-fib.bgv.gz",
                        test_canvas_is_sharp);
  g_test_add_data_func ("/wayland/sharp/profile", "data/samples/job.Rprof", test_canvas_is_sharp);
  g_test_add_func ("/wayland/every-view", test_every_view_appears);
  status = weft_test_window_run ();

  g_subprocess_send_signal (compositor, SIGTERM);
  g_subprocess_wait (compositor, NULL, NULL);
  remove (folder);

  return status;
}
