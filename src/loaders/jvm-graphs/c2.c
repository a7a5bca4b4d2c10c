/* HotSpot's C2 compiler: every edge is an input, and slot 0 takes control. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "loaders/jvm-graphs/classifier.h"

enum
{
  CATEGORY_CONTROL,
  CATEGORY_DATA,
  CATEGORY_MEMORY,
  CATEGORY_MIXED,
  CATEGORY_OTHER,
};

enum
{
  ROLE_FIXED = 1 << 0,  /* part of the control flow */
  ROLE_REGION = 1 << 1, /* takes control in every slot */
  ROLE_TUPLE = 1 << 2,  /* its uses are projections */
  ROLE_ROOT = 1 << 3,
};

static const WeftGraphColour categories[] = {
  [CATEGORY_CONTROL] = { N_ ("Control"), 0xee8866 }, [CATEGORY_DATA] = { N_ ("Data"), 0xadcbea },
  [CATEGORY_MEMORY] = { N_ ("Memory"), 0xbabb00 },   [CATEGORY_MIXED] = { N_ ("Mixed"), 0xffaabb },
  [CATEGORY_OTHER] = { N_ ("Other"), 0xeedd88 },
};

/* An edge is of the kind of its source. */
static const WeftGraphColour edge_kinds[] = {
  [CATEGORY_CONTROL] = { N_ ("Control"), 0xe75828 }, [CATEGORY_DATA] = { N_ ("Data"), 0x3178c2 },
  [CATEGORY_MEMORY] = { N_ ("Memory"), 0x828200 },   [CATEGORY_MIXED] = { N_ ("Mixed"), 0xff7f99 },
  [CATEGORY_OTHER] = { N_ ("Other"), 0xdfc025 },
};

static const WeftGraphRule rules[] = {
  { N_ ("Hide self-loops"), WEFT_RULE_HIDE_SELF_LOOPS, .is_default = TRUE },
  { N_ ("Hide edges back to Root"), WEFT_RULE_HIDE_EDGES, { "name", "Root" }, .is_default = TRUE },
  { N_ ("Hide the “top” constant"), WEFT_RULE_HIDE, { NULL, "Con \\^" }, .is_default = TRUE },
  { N_ ("Copy constants to their uses"),
    WEFT_RULE_HIDE_EDGES,
    { "is_con", "true" },
    { "name", "Root" },
    .is_default = TRUE },
  { N_ ("Copy constants to their uses"), WEFT_RULE_COPY, { "is_con", "true" }, .is_default = TRUE },
  { N_ ("Fold projections"),
    WEFT_RULE_FOLD,
    { "name", "(Mach|Catch|J|Jump)?Proj|Parm|IfTrue|IfFalse" },
    .is_default = TRUE },
  { N_ ("Hide I/O and frame plumbing"),
    WEFT_RULE_HIDE,
    { "type", "abIO|return_address" },
    .is_default = FALSE },
  { N_ ("Hide memory"), WEFT_RULE_HIDE, { "type", "memory" }, .is_default = FALSE },
  { N_ ("Hide data"), WEFT_RULE_HIDE, { "category", "data" }, .is_default = FALSE },
};

static const char *const incidental_keys[] = { "id",           "idx",       "debug_idx",
                                               "old_node_idx", "block",     "idom",
                                               "dom_depth",    "frequency", NULL };

static const WeftGraphDialect dialect = {
  .name = "C2",
  .categories = categories,
  .n_categories = G_N_ELEMENTS (categories),
  .edge_kinds = edge_kinds,
  .n_edge_kinds = G_N_ELEMENTS (edge_kinds),
  .rules = rules,
  .n_rules = G_N_ELEMENTS (rules),
  .frequency_key = "frequency",
  .live_range_key = "lrg",
  .incidental_keys = incidental_keys,
};

static gboolean
is_one_of (const char *text, const char *const *words)
{
  return g_strv_contains (words, text);
}

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* JDK 8 states no category, so there the type has to tell. */
static guint32
ask_category (Classifier *self, const char *category, const char *type)
{
  const char *word = *category != '\0' ? category : type;

  if (g_str_equal (word, "control"))
    return CATEGORY_CONTROL;
  if (g_str_equal (word, "memory"))
    return CATEGORY_MEMORY;
  if (is_one_of (word, WORDS ("mixed", "tuple:")))
    return CATEGORY_MIXED;
  if (is_one_of (word, WORDS ("other", "undef", "abIO", "top", "bottom", "")))
    return CATEGORY_OTHER;

  return CATEGORY_DATA;
}

static guint32
ask_role (Classifier *self, const char *name, const char *type)
{
  guint32 role = g_str_equal (type, "tuple:") ? ROLE_TUPLE : 0;

  if (g_str_equal (name, "Root"))
    return role | ROLE_FIXED | ROLE_ROOT;
  if (is_one_of (name, WORDS ("Region", "Start", "StartOSR")) || g_str_has_suffix (name, "Loop"))
    return role | ROLE_FIXED | ROLE_REGION;
  if (is_one_of (name, WORDS ("Return", "Rethrow", "Halt", "TailCall", "TailJump", "Goto")))
    return role | ROLE_FIXED;

  return role;
}

/* Constants and projections are told apart by their short name, and tests by their condition. */
static guint32
ask_label (Classifier *self, const char *name, const char *suffix)
{
  g_autofree char *label = g_strconcat (name, " ", suffix, NULL);
  gboolean wants_suffix = g_str_has_prefix (name, "Con")
                          || is_one_of (name, WORDS ("Parm", "Proj", "MachProj", "Bool"));

  return weft_catalog_add_string (self->catalog, wants_suffix && *suffix != '\0' ? label : name);
}

/* Both are lists, with the innermost frame first. */
static guint32
ask_position (Classifier *self, const char *bcis, const char *lines)
{
  g_auto (GStrv) bci_words = g_strsplit (bcis, " ", -1);
  g_auto (GStrv) line_words = g_strsplit (lines, " ", -1);
  guint n_lines = g_strv_length (line_words);
  WeftPosition position = { 0 };

  for (guint i = g_strv_length (bci_words); i-- > 0;)
    {
      position.bci = (gint32) g_ascii_strtoll (bci_words[i], NULL, 10);
      position.line = i < n_lines ? g_ascii_strtoull (line_words[i], NULL, 10) : 0;
      position.caller = weft_graph_store_add_position (self->store, &position);
    }

  return position.caller;
}

static guint8
classify_node (Classifier *self, WeftNode *node, WeftStringId test_name)
{
  NodeFacts facts = classifier_start_node (self, node);
  WeftStringId name = facts.of[KEY_NAME];
  guint8 role = classifier_ask (self, ask_role, name, facts.of[KEY_TYPE]);

  node->category = classifier_ask (self, ask_category, facts.of[KEY_CATEGORY], facts.of[KEY_TYPE]);
  node->label = classifier_ask (self, ask_label, name,
                                facts.of[name == test_name ? KEY_DUMP_SPEC : KEY_SHORT_NAME]);
  node->detail = name == test_name ? 0 : facts.of[KEY_DUMP_SPEC];
  node->position = classifier_ask (self, ask_position, facts.of[KEY_BCI], facts.of[KEY_LINE]);

  if (node->category == CATEGORY_CONTROL || node->category == CATEGORY_MIXED
      || facts.of[KEY_IS_BLOCK_START] != 0 || facts.of[KEY_IS_BLOCK_PROJ] != 0)
    role |= ROLE_FIXED;

  return role;
}

static WeftFlow
find_flow (const WeftEdge *edge, guint8 source, guint8 target)
{
  /* The exits feed Root only to stay alive, and constants hang from it for the same reason. */
  if (!(source & ROLE_FIXED) || (target & ROLE_ROOT) || edge->from == edge->to)
    return WEFT_FLOW_DATA;
  if ((target & ROLE_REGION) || ((target & ROLE_FIXED) && edge->to_slot == 0))
    return WEFT_FLOW_CONTROL;
  if (edge->to_slot == 0 && !(source & (ROLE_TUPLE | ROLE_ROOT)))
    return WEFT_FLOW_ANCHOR;

  return WEFT_FLOW_DATA;
}

void
classify_c2 (Classifier *self, WeftGraph *graph, WeftNode *nodes, WeftEdge *edges)
{
  WeftStringId test_name = weft_catalog_add_string (self->catalog, "Bool");
  guint8 *roles = self->roles.data;

  graph->dialect = &dialect;
  for (guint32 row = 0; row < graph->n_nodes; row++)
    roles[row] = classify_node (self, &nodes[row], test_name);

  for (WeftEdge *edge = edges; edge < edges + graph->n_edges; edge++)
    {
      edge->flow = find_flow (edge, roles[edge->from], roles[edge->to]);
      edge->kind = edge->flow == WEFT_FLOW_CONTROL ? CATEGORY_CONTROL : nodes[edge->from].category;
    }
}
