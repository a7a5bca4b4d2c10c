/* The last queries of all windows, kept between runs in a key file. */

#include "config.h"

#include "app/query/weft-query-history.h"

#define MOST_QUERIES 20
#define GROUP "History"
#define KEY "Queries"
#define VERSION 1

static char *
dup_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "weft", "queries.ini", NULL);
}

/* Returns %FALSE if a later Weft wrote the file, which is then neither used nor replaced. */
static gboolean
load (GKeyFile *file)
{
  g_autofree char *path = dup_path ();

  return !g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL)
         || g_key_file_get_integer (file, GROUP, "version", NULL) <= VERSION;
}

/**
 * weft_query_history_list:
 *
 * Returns: (transfer full): the newest first
 */
GStrv
weft_query_history_list (void)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  GStrv queries = load (file) ? g_key_file_get_string_list (file, GROUP, KEY, NULL, NULL) : NULL;

  return queries != NULL ? queries : g_new0 (char *, 1);
}

/* A history that cannot be saved is no reason to trouble the user. */
void
weft_query_history_add (const char *text)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_auto (GStrv) earlier = weft_query_history_list ();
  g_autofree char *path = dup_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *contents = NULL;
  const char *queries[MOST_QUERIES] = { text };
  gsize count = 1;

  if (!load (file))
    return;

  for (guint i = 0; earlier[i] != NULL && count < MOST_QUERIES; i++)
    if (!g_str_equal (earlier[i], text))
      queries[count++] = earlier[i];

  g_key_file_set_integer (file, GROUP, "version", VERSION);
  g_key_file_set_string_list (file, GROUP, KEY, queries, count);
  contents = g_key_file_to_data (file, NULL, NULL);
  if (g_mkdir_with_parents (folder, 0700) == 0)
    g_file_set_contents_full (path, contents, -1,
                              G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                              0600, NULL);
}
