/* Saves the selected range of the lanes that a canvas shows, as a trace of its own. */

#include "config.h"

#include "app/lanes/weft-lane-canvas-private.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "app/views/weft-menu.h"
#include "loading/weft-registry.h"

typedef struct
{
  WeftSession *session;
  const WeftLoader *format;
  WeftExtract extract;
  GFile *folder;
  GFile *output;
} Saving;

/* A folder of its own replaces nothing, and is all that a sandbox has to allow. */
static GFile *
find_free_name (GFile *folder, const char *title)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name = g_strdup_printf ("%s-extract-%u", title, number);
      g_autoptr (GFile) child = g_file_get_child (folder, g_strdelimit (name, "/", '-'));

      if (!g_file_query_exists (child, NULL))
        return g_steal_pointer (&child);
    }
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Saving *saving = data;
  GError *error = NULL;

  saving->output = find_free_name (saving->folder, weft_trace_get_title (saving->extract.trace));
  if (saving->format->write_extract (&saving->extract, saving->output, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Saving *saving = data;
  g_autofree char *message = weft_dup_saving_result (G_TASK (result), saving->output);

  weft_session_tell (saving->session, message);
  g_free ((gpointer) saving->extract.lanes);
  g_object_unref (saving->extract.trace);
  g_object_unref (saving->output);
  g_object_unref (saving->folder);
  g_object_unref (saving->session);
  g_application_release (G_APPLICATION (source));
}

static WeftExtract
choose_extract (WeftLaneCanvas *self, WeftSession *session)
{
  WeftTrace *trace = self->scene.trace;
  const WeftRange *measured = weft_session_get_measured_range (session);
  WeftLaneId *lanes = g_new (WeftLaneId, weft_trace_get_n_lanes (trace));
  guint n_lanes = 0;

  for (WeftLaneId lane = 0; lane < weft_trace_get_n_lanes (trace); lane++)
    if (self->scene.rows->row_of_lane[lane] != WEFT_NONE)
      lanes[n_lanes++] = lane;

  return (WeftExtract){ g_object_ref (trace),
                        measured != NULL ? *measured : weft_session_get_visible_range (session),
                        lanes, n_lanes };
}

/**
 * weft_lane_canvas_save_extract:
 * @format: the id of a loader that writes extracts
 *
 * Saves the measured range, or else the visible one, into a new folder in @folder.
 */
void
weft_lane_canvas_save_extract (WeftLaneCanvas *self, const char *format, GFile *folder)
{
  WeftSession *session = weft_canvas_get_session (WEFT_CANVAS (self));
  g_autoptr (GTask) task = NULL;
  Saving *saving;

  if (!weft_trace_is_final (self->scene.trace) || self->scene.rows->count == 0)
    {
      weft_session_tell (session, _ ("There is nothing to export yet"));
      return;
    }

  saving = g_new (Saving, 1);
  *saving = (Saving){ g_object_ref (session), weft_registry_find (format),
                      choose_extract (self, session), g_object_ref (folder), NULL };
  task = g_task_new (g_application_get_default (), NULL, on_saved, saving);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, saving, NULL);
  g_task_run_in_thread (task, save_in_thread);
}

static void
on_folder_chosen (GtkWidget *widget, GPtrArray *files)
{
  weft_lane_canvas_save_extract (WEFT_LANE_CANVAS (widget),
                                 WEFT_LANE_CANVAS (widget)->extract_format, files->pdata[0]);
}

void
_weft_lane_canvas_ask_for_extract (GSimpleAction *action, GVariant *format, gpointer data)
{
  WeftLaneCanvas *self = data;
  const WeftLoader *loader = weft_registry_find (g_variant_get_string (format, NULL));

  if (loader == NULL || loader->write_extract == NULL)
    return;

  self->extract_format = loader->id;
  weft_choose_folder (GTK_WIDGET (self), _ ("Choose a Folder for the Extract"), on_folder_chosen);
}

/* Replaces the items of @menu. */
void
weft_lane_canvas_list_extracts (WeftLaneCanvas *self, GMenu *menu)
{
  gboolean is_measured =
      weft_session_get_measured_range (weft_canvas_get_session (WEFT_CANVAS (self))) != NULL;

  g_menu_remove_all (menu);
  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    if ((*loader)->write_extract != NULL)
      {
        g_autofree char *label = g_strdup_printf (is_measured ? _ ("Save the Selected Range as %s…")
                                                              : _ ("Save the Visible Range as %s…"),
                                                  _ ((*loader)->title));

        weft_menu_append_text (menu, label, "lanes.extract", g_variant_new_string ((*loader)->id));
      }
}
