#include "config.h"

#include "model/weft-catalog-private.h"

#include <string.h>

#include "util/weft-format.h"
#include "util/weft-interner.h"
#include "util/weft-text-store.h"

G_STATIC_ASSERT (WEFT_N_CATEGORIES == 1 << WEFT_CATEGORY_BITS);

struct _WeftCatalog
{
  WeftInterner *tables[WEFT_CATALOG_N_KINDS];
  WeftTextStore *texts;
};

/**
 * weft_catalog_new:
 *
 * Returns: (transfer full): a catalog with only the empty string, set and name
 */
WeftCatalog *
weft_catalog_new (void)
{
  WeftCatalog *self = g_atomic_rc_box_new0 (WeftCatalog);

  for (guint i = 0; i < WEFT_CATALOG_N_KINDS; i++)
    self->tables[i] = weft_interner_new ();
  self->texts = weft_text_store_new ();

  weft_interner_add (self->tables[WEFT_CATALOG_STRINGS], NULL, 0);
  weft_interner_add (self->tables[WEFT_CATALOG_PROPERTIES], NULL, 0);
  weft_catalog_add_name (self, &(WeftName){ 0 });

  return self;
}

WeftCatalog *
weft_catalog_ref (WeftCatalog *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
weft_catalog_finalize (gpointer data)
{
  WeftCatalog *self = data;

  for (guint i = 0; i < WEFT_CATALOG_N_KINDS; i++)
    weft_interner_free (self->tables[i]);
  weft_text_store_free (self->texts);
}

void
weft_catalog_unref (WeftCatalog *self)
{
  g_atomic_rc_box_release_full (self, weft_catalog_finalize);
}

/**
 * weft_catalog_add_string:
 * @text: (nullable)
 */
WeftStringId
weft_catalog_add_string (WeftCatalog *self, const char *text)
{
  return text == NULL ? 0 : weft_catalog_add_string_len (self, text, strlen (text));
}

/* NULs and bytes that are not UTF-8 become U+FFFD, so every string of a trace is safe to show. */
WeftStringId
weft_catalog_add_string_len (WeftCatalog *self, const char *text, gsize length)
{
  g_autofree char *valid = NULL;

  if (length == 0)
    return 0;
  if (g_utf8_validate_len (text, length, NULL))
    return weft_interner_add (self->tables[WEFT_CATALOG_STRINGS], text, length);

  valid = g_utf8_make_valid (text, length);

  return weft_interner_add (self->tables[WEFT_CATALOG_STRINGS], valid, strlen (valid));
}

guint32
weft_catalog_pack_text (WeftCatalog *self, const char *text, gsize length)
{
  return weft_text_store_add (self->texts, text, length);
}

/* Appends to @text. */
void
weft_catalog_unpack_text (const WeftCatalog *self, guint32 id, GString *text)
{
  weft_text_store_append_to (self->texts, id, text);
}

static void
append_packed_text (const WeftCatalog *self, guint32 id, GString *text)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autofree char *valid = NULL;

  weft_catalog_unpack_text (self, id, bytes);
  valid = g_utf8_make_valid (bytes->str, bytes->len);
  g_string_append (text, valid);
}

/**
 * weft_catalog_add_properties:
 * @properties: (array length=count)
 */
WeftPropertiesId
weft_catalog_add_properties (WeftCatalog *self, const WeftProperty *properties, gsize count)
{
  return weft_interner_add (self->tables[WEFT_CATALOG_PROPERTIES], properties,
                            count * sizeof *properties);
}

/* Past %WEFT_MAX_NAMES the ids wrap, and weft_builder_finish() refuses the trace. */
WeftNameId
weft_catalog_add_name (WeftCatalog *self, const WeftName *name)
{
  guint32 index = weft_interner_add (self->tables[WEFT_CATALOG_NAMES], name, sizeof *name);

  return index % WEFT_MAX_NAMES << WEFT_CATEGORY_BITS | name->category;
}

WeftNameId
weft_catalog_add_plain_name (WeftCatalog *self, const char *text, WeftCategory category)
{
  return weft_catalog_add_name (
      self, &(WeftName){ .text = weft_catalog_add_string (self, text), .category = category });
}

WeftCounterId
weft_catalog_add_counter (WeftCatalog *self, const WeftCounter *counter)
{
  return weft_interner_add (self->tables[WEFT_CATALOG_COUNTERS], counter, sizeof *counter);
}

WeftScopeId
weft_catalog_add_scope (WeftCatalog *self, const WeftScope *scope)
{
  return weft_interner_add (self->tables[WEFT_CATALOG_SCOPES], scope, sizeof *scope);
}

WeftOperationId
weft_catalog_add_operation (WeftCatalog *self, const WeftOperation *operation)
{
  return weft_interner_add (self->tables[WEFT_CATALOG_OPERATIONS], operation, sizeof *operation);
}

/**
 * weft_catalog_find_string:
 * @id: (out)
 *
 * Returns: whether the catalog has @text
 */
gboolean
weft_catalog_find_string (WeftCatalog *self, const char *text, WeftStringId *id)
{
  return weft_interner_find (self->tables[WEFT_CATALOG_STRINGS], text, strlen (text), id);
}

const char *
weft_catalog_get_string (const WeftCatalog *self, WeftStringId id)
{
  return weft_interner_get (self->tables[WEFT_CATALOG_STRINGS], id, NULL);
}

/**
 * weft_catalog_get_properties:
 * @count: (out)
 *
 * Returns: (transfer none) (array length=count)
 */
const WeftProperty *
weft_catalog_get_properties (const WeftCatalog *self, WeftPropertiesId id, gsize *count)
{
  const WeftProperty *properties =
      weft_interner_get (self->tables[WEFT_CATALOG_PROPERTIES], id, count);

  *count /= sizeof *properties;

  return properties;
}

/**
 * weft_catalog_find_property:
 *
 * Returns: (transfer none) (nullable): the first property of a set that has @key
 */
const WeftProperty *
weft_catalog_find_property (const WeftCatalog *self, WeftPropertiesId id, WeftStringId key)
{
  gsize count;
  const WeftProperty *properties = weft_catalog_get_properties (self, id, &count);

  for (gsize i = 0; i < count; i++)
    if (properties[i].key == key)
      return &properties[i];

  return NULL;
}

/* The plain text of a value: no units, no quotes, and the same in every locale. */
void
weft_catalog_append_value (const WeftCatalog *self, const WeftProperty *property, GString *text)
{
  switch (property->type)
    {
    case WEFT_VALUE_STRING:
    case WEFT_VALUE_TEXT:
      g_string_append (text, weft_catalog_get_string (self, property->number));
      break;
    case WEFT_VALUE_PACKED:
      append_packed_text (self, property->number, text);
      break;
    case WEFT_VALUE_BOOLEAN:
      g_string_append (text, property->number != 0 ? "true" : "false");
      break;
    case WEFT_VALUE_ADDRESS:
      g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x", property->number);
      break;
    case WEFT_VALUE_INTEGER:
    case WEFT_VALUE_DURATION:
      weft_append_integer (text, property->integer);
      break;
    case WEFT_VALUE_REAL:
      weft_append_real (text, property->real);
      break;
    default:
      weft_append_unsigned (text, property->number);
    }
}

guint32
weft_catalog_get_n_names (const WeftCatalog *self)
{
  return weft_interner_get_count (self->tables[WEFT_CATALOG_NAMES]);
}

WeftNameId
weft_catalog_get_nth_name (const WeftCatalog *self, guint32 index)
{
  const WeftName *name = weft_interner_get (self->tables[WEFT_CATALOG_NAMES], index, NULL);

  return index << WEFT_CATEGORY_BITS | name->category;
}

const WeftName *
weft_catalog_get_name (const WeftCatalog *self, WeftNameId id)
{
  return weft_interner_get (self->tables[WEFT_CATALOG_NAMES], weft_name_id_get_index (id), NULL);
}

const char *
weft_catalog_get_name_text (const WeftCatalog *self, WeftNameId id)
{
  return weft_catalog_get_string (self, weft_catalog_get_name (self, id)->text);
}

const WeftCounter *
weft_catalog_get_counter (const WeftCatalog *self, WeftCounterId id)
{
  return weft_interner_get (self->tables[WEFT_CATALOG_COUNTERS], id, NULL);
}

const WeftScope *
weft_catalog_get_scope (const WeftCatalog *self, WeftScopeId id)
{
  return weft_interner_get (self->tables[WEFT_CATALOG_SCOPES], id, NULL);
}

const WeftOperation *
weft_catalog_get_operation (const WeftCatalog *self, WeftOperationId id)
{
  return weft_interner_get (self->tables[WEFT_CATALOG_OPERATIONS], id, NULL);
}

guint32
_weft_catalog_count (const WeftCatalog *self, WeftCatalogKind kind)
{
  return weft_interner_get_count (self->tables[kind]);
}

/* Other threads may be adding, so what is referred to is written after what refers to it. */
void
_weft_catalog_code (WeftCatalog *self, WeftCodec *codec)
{
  for (guint kind = WEFT_CATALOG_N_KINDS; kind > 0; kind--)
    weft_interner_code (self->tables[kind - 1], codec);
  weft_text_store_code (self->texts, codec);
}
