/* Every page of the manual: its links lead somewhere, the options that it names exist, and its
 * commands and queries run. fixtures/manual/inputs.txt says what their inputs are. */

#include "config.h"

#include <unistd.h>

#include "support/weft-test.h"

#define INPUTS "tests/fixtures/manual/inputs.txt"
#define SAMPLES "data/samples"

static GPtrArray *pages;
static GHashTable *helps; /* by command */
static GHashTable *inputs;

/* g_test_fail_printf() would keep only the last complaint about a page. */
#define complain(...) (g_test_message (__VA_ARGS__), g_test_fail ())

/* Returns the first group of each match. */
static GStrv
find_all (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *group = g_match_info_fetch (match, 1);

      g_strv_builder_add (found, group);
    }

  return g_strv_builder_end (found);
}

static char *
read_source (const char *relative)
{
  g_autofree char *path = weft_test_source_path (relative);
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

  return text;
}

static void
check_links (const char *page, const char *text)
{
  g_auto (GStrv) targets = find_all ("\\]\\((?!https?:)([^)#]+)[^)]*\\)", text);
  g_autofree char *path = weft_test_source_path (page);
  g_autofree char *folder = g_path_get_dirname (path);

  for (char **target = targets; *target != NULL; target++)
    {
      g_autofree char *file = g_build_filename (folder, *target, NULL);

      if (!g_file_test (file, G_FILE_TEST_EXISTS))
        complain ("The link to %s leads nowhere", *target);
    }
}

static gboolean
is_in_help (gpointer command, gpointer help, gpointer option)
{
  g_autofree char *pattern = g_strdup_printf (" %s[ =]", (char *) option);

  return g_regex_match_simple (pattern, help, 0, 0);
}

static void
check_option_tables (const char *text)
{
  g_auto (GStrv) options = find_all ("^\\| `(--[a-z-]+)", text);

  for (char **option = options; *option != NULL; option++)
    if (g_hash_table_find (helps, is_in_help, *option) == NULL)
      complain ("No command has the option %s", *option);
}

static void
check_options (const char *call)
{
  g_auto (GStrv) words = g_strsplit (call, " ", 3);
  g_auto (GStrv) options = find_all (" #.*(*SKIP)(*FAIL)|[ [](--[a-z-]+)", call);
  char *help = g_hash_table_lookup (helps, words[1]);

  if (help == NULL)
    complain ("%s: there is no such command", call);
  for (char **option = options; help != NULL && *option != NULL; option++)
    if (!is_in_help (NULL, help, *option))
      complain ("%s: there is no option %s", call, *option);
}

/* A synopsis runs without what is optional and with the first of its alternatives. Returns %NULL if
 * a placeholder is left that stands for no input. */
static char *
make_runnable (const char *call)
{
  g_autoptr (GRegex) notation = g_regex_new (
      "'[^']*'(*SKIP)(*FAIL)|\\[(?:[^][]|\\[[^]]*\\])*\\]|\\\\?\\|\\w+|…|\\.\\.\\.| #.*", 0, 0,
      NULL);
  g_autofree char *plain = g_regex_replace_literal (notation, call, -1, 0, "", 0, NULL);
  g_auto (GStrv) placeholders = find_all ("'[^']*'(*SKIP)(*FAIL)| ([A-Z]+)(?= |$)", plain);

  for (char **word = placeholders; *word != NULL; word++)
    if (!g_hash_table_contains (inputs, *word))
      return NULL;

  return g_steal_pointer (&plain);
}

/* @shown is what the page shows of the output, if anything. */
static void
run (const char *call, const char *shown)
{
  g_autofree char *folder = weft_test_scratch_path (".");
  g_autofree char *script = g_strconcat ("cd \"$0\"; PATH=${1%/*}:$PATH; ", call, NULL);
  g_auto (WeftTestRun) result = weft_test_spawn ((const char *[]){
      "bash", "-eo", "pipefail", "-c", script, folder, weft_test_get_cli (), NULL });
  g_auto (GStrv) lines = find_all ("^ *(\\S.*)", shown);

  g_test_message ("$ %s", call);
  for (char **line = lines; *line != NULL; line++)
    if (!g_str_equal (*line, "…") && strstr (result.output, *line) == NULL)
      complain ("%s does not print: %s", call, *line);
  if (result.status != 0)
    complain ("%s: %s(are its inputs in " INPUTS "?)", call, result.errors);
}

static void
check_commands (const char *text)
{
  g_auto (GStrv) mentions = find_all ("`(weft-cli [a-z][^`]*)`", text);
  g_auto (GStrv) calls = find_all ("^(?:    )?(weft-cli [a-z].*)", text);
  g_auto (GStrv) transcripts = find_all ("^    \\$ (weft-cli .*\n(?:    [^$\n].*\n)*)", text);
  g_auto (GStrv) queries = find_all ("\\| `(select [^`']*)` \\|$", text);

  for (char **mention = mentions; *mention != NULL; mention++)
    check_options (*mention);

  for (char **call = calls; *call != NULL; call++)
    {
      g_autofree char *runnable = make_runnable (*call);

      /* The listener would run for ever. It has tests of its own. */
      check_options (*call);
      if (runnable != NULL && !g_str_has_prefix (runnable, "weft-cli listen"))
        run (runnable, "");
    }

  for (char **query = queries; *query != NULL; query++)
    {
      g_autofree char *call = g_strdup_printf ("weft-cli query '%s' INPUT", *query);

      run (call, "");
    }

  for (char **transcript = transcripts; *transcript != NULL; transcript++)
    {
      g_auto (GStrv) parts = g_strsplit (*transcript, "\n", 2);

      run (parts[0], parts[1]);
    }
}

static void
test_page (gconstpointer page)
{
  g_autofree char *text = read_source (page);

  check_links (page, text);
  check_option_tables (text);
  check_commands (text);
}

static void
test_readme_lists_every_page (void)
{
  g_autofree char *readme = read_source ("README.md");

  for (guint i = 1; i < pages->len; i++)
    if (strstr (readme, pages->pdata[i]) == NULL)
      complain ("%s is not listed", (char *) pages->pdata[i]);
}

static void
add_pages (const char *folder)
{
  g_autofree char *path = weft_test_source_path (folder);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (name, ".md"))
      g_ptr_array_add (pages, g_build_filename (folder, name, NULL));
}

static void
read_helps (void)
{
  g_auto (WeftTestRun) overview = weft_test_run_cli ("--help", NULL);
  g_auto (GStrv) commands = find_all ("^  ([a-z]+) ", overview.output);

  helps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (char **command = commands; *command != NULL; command++)
    {
      g_auto (WeftTestRun) help = weft_test_run_cli (*command, "--help", NULL);

      g_hash_table_insert (helps, g_strdup (*command), g_steal_pointer (&help.output));
    }
}

/* The samples are a copy, since an index is written beside its trace. */
static void
link_inputs (void)
{
  g_autofree char *samples = weft_test_copy_folder (SAMPLES);
  g_autofree char *table = read_source (INPUTS);
  g_auto (GStrv) lines = find_all ("^([^#\n].*)", table);

  inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) names = g_strsplit (*line, " ", 2);
      g_autofree char *name = weft_test_scratch_path (names[0]);
      g_autofree char *target = g_str_has_prefix (names[1], SAMPLES)
                                    ? g_strconcat (samples, names[1] + strlen (SAMPLES), NULL)
                                    : weft_test_source_path (names[1]);
      g_autofree char *folder = g_path_get_dirname (name);

      g_mkdir_with_parents (folder, 0700);
      g_assert_no_errno (symlink (target, name));
      g_hash_table_add (inputs, g_strdup (names[0]));
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);
  g_test_set_nonfatal_assertions ();
  read_helps ();
  link_inputs ();

  pages = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (pages, g_strdup ("README.md"));
  add_pages ("docs");
  add_pages ("docs/formats");
  for (guint i = 0; i < pages->len; i++)
    {
      g_autofree char *name = g_strconcat ("/manual/", pages->pdata[i], NULL);

      g_test_add_data_func (name, pages->pdata[i], test_page);
    }
  g_test_add_func ("/manual/contents", test_readme_lists_every_page);

  return g_test_run ();
}
