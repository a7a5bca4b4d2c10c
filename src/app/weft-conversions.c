#include "config.h"

#include "app/weft-conversions.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "loading/weft-registry.h"

#define SESSION_KEY "weft-conversion-session"
#define ID_KEY "weft-conversion-id"

typedef struct
{
  const WeftExporter *exporter;
  WeftTrace *trace;
} Conversion;

void
weft_conversions_list (GMenu *menu, const char *action)
{
  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    for (const WeftExporter *exporter = (*loader)->exporters;
         exporter != NULL && exporter->id != NULL; exporter++)
      if (exporter->write_trace != NULL)
        {
          g_autofree char *label = g_strdup_printf (_ ("Save as %s…"), _ (exporter->title));
          g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

          g_menu_item_set_action_and_target (item, action, "s", exporter->id);
          g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
          g_menu_append_item (menu, item);
        }
}

static gboolean
write_conversion (GOutputStream *output, gpointer data, GError **error)
{
  const Conversion *self = data;

  return self->exporter->write_trace (self->trace, output, error);
}

static void
free_conversion (gpointer data)
{
  g_autofree Conversion *self = data;

  g_object_unref (self->trace);
}

void
weft_conversion_save (WeftSession *session, const char *id, GFile *file)
{
  Conversion conversion = { weft_registry_find_exporter (id),
                            g_object_ref (weft_session_get_trace (session)) };

  weft_save_file (session, file, write_conversion, g_memdup2 (&conversion, sizeof conversion),
                  free_conversion);
}

static void
on_file_chosen (GtkWidget *widget, GPtrArray *files)
{
  weft_conversion_save (g_object_get_data (G_OBJECT (widget), SESSION_KEY),
                        g_object_get_data (G_OBJECT (widget), ID_KEY), files->pdata[0]);
}

/* @widget owns the dialog, and must not outlive @session. */
void
weft_conversion_ask (GtkWidget *widget, WeftSession *session, const char *id)
{
  const WeftExporter *exporter = weft_registry_find_exporter (id);
  WeftTrace *trace = weft_session_get_trace (session);

  g_return_if_fail (exporter != NULL && exporter->write_trace != NULL);

  if (!weft_trace_is_final (trace) || !weft_trace_has_lanes (trace))
    {
      weft_session_tell (session, weft_trace_is_final (trace)
                                      ? _ ("This input has no events to save")
                                      : _ ("The input is still being read"));
      return;
    }

  g_object_set_data (G_OBJECT (widget), SESSION_KEY, session);
  g_object_set_data (G_OBJECT (widget), ID_KEY, (gpointer) exporter->id);
  weft_choose_output (widget, _ (exporter->title), trace,
                      (const char *const[]){ exporter->extension, NULL }, on_file_chosen);
}
