#include "config.h"

#include "loaders/jvm-graphs/classifier.h"

#include <glib/gi18n-lib.h>

#include "util/weft-format.h"

typedef struct
{
  Question question;
  WeftStringId first;
  WeftStringId second;
  guint32 result;
} Answer;

static const char *const key_names[N_KEYS] = {
  [KEY_NAME] = "name",
  [KEY_LABEL] = "label",
  [KEY_IDX] = "idx",
  [KEY_CATEGORY] = "category",
  [KEY_CLASS] = "class",
  [KEY_STAMP] = "stamp",
  [KEY_PROBABILITY] = "probability",
  [KEY_SOURCE_POSITION] = "nodeSourcePosition",
  [KEY_CALLERS] = "inlinedAt",
  [KEY_TYPE] = "type",
  [KEY_DUMP_SPEC] = "dump_spec",
  [KEY_SHORT_NAME] = "short_name",
  [KEY_IS_BLOCK_START] = "is_block_start",
  [KEY_IS_BLOCK_PROJ] = "is_block_proj",
  [KEY_BCI] = "bci",
  [KEY_LINE] = "line",
};

static const WeftGraphColour plain_categories[] = { { N_ ("Node"), 0xadcbea } };
static const WeftGraphColour plain_edge_kinds[] = { { N_ ("Edge"), 0x3178c2 } };

/* For syntax trees, call trees, and the graphs of any other producer. */
static const WeftGraphDialect plain_dialect = {
  .name = N_ ("Plain"),
  .categories = plain_categories,
  .n_categories = G_N_ELEMENTS (plain_categories),
  .edge_kinds = plain_edge_kinds,
  .n_edge_kinds = G_N_ELEMENTS (plain_edge_kinds),
};

Classifier *
classifier_new (WeftBuilder *builder, const char *origin)
{
  Classifier *self = g_new0 (Classifier, 1);

  self->builder = builder;
  self->catalog = weft_builder_get_catalog (builder);
  self->store = weft_builder_get_graphs (builder);
  self->origin = weft_catalog_add_string (self->catalog, origin);
  for (Key key = 0; key < N_KEYS; key++)
    self->keys[key] = weft_catalog_add_string (self->catalog, key_names[key]);

  return self;
}

void
classifier_free (Classifier *self)
{
  if (self->n_dropped_edges > 0)
    {
      g_autofree char *count = weft_format_count (self->n_dropped_edges);

      weft_builder_report (self->builder, WEFT_SEVERITY_WARNING,
                           _ ("%s: Edges left out because one end is no node of their graph: %s"),
                           weft_catalog_get_string (self->catalog, self->origin), count);
    }

  weft_keyed_rows_clear (&self->answers);
  weft_vector_clear (&self->roles);
  g_free (self);
}

/* Few texts are ever asked about, and each a great many times, so answers are kept. */
guint32
classifier_ask (Classifier *self, Question question, WeftStringId first, WeftStringId second)
{
  Answer answer = { question, first, second, 0 };
  guint32 row =
      weft_keyed_rows_find (&self->answers, &answer, offsetof (Answer, result), sizeof answer);

  if (row != WEFT_KEYED_ROWS_ABSENT)
    return weft_vector_index (&self->answers.rows, Answer, row).result;

  answer.result = question (self, weft_catalog_get_string (self->catalog, first),
                            weft_catalog_get_string (self->catalog, second));
  weft_keyed_rows_put (&self->answers, &answer, offsetof (Answer, result), sizeof answer);

  return answer.result;
}

static NodeFacts
read_facts (Classifier *self, const WeftNode *node)
{
  gsize count;
  const WeftProperty *properties =
      weft_catalog_get_properties (self->catalog, node->properties, &count);
  NodeFacts facts = { 0 };

  for (gsize i = 0; i < count; i++)
    {
      WeftStringId key = properties[i].key;
      WeftStringId text = properties[i].type == WEFT_VALUE_STRING ? properties[i].number : 0;

      for (guint k = 0; k < N_KEYS; k++)
        facts.of[k] |= self->keys[k] == key ? text : 0;
    }

  return facts;
}

/* Gives @node the names that every dialect starts from. */
NodeFacts
classifier_start_node (Classifier *self, WeftNode *node)
{
  NodeFacts facts = read_facts (self, node);

  node->shown_id = facts.of[KEY_IDX] != 0 ? facts.of[KEY_IDX] : node->id;
  if (node->label == 0)
    node->label = facts.of[KEY_LABEL] != 0 ? facts.of[KEY_LABEL] : facts.of[KEY_NAME];

  return facts;
}

static void
classify_plain (Classifier *self, WeftGraph *graph, WeftNode *nodes)
{
  graph->dialect = &plain_dialect;
  for (guint32 row = 0; row < graph->n_nodes; row++)
    {
      classifier_start_node (self, &nodes[row]);
      nodes[row].category = 0;
    }
}

/* Whether the first node of @graph has the property. */
gboolean
classifier_graph_has (Classifier *self, const WeftGraph *graph, Key key)
{
  return graph->n_nodes > 0
         && weft_catalog_find_property (self->catalog, graph->nodes[0].properties, self->keys[key])
                != NULL;
}

static void
classify (WeftGraph *graph, WeftNode *nodes, WeftEdge *edges, gpointer user_data)
{
  Classifier *self = user_data;

  self->roles.length = 0;
  weft_vector_reserve (&self->roles, graph->n_nodes, sizeof (guint8));

  if (classifier_graph_has (self, graph, KEY_DUMP_SPEC))
    classify_c2 (self, graph, nodes, edges);
  else if (!classifier_graph_has (self, graph, KEY_CLASS)
           || !classify_graal (self, graph, nodes, edges))
    classify_plain (self, graph, nodes);
}

/* Stores the graph in @graph_builder, and shows it to whoever is watching. */
const WeftGraph *
classifier_commit (Classifier *self, WeftGraphBuilder *graph_builder, WeftGraphInfo info)
{
  const WeftGraph *graph;

  info.classify = classify;
  info.classify_data = self;
  graph = weft_graph_builder_commit (graph_builder, &info);
  self->n_dropped_edges += weft_graph_builder_get_n_dropped (graph_builder);
  weft_builder_publish (self->builder);

  return graph;
}

/* The first document's properties are the trace's too. */
void
classifier_set_document (Classifier *self, WeftPropertiesId properties)
{
  gsize count;
  const WeftProperty *each = weft_catalog_get_properties (self->catalog, properties, &count);

  self->document = properties;
  for (gsize i = 0; i < count && weft_graph_store_is_empty (self->store); i++)
    weft_builder_add_metadata (self->builder, each[i]);
}

WeftGraphGroupId
classifier_add_group (Classifier *self,
                      WeftGraphGroupId parent,
                      WeftStringId name,
                      WeftPropertiesId properties)
{
  WeftGraphGroupId group = weft_graph_store_add_group (self->store, parent, name, properties);

  if (parent == WEFT_NONE)
    weft_graph_store_set_group_origin (self->store, group, self->origin, self->document);

  return group;
}
