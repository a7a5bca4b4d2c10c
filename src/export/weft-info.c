#include "config.h"

#include "export/weft-info.h"

#include "export/weft-json.h"

static void
append_count (GString *json, const char *key, guint64 count)
{
  g_string_append_printf (json, "  \"%s\": %" G_GUINT64_FORMAT ",\n", key, count);
}

static void
append_diagnostics (GString *json, WeftTrace *trace, const char *key, gboolean are_notes)
{
  guint count;
  const WeftDiagnostic *diagnostics = weft_trace_get_diagnostics (trace, &count);
  const char *separator = "";

  g_string_append_printf (json, "  \"%s\": [", key);
  for (guint i = 0; i < count; i++)
    if ((diagnostics[i].severity == WEFT_SEVERITY_NOTE) == are_notes)
      {
        g_string_append_printf (json, "%s\n    ", separator);
        weft_json_append_string (json, weft_trace_get_string (trace, diagnostics[i].message));
        separator = ",";
      }
  g_string_append (json, *separator == '\0' ? "],\n" : "\n  ],\n");
}

/* A key that comes again is numbered, since a parser would keep only one of the values. */
static void
append_metadata (GString *json, WeftTrace *trace)
{
  g_autoptr (GHashTable) uses = g_hash_table_new (NULL, NULL);
  guint count;
  const WeftProperty *metadata = weft_trace_get_metadata (trace, &count);

  g_string_append (json, "  \"metadata\": {");
  for (guint i = 0; i < count; i++)
    {
      const char *key = weft_trace_get_string (trace, metadata[i].key);
      guint use = GPOINTER_TO_UINT (g_hash_table_lookup (uses, key)) + 1;
      g_autofree char *numbered = use > 1 ? g_strdup_printf ("%s (%u)", key, use) : NULL;

      g_hash_table_insert (uses, (gpointer) key, GUINT_TO_POINTER (use));
      g_string_append (json, i == 0 ? "\n    " : ",\n    ");
      weft_json_append_string (json, numbered != NULL ? numbered : key);
      g_string_append (json, ": ");
      weft_json_append_value (json, weft_trace_get_catalog (trace), &metadata[i]);
    }
  g_string_append (json, count == 0 ? "}\n" : "\n  }\n");
}

/* The object that `weft-cli info --json` prints. */
void
weft_info_append_json (GString *json, WeftTrace *trace)
{
  const WeftCounts *counts = weft_trace_get_counts (trace);
  WeftRange range = weft_trace_get_recorded_range (trace);

  g_string_append (json, "{\n  \"format\": ");
  weft_json_append_string (json, weft_trace_get_format (trace));
  g_string_append_printf (json, ",\n  \"complete\": %s,\n",
                          weft_trace_is_complete (trace) ? "true" : "false");
  append_diagnostics (json, trace, "warnings", FALSE);
  append_diagnostics (json, trace, "notes", TRUE);

  append_count (json, "records", counts->records);
  append_count (json, "lanes", weft_trace_get_n_lanes (trace));
  append_count (json, "spans", counts->spans);
  append_count (json, "instants", counts->instants);
  append_count (json, "counter_samples", counts->samples);
  append_count (json, "links", counts->links);
  append_count (json, "messages", counts->messages);
  append_count (json, "backward_messages", counts->backward_messages);
  append_count (json, "unmatched_sends", counts->unmatched_sends);
  append_count (json, "unmatched_receives", counts->unmatched_receives);
  append_count (json, "collectives", counts->collectives);
  append_count (json, "groups", weft_graph_set_get_n_groups (weft_trace_get_graphs (trace)));
  append_count (json, "graphs", weft_graph_set_get_n_graphs (weft_trace_get_graphs (trace)));
  append_count (json, "nodes", weft_graph_set_get_n_nodes (weft_trace_get_graphs (trace)));
  append_count (json, "edges", weft_graph_set_get_n_edges (weft_trace_get_graphs (trace)));

  if (weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER
      || weft_trace_get_n_lanes (trace) == 0)
    g_string_append (json, "  \"duration_ns\": null,\n");
  else
    append_count (json, "duration_ns", weft_trace_to_nanoseconds (trace, range.end - range.begin));

  append_metadata (json, trace);
  g_string_append (json, "}\n");
}
