/* Weft, but it exits after the first frame that shows its input's timeline. */

#include "config.h"

#include "app/lanes/weft-lane-view.h"
#include "app/weft-application.h"
#include "app/weft-window.h"
#include "first-frame-time.h"
#include "util/weft-install.h"

static void
on_painted (WeftWindow *window)
{
  WeftWorkspace *workspace = weft_window_get_workspace (window);

  if (workspace != NULL && !weft_window_is_loading (window)
      && weft_lane_canvas_is_current (weft_lane_view_get_canvas (
          WEFT_LANE_VIEW (weft_workspace_get_view (workspace, "timeline")))))
    report_first_frame ();
}

static void
on_realized (GtkWidget *window)
{
  g_signal_connect_swapped (gtk_widget_get_frame_clock (window), "after-paint",
                            G_CALLBACK (on_painted), window);
}

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect_after (window, "realize", G_CALLBACK (on_realized), NULL);
}

int
main (int argc, char **argv)
{
  g_autoptr (WeftApplication) application = NULL;

  weft_install_init_locale ();
  application = weft_application_new (G_APPLICATION_NON_UNIQUE);
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
