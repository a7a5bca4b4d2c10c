#include "config.h"

#include "loaders/bgv/pool.h"

#include <glib/gi18n-lib.h>

#include "loaders/bgv/bytecodes.h"
#include "model/weft-string-cache.h"

#define TAG_DEFINITION 0

#define CLASS_REFERENCES_SINCE 2
#define LOCATION_LISTS_SINCE 6

typedef struct
{
  guint slot;
  PoolValue value;
} Overwritten;

struct _Pool
{
  WeftCatalog *catalog;
  WeftGraphStore *store;
  WeftStringCache *strings;
  guint version;
  PoolValue null;
  GArray *slots;          /* PoolValue */
  WeftVector overwritten; /* Overwritten */
  GPtrArray *allocations; /* what values point at */
  guint n_kept_allocations;
};

Pool *
pool_new (WeftBuilder *builder, guint version)
{
  Pool *self = g_new0 (Pool, 1);

  self->catalog = weft_builder_get_catalog (builder);
  self->store = weft_builder_get_graphs (builder);
  self->strings = weft_string_cache_new (self->catalog);
  self->version = version;
  self->null.kind = POOL_NULL;
  self->null.text = self->null.short_text = weft_catalog_add_string (self->catalog, "null");
  self->slots = g_array_new (FALSE, TRUE, sizeof (PoolValue));
  self->allocations = g_ptr_array_new_with_free_func (g_free);

  return self;
}

void
pool_free (Pool *self)
{
  weft_string_cache_free (self->strings);
  g_array_unref (self->slots);
  weft_vector_clear (&self->overwritten);
  g_ptr_array_unref (self->allocations);
  g_free (self);
}

void
pool_keep (Pool *self)
{
  self->overwritten.length = 0;
  self->n_kept_allocations = self->allocations->len;
}

void
pool_take_back (Pool *self)
{
  for (; self->overwritten.length > 0; self->overwritten.length--)
    {
      const Overwritten *old = &weft_vector_last (&self->overwritten, Overwritten);

      g_array_index (self->slots, PoolValue, old->slot) = old->value;
    }
  g_ptr_array_set_size (self->allocations, (gint) self->n_kept_allocations);
}

static const char *
get_text (const Pool *self, WeftStringId id)
{
  return weft_catalog_get_string (self->catalog, id);
}

static WeftStringId
add_text (Pool *self, const char *text)
{
  return weft_string_cache_add (self->strings, text, strlen (text));
}

static WeftStringId
take_text (Pool *self, char *text)
{
  g_autofree char *owned = text;

  return add_text (self, owned);
}

static WeftStringId
read_string (Pool *self, Cursor *cursor)
{
  gsize length;
  const char *bytes = cursor_read_bytes (cursor, &length);

  return weft_string_cache_add (self->strings, bytes, length);
}

/* The text of a reference, where null means that there is none. */
static WeftStringId
read_name (Pool *self, Cursor *cursor)
{
  PoolValue value = pool_read (self, cursor);

  return value.kind == POOL_NULL ? 0 : value.text;
}

static const char *
drop_package (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL ? dot + 1 : name;
}

static void
define_enum (Pool *self, Cursor *cursor, PoolValue *value)
{
  PoolValue class = pool_read (self, cursor);
  guint32 ordinal = cursor_read_int (cursor);

  if (class.kind != POOL_CLASS || class.constants == NULL || ordinal >= class.constants->count)
    cursor_fail (cursor, _ ("A value is not one of its enumeration"));
  else
    value->text = class.constants->names[ordinal];
}

static void
define_class (Pool *self, Cursor *cursor, PoolValue *value)
{
  EnumConstants *constants;
  guint32 count;

  value->text = read_string (self, cursor);
  value->short_text = add_text (self, drop_package (get_text (self, value->text)));
  if (cursor_read (cursor, 1) == 0)
    return;

  count = cursor_read_count (cursor);
  if (!cursor_has (cursor, count, 1))
    return;

  constants = g_malloc (sizeof *constants + count * sizeof *constants->names);
  g_ptr_array_add (self->allocations, constants);
  constants->count = count;
  for (guint32 i = 0; i < count; i++)
    constants->names[i] = read_name (self, cursor);
  value->constants = constants;
}

/* "[Ljava/lang/String;" becomes "String[]". */
static void
append_type (GString *text, const char *descriptor)
{
  static const char letters[] = "BCDFIJSZV";
  static const char *const primitives[] = { "byte", "char",  "double",  "float", "int",
                                            "long", "short", "boolean", "void" };
  gsize rank = strspn (descriptor, "[");
  const char *element = descriptor + rank;
  const char *slash = strrchr (element, '/');

  if (element[0] != '\0' && element[1] == '\0' && strchr (letters, element[0]) != NULL)
    g_string_append (text, primitives[strchr (letters, element[0]) - letters]);
  else if (element[0] == 'L' && g_str_has_suffix (element, ";"))
    g_string_append_len (text, (slash != NULL ? slash : element) + 1,
                         (gssize) strlen (slash != NULL ? slash : element) - 2);
  else
    g_string_append (text, element);

  while (rank-- > 0)
    g_string_append (text, "[]");
}

/* The short text leaves out the result. */
static void
define_signature (Pool *self, Cursor *cursor, PoolValue *value)
{
  g_autoptr (GString) text = g_string_new ("(");
  guint count = cursor_read (cursor, 2);

  for (guint i = 0; i < count && cursor_is_sound (cursor) && text->len < MAX_TEXT; i++)
    append_type (g_string_append (text, i > 0 ? ", " : ""),
                 get_text (self, read_name (self, cursor)));
  if (text->len >= MAX_TEXT)
    cursor_fail (cursor, _ ("A signature is longer than any method's"));

  value->short_text = add_text (self, g_string_append_c (text, ')')->str);
  append_type (text, get_text (self, read_name (self, cursor)));
  value->text = add_text (self, text->str);
}

/* Methods and fields start alike. */
static void
define_member (Pool *self, Cursor *cursor, PoolValue *value)
{
  PoolValue class = pool_read (self, cursor);
  const char *name = get_text (self, read_name (self, cursor));
  PoolValue type = pool_read (self, cursor);
  const char *parameters = value->kind == POOL_METHOD ? get_text (self, type.short_text) : "";

  cursor_read_int (cursor);
  value->text =
      take_text (self, g_strconcat (get_text (self, class.text), ".", name, parameters, NULL));
  value->short_text =
      take_text (self, g_strconcat (get_text (self, class.short_text), ".", name, NULL));
}

static void
define_method (Pool *self, Cursor *cursor, PoolValue *value)
{
  WeftMethod method = { 0 };
  const char *code;
  gsize length;

  define_member (self, cursor, value);
  code = cursor_read_bytes (cursor, &length);
  if (!cursor_is_sound (cursor))
    return;

  method.name = value->text;
  method.short_name = value->short_text;
  method.bytecodes = take_text (self, bytecodes_list ((const guint8 *) code, length));
  value->method = weft_graph_store_add_method (self->store, &method);
}

static void
read_ports (Pool *self, Cursor *cursor, GArray *ports, gboolean are_inputs)
{
  for (guint count = cursor_read (cursor, 2); count > 0 && cursor_is_sound (cursor); count--)
    {
      Port port;

      port.is_list = cursor_read (cursor, 1) != 0;
      port.name = read_name (self, cursor);
      port.type = are_inputs ? read_name (self, cursor) : add_text (self, "Successor");
      g_array_append_val (ports, port);
    }
}

static WeftStringId
make_default_label (Pool *self, const char *class_name)
{
  const char *name = drop_package (class_name);
  gsize length = strlen (name);

  if (g_str_has_suffix (name, "Node") && length > strlen ("Node"))
    length -= strlen ("Node");

  return weft_string_cache_add (self->strings, name, length);
}

static void
define_node_class (Pool *self, Cursor *cursor, PoolValue *value)
{
  g_autoptr (GArray) ports = g_array_sized_new (FALSE, FALSE, sizeof (Port), 1);
  NodeClass head = { 0 };
  NodeClass *class;

  head.name = self->version >= CLASS_REFERENCES_SINCE ? read_name (self, cursor)
                                                      : read_string (self, cursor);
  head.template = read_string (self, cursor);
  read_ports (self, cursor, ports, TRUE);
  head.n_inputs = ports->len;
  read_ports (self, cursor, ports, FALSE);
  head.n_ports = ports->len;

  value->text = head.name;
  value->short_text = make_default_label (self, get_text (self, head.name));
  head.label = head.template != 0 ? head.template : value->short_text;
  if (strchr (get_text (self, head.template), '{') == NULL)
    head.template = 0;

  class = g_malloc (sizeof head + ports->len * sizeof (Port));
  g_ptr_array_add (self->allocations, class);
  *class = head;
  memcpy (class->ports, ports->data, ports->len * sizeof (Port));
  value->node_class = class;
}

/* A guest language's location comes before Java's, and is the one that its users want. */
static void
read_locations (Pool *self, Cursor *cursor, WeftPosition *position)
{
  for (PoolValue file; (file = pool_read (self, cursor)).kind != POOL_NULL;)
    {
      gboolean is_list = self->version >= LOCATION_LISTS_SINCE;
      gsize length;
      gint32 line;

      if (is_list)
        cursor_read_bytes (cursor, &length);
      line = cursor_read_int (cursor);
      if (position->file == 0)
        {
          position->file = file.text;
          position->line = MAX (line, 0);
        }
      if (!is_list)
        break;
      cursor_take (cursor, 2 * sizeof (gint32));
    }
}

/* The text is that of the innermost frame alone: whole stacks would take quadratic room. */
static void
define_position (Pool *self, Cursor *cursor, PoolValue *value)
{
  PoolValue method = pool_read (self, cursor);
  WeftPosition position = { 0 };
  g_autoptr (GString) text = g_string_new (NULL);
  PoolValue caller;

  position.bci = cursor_read_int (cursor);
  read_locations (self, cursor, &position);
  caller = pool_read (self, cursor);
  position.caller = caller.kind == POOL_POSITION ? caller.position : 0;
  if (!cursor_is_sound (cursor))
    return;

  /* Code that the compiler made up can have no method. */
  position.method = method.kind == POOL_METHOD
                        ? method.method
                        : weft_graph_store_add_method (self->store, &(WeftMethod){ 0 });
  weft_position_append (&position, method.short_text, self->catalog, text);
  value->text = add_text (self, text->str);
  value->position = weft_graph_store_add_position (self->store, &position);
}

static void
define_node (Pool *self, Cursor *cursor, PoolValue *value)
{
  gint32 id = cursor_read_int (cursor);
  PoolValue class = pool_read (self, cursor);

  value->text = take_text (self, g_strdup_printf ("%d|%s", id, get_text (self, class.short_text)));
}

static void
define_string (Pool *self, Cursor *cursor, PoolValue *value)
{
  value->text = read_string (self, cursor);
}

static PoolValue
read_definition (Pool *self, Cursor *cursor, guint slot)
{
  static void (*const definers[]) (Pool *, Cursor *, PoolValue *) = {
    [POOL_STRING] = define_string,
    [POOL_ENUM] = define_enum,
    [POOL_CLASS] = define_class,
    [POOL_METHOD] = define_method,
    [POOL_NODE_CLASS] = define_node_class,
    [POOL_FIELD] = define_member,
    [POOL_SIGNATURE] = define_signature,
    [POOL_POSITION] = define_position,
    [POOL_NODE] = define_node,
  };
  PoolValue value = { .kind = cursor_read (cursor, 1), .constants = NULL };

  if (value.kind >= G_N_ELEMENTS (definers) || definers[value.kind] == NULL)
    cursor_fail (cursor, _ ("A constant is of the unknown kind %u"), value.kind);
  else if (cursor_descend (cursor))
    {
      definers[value.kind](self, cursor, &value);
      cursor->depth--;
      cursor_charge (cursor, strlen (get_text (self, value.text)));
    }
  if (!cursor_is_sound (cursor))
    return self->null;

  if (value.short_text == 0)
    value.short_text = value.text;
  if (slot >= self->slots->len)
    g_array_set_size (self->slots, slot + 1);
  *weft_vector_push (&self->overwritten, Overwritten) =
      (Overwritten){ slot, g_array_index (self->slots, PoolValue, slot) };

  return g_array_index (self->slots, PoolValue, slot) = value;
}

/* Reads a reference. It is null if the cursor is not sound afterwards. */
PoolValue
pool_read (Pool *self, Cursor *cursor)
{
  guint tag = cursor_read (cursor, 1);
  guint slot;

  if (tag == POOL_NULL)
    return self->null;

  slot = cursor_read (cursor, 2);
  if (!cursor_is_sound (cursor))
    return self->null;
  if (tag == TAG_DEFINITION)
    return read_definition (self, cursor, slot);

  /* The slot knows its kind better than the tag does: Graal refers to nodes as strings. */
  if (tag <= POOL_NODE && slot < self->slots->len
      && g_array_index (self->slots, PoolValue, slot).kind != POOL_UNDEFINED)
    return g_array_index (self->slots, PoolValue, slot);

  cursor_fail (cursor, _ ("No constant of kind %u has the number %u"), tag, slot);

  return self->null;
}
