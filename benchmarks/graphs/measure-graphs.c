/* Times what a command cannot show from outside, and prints it as JSON.
 *
 *   measure-graphs draw FILE GRAPH   layout and frames of one graph, unfiltered
 *   measure-graphs step FILE GRAPH   the step to this graph from the phase before
 *   measure-graphs drift FILE...     how far nodes move between all consecutive phases
 *
 * A last --show clusters or --show blocks measures that view.
 */

#include "config.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "graph/weft-graph-request.h"
#include "loading/weft-load.h"
#include "paint/graph/weft-graph-painter.h"
#include "util/weft-vector.h"

#define ROUNDS 7
#define FRAMES 40
#define WIDTH 1920
#define HEIGHT 1080

typedef enum
{
  UNFILTERED,
  FILTERED,
  COMPARED, /* with the phase before */
} Way;

static WeftGraphMode mode;

static WeftTrace *
load (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  g_autoptr (GError) error = NULL;
  WeftTrace *trace = weft_load (&file, 1, &(WeftLoadOptions){ 0 }, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

static WeftGraphScene *
lay_out (WeftGraphSet *set, WeftGraphId id, Way way, WeftGraphScene *previous)
{
  g_autoptr (WeftFilterBook) book = way != UNFILTERED ? weft_filter_book_new () : NULL;
  WeftGraphRequest request = {
    .set = set, .graph = id, .mode = mode, .book = book, .previous = previous
  };

  if (way == COMPARED)
    {
      request.base_set = set;
      request.base = weft_graph_set_get_graph (set, id)->previous;
    }

  return weft_graph_request_run (&request, NULL, NULL);
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  double p = *(const double *) a, q = *(const double *) b;

  return WEFT_COMPARE (p, q);
}

static double
get_quantile (GArray *values, double quantile)
{
  g_array_sort (values, compare_doubles);

  return values->len == 0 ? 0
                          : g_array_index (values, double, (guint) ((values->len - 1) * quantile));
}

/* Empties @values. */
static double
take_quantile (GArray *values, double quantile)
{
  double result = get_quantile (values, quantile);

  g_array_set_size (values, 0);
  return result;
}

static void
add (GArray *values, double value)
{
  g_array_append_val (values, value);
}

static double
milliseconds_since (gint64 start)
{
  return (g_get_monotonic_time () - start) / 1e3;
}

/* Pans down the middle of the graph, with the pointer on a node. */
static double
time_frames (WeftGraphFrame *frame, cairo_t *cr, GArray *times)
{
  const WeftGraphScene *scene = frame->scene;
  const WeftLayoutRect *middle = &scene->layout->boxes[scene->n_boxes / 2];

  frame->hovered = weft_graph_item_for_box (scene, scene->n_boxes / 2);
  for (guint i = 0; i < FRAMES; i++)
    {
      gint64 start = g_get_monotonic_time ();

      weft_graph_viewport_centre (&frame->viewport, middle->x,
                                  middle->y + i * 40 / frame->viewport.scale);
      weft_graph_hit_test (scene, middle->x - 1, middle->y, 4);
      weft_paint_graph (cr, frame);
      add (times, milliseconds_since (start));
    }

  return take_quantile (times, 0.9);
}

static void
measure_drawing (WeftGraphSet *set, WeftGraphId id, GArray *times)
{
  g_autoptr (WeftGraphScene) scene = NULL;
  g_autoptr (WeftText) text = weft_text_new ();
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);
  WeftGraphFrame frame = { .palette = weft_palette_get (FALSE),
                           .text = text,
                           .viewport = { .width = WIDTH, .height = HEIGHT } };

  for (guint i = 0; i < ROUNDS; i++)
    {
      gint64 start = g_get_monotonic_time ();

      g_clear_pointer (&scene, weft_graph_scene_unref);
      frame.scene = scene = lay_out (set, id, UNFILTERED, NULL);
      add (times, milliseconds_since (start));
    }
  printf ("{\"nodes\": %u, \"layout_ms\": %.2f, \"frame_ms\": {", scene->n_boxes,
          take_quantile (times, 0.5));

  weft_graph_viewport_fit (&frame.viewport, scene->layout->bounds, 1);
  printf ("\"whole\": %.2f", time_frames (&frame, cr, times));
  for (int percent = 200; percent >= 2; percent = percent * 3 / 4)
    {
      frame.viewport.scale = percent / 100.0;
      printf (", \"%d%%\": %.2f", percent, time_frames (&frame, cr, times));
    }
  puts ("}}");

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
measure_step (WeftGraphSet *set, WeftGraphId id, GArray *times)
{
  const WeftGraph *graph = weft_graph_set_get_graph (set, id);
  g_autoptr (WeftGraphScene) before = lay_out (set, graph->previous, FILTERED, NULL);

  for (guint i = 0; i < ROUNDS; i++)
    {
      gint64 start = g_get_monotonic_time ();
      g_autoptr (WeftGraphScene) after = lay_out (set, id, COMPARED, before);

      add (times, milliseconds_since (start));
    }

  printf ("{\"nodes\": %u, \"step_ms\": %.2f}\n", graph->n_nodes, take_quantile (times, 0.5));
}

/* The view can follow a common shift, so only what moves against the median counts. */
static void
add_movements (GArray *movements, const WeftGraphScene *before, const WeftGraphScene *after)
{
  g_autofree guint32 *matches = weft_graph_scene_match_boxes (after, before);
  g_autoptr (GArray) across = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) down = g_array_new (FALSE, FALSE, sizeof (double));
  double shift_x = 0, shift_y = 0;

  for (guint pass = 0; pass < 2; pass++)
    {
      for (guint32 i = 0; i < after->n_boxes; i++)
        if (matches[i] != WEFT_NONE && after->boxes[i].kind == WEFT_BOX_NODE)
          {
            const WeftLayoutRect *from = &before->layout->boxes[matches[i]],
                                 *to = &after->layout->boxes[i];

            add (across, to->x - from->x);
            add (down, to->y - from->y);
            if (pass == 1)
              add (movements, hypot (to->x - from->x - shift_x, to->y - from->y - shift_y));
          }
      shift_x = take_quantile (across, 0.5);
      shift_y = take_quantile (down, 0.5);
    }
}

/* Steps through every group as a user would, leaving out the phases that changed nothing. */
static void
measure_drift (WeftGraphSet *set, GArray *stable_movements, GArray *fresh_movements)
{
  for (WeftGraphGroupId group = 0; group < weft_graph_set_get_n_groups (set); group++)
    {
      WeftRows phases = weft_graph_set_get_phases (set, group);
      g_autoptr (WeftGraphScene) stable = NULL;
      g_autoptr (WeftGraphScene) fresh = NULL;

      for (guint32 i = 0; i < phases.count; i++)
        if (!weft_graph_set_is_unchanged (set, phases.rows[i]))
          {
            g_autoptr (WeftGraphScene) stable_before = g_steal_pointer (&stable);
            g_autoptr (WeftGraphScene) fresh_before = g_steal_pointer (&fresh);

            stable = lay_out (set, phases.rows[i], FILTERED, stable_before);
            fresh = lay_out (set, phases.rows[i], FILTERED, NULL);
            if (stable_before == NULL)
              continue;
            add_movements (stable_movements, stable_before, stable);
            add_movements (fresh_movements, fresh_before, fresh);
          }
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (double));

  if (argc > 2 && g_str_equal (argv[argc - 2], "--show"))
    {
      if (g_str_equal (argv[argc - 1], "clusters"))
        mode = WEFT_GRAPH_MODE_CLUSTERS;
      else if (g_str_equal (argv[argc - 1], "blocks"))
        mode = WEFT_GRAPH_MODE_BLOCKS;
      argc -= 2;
    }

  if (argc > 2 && g_str_equal (argv[1], "drift"))
    {
      for (int i = 2; i < argc; i++)
        {
          g_autoptr (WeftTrace) trace = load (argv[i]);

          measure_drift (weft_trace_get_graphs (trace), values, others);
        }
      printf ("{\"moves\": %u", values->len);
      for (guint percent = 50; percent <= 90; percent += 20)
        printf (", \"stable_%u\": %.1f, \"fresh_%u\": %.1f", percent,
                get_quantile (values, percent / 100.0), percent,
                get_quantile (others, percent / 100.0));
      puts ("}");
    }
  else if (argc == 4)
    {
      g_autoptr (WeftTrace) trace = load (argv[2]);

      (g_str_equal (argv[1], "step") ? measure_step : measure_drawing) (
          weft_trace_get_graphs (trace), g_ascii_strtoull (argv[3], NULL, 10), values);
    }
  else
    {
      fputs ("Usage: measure-graphs draw|step FILE GRAPH, or measure-graphs drift FILE...\n",
             stderr);
      return EXIT_FAILURE;
    }

  return EXIT_SUCCESS;
}
