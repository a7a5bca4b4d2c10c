#include "config.h"

#include "app/weft-live-bar.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "app/views/weft-css.h"
#include "live/weft-capture.h"
#include "live/weft-listener.h"
#include "util/weft-format.h"

/* One spell of listening. It outlives the bar until all that has arrived is on disk. */
typedef struct
{
  WeftListener *listener;
  GFile *folder;
  GWeakRef bar;
  WeftTrace *unseen; /* the latest snapshot, until the main thread takes it */
} Spell;

struct _WeftLiveBar
{
  AdwBin parent_instance;

  GtkLabel *status_label;
  GtkLabel *count_label;
  GtkSwitch *listen_switch;

  const WeftListenOptions *options;
  WeftBuilder *builder;
  GFile *folder;
  Spell *spell;
};

enum
{
  SIGNAL_TRACE,
  SIGNAL_MESSAGE,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (WeftLiveBar, weft_live_bar, ADW_TYPE_BIN)

static void
spell_clear (gpointer data)
{
  Spell *spell = data;

  g_weak_ref_clear (&spell->bar);
  g_clear_object (&spell->unseen);
  g_object_unref (spell->folder);
}

static void
spell_release (gpointer spell)
{
  g_atomic_rc_box_release_full (spell, spell_clear);
}

static char *
dup_capture_name (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  return g_date_time_format (now, "capture-%F-%H%M%S.%f");
}

static gboolean
is_disposed (WeftLiveBar *self)
{
  return self == NULL || self->builder == NULL;
}

static void
show_trace (WeftLiveBar *self, WeftTrace *trace)
{
  guint32 n_graphs = weft_graph_set_get_n_graphs (weft_trace_get_graphs (trace));
  g_autofree char *number = weft_format_count (n_graphs);
  g_autofree char *count = g_strdup_printf (ngettext ("%s graph", "%s graphs", n_graphs), number);
  guint n_diagnostics;

  weft_trace_get_diagnostics (trace, &n_diagnostics);
  if (n_graphs == 0 && n_diagnostics == 0)
    return;

  gtk_label_set_label (self->count_label, count);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "live.save", TRUE);
  g_signal_emit (self, signals[SIGNAL_TRACE], 0, trace);
}

static gboolean
take_snapshot (gpointer data)
{
  Spell *spell = data;
  g_autoptr (WeftLiveBar) self = g_weak_ref_get (&spell->bar);
  g_autoptr (WeftTrace) trace = g_atomic_pointer_exchange (&spell->unseen, NULL);

  if (trace != NULL && !is_disposed (self))
    show_trace (self, trace);

  return G_SOURCE_REMOVE;
}

/* A busy window skips to the latest snapshot. */
static void
offer_snapshot (WeftTrace *trace, GFile *file, gpointer data)
{
  Spell *spell = data;
  g_autoptr (WeftTrace) skipped = g_atomic_pointer_exchange (&spell->unseen, g_object_ref (trace));

  if (skipped == NULL)
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, take_snapshot, g_atomic_rc_box_acquire (spell),
                     spell_release);
}

static void
set_status (WeftLiveBar *self, const char *status, gboolean is_problem)
{
  gtk_label_set_label (self->status_label, status);
  weft_css_set_class (adw_bin_get_child (ADW_BIN (self)), "loss", is_problem);
}

static void
show_addresses (WeftLiveBar *self)
{
  g_autoptr (GString) addresses = g_string_new (NULL);
  g_autofree char *status = NULL;
  guint count;
  const WeftListenPort *ports = weft_listener_get_ports (self->spell->listener, &count);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *address = weft_listener_dup_address (self->spell->listener, &ports[i]);

      g_string_append_printf (addresses, "%s%s (%s)", i > 0 ? ", " : "", address,
                              _ (ports[i].loader->title));
    }
  set_status (self, status = g_strdup_printf (_ ("Listening on %s"), addresses->str), FALSE);
}

static void
start (WeftLiveBar *self)
{
  Spell *spell = g_atomic_rc_box_new0 (Spell);
  g_autoptr (GError) error = NULL;

  g_weak_ref_init (&spell->bar, self);
  spell->folder = g_object_ref (self->folder);
  spell->listener =
      weft_listener_new (self->options, self->folder, self->builder, offer_snapshot, spell, &error);
  if (spell->listener == NULL)
    {
      spell_release (spell);
      gtk_switch_set_active (self->listen_switch, FALSE);
      set_status (self, error->message, TRUE);
      return;
    }

  self->spell = spell;
  show_addresses (self);
}

static void
stop_in_thread (GTask *task, gpointer application, gpointer data, GCancellable *cancellable)
{
  Spell *spell = data;

  weft_listener_free (spell->listener);

  /* This removes a folder only if it is empty. */
  g_file_delete (spell->folder, NULL, NULL);
  g_task_return_boolean (task, TRUE);
}

static void
on_stopped (GObject *application, GAsyncResult *result, gpointer data)
{
  Spell *spell = data;
  g_autoptr (WeftLiveBar) self = g_weak_ref_get (&spell->bar);

  /* The last snapshot must not come after the first of the next spell. */
  take_snapshot (spell);
  if (!is_disposed (self))
    gtk_widget_set_sensitive (GTK_WIDGET (self->listen_switch), TRUE);

  spell_release (spell);
  g_application_release (G_APPLICATION (application));
}

static void
stop (Spell *spell)
{
  g_autoptr (GTask) task = g_task_new (g_application_get_default (), NULL, on_stopped, spell);

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, spell, NULL);
  g_task_run_in_thread (task, stop_in_thread);
}

static void
on_switched (WeftLiveBar *self)
{
  if (gtk_switch_get_active (self->listen_switch))
    {
      start (self);
    }
  else if (self->spell != NULL)
    {
      gtk_widget_set_sensitive (GTK_WIDGET (self->listen_switch), FALSE);
      set_status (self, _ ("Not listening"), FALSE);
      stop (g_steal_pointer (&self->spell));
    }
}

void
weft_live_bar_switch_on (WeftLiveBar *self)
{
  if (gtk_widget_get_sensitive (GTK_WIDGET (self->listen_switch)))
    gtk_switch_set_active (self->listen_switch, TRUE);
}

static void
save_in_thread (GTask *task, gpointer source, gpointer destination, GCancellable *cancellable)
{
  GError *error = NULL;

  if (weft_capture_copy (WEFT_LIVE_BAR (source)->folder, destination, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *self, GAsyncResult *result, gpointer application)
{
  g_autofree char *message =
      weft_dup_saving_result (G_TASK (result), g_task_get_task_data (G_TASK (result)));

  g_signal_emit (self, signals[SIGNAL_MESSAGE], 0, message);
  g_application_release (application);
}

/* Copies the capture in the background, into a folder that has none of its files yet. */
void
weft_live_bar_save (WeftLiveBar *self, GFile *destination)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_saved, g_application_get_default ());

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, g_object_ref (destination), g_object_unref);
  g_task_run_in_thread (task, save_in_thread);
}

static void
save_to_chosen (GtkWidget *self, GPtrArray *folders)
{
  g_autofree char *name = dup_capture_name ();
  g_autoptr (GFile) destination = g_file_get_child (folders->pdata[0], name);

  weft_live_bar_save (WEFT_LIVE_BAR (self), destination);
}

static void
activate_save (GtkWidget *self, const char *name, GVariant *parameter)
{
  weft_choose_folder (self, _ ("Save the Capture in a Folder"), save_to_chosen);
}

static void
weft_live_bar_dispose (GObject *object)
{
  WeftLiveBar *self = WEFT_LIVE_BAR (object);

  g_clear_pointer (&self->spell, stop);
  g_clear_object (&self->builder);
  gtk_widget_dispose_template (GTK_WIDGET (self), WEFT_TYPE_LIVE_BAR);

  G_OBJECT_CLASS (weft_live_bar_parent_class)->dispose (object);
}

static void
weft_live_bar_finalize (GObject *object)
{
  g_object_unref (WEFT_LIVE_BAR (object)->folder);

  G_OBJECT_CLASS (weft_live_bar_parent_class)->finalize (object);
}

static void
weft_live_bar_class_init (WeftLiveBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_live_bar_dispose;
  G_OBJECT_CLASS (klass)->finalize = weft_live_bar_finalize;

  signals[SIGNAL_TRACE] = g_signal_new ("trace", WEFT_TYPE_LIVE_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 1, WEFT_TYPE_TRACE);
  signals[SIGNAL_MESSAGE] = g_signal_new ("message", WEFT_TYPE_LIVE_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "live.save", NULL, activate_save);

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-live-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftLiveBar, status_label);
  gtk_widget_class_bind_template_child (widget_class, WeftLiveBar, count_label);
  gtk_widget_class_bind_template_child (widget_class, WeftLiveBar, listen_switch);
  gtk_widget_class_bind_template_callback (widget_class, on_switched);
}

static void
weft_live_bar_init (WeftLiveBar *self)
{
  g_autofree char *name = dup_capture_name ();
  g_autofree char *path = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "live.save", FALSE);

  self->builder = weft_builder_new (_ ("Live Capture"));
  self->folder = g_file_new_build_filename (g_get_user_data_dir (), "weft", "captures", name, NULL);
  path = g_file_get_parse_name (self->folder);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->count_label), path);
}

/**
 * weft_live_bar_new:
 * @options: (transfer none): must outlive the bar
 *
 * Returns: (transfer floating): a bar that is switched off
 */
WeftLiveBar *
weft_live_bar_new (const WeftListenOptions *options)
{
  WeftLiveBar *self = g_object_new (WEFT_TYPE_LIVE_BAR, NULL);

  self->options = options;

  return self;
}

/**
 * weft_live_bar_get_folder:
 *
 * Returns: (transfer none): where the connections are written
 */
GFile *
weft_live_bar_get_folder (WeftLiveBar *self)
{
  return self->folder;
}

const char *
weft_live_bar_get_status (WeftLiveBar *self)
{
  return gtk_label_get_label (self->status_label);
}
