#include "config.h"

#include "fuzz/tour.h"

#include "analysis/weft-clusters.h"
#include "describe/weft-describe.h"
#include "export/weft-diagnosis-writer.h"
#include "export/weft-graph-export.h"
#include "export/weft-igv-writer.h"
#include "export/weft-info.h"
#include "export/weft-messages.h"
#include "export/weft-picture.h"
#include "export/weft-table-writer.h"
#include "graph/weft-diff-tables.h"
#include "graph/weft-graph-request.h"
#include "graph/weft-inspection.h"
#include "loading/weft-origin.h"
#include "loading/weft-registry.h"
#include "model/records/weft-scan.h"
#include "model/weft-navigate.h"
#include "model/weft-ref.h"
#include "paint/charts/weft-chart.h"
#include "paint/charts/weft-flame.h"
#include "paint/graph/weft-graph-picture.h"
#include "paint/lanes/weft-figure.h"
#include "query/weft-query-run.h"
#include "search/weft-hits.h"

#define WIDTH 320
#define HEIGHT 200

static guint32
roll (GRand *dice, guint32 sides)
{
  return g_rand_int (dice) % sides;
}

static void
discard (gboolean (*write) (GOutputStream *, gpointer, GError **), gpointer data)
{
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();

  write (output, data, NULL);
}

static void
paint (WeftPaintFunc func, gpointer data)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  func (cr, WIDTH, HEIGHT, data);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
write_table (WeftTable *table, GRand *dice)
{
  WeftTableExport export = { .table = table, .format = roll (dice, WEFT_TABLE_FORMAT_JSON + 1) };

  export.sort.column = roll (dice, weft_table_get_n_columns (table));
  discard (weft_table_export_write, &export);
}

static void
describe (WeftTrace *trace, WeftRef ref)
{
  g_autoptr (WeftDescription) description = weft_describe (trace, ref);
  g_autofree char *text = weft_description_to_text (description);

  g_assert_true (g_utf8_validate (text, -1, NULL));
}

/* @ref may be anything, as a stored one may. */
void
tour_ref (WeftTrace *trace, WeftRef ref)
{
  if (!weft_trace_holds (trace, ref))
    return;

  describe (trace, ref);
  for (int forwards = 0; forwards < 2 && weft_ref_is_event (ref); forwards++)
    {
      describe (trace, weft_trace_find_neighbour (trace, ref, forwards));
      describe (trace, weft_trace_follow_link (trace, ref, forwards));
    }
}

static void
visit_panel (WeftTrace *trace, GRand *dice)
{
  g_autoptr (GPtrArray) tables = weft_trace_dup_attachments (trace, WEFT_TYPE_TABLE);
  g_autoptr (GString) info = g_string_new (NULL);

  weft_info_append_json (info, trace);
  g_assert_true (g_utf8_validate (info->str, info->len, NULL));
  describe (trace, (WeftRef){ 0 });

  for (WeftRefKind kind = WEFT_REF_LANE_GROUP; kind <= WEFT_REF_CALL; kind++)
    for (guint32 reach = 1; reach <= 64; reach *= 4)
      tour_ref (trace, (WeftRef){ kind, roll (dice, MIN (reach, 4)), roll (dice, 1 + reach / 32),
                                  roll (dice, reach) });

  for (guint i = 0; i < tables->len; i++)
    write_table (tables->pdata[i], dice);
}

static void
paint_lanes (WeftScene scene, const WeftArrangement *arrangement, GRand *dice)
{
  g_autoptr (WeftRowList) rows = weft_row_list_new (scene.trace, arrangement);
  WeftFigure figure = { .scene = scene };
  WeftTime extent = weft_scene_get_extent (&scene);

  figure.scene.rows = rows;
  figure.scene.palette = weft_palette_get (g_rand_boolean (dice));
  figure.scene.viewport.width = WIDTH;
  weft_viewport_show_all (&figure.scene.viewport, extent);
  if (g_rand_boolean (dice))
    weft_viewport_zoom (&figure.scene.viewport, 1 << roll (dice, 16), roll (dice, WIDTH), extent);

  paint (weft_figure_paint, &figure);
}

static void
visit_timeline (WeftTrace *trace, GRand *dice)
{
  g_auto (WeftArrangement) arrangement = { 0 };

  weft_arrangement_init (&arrangement);
  if (g_rand_boolean (dice))
    weft_arrangement_expand_all (&arrangement, trace, TRUE);
  paint_lanes ((WeftScene){ .trace = trace }, &arrangement, dice);
}

static void
visit_logical (WeftTrace *trace, GRand *dice)
{
  g_autoptr (WeftLogical) logical = weft_logical_new (trace, NULL);
  g_autoptr (WeftStepChart) chart = weft_step_chart_new (logical, g_rand_boolean (dice),
                                                         weft_colouring_get_default (trace), NULL);
  g_autofree guint32 *clusters = weft_cluster_lanes (logical);
  g_auto (WeftArrangement) arrangement = { 0 };

  weft_arrangement_init (&arrangement);
  arrangement.has_only_lanes = TRUE;
  arrangement.clusters = g_rand_boolean (dice) ? clusters : NULL;
  paint_lanes ((WeftScene){ .trace = trace, .chart = chart }, &arrangement, dice);
}

static void
visit_findings (WeftTrace *trace, GRand *dice)
{
  g_autoptr (WeftDiagnosis) diagnosis =
      weft_trace_is_parallel (trace) ? weft_diagnosis_new (trace) : NULL;
  g_auto (WeftArrangement) arrangement = { 0 };
  g_auto (WeftOverlay) overlay = { 0 };
  WeftRange range = { 0, weft_trace_get_duration (trace) };

  discard (weft_diagnosis_report_write,
           &(WeftDiagnosisReport){ trace, diagnosis, range, g_rand_boolean (dice) });
  if (diagnosis == NULL)
    return;

  overlay.waiting = weft_waiting_times_new (diagnosis, WEFT_NONE);
  overlay.path = weft_diagnosis_ref (diagnosis);
  overlay.shows_efficiency = TRUE;
  weft_arrangement_init (&arrangement);
  paint_lanes ((WeftScene){ .trace = trace, .overlay = overlay }, &arrangement, dice);
}

static void
paint_report (WeftReport *report)
{
  WeftFlame flame = { report->tree, weft_palette_get (FALSE), .selected = WEFT_NONE,
                      .hovered = WEFT_NONE, .trace = report->trace };
  WeftChart chart = WEFT_CHART_INIT;

  chart.report = report;
  chart.palette = flame.palette;
  weft_viewport_show_all (&flame.viewport, WEFT_FLAME_EXTENT);

  if (report->chart == WEFT_CHART_FLAME)
    paint (weft_flame_paint_picture, &flame);
  else if (report->chart != WEFT_CHART_NONE)
    paint (weft_chart_paint_picture, &chart);
}

/* @filter may be %NULL. */
void
tour_report (WeftTrace *trace, WeftCriteria *filter, GRand *dice)
{
  g_auto (WeftSubject) subject = { 0 };
  guint n_kinds;
  const WeftReportKind *kinds = weft_report_kinds_get (&n_kinds);
  guint painted = roll (dice, n_kinds);

  weft_subject_init (&subject, trace);
  subject.filter = filter != NULL ? weft_criteria_ref (filter) : NULL;

  for (guint i = 0; i < n_kinds; i++)
    {
      g_autoptr (WeftReport) report =
          kinds[i].suits (&subject) ? weft_report_new (&kinds[i], &subject, NULL, NULL) : NULL;

      if (report != NULL)
        write_table (report->table, dice);
      if (report != NULL && i == painted)
        paint_report (report);
    }
}

static void
visit_statistics (WeftTrace *trace, GRand *dice)
{
  tour_report (trace, NULL, dice);
}

void
tour_search (WeftCriteria *search)
{
  g_autoptr (WeftHits) hits = weft_hits_new (search, NULL, NULL);
  g_autoptr (GArray) refs = weft_hits_dup_refs (hits, 0, 20);

  g_object_unref (weft_events_to_table (search->trace, refs));
}

static void
visit_search (WeftTrace *trace, GRand *dice)
{
  static const char *const texts[] = { "*", "-size=3", "duration>=0 -a=b" };
  g_autoptr (WeftCriteria) search = weft_criteria_new (
      trace, texts[roll (dice, G_N_ELEMENTS (texts))], WEFT_CRITERIA_SEARCH, NULL);

  if (search != NULL)
    tour_search (search);
}

void
tour_query (WeftTrace *trace, const WeftQuery *query, GRand *dice)
{
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  g_autoptr (WeftQueryRun) run = roll (dice, 4) == 0
                                     ? weft_query_run_new_for_table (query, 100, NULL)
                                     : weft_query_run_new (query, output, NULL);
  WeftOrigin *origin = weft_trace_get_origin (trace);

  if (origin != NULL && g_rand_boolean (dice))
    weft_origin_read (origin, weft_query_run_get_cursor (run), NULL, NULL);
  else
    weft_trace_scan (trace, NULL, weft_query_run_get_cursor (run));
  weft_query_run_finish (run, NULL);
}

static void
visit_query (WeftTrace *trace, GRand *dice)
{
  static const char *const texts[] = {
    "format json",
    "format cali",
    "select *,count(),inclusive_sum(time.duration.ns) group by path format tree",
  };
  g_autoptr (WeftQuery) query =
      weft_query_parse (texts[roll (dice, G_N_ELEMENTS (texts))], NULL, NULL);

  tour_query (trace, query, dice);
}

static void
inspect (WeftGraphScene *scene, const WeftGraphRequest *request, const char *search, GRand *dice)
{
  WeftInspection inspection = {
    .kind = search != NULL ? WEFT_INSPECT_SEARCH
            : weft_graph_set_get_graph (request->set, request->graph)->n_nodes > 0
                    && g_rand_boolean (dice)
                ? WEFT_INSPECT_HISTORY
                : WEFT_INSPECT_CODE,
    .scene = weft_graph_scene_ref (scene),
    .set = weft_graph_set_ref (request->set),
    .node = weft_ref_for_node (request->graph, 0),
    .query = g_strdup (search),
    .searches_all_phases = g_rand_boolean (dice),
  };

  weft_inspection_run (&inspection, NULL);
  weft_inspection_clear (&inspection);
}

/* @book and @search may be %NULL. */
void
tour_graph (WeftTrace *trace, WeftFilterBook *book, const char *search, GRand *dice)
{
  WeftGraphRequest request = { .set = weft_trace_get_graphs (trace), .book = book };
  g_autoptr (WeftText) text = weft_text_new ();
  g_autoptr (WeftGraphScene) scene = NULL;

  request.graph = roll (dice, weft_graph_set_get_n_graphs (request.set));
  request.base = roll (dice, weft_graph_set_get_n_graphs (request.set));
  request.base_set = roll (dice, 4) == 0 ? request.set : NULL;
  request.mode = roll (dice, WEFT_GRAPH_MODE_BLOCKS + 1);
  request.keeps_long_edges = g_rand_boolean (dice);
  if ((scene = weft_graph_request_run (&request, NULL, NULL)) == NULL)
    return;

  inspect (scene, &request, search, dice);
  discard (g_rand_boolean (dice) ? weft_graph_write_dot : weft_graph_write_layout, scene);
  paint (weft_paint_whole_graph,
         &(WeftGraphFrame){ .scene = scene, .palette = weft_palette_get (FALSE), .text = text });
}

static void
visit_graph (WeftTrace *trace, GRand *dice)
{
  g_autoptr (WeftFilterBook) book = g_rand_boolean (dice) ? weft_filter_book_new () : NULL;

  tour_graph (trace, book, NULL, dice);
}

static void
visit_graph_exports (WeftTrace *trace, GRand *dice)
{
  WeftGraphSet *set = weft_trace_get_graphs (trace);
  g_autoptr (WeftTable) changes = weft_graph_sets_compare (set, set);

  write_table (changes, dice);
  discard (weft_igv_write, &(WeftIgvExport){ .set = set });
}

static void
visit_lane_exports (WeftTrace *trace, GRand *dice)
{
  g_autoptr (GOutputStream) output = g_memory_output_stream_new_resizable ();
  g_autoptr (WeftCauses) causes = weft_causes_new (trace);
  g_autoptr (WeftSteps) clocks = weft_steps_new (causes, WEFT_STEPS_LAMPORT);

  weft_messages_write (causes, clocks, output, NULL);
  weft_registry_find_exporter ("chrome")->write_trace (trace, output, NULL);
}

static const struct
{
  gboolean (*has_data) (WeftTrace *trace);
  void (*visit) (WeftTrace *trace, GRand *dice);
} stops[] = {
  { NULL, visit_panel },
  { NULL, visit_query },
  { NULL, visit_findings },
  { weft_trace_has_lanes, visit_timeline },
  { weft_trace_has_lanes, visit_search },
  { weft_trace_has_lanes, visit_lane_exports },
  { weft_trace_has_communication, visit_logical },
  { weft_trace_has_statistics, visit_statistics },
  { weft_trace_has_graphs, visit_graph },
  { weft_trace_has_graphs, visit_graph_exports },
};

void
tour_visit (WeftTrace *trace, GRand *dice)
{
  guint stop;

  do
    stop = roll (dice, G_N_ELEMENTS (stops));
  while (stops[stop].has_data != NULL && !stops[stop].has_data (trace));

  stops[stop].visit (trace, dice);
}
