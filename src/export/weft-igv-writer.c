/* Graphs as the Ideal Graph Visualizer's XML, each one whole. */

#include "config.h"

#include "export/weft-igv-writer.h"

#include "export/weft-output.h"
#include "graph/algorithms/weft-buckets.h"
#include "util/weft-format.h"

#define CONTROL_PICTURES 0x2400
#define REPLACEMENT 0xfffd

typedef struct
{
  const WeftGraphSet *set;
  const WeftCatalog *catalog;
  GOutputStream *output;
  GString *xml;
  GString *scratch;
  GArray *nested; /* WeftGraphId: met in properties, and yet to be written */
  GError *error;
  WeftPropertiesId document;
} Writer;

static void
put (Writer *self, const char *markup)
{
  g_string_append (self->xml, markup);
}

static void
end_line (Writer *self, const char *markup)
{
  g_string_append_c (g_string_append (self->xml, markup), '\n');
  if (self->error == NULL)
    weft_output_flush_if_full (self->output, self->xml, &self->error);
  else
    g_string_truncate (self->xml, 0);
}

/* Unlike g_markup_escape_text(), this keeps to XML 1.0, which has no way to write most control
 * characters, and keeps line ends in attributes. */
static void
put_text (Writer *self, const char *text, gboolean is_attribute)
{
  for (const char *at = text; *at != '\0'; at++)
    {
      guint8 byte = *at;

      if (byte == '&' || byte == '<' || byte == '>')
        put (self, byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : "&gt;");
      else if (byte == '\r' || (is_attribute && (byte == '"' || byte == '\n' || byte == '\t')))
        g_string_append_printf (self->xml, "&#%u;", byte);
      else if (byte < ' ' && byte != '\n' && byte != '\t')
        g_string_append_unichar (self->xml, CONTROL_PICTURES + byte);
      else if (byte == 0xef && (g_utf8_get_char (at) | 1) == 0xffff)
        {
          g_string_append_unichar (self->xml, REPLACEMENT);
          at = g_utf8_next_char (at) - 1;
        }
      else
        g_string_append_c (self->xml, *at);
    }
}

static void
put_attribute (Writer *self, const char *start, WeftStringId value)
{
  put (self, start);
  put (self, "=\"");
  put_text (self, weft_catalog_get_string (self->catalog, value), TRUE);
  put (self, "\"");
}

static void
put_number (Writer *self, const char *start, gint32 value)
{
  put (self, start);
  put (self, "=\"");
  weft_append_integer (self->xml, value);
  put (self, "\"");
}

static void
put_property (Writer *self, const char *key, const char *value)
{
  put (self, "<p name=\"");
  put_text (self, key, TRUE);
  put (self, "\">");
  put_text (self, value, FALSE);
  put (self, "</p>");
}

static char *
dup_nested_name (WeftGraphId id)
{
  return g_strdup_printf ("Nested graph %u", id & ~WEFT_GRAPH_NESTED);
}

static void
append_value (Writer *self, const WeftProperty *property, GString *text)
{
  WeftGraphId graph = property->number;
  g_autofree char *name = NULL;

  if (property->type == WEFT_VALUE_GRAPH && (graph & WEFT_GRAPH_NESTED))
    {
      g_array_append_val (self->nested, graph);
      g_string_append (text, name = dup_nested_name (graph));
    }
  else
    {
      weft_catalog_append_value (self->catalog, property, text);
    }
}

/* Leaves the element open. @name is written if the set has none of its own. */
static void
open_properties (Writer *self, WeftPropertiesId id, const char *name)
{
  gsize count;
  const WeftProperty *properties = weft_catalog_get_properties (self->catalog, id, &count);

  put (self, "<properties>");
  for (gsize i = 0; i < count; i++)
    {
      const char *key = weft_catalog_get_string (self->catalog, properties[i].key);

      append_value (self, &properties[i], g_string_truncate (self->scratch, 0));
      put_property (self, key, self->scratch->str);
      if (g_str_equal (key, "name"))
        name = NULL;
    }
  if (name != NULL && *name != '\0')
    put_property (self, "name", name);
}

static void
put_properties (Writer *self, WeftPropertiesId id, const char *name)
{
  if (id == 0 && name == NULL)
    return;

  open_properties (self, id, name);
  put (self, "</properties>");
}

/* A position that names its method has only its innermost frame among the node's properties. */
static void
put_callers (Writer *self, WeftPositionId id)
{
  const WeftPosition *frame = weft_graph_set_get_position (self->set, id);
  GString *text = g_string_truncate (self->scratch, 0);

  while (frame != NULL && (frame = weft_graph_set_get_position (self->set, frame->caller)) != NULL
         && frame->method != 0)
    {
      g_string_append (text, text->len > 0 ? "\n" : "");
      weft_position_append (frame, weft_graph_set_get_method (self->set, frame->method)->short_name,
                            self->catalog, text);
    }
  if (text->len > 0)
    put_property (self, "inlinedAt", text->str);
}

static void
write_nodes (Writer *self, const WeftGraph *graph)
{
  end_line (self, "<nodes>");
  for (const WeftNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++)
    {
      put_attribute (self, "<node id", node->id);
      put (self, ">");
      open_properties (self, node->properties,
                       weft_catalog_get_string (self->catalog, node->label));
      put_callers (self, node->position);
      end_line (self, "</properties></node>");
    }
  end_line (self, "</nodes>");
}

static void
write_edges (Writer *self, const WeftGraph *graph)
{
  end_line (self, "<edges>");
  for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    {
      put_attribute (self, "<edge from", graph->nodes[edge->from].id);
      put_number (self, " fromIndex", (gint32) edge->from_slot);
      put_attribute (self, " to", graph->nodes[edge->to].id);
      put_number (self, " toIndex", (gint32) edge->to_slot);
      if (edge->label != 0)
        put_attribute (self, " label", edge->label);
      if (edge->type != 0)
        put_attribute (self, " type", edge->type);
      end_line (self, "/>");
    }
  end_line (self, "</edges>");
}

/* Writes, for each of @rows, an element that names an entry of an array whose structs start with
 * their id. */
static void
put_references (Writer *self,
                const char *list,
                const char *start,
                WeftRows rows,
                gconstpointer entries,
                gsize entry_size)
{
  g_string_append_printf (self->xml, "<%s>", list);
  for (guint32 i = 0; i < rows.count; i++)
    {
      put_attribute (self, start,
                     G_STRUCT_MEMBER (WeftStringId, entries, rows.rows[i] * entry_size));
      put (self, "/>");
    }
  g_string_append_printf (self->xml, "</%s>", list);
}

static void
write_blocks (Writer *self, const WeftGraph *graph)
{
  end_line (self, "<controlFlow>");
  for (const WeftBlock *block = graph->blocks; block < graph->blocks + graph->n_blocks; block++)
    {
      put_attribute (self, "<block name", block->name);
      put (self, ">");
      put_references (self, "successors", "<successor name", block->successors, graph->blocks,
                      sizeof (WeftBlock));
      put_references (self, "nodes", "<node id", block->nodes, graph->nodes, sizeof (WeftNode));
      if (block->live_out.count > 0)
        put_references (self, "liveOut", "<lrg id", block->live_out, graph->live_ranges,
                        sizeof (WeftLiveRange));
      end_line (self, "</block>");
    }
  end_line (self, "</controlFlow>");
}

static void
write_live_ranges (Writer *self, const WeftGraph *graph)
{
  end_line (self, "<liveRanges>");
  for (guint32 row = 0; row < graph->n_live_ranges; row++)
    {
      put_attribute (self, "<lrg id", graph->live_ranges[row].id);
      put (self, ">");
      put_properties (self, graph->live_ranges[row].properties, NULL);
      end_line (self, "</lrg>");
    }
  end_line (self, "</liveRanges>");
}

static void
write_views (Writer *self, const WeftGraph *graph)
{
  end_line (self, "<graphStates>");
  for (const WeftSavedView *view = graph->views; view < graph->views + graph->n_views; view++)
    {
      put_number (self, "<state><difference value", view->distance);
      g_string_append_printf (self->xml, "/><visibleNodes all=\"%s\">",
                              view->shows_all ? "true" : "false");
      for (guint32 i = 0; i < view->n_nodes; i++)
        {
          put_attribute (self, "<node id", view->nodes[i]);
          put (self, "/>");
        }
      end_line (self, "</visibleNodes></state>");
    }
  end_line (self, "</graphStates>");
}

static void
write_graph (Writer *self, WeftGraphId id)
{
  const WeftGraph *graph = weft_graph_set_get_graph (self->set, id);
  g_autofree char *nested_name = id & WEFT_GRAPH_NESTED ? dup_nested_name (id) : NULL;

  put (self, "<graph name=\"");
  put_text (self,
            nested_name != NULL ? nested_name
                                : weft_catalog_get_string (self->catalog, graph->name),
            TRUE);
  put (self, "\">");
  put_properties (self, graph->properties, NULL);
  write_nodes (self, graph);
  write_edges (self, graph);
  if (graph->n_blocks > 0)
    write_blocks (self, graph);
  if (graph->n_live_ranges > 0)
    write_live_ranges (self, graph);
  if (graph->n_views > 0)
    write_views (self, graph);
  end_line (self, "</graph>");
}

/* The format has no graphs as values, so they follow in a group of their own. */
static void
write_nested_graphs (Writer *self)
{
  if (self->nested->len == 0)
    return;

  put (self, "<group>");
  put_properties (self, 0, "Nested graphs");
  for (guint i = 0; i < self->nested->len; i++)
    write_graph (self, g_array_index (self->nested, WeftGraphId, i));
  g_array_set_size (self->nested, 0);
  end_line (self, "</group>");
}

static void
open_method (Writer *self, const WeftInlinedMethod *inlined)
{
  const WeftMethod *method = weft_graph_set_get_method (self->set, inlined->method);

  put_attribute (self, "<method name", method->name);
  put_attribute (self, " shortName", method->short_name);
  put_number (self, " bci", inlined->bci);
  put (self, ">");
  put_properties (self, method->properties, NULL);
  if (method->bytecodes != 0)
    {
      put (self, "<bytecodes>\n");
      put_text (self, weft_catalog_get_string (self->catalog, method->bytecodes), FALSE);
      put (self, "\n</bytecodes>");
    }
  end_line (self, "<inlined>");
}

/* Without recursion, since nothing limits the depth of inlining. */
static void
write_methods (Writer *self, const WeftGraphGroup *group)
{
  g_autofree guint32 *n_written = g_new0 (guint32, group->n_methods);
  g_auto (WeftBuckets) callees = { 0 };

  weft_buckets_init_by (&callees, group->n_methods, group->methods, parent, group->n_methods);
  for (guint32 root = 0; root < group->n_methods; root++)
    {
      if (group->methods[root].parent != WEFT_NONE)
        continue;

      open_method (self, &group->methods[root]);
      for (guint32 row = root; row != WEFT_NONE;)
        if (n_written[row] < weft_buckets_count (&callees, row))
          {
            row = weft_buckets_get (&callees, row)[n_written[row]++];
            open_method (self, &group->methods[row]);
          }
        else
          {
            end_line (self, "</inlined></method>");
            row = group->methods[row].parent;
          }
    }
}

/* A file has one document, so what another said of itself goes with its groups. */
static void
put_other_document (Writer *self, const WeftGraphGroup *group)
{
  gsize count;
  const WeftProperty *properties =
      weft_catalog_get_properties (self->catalog, group->document, &count);

  for (gsize i = 0; i < count; i++)
    {
      const char *key = weft_catalog_get_string (self->catalog, properties[i].key);

      if (g_str_equal (key, "name")
          || weft_catalog_find_property (self->catalog, group->properties, properties[i].key)
                 != NULL)
        continue;
      append_value (self, &properties[i], g_string_truncate (self->scratch, 0));
      put_property (self, key, self->scratch->str);
    }
}

static void
open_group (Writer *self, WeftGraphGroupId id)
{
  const WeftGraphGroup *group = weft_graph_set_get_group (self->set, id);

  put (self, "<group>");
  open_properties (self, group != NULL ? group->properties : 0,
                   group != NULL ? weft_catalog_get_string (self->catalog, group->name) : "");
  if (group != NULL && group->document != self->document)
    put_other_document (self, group);
  end_line (self, "</properties>");
  if (group != NULL)
    write_methods (self, group);
}

static void
close_group (Writer *self)
{
  write_nested_graphs (self);
  end_line (self, "</group>");
}

static void
write_group (Writer *self, WeftGraphGroupId id)
{
  guint32 count;
  const WeftRef *children = weft_graph_set_get_children (self->set, id, &count);

  open_group (self, id);
  for (guint32 i = 0; i < count && self->error == NULL; i++)
    if (children[i].kind == WEFT_REF_GRAPH)
      write_graph (self, children[i].owner);
    else
      write_group (self, children[i].index);
  close_group (self);
}

static WeftGraphGroupId
get_group_of (const Writer *self, WeftRef ref)
{
  return ref.kind == WEFT_REF_GRAPH ? weft_graph_set_get_graph (self->set, ref.owner)->group
                                    : ref.index;
}

/* IGV reads no graph outside a group, so each run of graphs from one group gets that around it. */
static void
write_chosen (Writer *self, const WeftRef *chosen, const WeftRef *end)
{
  while (chosen < end)
    {
      WeftGraphGroupId group = get_group_of (self, *chosen);

      if (chosen->kind == WEFT_REF_GRAPH_GROUP)
        {
          write_group (self, chosen++->index);
          continue;
        }

      open_group (self, group);
      for (;
           chosen < end && chosen->kind == WEFT_REF_GRAPH && get_group_of (self, *chosen) == group;
           chosen++)
        write_graph (self, chosen->owner);
      close_group (self);
    }
}

static WeftPropertiesId
find_document (const Writer *self, WeftRef ref)
{
  const WeftGraphGroup *group = weft_graph_set_get_group (self->set, get_group_of (self, ref));

  while (group != NULL && group->parent != WEFT_NONE)
    group = weft_graph_set_get_group (self->set, group->parent);

  return group != NULL ? group->document : 0;
}

gboolean
weft_igv_write (GOutputStream *output, gpointer export, GError **error)
{
  WeftIgvExport what = *(const WeftIgvExport *) export;
  g_autoptr (GString) xml = g_string_new ("<graphDocument>\n");
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GArray) nested = g_array_new (FALSE, FALSE, sizeof (WeftGraphId));
  Writer self = {
    what.set, weft_graph_set_get_catalog (what.set), output, xml, scratch, nested, NULL, 0
  };

  if (what.n_chosen == 0)
    what.chosen = weft_graph_set_get_children (what.set, WEFT_NONE, &what.n_chosen);
  if (what.n_chosen > 0)
    self.document = find_document (&self, what.chosen[0]);
  put_properties (&self, self.document, NULL);
  write_chosen (&self, what.chosen, what.chosen + what.n_chosen);
  end_line (&self, "</graphDocument>");

  if (self.error == NULL)
    return weft_output_flush (output, xml, error);

  g_propagate_error (error, self.error);
  return FALSE;
}
