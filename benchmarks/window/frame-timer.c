#include "config.h"

#include "window/frame-timer.h"

#include "util/weft-vector.h"

static void
on_before_paint (FrameTimer *self)
{
  self->start = g_get_monotonic_time ();
}

static void
on_after_paint (FrameTimer *self)
{
  gdk_display_sync (gdk_display_get_default ());
  self->duration = g_get_monotonic_time () - self->start;
}

void
frame_timer_init (FrameTimer *self, GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);

  self->widget = widget;
  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (on_before_paint), self);
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_after_paint), self);
}

/* Returns the time that the main thread spent on the frame. */
gint64
frame_timer_draw (FrameTimer *self)
{
  gtk_widget_queue_draw (self->widget);
  for (self->duration = 0; self->duration == 0;)
    g_main_context_iteration (NULL, TRUE);

  return self->duration;
}

void
samples_add (GArray *samples, gint64 microseconds)
{
  g_array_append_val (samples, microseconds);
}

static int
compare_samples (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE (*(const gint64 *) a, *(const gint64 *) b);
}

double
samples_get_quantile (GArray *samples, double quantile)
{
  g_array_sort (samples, compare_samples);

  return samples->len == 0
             ? 0
             : g_array_index (samples, gint64, (guint) (quantile * (samples->len - 1))) / 1000.0;
}
