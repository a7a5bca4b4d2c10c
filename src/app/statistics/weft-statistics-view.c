#include "config.h"

#include "app/statistics/weft-statistics-view.h"

#include <glib/gi18n.h>

#include "app/search/weft-finder.h"
#include "app/statistics/weft-choices.h"
#include "describe/weft-description.h"
#include "statistics/weft-runs.h"

struct _WeftStatisticsView
{
  WeftReportView parent_instance;

  GtkDropDown *reports;
  GtkDropDown *runs;
  GtkDropDown *metrics;
  GtkDropDown *divisors;
  GtkDropDown *parts;
  GtkDropDown *regions;
  GtkDropDown *axes;
  GtkToggleButton *colours;
  GtkWidget *dock;

  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (WeftStatisticsView, weft_statistics_view, WEFT_TYPE_REPORT_VIEW)

static WeftSession *
get_session (gpointer self)
{
  return weft_view_get_session (WEFT_VIEW (self));
}

static void
start_subject (WeftStatisticsView *self, WeftSubject *subject)
{
  weft_subject_init (subject, weft_session_get_trace (get_session (self)));
  subject->profile = weft_drop_down_get_choice (self->runs);
}

static const WeftReportKind *
get_kind (WeftStatisticsView *self)
{
  guint count;
  const WeftReportKind *kinds = weft_report_kinds_get (&count);

  return weft_drop_down_get_choice (self->reports) < count
             ? &kinds[weft_drop_down_get_choice (self->reports)]
             : NULL;
}

static void
show_if (GtkDropDown *drop_down, gboolean applies)
{
  gtk_widget_set_visible (
      GTK_WIDGET (drop_down),
      applies && g_list_model_get_n_items (gtk_drop_down_get_model (drop_down)) > 1);
}

static WeftQuantity
get_quantity (WeftStatisticsView *self)
{
  if (weft_drop_down_get_choice (self->runs) != WEFT_NONE)
    return WEFT_QUANTITY_DEFAULT;

  return weft_quantity_make (weft_session_get_trace (get_session (self)),
                             weft_drop_down_get_choice (self->metrics),
                             weft_drop_down_get_choice (self->divisors));
}

static char *
describe_range (WeftTrace *trace, WeftRange range, gboolean is_measured)
{
  WeftTime duration = weft_trace_get_duration (trace);
  g_autofree char *begin = weft_trace_format_time (trace, CLAMP (range.begin, 0, duration));
  g_autofree char *end = weft_trace_format_time (trace, CLAMP (range.end, 0, duration));

  if (range.begin <= 0 && range.end >= duration)
    return g_strdup (_ ("The whole run"));

  return g_strdup_printf (is_measured ? _ ("Measured: %s to %s") : _ ("Visible: %s to %s"), begin,
                          end);
}

static const WeftReportKind *
weft_statistics_view_choose (WeftReportView *view, WeftSubject *subject)
{
  WeftStatisticsView *self = WEFT_STATISTICS_VIEW (view);
  const WeftRange *measured = weft_session_get_measured_range (get_session (self));
  g_autofree char *remark = NULL;

  start_subject (self, subject);
  if (subject->profile != WEFT_NONE)
    {
      subject->metric = weft_drop_down_get_choice (self->metrics);
      subject->part = weft_drop_down_get_choice (self->parts);
      subject->region = weft_drop_down_get_choice (self->regions);
      subject->axis = weft_drop_down_get_choice (self->axes);
    }
  else
    {
      subject->range =
          measured != NULL ? *measured : weft_session_get_visible_range (get_session (self));
      subject->quantity = get_quantity (self);
      subject->filter = weft_finder_dup_filter (weft_finder_for_session (get_session (self)));
      remark = describe_range (subject->trace, subject->range, measured != NULL);
    }
  weft_report_view_set_remark (view, remark != NULL ? remark : "");

  return get_kind (self);
}

static void
on_choice_changed (WeftStatisticsView *self)
{
  gboolean spans_runs = get_kind (self) != NULL && g_str_equal (get_kind (self)->id, "runs");

  if (self->is_filling)
    return;

  show_if (self->runs, !spans_runs);
  show_if (self->parts, !spans_runs);
  show_if (self->regions, spans_runs);
  show_if (self->axes, spans_runs);
  gtk_widget_set_visible (GTK_WIDGET (self->colours), !weft_quantity_is_time (get_quantity (self)));
  weft_finder_set_colouring (weft_finder_for_session (get_session (self)),
                             gtk_toggle_button_get_active (self->colours) ? get_quantity (self)
                                                                          : WEFT_QUANTITY_DEFAULT);
  weft_report_view_refresh (WEFT_REPORT_VIEW (self));
}

static void
on_range_changed (WeftStatisticsView *self)
{
  if (weft_drop_down_get_choice (self->runs) == WEFT_NONE)
    on_choice_changed (self);
}

/* A profile opens as a flame graph, and a trace as its flat profile. */
static void
offer_reports (WeftStatisticsView *self, const WeftSubject *subject)
{
  GtkStringList *choices = weft_choices_new ();
  guint count;
  const WeftReportKind *kinds = weft_report_kinds_get (&count);

  for (guint i = 0; i < count; i++)
    if (kinds[i].suits (subject))
      weft_choices_add (choices, _ (kinds[i].title), i);
  weft_drop_down_take_choices (
      self->reports, choices,
      subject->profile != WEFT_NONE ? weft_report_kind_find ("tree", subject, NULL) - kinds : 0);
}

static void
offer_metrics (WeftStatisticsView *self, const WeftSubject *subject)
{
  WeftProfile *profile = weft_subject_get_profile (subject);
  g_autoptr (GArray) counters = weft_trace_list_counters (subject->trace);
  GtkStringList *metrics = weft_choices_new_for_metrics (profile);
  GtkStringList *divisors = weft_choices_new ();
  GtkStringList *parts = weft_choices_new ();

  weft_choices_add (divisors, _ ("Undivided"), WEFT_NONE);
  for (guint i = 0; profile == NULL && i < counters->len; i++)
    {
      WeftCounterId counter = g_array_index (counters, WeftCounterId, i);
      const char *name = weft_quantity_get_term_name (subject->trace, counter);
      g_autofree char *per = g_strdup_printf (_ ("Per %s"), name);

      weft_choices_add (metrics, name, counter);
      if (counters->len > 1)
        weft_choices_add (divisors, per, counter);
    }

  weft_choices_add (parts, _ ("All ranks"), WEFT_PROFILE_ALL_PARTS);
  if (profile != NULL && weft_profile_get_n_parts (profile) > 1)
    for (guint32 i = 0; i < weft_profile_get_n_parts (profile); i++)
      weft_choices_add (parts, weft_profile_get_part (profile, i)->label, i);

  weft_drop_down_take_choices (self->metrics, metrics, profile != NULL ? 0 : WEFT_QUANTITY_TIME);
  weft_drop_down_take_choices (self->divisors, divisors, WEFT_NONE);
  weft_drop_down_take_choices (self->parts, parts, WEFT_PROFILE_ALL_PARTS);
}

/* Among several runs, the panel tells about the one that is chosen. */
static void
on_run_changed (WeftStatisticsView *self)
{
  WeftRef selection = weft_session_get_selection (get_session (self));
  g_auto (WeftSubject) subject = { 0 };

  if (self->is_filling)
    return;

  start_subject (self, &subject);
  self->is_filling = TRUE;
  offer_reports (self, &subject);
  offer_metrics (self, &subject);
  self->is_filling = FALSE;

  if (subject.profile != WEFT_NONE && gtk_widget_get_visible (GTK_WIDGET (self->runs))
      && (selection.kind == WEFT_REF_NONE
          || (selection.kind == WEFT_REF_CALL && selection.owner != subject.profile)))
    weft_session_select (
        get_session (self),
        (WeftRef){ WEFT_REF_CALL, subject.profile, WEFT_PROFILE_ALL_PARTS, WEFT_PROFILE_ROOT });
  on_choice_changed (self);
}

static void
offer_strings (GtkDropDown *drop_down, WeftTrace *trace, const GArray *strings)
{
  GtkStringList *choices = weft_choices_new ();

  for (guint i = 0; i < strings->len; i++)
    {
      WeftStringId id = g_array_index (strings, WeftStringId, i);

      weft_choices_add (choices, id != 0 ? weft_trace_get_string (trace, id) : _ ("All calls"), id);
    }
  weft_drop_down_take_choices (drop_down, choices, 0);
}

static void
on_trace_changed (WeftStatisticsView *self)
{
  WeftTrace *trace = weft_session_get_trace (get_session (self));
  g_autoptr (GArray) regions = weft_runs_list_regions (trace);
  g_autoptr (GArray) keys = weft_runs_list_keys (trace);

  self->is_filling = TRUE;
  weft_drop_down_take_choices (self->runs, weft_choices_new_for_runs (trace), WEFT_NONE);
  offer_strings (self->regions, trace, regions);
  offer_strings (self->axes, trace, keys);
  self->is_filling = FALSE;

  gtk_widget_set_visible (self->dock, weft_trace_has_lanes (trace));
  on_run_changed (self);
}

static gboolean
weft_statistics_view_can_show (WeftView *view, WeftRef ref)
{
  return ref.kind == WEFT_REF_CALL;
}

/* By the hashes of their labels, since a changed input may number its runs and counters
 * differently. */
static void
save_choice (GtkDropDown *drop_down, const char *key, GVariantDict *state)
{
  GtkStringObject *choice = gtk_drop_down_get_selected_item (drop_down);

  if (choice != NULL)
    g_variant_dict_insert (state, key, "u", g_str_hash (gtk_string_object_get_string (choice)));
}

static void
restore_choice (GtkDropDown *drop_down, const char *key, GVariant *state)
{
  GListModel *choices = gtk_drop_down_get_model (drop_down);
  guint32 hash;

  if (!g_variant_lookup (state, key, "u", &hash))
    return;

  for (guint i = g_list_model_get_n_items (choices); i-- > 0;)
    if (g_str_hash (gtk_string_list_get_string (GTK_STRING_LIST (choices), i)) == hash)
      gtk_drop_down_set_selected (drop_down, i);
}

static void
weft_statistics_view_save_state (WeftView *view, GVariantDict *state)
{
  WeftStatisticsView *self = WEFT_STATISTICS_VIEW (view);

  save_choice (self->runs, "run", state);
  save_choice (self->reports, "report", state);
  save_choice (self->metrics, "metric", state);
  save_choice (self->divisors, "divisor", state);
  save_choice (self->parts, "part", state);
}

/* The run comes first, because it decides what the others offer. */
static void
weft_statistics_view_restore_state (WeftView *view, GVariant *state)
{
  WeftStatisticsView *self = WEFT_STATISTICS_VIEW (view);

  restore_choice (self->runs, "run", state);
  restore_choice (self->reports, "report", state);
  restore_choice (self->metrics, "metric", state);
  restore_choice (self->divisors, "divisor", state);
  restore_choice (self->parts, "part", state);
}

static void
weft_statistics_view_constructed (GObject *object)
{
  WeftSession *session = get_session (object);

  G_OBJECT_CLASS (weft_statistics_view_parent_class)->constructed (object);

  g_signal_connect_object (session, "trace-changed", G_CALLBACK (on_trace_changed), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "range-changed", G_CALLBACK (on_range_changed), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "measure-changed", G_CALLBACK (on_range_changed), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (weft_finder_for_session (session), "filter-changed",
                           G_CALLBACK (on_range_changed), object, G_CONNECT_SWAPPED);
  on_trace_changed (WEFT_STATISTICS_VIEW (object));
}

static void
weft_statistics_view_class_init (WeftStatisticsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = weft_statistics_view_constructed;
  WEFT_VIEW_CLASS (klass)->can_show = weft_statistics_view_can_show;
  WEFT_VIEW_CLASS (klass)->save_state = weft_statistics_view_save_state;
  WEFT_VIEW_CLASS (klass)->restore_state = weft_statistics_view_restore_state;
  WEFT_REPORT_VIEW_CLASS (klass)->choose = weft_statistics_view_choose;
}

static void
weft_statistics_view_init (WeftStatisticsView *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (WEFT_RESOURCES "weft-statistics-controls.ui");

  self->reports = weft_drop_down_watch (builder, "reports", G_CALLBACK (on_choice_changed), self);
  self->runs = weft_drop_down_watch (builder, "runs", G_CALLBACK (on_run_changed), self);
  self->metrics = weft_drop_down_watch (builder, "metrics", G_CALLBACK (on_choice_changed), self);
  self->divisors = weft_drop_down_watch (builder, "divisors", G_CALLBACK (on_choice_changed), self);
  self->parts = weft_drop_down_watch (builder, "parts", G_CALLBACK (on_choice_changed), self);
  self->regions = weft_drop_down_watch (builder, "regions", G_CALLBACK (on_choice_changed), self);
  self->axes = weft_drop_down_watch (builder, "axes", G_CALLBACK (on_choice_changed), self);
  self->colours = GTK_TOGGLE_BUTTON (gtk_builder_get_object (builder, "colours"));
  g_signal_connect_object (self->colours, "toggled", G_CALLBACK (on_choice_changed), self,
                           G_CONNECT_SWAPPED);
  self->dock = GTK_WIDGET (gtk_builder_get_object (builder, "dock"));
  g_object_bind_property (self->dock, "visible", gtk_builder_get_object (builder, "similar"),
                          "visible", G_BINDING_DEFAULT);
  weft_report_view_set_controls (WEFT_REPORT_VIEW (self),
                                 GTK_WIDGET (gtk_builder_get_object (builder, "controls")));
}
