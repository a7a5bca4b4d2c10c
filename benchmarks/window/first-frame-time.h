#pragma once

#include <glib.h>
#include <stdio.h>

/* Prints the monotonic clock, in microseconds. The time of the exit would not do: the kernel takes
 * up to a frame to close a process that watches files. */
static inline void
report_first_frame (void)
{
  printf ("%" G_GINT64_FORMAT "\n", g_get_monotonic_time ());
  fflush (stdout);
  _Exit (EXIT_SUCCESS);
}
