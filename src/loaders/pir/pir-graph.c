#include "config.h"

#include "loaders/pir/pir-graph.h"

#include <glib/gi18n-lib.h>

#include "model/graphs/weft-graph-builder.h"

/* The filters match properties by these keys, so they are not translated. */
#define KEY_OPCODE "opcode"
#define KEY_IS_EXIT "deopt exit"

enum
{
  CATEGORY_VALUE,
  CATEGORY_CONTROL,
  CATEGORY_GUARD,
  CATEGORY_CALL,
  CATEGORY_ENVIRONMENT,
  CATEGORY_STATE,
  CATEGORY_PHI,
};

static const WeftGraphColour categories[] = {
  [CATEGORY_VALUE] = { N_ ("Values"), 0xadcbea },
  [CATEGORY_CONTROL] = { N_ ("Control"), 0xee8866 },
  [CATEGORY_GUARD] = { N_ ("Guards"), 0xc994c7 },
  [CATEGORY_CALL] = { N_ ("Calls and promises"), 0xeedd88 },
  [CATEGORY_ENVIRONMENT] = { N_ ("Environments"), 0xaddd8e },
  [CATEGORY_STATE] = { N_ ("Deopt state"), 0xdcdcdc },
  [CATEGORY_PHI] = { N_ ("Phis"), 0x6493e0 },
};

enum
{
  EDGE_VALUE,
  EDGE_ENVIRONMENT,
  EDGE_STATE,
};

static const WeftGraphColour edge_kinds[] = {
  [EDGE_VALUE] = { N_ ("Value"), 0x3178c2 },
  [EDGE_ENVIRONMENT] = { N_ ("Environment"), 0x4e9a06 },
  [EDGE_STATE] = { N_ ("Deopt state"), 0x9a9996 },
};

static const WeftGraphRule rules[] = {
  { N_ ("Hide deopt exits"), WEFT_RULE_HIDE, { KEY_IS_EXIT, "true" }, .is_default = TRUE },
  { N_ ("Hide bookkeeping"),
    WEFT_RULE_HIDE,
    { KEY_OPCODE, "Nop|Visible|Invisible" },
    .is_default = FALSE },
};

static const WeftGraphDialect dialect = {
  .name = "PIR",
  .categories = categories,
  .n_categories = G_N_ELEMENTS (categories),
  .edge_kinds = edge_kinds,
  .n_edge_kinds = G_N_ELEMENTS (edge_kinds),
  .rules = rules,
  .n_rules = G_N_ELEMENTS (rules),
  .prefers_blocks = TRUE,
};

typedef struct
{
  WeftCatalog *catalog;
  WeftGraphBuilder *graph;
  const PirBody *body;
  WeftStringId *ids; /* by instruction */
  guint32 *guarded;  /* by instruction: the one that names its reason, plus one */
} Drawing;

static gboolean
contains (PirSlice slice, const char *part)
{
  return slice.length > 0 && memmem (slice.text, slice.length, part, strlen (part)) != NULL;
}

static gboolean
is_state (const PirInstruction *instruction)
{
  return pir_slice_is (instruction->type, "fs") || pir_slice_is (instruction->type, "cp")
         || pir_slice_is (instruction->type, "dr");
}

static guint8
categorize (const PirInstruction *instruction)
{
  static const struct
  {
    const char *part;
    guint8 category;
  } parts[] = {
    { "Assume", CATEGORY_GUARD },      { "Checkpoint", CATEGORY_GUARD },
    { "Deopt", CATEGORY_GUARD },       { "Branch", CATEGORY_CONTROL },
    { "Return", CATEGORY_CONTROL },    { "Unreachable", CATEGORY_CONTROL },
    { "Phi", CATEGORY_PHI },           { "Call", CATEGORY_CALL },
    { "Force", CATEGORY_CALL },        { "MkArg", CATEGORY_CALL },
    { "Env", CATEGORY_ENVIRONMENT },   { "Var", CATEGORY_ENVIRONMENT },
    { "LdFun", CATEGORY_ENVIRONMENT }, { "StArg", CATEGORY_ENVIRONMENT },
  };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    if (contains (instruction->opcode, parts[i].part))
      return parts[i].category;

  return is_state (instruction) ? CATEGORY_STATE : CATEGORY_VALUE;
}

static WeftStringId
add_slice (Drawing *self, PirSlice slice)
{
  return weft_catalog_add_string_len (self->catalog, slice.text, slice.length);
}

static WeftStringId
take_string (Drawing *self, char *text)
{
  g_autofree char *owned = text;

  return weft_catalog_add_string (self->catalog, owned);
}

static void
add_property (Drawing *self, GArray *properties, const char *key, WeftValueType type, guint64 value)
{
  WeftProperty property =
      weft_property_number (weft_catalog_add_string (self->catalog, key), type, value);

  if (value != 0)
    g_array_append_val (properties, property);
}

static gboolean
is_exit (const PirBody *body, const PirBlock *block)
{
  return block->count > 0
         && pir_slice_is (pir_body_get_instruction (body, block->first + block->count - 1)->opcode,
                          "Deopt");
}

/* A folded exit shows only its name. */
static WeftStringId
name_block (Drawing *self, guint32 row)
{
  const PirBlock *block = pir_body_get_block (self->body, row);

  return take_string (
      self, g_strdup_printf ("BB%u%s", block->number, is_exit (self->body, block) ? " deopt" : ""));
}

static WeftStringId
make_detail (Drawing *self, const PirInstruction *instruction)
{
  PirSlice operands = instruction->operands;

  if (instruction->ref.length == 0)
    return add_slice (self, operands);

  return take_string (self,
                      g_strdup_printf ("%.*s%s: %.*s", (int) operands.length, operands.text,
                                       operands.length > 0 ? "  " : "",
                                       (int) instruction->type.length, instruction->type.text));
}

static WeftPropertiesId
describe_instruction (Drawing *self, guint32 row)
{
  const PirInstruction *instruction = pir_body_get_instruction (self->body, row);
  g_autoptr (GArray) properties = g_array_new (FALSE, FALSE, sizeof (WeftProperty));

  add_property (self, properties, KEY_OPCODE, WEFT_VALUE_STRING,
                add_slice (self, instruction->opcode));
  add_property (self, properties, "type", WEFT_VALUE_STRING, add_slice (self, instruction->type));
  add_property (self, properties, "operands", WEFT_VALUE_STRING,
                add_slice (self, instruction->operands));
  add_property (self, properties, "effects", WEFT_VALUE_STRING,
                add_slice (self, instruction->effects));
  add_property (self, properties, "feedback", WEFT_VALUE_STRING,
                add_slice (self, instruction->feedback));
  if (self->guarded[row] != 0)
    {
      const PirInstruction *named = pir_body_get_instruction (self->body, self->guarded[row] - 1);

      add_property (self, properties, "deopt reason", WEFT_VALUE_STRING,
                    add_slice (self, named->reason));
      add_property (self, properties, "deopt slot", WEFT_VALUE_STRING,
                    add_slice (self, named->slot));
    }
  else
    add_property (self, properties, KEY_IS_EXIT, WEFT_VALUE_BOOLEAN,
                  instruction->block > 0
                      && is_exit (self->body, pir_body_get_block (self->body, instruction->block)));

  return weft_catalog_add_properties (self->catalog, (const WeftProperty *) properties->data,
                                      properties->len);
}

static void
add_instruction (Drawing *self, guint32 row)
{
  const PirInstruction *instruction = pir_body_get_instruction (self->body, row);
  const PirBlock *block = pir_body_get_block (self->body, instruction->block);
  WeftNode node = {
    .id = take_string (self, g_strdup_printf ("%u.%u", block->number, row - block->first)),
    .label = instruction->opcode.length > 0 ? add_slice (self, instruction->opcode)
                                            : weft_catalog_add_string (self->catalog, "="),
    .detail = make_detail (self, instruction),
    .properties = describe_instruction (self, row),
    .category = self->guarded[row] != 0 ? CATEGORY_GUARD : categorize (instruction),
  };

  node.shown_id = instruction->ref.length > 0 ? add_slice (self, instruction->ref) : node.id;
  self->ids[row] = node.id;
  weft_graph_builder_add_node (self->graph, &node);
  weft_graph_builder_add_block_node (self->graph, node.id);
}

static void
add_block (Drawing *self, guint32 row)
{
  const PirBlock *block = pir_body_get_block (self->body, row);

  weft_graph_builder_add_block (self->graph, name_block (self, row), 0);
  for (guint32 i = 0; i < block->count; i++)
    add_instruction (self, block->first + i);
  for (guint i = 0; i < block->n_successors; i++)
    weft_graph_builder_add_block_successor (self->graph, name_block (self, block->successors[i]));
}

static void
add_use (Drawing *self, const PirUse *use)
{
  const PirInstruction *value = pir_body_get_instruction (self->body, use->from);
  WeftEdge edge = {
    .from = self->ids[use->from],
    .to = self->ids[use->to],
    .to_slot = use->position,
    .kind = value->ref.text[0] == 'e' ? EDGE_ENVIRONMENT
            : is_state (value)        ? EDGE_STATE
                                      : EDGE_VALUE,
    .flow = WEFT_FLOW_DATA,
  };

  weft_graph_builder_add_edge (self->graph, &edge);
}

/* A #WeftGraphFillFunc. */
static void
fill_graph (WeftGraphBuilder *graph, WeftCatalog *catalog, guint32 packed_text)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (PirBody) body = { 0 };
  g_autofree WeftStringId *ids = NULL;
  g_autofree guint32 *guarded = NULL;
  Drawing drawing;

  weft_catalog_unpack_text (catalog, packed_text, text);
  pir_body_parse (&body, text->str, text->len);
  ids = g_new (WeftStringId, body.instructions.length);
  guarded = g_new0 (guint32, body.instructions.length);
  drawing = (Drawing){ catalog, graph, &body, ids, guarded };

  for (guint32 row = 0; row < body.instructions.length; row++)
    if (pir_body_get_instruction (&body, row)->guard != WEFT_NONE)
      guarded[pir_body_get_instruction (&body, row)->guard] = row + 1;

  for (guint32 row = 0; row < body.blocks.length; row++)
    add_block (&drawing, row);
  for (gsize i = 0; i < body.uses.length; i++)
    add_use (&drawing, &weft_vector_index (&body.uses, PirUse, i));
}

/**
 * pir_graph_add:
 * @info: gets one more property, the text as a listing
 *
 * Adds a graph whose nodes are the instructions of @body, row for row. Only the text is kept until
 * somebody asks for the graph.
 */
WeftGraphId
pir_graph_add (WeftBuilder *builder, const PirBody *body, PirGraphInfo *info)
{
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  guint32 text = weft_catalog_pack_text (catalog, info->text, info->length);
  WeftDeferredGraph graph = {
    .info = { .group = info->group, .name = info->name, .dialect = &dialect },
    .n_nodes = body->instructions.length,
    .n_edges = body->uses.length,
    .fill = fill_graph,
    .key = text,
  };

  info->properties[info->n_properties++] =
      weft_property_number (weft_catalog_add_string (catalog, "PIR"), WEFT_VALUE_PACKED, text);
  graph.info.properties =
      weft_catalog_add_properties (catalog, info->properties, info->n_properties);

  return weft_graph_store_defer (weft_builder_get_graphs (builder), &graph);
}
