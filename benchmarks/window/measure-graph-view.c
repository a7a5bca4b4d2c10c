/* Usage: measure-graph-view INPUT
 *
 * Opens the real window at 1920x1080 and times the first graph. Then it zooms out of the middle of
 * the largest graph, panning at each scale. Prints milliseconds, as one JSON object. */

#include "config.h"

#include "app/graph/weft-graph-canvas.h"
#include "app/graph/weft-graph-view.h"
#include "app/weft-application.h"
#include "app/weft-window.h"
#include "window/frame-timer.h"

#define N_SCALES 36
#define PANS_PER_SCALE 5

static WeftView *
find_view (WeftWindow *window)
{
  WeftWorkspace *workspace = weft_window_get_workspace (window);

  return workspace != NULL ? weft_workspace_get_view (workspace, "graph") : NULL;
}

static void
wait_for_scene (WeftGraphBrowser *browser)
{
  while (weft_graph_browser_is_busy (browser))
    g_main_context_iteration (NULL, TRUE);
}

static WeftRef
find_middle_of_largest (WeftGraphSet *set)
{
  const WeftGraph *largest = weft_graph_set_get_graph (set, 0);

  for (WeftGraphId id = 1; id < weft_graph_set_get_n_graphs (set); id++)
    if (weft_graph_set_get_graph (set, id)->n_nodes > largest->n_nodes)
      largest = weft_graph_set_get_graph (set, id);

  return weft_ref_for_node (largest->id, largest->n_nodes / 2);
}

int
main (int argc, char **argv)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (WeftApplication) application = weft_application_new (G_APPLICATION_NON_UNIQUE);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (gint64));
  static FrameTimer timer;
  WeftGraphBrowser *browser;
  WeftWindow *window;
  WeftCanvas *canvas;

  if (argc != 2 || !g_application_register (G_APPLICATION (application), NULL, NULL))
    return 2;

  window = weft_window_new (GTK_APPLICATION (application));
  gtk_window_set_default_size (GTK_WINDOW (window), 1920, 1080);
  g_ptr_array_add (files, g_file_new_for_path (argv[1]));
  weft_window_open (window, files);
  while (find_view (window) == NULL || !gtk_widget_get_mapped (GTK_WIDGET (find_view (window))))
    g_main_context_iteration (NULL, TRUE);

  browser = weft_graph_view_get_browser (WEFT_GRAPH_VIEW (find_view (window)));
  gtk_widget_grab_focus (GTK_WIDGET (find_view (window)));
  canvas = WEFT_CANVAS (gtk_window_get_focus (GTK_WINDOW (window)));
  frame_timer_init (&timer, GTK_WIDGET (canvas));
  wait_for_scene (browser);
  frame_timer_draw (&timer);
  g_print ("{\"first_graph\": %.0f, ", (g_get_monotonic_time () - start) / 1e3);

  while (weft_window_is_loading (window))
    g_main_context_iteration (NULL, TRUE);
  weft_session_reveal (weft_graph_browser_get_session (browser),
                       find_middle_of_largest (weft_graph_browser_get_set (browser)));
  wait_for_scene (browser);
  weft_canvas_zoom (canvas, 2, 700, 500);

  for (guint i = 0; i < N_SCALES * (PANS_PER_SCALE + 1); i++)
    {
      if (i % (PANS_PER_SCALE + 1) == 0)
        weft_canvas_zoom (canvas, 0.8, 700, 500);
      else
        weft_canvas_pan (canvas, 0, 37);
      samples_add (frames, frame_timer_draw (&timer));
    }

  g_print ("\"frame_median\": %.2f, \"frame_99\": %.2f}\n", samples_get_quantile (frames, 0.5),
           samples_get_quantile (frames, 0.99));
  return 0;
}
