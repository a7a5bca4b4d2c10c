#include "config.h"

#include <cairo.h>

#include "support/weft-test.h"

#define FIB "tests/fixtures/bgv/jdk10-fib.bgv"

static guint
count (const char *text, const char *part)
{
  g_auto (GStrv) pieces = g_strsplit (text, part, -1);

  return g_strv_length (pieces) - 1;
}

static void
test_export (void)
{
  g_autofree char *input = weft_test_source_path (FIB);
  g_autofree char *filters =
      weft_test_write ("filters.ini", "[Dialect Graal]\noff=Hide frame states;\n", -1);
  g_auto (WeftTestRun) all = weft_test_run_cli ("export", "--format=layout", "--graph=1",
                                                "--filters=none", "--long-edges=keep", input, NULL);
  g_auto (WeftTestRun) reduced =
      weft_test_run_cli ("export", "--format=dot", "--graph=1", input, NULL);
  g_auto (WeftTestRun) chosen =
      weft_test_run_cli ("export", "--format=dot", "--graph=1", "--filters", filters, input, NULL);
  g_auto (WeftTestRun) blocks =
      weft_test_run_cli ("export", "--format=layout", "--graph=1", "--show=blocks", input, NULL);

  g_assert_cmpuint (count (all.output, "{\"id\": "), ==, 53);
  g_assert_cmpuint (count (all.output, "\"cut\": false"), ==, 88);
  g_assert_cmpuint (count (reduced.output, " Return\""), >, 0);
  g_assert_cmpuint (count (chosen.output, "[label="), >, count (reduced.output, "[label="));
  g_assert_cmpuint (count (blocks.output, "{\"id\": \"B"), ==, 9);
}

static void
test_render (void)
{
  g_autofree char *input = weft_test_source_path (FIB);
  g_autofree char *path = weft_test_scratch_path ("graph.png");
  g_auto (WeftTestRun) run =
      weft_test_run_cli ("render", "--view=graph", "--graph=1", "--compare=0", "--size=640x900",
                         "-o", path, input, NULL);
  cairo_surface_t *picture = cairo_image_surface_create_from_png (path);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (picture);
  guint n_green = 0;

  g_assert_cmpint (run.status, ==, 0);
  g_assert_cmpint (cairo_image_surface_get_width (picture), ==, 640);
  for (guint i = 0; i < 640 * 860; i++)
    n_green += (pixels[i] >> 8 & 0xff) > (pixels[i] >> 16 & 0xff) + 40
               && (pixels[i] >> 8 & 0xff) > (pixels[i] & 0xff) + 20;

  /* Inlining adds half of the nodes. */
  g_assert_cmpuint (n_green, >, 5000);
  cairo_surface_destroy (picture);
}

static void
test_wrong_calls (void)
{
  static const char *const options[] = { "--graph=5",      "--graph=-1",         "--compare=x",
                                         "--filters=some", "--long-edges=maybe", "--show=all" };
  g_autofree char *input = weft_test_source_path (FIB);

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_auto (WeftTestRun) run =
          weft_test_run_cli ("export", "--format=dot", options[i], input, NULL);
      g_autofree char *name = g_strndup (options[i], strcspn (options[i], "="));

      g_assert_cmpint (run.status, ==, 2);
      g_assert_cmpstr (run.output, ==, "");
      g_assert_nonnull (strstr (run.errors, name));
    }
}

int
main (int argc, char **argv)
{
  weft_test_init (&argc, &argv);

  g_test_add_func ("/graph-commands/export", test_export);
  g_test_add_func ("/graph-commands/render", test_render);
  g_test_add_func ("/graph-commands/wrong-calls", test_wrong_calls);

  return g_test_run ();
}
