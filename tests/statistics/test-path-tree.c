#include "config.h"

#include "support/weft-test.h"
#include "util/weft-path-tree.h"

/* Few parents and many labels, so that some lists of children overflow. */
static void
test_against_hash_table (void)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_auto (WeftPathTree) tree = { 0 };

  for (guint i = 0; i < 20000; i++)
    {
      guint32 count = g_hash_table_size (ids);
      guint32 parent = g_test_rand_int_range (-1, (gint32) MIN (count, i % 2 == 0 ? 50 : count));
      guint32 label = g_test_rand_int_range (0, 3 * WEFT_PATH_MOST_LISTED);
      guint64 key = weft_id_pair (parent, label);
      guint32 id = weft_path_tree_add (&tree, parent, label);

      if (!g_hash_table_contains (ids, &key))
        g_hash_table_insert (ids, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (count));
      g_assert_cmpuint (id, ==, GPOINTER_TO_UINT (g_hash_table_lookup (ids, &key)));
      g_assert_cmpuint (weft_path_tree_get (&tree, id)->parent, ==, parent);
      g_assert_cmpuint (weft_path_tree_get (&tree, id)->label, ==, label);
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/path-tree/against-hash-table", test_against_hash_table);

  return g_test_run ();
}
