/* Generates the MPI traces that the benchmarks read. The same arguments give the same events. */

#include <err.h>

#include "trace-shapes.h"

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) context =
      g_option_context_new ("halo|irregular|all-to-all|recursion otf2|otf FOLDER");
  g_autoptr (GError) error = NULL;
  Run run = { .n_events = 10000000, .n_ranks = 64 };
  const GOptionEntry options[] = {
    { "events", 0, 0, G_OPTION_ARG_INT64, &run.n_events, "At least this many events", "N" },
    { "lanes", 0, 0, G_OPTION_ARG_INT, &run.n_ranks, "This many ranks", "N" },
    { "skew", 0, 0, G_OPTION_ARG_INT64, &run.skew, "Clocks are up to this far ahead", "NS" },
    { "drift", 0, 0, G_OPTION_ARG_DOUBLE, &run.drift, "Clocks run up to this much fast", "PPM" },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    errx (2, "%s", error->message);
  if (argc != 4 || !g_regex_match_simple ("^otf2?$", argv[2], 0, 0))
    errx (2, "give a shape, a format and a folder; see --help");
  if ((gint) run.n_ranks < 1 || (gint64) run.n_events < 0 || (gint64) run.skew < 0 || run.drift < 0)
    errx (2, "there has to be a lane, and no number may be negative");

  run.writer = g_str_equal (argv[2], "otf2") ? &otf2_writer : &otf_writer;
  if (!run_generate (&run, argv[1], argv[3]))
    errx (2, "there is no shape %s; see --help", argv[1]);

  return 0;
}
