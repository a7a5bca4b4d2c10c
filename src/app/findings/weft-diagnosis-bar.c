#include "config.h"

#include "app/findings/weft-diagnosis-bar.h"

#include <glib/gi18n.h>

#include "app/base/weft-job.h"
#include "app/findings/weft-diagnostician.h"
#include "app/tables/weft-table-widget.h"

/* The figures look into every lane, which in a large trace may be on disk. Past these, they are
 * taken on a thread once the view has come to rest. */
#define MOST_LANES_AT_ONCE 1024
#define MOST_RECORDS_AT_ONCE 30000000
#define REST_MILLISECONDS 300

struct _WeftDiagnosisBar
{
  AdwBin parent_instance;

  GtkWidget *diagnose_button;
  GtkWidget *waiting_button;
  GtkWidget *path_button;
  GtkWidget *efficiency_button;
  GtkWidget *profile_button;
  WeftTableWidget *profile;
  GtkLabel *figures;
  GtkWidget *notes_button;
  GtkLabel *notes;

  WeftSession *session;
  WeftJobSlot slot;
  guint rest_id;
};

typedef struct
{
  WeftTrace *trace;
  WeftRange range;
  WeftEfficiency figures;
} FiguresJob;

G_DEFINE_FINAL_TYPE (WeftDiagnosisBar, weft_diagnosis_bar, ADW_TYPE_BIN)

static void
show_figures (gpointer self, gpointer data)
{
  const WeftEfficiency *figures = &((const FiguresJob *) data)->figures;
  g_autofree char *text = g_strdup_printf (
      _ ("Parallel efficiency %.0f%% · load balance %.0f%% · communication %.0f%%"),
      100 * figures->parallel, 100 * figures->load_balance, 100 * figures->communication);

  gtk_label_set_label (WEFT_DIAGNOSIS_BAR (self)->figures, text);
}

static void
run_figures_job (gpointer data, GCancellable *cancellable)
{
  FiguresJob *job = data;

  job->figures = weft_measure_efficiency (job->trace, job->range);
}

static void
free_figures_job (gpointer job)
{
  g_object_unref (((FiguresJob *) job)->trace);
  g_free (job);
}

static FiguresJob *
new_figures_job (WeftDiagnosisBar *self)
{
  const WeftRange *measured = weft_session_get_measured_range (self->session);
  FiguresJob *job = g_new0 (FiguresJob, 1);

  job->trace = g_object_ref (weft_session_get_trace (self->session));
  job->range = measured != NULL ? *measured : weft_session_get_visible_range (self->session);

  return job;
}

static void
on_rest (gpointer data)
{
  static const WeftJobType type = { run_figures_job, show_figures, free_figures_job };
  WeftDiagnosisBar *self = data;

  self->rest_id = 0;
  weft_job_slot_start (&self->slot, &type, self, new_figures_job (self));
}

static void
update_figures (WeftDiagnosisBar *self)
{
  WeftTrace *trace = weft_session_get_trace (self->session);
  FiguresJob *job;

  g_clear_handle_id (&self->rest_id, g_source_remove);
  weft_job_slot_cancel (&self->slot);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (weft_trace_get_n_lanes (trace) > MOST_LANES_AT_ONCE
      || weft_trace_get_counts (trace)->records > MOST_RECORDS_AT_ONCE)
    {
      gtk_label_set_label (self->figures, "");
      self->rest_id = g_timeout_add_once (REST_MILLISECONDS, on_rest, self);
      return;
    }

  job = new_figures_job (self);
  run_figures_job (job, NULL);
  show_figures (self, job);
  free_figures_job (job);
}

static void
ask (WeftDiagnosisBar *self)
{
  weft_diagnostician_ask (weft_diagnostician_for_session (self->session));
}

/* The table is made when it is first asked for, since it is slow to make. */
static void
fill_profile (GtkMenuButton *button, gpointer data)
{
  WeftDiagnosisBar *self = data;
  WeftTable *table =
      weft_diagnostician_get_profile (weft_diagnostician_for_session (self->session));

  if (self->profile == NULL)
    {
      self->profile =
          g_object_new (WEFT_TYPE_TABLE_WIDGET, "width-request", 680, "height-request", 300, NULL);
      weft_table_widget_set_session (self->profile, self->session);
      gtk_menu_button_set_popover (button,
                                   g_object_new (GTK_TYPE_POPOVER, "child", self->profile, NULL));
    }
  if (table != weft_table_widget_get_table (self->profile))
    weft_table_widget_set_table (self->profile, table);
}

static void
on_diagnosed (WeftDiagnosisBar *self, WeftDiagnostician *diagnostician)
{
  const WeftDiagnosis *diagnosis = weft_diagnostician_get_diagnosis (diagnostician);
  g_autoptr (GString) notes = g_string_new (NULL);

  for (guint i = 0; diagnosis != NULL && i < diagnosis->notes->len; i++)
    g_string_append_printf (notes, "%s%s", i > 0 ? "\n\n" : "",
                            (char *) diagnosis->notes->pdata[i]);

  gtk_label_set_label (self->notes, notes->str);
  gtk_widget_set_visible (self->notes_button, notes->len > 0);
  gtk_widget_set_visible (self->diagnose_button, weft_diagnostician_is_deferred (diagnostician));
  gtk_widget_set_sensitive (self->profile_button, diagnosis != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          weft_trace_is_parallel (weft_session_get_trace (self->session)));
  update_figures (self);
}

static void
weft_diagnosis_bar_dispose (GObject *object)
{
  WeftDiagnosisBar *self = WEFT_DIAGNOSIS_BAR (object);

  /* GTK 4.8 may leak a popover that was hidden with the focus. That must not keep the trace. */
  if (g_steal_pointer (&self->profile) != NULL)
    gtk_popover_set_child (gtk_menu_button_get_popover (GTK_MENU_BUTTON (self->profile_button)),
                           NULL);

  g_clear_handle_id (&self->rest_id, g_source_remove);
  weft_job_slot_clear (&self->slot);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_DIAGNOSIS_BAR);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (weft_diagnosis_bar_parent_class)->dispose (object);
}

static void
weft_diagnosis_bar_class_init (WeftDiagnosisBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_diagnosis_bar_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               WEFT_RESOURCES "weft-diagnosis-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftDiagnosisBar, diagnose_button);
  gtk_widget_class_bind_template_child (widget_class, WeftDiagnosisBar, waiting_button);
  gtk_widget_class_bind_template_child (widget_class, WeftDiagnosisBar, path_button);
  gtk_widget_class_bind_template_child (widget_class, WeftDiagnosisBar, efficiency_button);
  gtk_widget_class_bind_template_child (widget_class, WeftDiagnosisBar, profile_button);
  gtk_widget_class_bind_template_child (widget_class, WeftDiagnosisBar, figures);
  gtk_widget_class_bind_template_child (widget_class, WeftDiagnosisBar, notes_button);
  gtk_widget_class_bind_template_child (widget_class, WeftDiagnosisBar, notes);
  gtk_widget_class_bind_template_callback (widget_class, update_figures);
  gtk_widget_class_bind_template_callback (widget_class, ask);
}

static void
weft_diagnosis_bar_init (WeftDiagnosisBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/**
 * weft_diagnosis_bar_new:
 *
 * Returns: (transfer floating)
 */
GtkWidget *
weft_diagnosis_bar_new (WeftSession *session)
{
  WeftDiagnosisBar *self = g_object_new (WEFT_TYPE_DIAGNOSIS_BAR, NULL);
  WeftDiagnostician *diagnostician = weft_diagnostician_for_session (session);
  GBindingFlags flags = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;

  self->session = g_object_ref (session);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->profile_button), fill_profile, self,
                                         NULL);

  g_object_bind_property (diagnostician, "shows-waiting", self->waiting_button, "active", flags);
  g_object_bind_property (diagnostician, "shows-path", self->path_button, "active", flags);
  g_object_bind_property (diagnostician, "shows-efficiency", self->efficiency_button, "active",
                          flags);
  g_signal_connect_object (session, "range-changed", G_CALLBACK (update_figures), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "measure-changed", G_CALLBACK (update_figures), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (diagnostician, "diagnosed", G_CALLBACK (on_diagnosed), self,
                           G_CONNECT_SWAPPED);
  on_diagnosed (self, diagnostician);

  return GTK_WIDGET (self);
}
