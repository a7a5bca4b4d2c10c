#include "config.h"

#include "cli/weft-cli.h"

#include <glib/gi18n.h>

#include "cli/weft-cli-extract.h"
#include "cli/weft-cli-graph.h"
#include "export/weft-graph-export.h"
#include "export/weft-igv-writer.h"
#include "export/weft-messages.h"
#include "loading/weft-registry.h"

typedef struct
{
  WeftCall *call;
  char *format;
  char **groups;
  WeftGraphOptions graph;
  WeftExtractOptions extract;
  WeftTrace *trace;
} Export;

/* A format that any trace can be written in. Loaders bring more, for their own inputs. */
typedef struct
{
  const char *id;
  WeftWriteFunc write;
} Format;

static gboolean
write_messages (GOutputStream *output, gpointer data, GError **error)
{
  const Export *self = data;
  g_autoptr (WeftCauses) causes = weft_causes_new (self->trace);
  g_autoptr (WeftSteps) clocks = weft_steps_new (causes, WEFT_STEPS_LAMPORT);

  weft_cli_warn_of_cycles (clocks);

  return weft_messages_write (causes, clocks, output, error);
}

static gboolean
write_igv_xml (GOutputStream *output, gpointer data, GError **error)
{
  const Export *self = data;
  WeftGraphSet *set = weft_trace_get_graphs (self->trace);
  guint32 n_groups = weft_graph_set_get_n_groups (set);
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (WeftRef));

  if (!weft_trace_has_graphs (self->trace))
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("This input has no graphs"));

  if (self->graph.graph != NULL)
    {
      WeftRef graph = weft_ref_for_graph (0);

      if (!weft_cli_parse_graph ("--graph", self->graph.graph, set, &graph.owner, error))
        return FALSE;
      g_array_append_val (chosen, graph);
    }

  for (char **word = self->groups; word != NULL && *word != NULL; word++)
    {
      guint64 number;
      WeftRef group;

      if (!g_ascii_string_to_unsigned (*word, 10, 0, G_MAXUINT32, &number, NULL)
          || number >= n_groups)
        return weft_fail (
            error, WEFT_ERROR_USAGE,
            _ ("There is no group “%s”: they are numbered from 0, and this input has %u"), *word,
            n_groups);
      group = weft_ref_for_graph_group (number);
      g_array_append_val (chosen, group);
    }

  return weft_igv_write (
      output, &(WeftIgvExport){ set, (const WeftRef *) chosen->data, chosen->len }, error);
}

static gboolean
write_graph (GOutputStream *output, gpointer data, GError **error)
{
  const Export *self = data;
  WeftWriteFunc write =
      g_str_equal (self->format, "dot") ? weft_graph_write_dot : weft_graph_write_layout;
  g_autoptr (WeftGraphScene) scene = weft_graph_options_lay_out (&self->graph, self->trace, error);

  return scene != NULL && write (output, scene, error);
}

static const Format formats[] = {
  { "dot", write_graph },
  { "igv-xml", write_igv_xml },
  { "layout", write_graph },
  { "messages", write_messages },
};

static gboolean
write_through_loader (GOutputStream *output, gpointer data, GError **error)
{
  const Export *self = data;

  return weft_call_export (self->call, self->call->arguments, self->format, output, error);
}

static gboolean
write_through_plugin (GOutputStream *output, gpointer data, GError **error)
{
  const Export *self = data;

  return weft_registry_find_exporter (self->format)->write_trace (self->trace, output, error);
}

static GStrv
list_formats (void)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    g_strv_builder_add (ids, formats[i].id);
  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    for (const WeftExporter *exporter = (*loader)->exporters;
         exporter != NULL && exporter->id != NULL; exporter++)
      g_strv_builder_add (ids, exporter->id);
  for (const WeftLoader *const *loader = weft_registry_get_loaders (); *loader != NULL; loader++)
    if ((*loader)->write_extract != NULL)
      g_strv_builder_add (ids, (*loader)->id);

  return g_strv_builder_end (ids);
}

static void
export_clear (Export *self)
{
  g_free (self->format);
  g_strfreev (self->groups);
  weft_graph_options_clear (&self->graph);
  weft_extract_options_clear (&self->extract);
  g_clear_object (&self->trace);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, export_clear)

gboolean
weft_cli_export (WeftCall *call, GError **error)
{
  g_auto (Export) self = { .call = call };
  g_auto (GStrv) ids = list_formats ();
  g_autofree char *choices = g_strjoinv (", ", ids);
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_STRING, &self.format, choices, N_ ("FORMAT") },
    { "group", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self.groups,
      N_ ("For igv-xml: write only this group; may be repeated"), "N" },
    { "from", 0, 0, G_OPTION_ARG_STRING, &self.extract.from,
      N_ ("For otf2: start here, in nanoseconds, or with us, ms or s"), N_ ("T") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &self.extract.to, N_ ("For otf2: end here"), N_ ("T") },
    { "lanes", 0, 0, G_OPTION_ARG_STRING, &self.extract.lanes,
      N_ ("For otf2: only these lanes, such as 0,4-7"), N_ ("LIST") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *all_entries = weft_graph_options_extend (&self.graph, entries);
  guint chosen;

  if (!weft_call_parse (call, all_entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error)
      || !weft_cli_parse_choice ("--format", self.format != NULL ? self.format : "",
                                 (const char *const *) ids, &chosen, error))
    return FALSE;

  if ((self.groups != NULL && g_strcmp0 (self.format, "igv-xml") != 0)
      || (self.graph.graph != NULL
          && (chosen >= G_N_ELEMENTS (formats) || formats[chosen].write == write_messages)))
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("%s does not apply to the format “%s”"),
                      self.groups != NULL ? "--group" : "--graph", self.format);
  if (chosen >= G_N_ELEMENTS (formats) && weft_registry_find_exporter (self.format) == NULL)
    return weft_cli_extract (call, weft_registry_find (self.format), &self.extract, error);
  if (self.extract.from != NULL || self.extract.to != NULL || self.extract.lanes != NULL)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("--from, --to and --lanes do not apply to the format “%s”"), self.format);

  if (chosen >= G_N_ELEMENTS (formats)
      && weft_registry_find_exporter (self.format)->write_trace == NULL)
    return weft_call_write (call, write_through_loader, &self, error);

  self.trace = weft_call_load (call, call->arguments, error);

  return self.trace != NULL
         && weft_call_write (
             call, chosen < G_N_ELEMENTS (formats) ? formats[chosen].write : write_through_plugin,
             &self, error);
}
