/* The Graal compiler: an edge into slot 0 is a successor, and any other is an input. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/jvm-graphs/classifier.h"

typedef enum
{
  ROLE_UNKNOWN,
  ROLE_BEGIN,
  ROLE_END,
  ROLE_MERGE,
  ROLE_SPLIT,
  ROLE_SINK,
  ROLE_FIXED,
  ROLE_STATE, /* this and the rest float */
  ROLE_PHI,
  ROLE_LEAF,
  ROLE_GUARD,
  ROLE_FLOATING,
} Role;

enum
{
  CATEGORY_CONTROL,
  CATEGORY_BEGIN_END,
  CATEGORY_FIXED,
  CATEGORY_STATE,
  CATEGORY_PHI,
  CATEGORY_LEAF,
  CATEGORY_GUARD,
  CATEGORY_FLOATING,
};

enum
{
  KIND_CONTROL,
  KIND_VALUE,
  KIND_MEMORY,
  KIND_STATE,
  KIND_GUARD,
  KIND_ASSOCIATION,
};

static const WeftGraphColour categories[] = {
  [CATEGORY_CONTROL] = { N_ ("Split, merge or exit"), 0xf03b20 },
  [CATEGORY_BEGIN_END] = { N_ ("Begin or end"), 0xfeb24c },
  [CATEGORY_FIXED] = { N_ ("Fixed"), 0xffeda0 },
  [CATEGORY_STATE] = { N_ ("State"), 0xaddd8e },
  [CATEGORY_PHI] = { N_ ("Phi or proxy"), 0x6493e0 },
  [CATEGORY_LEAF] = { N_ ("Constant or parameter"), 0xdcdcdc },
  [CATEGORY_GUARD] = { N_ ("Guard"), 0xc994c7 },
  [CATEGORY_FLOATING] = { N_ ("Floating"), 0xc8c8fa },
};

static const guint8 category_of_role[] = {
  [ROLE_BEGIN] = CATEGORY_BEGIN_END,   [ROLE_END] = CATEGORY_BEGIN_END,
  [ROLE_MERGE] = CATEGORY_CONTROL,     [ROLE_SPLIT] = CATEGORY_CONTROL,
  [ROLE_SINK] = CATEGORY_CONTROL,      [ROLE_FIXED] = CATEGORY_FIXED,
  [ROLE_STATE] = CATEGORY_STATE,       [ROLE_PHI] = CATEGORY_PHI,
  [ROLE_LEAF] = CATEGORY_LEAF,         [ROLE_GUARD] = CATEGORY_GUARD,
  [ROLE_FLOATING] = CATEGORY_FLOATING,
};

static const WeftGraphColour edge_kinds[] = {
  [KIND_CONTROL] = { N_ ("Control"), 0xf03b20 },
  [KIND_VALUE] = { N_ ("Value"), 0x3178c2 },
  [KIND_MEMORY] = { N_ ("Memory"), 0x008000 },
  [KIND_STATE] = { N_ ("State"), 0x86b36b },
  [KIND_GUARD] = { N_ ("Guard or anchor"), 0xa0599d },
  [KIND_ASSOCIATION] = { N_ ("Association"), 0x7f8790 },
};

#define CLASS(names)                                                                               \
  {                                                                                                \
    "class", "(.*[.$])?(" names ")"                                                                \
  }

static const WeftGraphRule rules[] = {
  { N_ ("Hide frame states"), WEFT_RULE_HIDE,
    CLASS ("FrameState|(Virtual|Materialized)ObjectState"), .is_default = TRUE },
  { N_ ("Hide begin and end nodes"), WEFT_RULE_BYPASS, CLASS ("(Begin|KillingBegin|End)Node"),
    .is_default = TRUE },
  { N_ ("Copy constants and parameters to their uses"), WEFT_RULE_COPY,
    CLASS ("(Constant|LogicConstant|Parameter|Local)Node"), .is_default = TRUE },
  { N_ ("Hide virtual objects"), WEFT_RULE_HIDE, CLASS ("Virtual[A-Za-z]*Node"),
    .is_default = FALSE },
  { N_ ("Hide floating nodes"),
    WEFT_RULE_HIDE,
    { "category", "floating|phi|proxy" },
    .is_default = FALSE },
  { N_ ("Truffle: hide interpreter frames"), WEFT_RULE_HIDE,
    CLASS ("(NewFrame|Virtual(Frame.*|Array|Instance|Boxing))Node"), .is_default = FALSE },
  { N_ ("Truffle: colour calls, boxing and allocation"), WEFT_RULE_COLOUR,
    CLASS ("(Invoke.*|.*Box|CommitAllocation|New(Array|Instance))Node"), .is_default = FALSE,
    .rgb = 0xff5fd2 },
};

static const char *const incidental_keys[] = { "id",
                                               "idx",
                                               "block",
                                               "nodeToBlock",
                                               "node-to-block",
                                               "relativeFrequency",
                                               "probability",
                                               "usageCount",
                                               "predecessorCount",
                                               "inlinedAt",
                                               NULL };

#define DIALECT(frequency)                                                                         \
  {                                                                                                \
    .name = "Graal", .categories = categories, .n_categories = G_N_ELEMENTS (categories),          \
    .edge_kinds = edge_kinds, .n_edge_kinds = G_N_ELEMENTS (edge_kinds), .rules = rules,           \
    .n_rules = G_N_ELEMENTS (rules), .frequency_key = (frequency),                                 \
    .incidental_keys = incidental_keys,                                                            \
  }

static const WeftGraphDialect dialect = DIALECT ("relativeFrequency");
static const WeftGraphDialect early_dialect = DIALECT ("probability");

typedef struct
{
  const char *pattern;
  guint32 value;
} Meaning;

static guint32
look_up (const Meaning *meanings, const char *text)
{
  while (!g_pattern_match_simple (meanings->pattern, text))
    meanings++;

  return meanings->value;
}

/* The XML printers state no category, and even the binary one has none for constants or guards. */
static guint32
ask_role (Classifier *self, const char *category, const char *class)
{
  static const Meaning by_category[] = {
    { "begin", ROLE_BEGIN },        { "end", ROLE_END },          { "merge", ROLE_MERGE },
    { "controlSplit", ROLE_SPLIT }, { "controlSink", ROLE_SINK }, { "fixed", ROLE_FIXED },
    { "state", ROLE_STATE },        { "phi", ROLE_PHI },          { "proxy", ROLE_PHI },
    { "*", ROLE_UNKNOWN },
  };
  static const Meaning by_class[] = {
    { "MergeNode", ROLE_MERGE },
    { "LoopBeginNode", ROLE_MERGE },
    { "*BeginNode", ROLE_BEGIN },
    { "*StartNode", ROLE_BEGIN },
    { "LoopExitNode", ROLE_BEGIN },
    { "EndNode", ROLE_END },
    { "LoopEndNode", ROLE_END },
    { "FrameState", ROLE_STATE },
    { "*ObjectState", ROLE_STATE },
    { "*PhiNode", ROLE_PHI },
    { "*ProxyNode", ROLE_PHI },
    { "ConstantNode", ROLE_LEAF },
    { "LogicConstantNode", ROLE_LEAF },
    { "ParameterNode", ROLE_LEAF },
    { "LocalNode", ROLE_LEAF },
    { "GuardNode", ROLE_GUARD },
    { "*", ROLE_UNKNOWN },
  };
  const char *package_end = strrchr (class, '.');
  Role role = look_up (by_category, category);

  if (role == ROLE_UNKNOWN)
    role = look_up (by_class, package_end != NULL ? package_end + 1 : class);

  return role;
}

static guint32
ask_edge_kind (Classifier *self, const char *type, const char *label)
{
  static const Meaning by_type[] = {
    { "Memory", KIND_MEMORY },
    { "State", KIND_STATE },
    { "Guard", KIND_GUARD },
    { "Anchor", KIND_GUARD },
    { "Association", KIND_ASSOCIATION },
    { "*", KIND_VALUE },
  };
  static const Meaning by_label[] = {
    { "lastLocationAccess", KIND_MEMORY },
    { "guard*", KIND_GUARD },
    { "anchor", KIND_GUARD },
    { "merge", KIND_ASSOCIATION },
    { "loopBegin", KIND_ASSOCIATION },
    { "loopExit", KIND_ASSOCIATION },
    { "*#NDF", KIND_ASSOCIATION },
    { "*", KIND_VALUE },
  };

  return *type != '\0' ? look_up (by_type, type) : look_up (by_label, label);
}

static guint32
ask_detail (Classifier *self, const char *stamp, const char *unused)
{
  return g_str_equal (stamp, "void") ? 0 : weft_catalog_add_string (self->catalog, stamp);
}

/* As in "at method(File.java:12) [bci: 3]". */
static GRegex *
get_frame_syntax (void)
{
  static GRegex *syntax;

  if (g_once_init_enter (&syntax))
    g_once_init_leave (
        &syntax,
        g_regex_new ("^(?:at )?(.+?)(?:\\(([^():]*):(\\d+)\\))? \\[bci: (-?\\d+)\\]", 0, 0, NULL));

  return syntax;
}

/* Both have one frame a line, innermost first. */
static guint32
ask_position (Classifier *self, const char *innermost, const char *callers)
{
  g_autofree char *stack = g_strconcat (innermost, "\n", callers, NULL);
  g_auto (GStrv) frames = g_strsplit (stack, "\n", -1);
  WeftPositionId caller = 0;

  for (guint i = g_strv_length (frames); i-- > 0;)
    {
      g_auto (GStrv) parts = g_regex_split (get_frame_syntax (), g_strstrip (frames[i]), 0);
      WeftMethod method = { 0 };

      if (g_strv_length (parts) < 5)
        continue;

      method.name = method.short_name = weft_catalog_add_string (self->catalog, parts[1]);
      caller = weft_graph_store_add_position (
          self->store, &(WeftPosition){
                           .method = weft_graph_store_add_method (self->store, &method),
                           .file = weft_catalog_add_string (self->catalog, parts[2]),
                           .line = g_ascii_strtoull (parts[3], NULL, 10),
                           .bci = (gint32) g_ascii_strtoll (parts[4], NULL, 10),
                           .caller = caller,
                       });
    }

  return caller;
}

static gboolean
is_successor (const WeftEdge *edge)
{
  return edge->to_slot == 0;
}

/* What neither category nor class tells, the successors do. */
static void
settle_roles (const WeftGraph *graph, guint8 *roles)
{
  g_autofree guint8 *shapes = g_new (guint8, graph->n_nodes);

  memset (shapes, ROLE_FLOATING, graph->n_nodes);
  for (const WeftEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    if (is_successor (edge))
      {
        gboolean had_successor =
            shapes[edge->from] == ROLE_FIXED || shapes[edge->from] == ROLE_SPLIT;

        shapes[edge->from] = had_successor ? ROLE_SPLIT : ROLE_FIXED;
        if (shapes[edge->to] == ROLE_FLOATING)
          shapes[edge->to] = ROLE_SINK;
      }

  for (guint32 row = 0; row < graph->n_nodes; row++)
    if (roles[row] == ROLE_UNKNOWN)
      roles[row] = shapes[row];
}

static void
classify_edge (Classifier *self, WeftEdge *edge, Role source, Role target)
{
  /* A merge has its ends as inputs, while a loop's end has the loop's header as one. */
  if (is_successor (edge) || (source == ROLE_END && target == ROLE_MERGE))
    edge->flow = WEFT_FLOW_CONTROL;
  else if (source == ROLE_MERGE && target == ROLE_END)
    edge->flow = WEFT_FLOW_CONTROL_REVERSED;

  if (weft_edge_is_control (edge))
    edge->kind = KIND_CONTROL;
  else if (source == ROLE_STATE)
    edge->kind = KIND_STATE;
  else
    edge->kind = classifier_ask (self, ask_edge_kind, edge->type, edge->label);

  if (source < ROLE_STATE && (edge->kind == KIND_GUARD || edge->kind == KIND_ASSOCIATION))
    edge->flow = WEFT_FLOW_ANCHOR;
}

/* Truffle's syntax trees and call trees have no start, and only successors. */
static gboolean
is_tree (const WeftGraph *graph, const guint8 *roles)
{
  for (guint32 row = 0; row < graph->n_edges; row++)
    if (!is_successor (&graph->edges[row]))
      return FALSE;

  return memchr (roles, ROLE_BEGIN, graph->n_nodes) == NULL;
}

/* Returns %FALSE, with the edges untouched, for a graph that is not the compiler's own. */
gboolean
classify_graal (Classifier *self, WeftGraph *graph, WeftNode *nodes, WeftEdge *edges)
{
  guint8 *roles = self->roles.data;

  for (guint32 row = 0; row < graph->n_nodes; row++)
    {
      NodeFacts facts = classifier_start_node (self, &nodes[row]);

      roles[row] = classifier_ask (self, ask_role, facts.of[KEY_CATEGORY], facts.of[KEY_CLASS]);
      nodes[row].detail = classifier_ask (self, ask_detail, facts.of[KEY_STAMP], 0);
      if (nodes[row].position == 0 && facts.of[KEY_SOURCE_POSITION] != 0)
        nodes[row].position = classifier_ask (self, ask_position, facts.of[KEY_SOURCE_POSITION],
                                              facts.of[KEY_CALLERS]);
    }
  if (is_tree (graph, roles))
    return FALSE;

  graph->dialect = classifier_graph_has (self, graph, KEY_PROBABILITY) ? &early_dialect : &dialect;
  settle_roles (graph, roles);
  for (guint32 row = 0; row < graph->n_nodes; row++)
    nodes[row].category = category_of_role[roles[row]];
  for (WeftEdge *edge = edges; edge < edges + graph->n_edges; edge++)
    classify_edge (self, edge, roles[edge->from], roles[edge->to]);

  return TRUE;
}
