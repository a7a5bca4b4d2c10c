/* Takes every seed of every fuzz target through it, whole, cut and with bits flipped. */

#include "config.h"

#include "fuzz/targets.h"
#include "support/weft-test.h"

/* Shared among the seeds of a target, so that the time does not grow with the fixtures. */
#define ROUNDS 90
#define LEAST_ROUNDS_A_SEED 6

static GBytes *
damage (GBytes *seed, gboolean cuts)
{
  gsize size;
  guint8 *bytes = g_bytes_unref_to_data (g_bytes_ref (seed), &size);
  gsize place = g_test_rand_int_range (0, (gint32) size);

  bytes[place] ^= 1 << g_test_rand_int_range (0, 8);

  return g_bytes_new_take (bytes, cuts ? place : size);
}

static void
test_target (gconstpointer name)
{
  g_autofree char *fixtures = weft_test_source_path ("tests/fixtures");
  g_autofree char *samples = weft_test_source_path ("data/samples");
  g_autoptr (GPtrArray) seeds =
      target_dup_seeds (name, (const char *[]){ fixtures, samples, NULL });

  g_assert_cmpuint (seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i++)
    {
      target_run (name, seeds->pdata[i]);
      for (guint round = 0; round < MAX (ROUNDS / seeds->len, LEAST_ROUNDS_A_SEED); round++)
        {
          g_autoptr (GBytes) damaged = damage (seeds->pdata[i], round % 3 == 0);

          target_run (name, damaged);
        }
    }
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) names = NULL;

  weft_test_init (&argc, &argv);
  names = target_list ();
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat ("/sweep/", names[i], NULL);

      g_test_add_data_func (path, names[i], test_target);
    }

  return g_test_run ();
}
