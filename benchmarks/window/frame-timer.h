#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Times the frames of a widget's window, until the X server has the pixels. It must not move. */
typedef struct
{
  GtkWidget *widget;
  gint64 start;
  gint64 duration;
} FrameTimer;

void frame_timer_init (FrameTimer *self, GtkWidget *widget);
gint64 frame_timer_draw (FrameTimer *self);

/* Samples go in as microseconds, and come out as milliseconds. */
void samples_add (GArray *samples, gint64 microseconds);
double samples_get_quantile (GArray *samples, double quantile);

G_END_DECLS
