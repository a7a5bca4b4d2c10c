/* Prints the seconds until a load offers its first graph: measure-first-graph INPUT */

#include "config.h"

#include <stdio.h>
#include <stdlib.h>

#include "loading/weft-load.h"

static void
on_snapshot (WeftTrace *snapshot, gpointer timer)
{
  if (weft_graph_set_get_n_graphs (weft_trace_get_graphs (snapshot)) > 0
      && g_timer_is_active (timer))
    g_timer_stop (timer);
}

int
main (int argc, char **argv)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GFile) input = g_file_new_for_path (argc > 1 ? argv[1] : "");
  g_autoptr (GError) error = NULL;
  WeftLoadOptions options = { .snapshot_func = on_snapshot, .snapshot_data = timer };
  g_autoptr (WeftTrace) trace = weft_load (&input, 1, &options, NULL, &error);

  if (trace == NULL)
    {
      fprintf (stderr, "%s\n", error->message);
      return EXIT_FAILURE;
    }

  printf ("%f\n", g_timer_elapsed (timer, NULL));

  return EXIT_SUCCESS;
}
