#include "config.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/weft-cli.h"
#include "index/weft-open.h"
#include "util/weft-install.h"

#define EXIT_USAGE 2

typedef struct
{
  const char *name;
  const char *synopsis;
  const char *summary;
  gboolean (*run) (WeftCall *call, GError **error);
} Command;

static const Command commands[] = {
  { "info", N_ ("INPUT…"), N_ ("Say what an input holds"), weft_cli_info },
  { "diagnose", N_ ("INPUT…"), N_ ("Say why a run was slow"), weft_cli_diagnose },
  { "render", N_ ("INPUT… -o OUT.png|svg|pdf"), N_ ("Draw a view as a picture"), weft_cli_render },
  { "export", N_ ("--format FORMAT INPUT…"), N_ ("Write an input in another format"),
    weft_cli_export },
  { "list", N_ ("INPUT…"), N_ ("List the groups and graphs of a compiler’s dump"), weft_cli_list },
  { "stats", N_ ("INPUT…"), N_ ("Add up the calls or the messages"), weft_cli_stats },
  { "find", N_ ("TERMS INPUT…"), N_ ("List the events that match a search"), weft_cli_find },
  { "query", N_ ("QUERY INPUT…"), N_ ("Run a CalQL query"), weft_cli_query },
  { "diff", N_ ("[BEFORE] INPUT"),
    N_ ("Say what changed from phase to phase, or between two inputs"), weft_cli_diff },
  { "listen", N_ ("-o FOLDER"), N_ ("Capture the graphs that compilers send"), weft_cli_listen },
  { "table", N_ ("INPUT…"), N_ ("Print a table that an input brings"), weft_cli_table },
  { "index", N_ ("INPUT…"), N_ ("Write an index, so that the input opens at once"),
    weft_cli_index },
  { "cache", N_ ("[--clear] [--limit SIZE]"),
    N_ ("Show or clear the indexes that Weft made by itself"), weft_cli_cache },
};

static void
print_usage (FILE *stream)
{
  fprintf (stream, "%s\n\n", _ ("Usage: weft-cli COMMAND [OPTION…] INPUT…"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-10s %s\n", commands[i].name, _ (commands[i].summary));
  fprintf (stream, "\n%s\n", _ ("“weft-cli COMMAND --help” lists the options of a command."));
}

static int
run (const Command *command, char **arguments)
{
  g_autoptr (GError) error = NULL;
  g_auto (WeftCall) call = {
    .command = command->name,
    .synopsis = _ (command->synopsis),
    .summary = _ (command->summary),
    .arguments = g_strdupv (arguments),
  };
  gboolean is_done = command->run (&call, &error);

  weft_open_finish_indexing ();
  if (is_done)
    return EXIT_SUCCESS;

  /* Whoever reads our output has seen enough, as `head` does. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return EXIT_SUCCESS;

  weft_cli_complain (NULL, error->message);

  return error->domain == G_OPTION_ERROR || g_error_matches (error, WEFT_ERROR, WEFT_ERROR_USAGE)
             ? EXIT_USAGE
             : EXIT_FAILURE;
}

/* GLib would abort, as under the `ulimit -v` of a login node. Nothing here may allocate. */
static void
report_no_memory (const char *domain, GLogLevelFlags level, const char *message, gpointer text)
{
  if (strstr (message, "failed to allocate") == NULL)
    {
      g_log_default_handler (domain, level, message, NULL);
      return;
    }

  fprintf (stderr, "%s: %s\n", g_get_prgname (), (const char *) text);
  _Exit (EXIT_FAILURE);
}

int
main (int argc, char **argv)
{
  const char *name = argc > 1 ? argv[1] : "";

  g_set_prgname ("weft-cli");
  weft_install_init_locale ();
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, report_no_memory,
                     _ ("There is not enough memory for this input"));

  /* Inputs are paths, so there is no need to load GVfs and talk to its daemon. */
  g_setenv ("GIO_USE_VFS", "local", FALSE);

  /* Past `ulimit -f`, a write is to fail as it does on a full disk. */
  signal (SIGXFSZ, SIG_IGN);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i].name))
      return run (&commands[i], argv + 1);

  if (g_str_equal (name, "--version"))
    {
      puts ("weft-cli " PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }
  if (g_str_equal (name, "--help") || g_str_equal (name, "-h"))
    {
      print_usage (stdout);
      return EXIT_SUCCESS;
    }

  if (*name != '\0')
    weft_cli_complain (_ ("No such command"), name);
  print_usage (stderr);

  return EXIT_USAGE;
}
