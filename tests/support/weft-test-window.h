#pragma once

#include "app/weft-window.h"
#include "support/weft-test.h"

G_BEGIN_DECLS

/* The real window, in this process, driven by real input events from the X server. Each input
 * function returns once the window has handled it and drawn a frame. */

void weft_test_window_init (int *argc, char ***argv);
int weft_test_window_run (void);

/* @path may be %NULL for the start page, or relative to the source tree. Waits for the load. */
WeftWindow *weft_test_window_open (const char *path);
/* Leaving keeps what the window remembers; closing also resets the settings for the next test. */
void weft_test_window_leave (WeftWindow *window);
void weft_test_window_close (WeftWindow *window);
WeftSession *weft_test_window_get_session (WeftWindow *window);

/* Runs the main loop until @condition holds, and fails if it does not within a minute. */
#define weft_test_wait_for(condition)                                                              \
  for (gint64 deadline_ = g_get_monotonic_time () + G_TIME_SPAN_MINUTE; !(condition);              \
       weft_test_iterate ())                                                                       \
  g_assert_true (g_get_monotonic_time () < deadline_ && #condition[0])

void weft_test_iterate (void);
void weft_test_wait_for_frame (GtkWidget *widget);

/* @script is in xdotool's language, such as "key ctrl+0" or "keydown ctrl click 4 keyup ctrl". */
void weft_test_input (GtkWidget *widget, const char *script);
void weft_test_type (GtkWidget *widget, const char *text);
/* The script that weft_test_point() runs. */
char *weft_test_dup_move (GtkWidget *widget, double x, double y);
void weft_test_point (GtkWidget *widget, double x, double y);
void weft_test_click (GtkWidget *widget, double x, double y);
void weft_test_click_widget (GtkWidget *widget);
void weft_test_drag (GtkWidget *widget, double x0, double y0, double x1, double y1);

/* Among the mapped descendants of @root; %NULL if there is none. */
gpointer weft_test_find_widget (gpointer root, GType type);
GtkWidget *weft_test_find_label (gpointer root, const char *text);

/* Whether the mapped labels in the property panel, each followed by "|", contain @text. */
gboolean weft_test_panel_shows (WeftWindow *window, const char *text);
/* Clicks the link in the panel that reads @text. */
void weft_test_click_link (WeftWindow *window, const char *text);

G_END_DECLS
