#pragma once

#include "model/records/weft-field.h"
#include "model/weft-types.h"
#include "util/weft-interner.h"
#include "util/weft-key-table.h"
#include "util/weft-path-tree.h"

G_BEGIN_DECLS

/**
 * WeftContextId:
 *
 * A *context* is a chain of values that many records share, known by its innermost. An attribute
 * may occur several times along it: that is a stack. Contexts are numbered from 0 as they are
 * added, so a parent comes before its children.
 */
typedef guint32 WeftContextId;

/* Stands for a value that contexts hold. */
typedef guint32 WeftFieldId;

/* Queries print these bits, so their values are fixed. */
typedef enum
{
  WEFT_ATTRIBUTE_IMMEDIATE = 1 << 0, /* in records, never in contexts */
  WEFT_ATTRIBUTE_QUIET = 1 << 6,     /* its changes are not events */
  WEFT_ATTRIBUTE_HIDDEN = 1 << 7,    /* left out of output unless it is asked for */
  WEFT_ATTRIBUTE_NESTED = 1 << 8,    /* part of the path */
  WEFT_ATTRIBUTE_GLOBAL = 1 << 9,    /* describes the whole run */
  WEFT_ATTRIBUTE_METRIC = 1 << 11,
} WeftAttributeFlags;

/**
 * WeftAttribute:
 * @definition: a context that holds its name, and further out its flags, type and any other facts
 */
typedef struct
{
  const char *name;
  WeftFieldType type;
  WeftAttributeFlags flags;
  WeftContextId definition;
} WeftAttribute;

/* The attributes that describe attributes. Every dictionary starts with them. */
enum
{
  WEFT_ATTRIBUTE_ID_NAME,
  WEFT_ATTRIBUTE_ID_TYPE,
  WEFT_ATTRIBUTE_ID_FLAGS,
  WEFT_ATTRIBUTE_ID_ALIAS,
  WEFT_ATTRIBUTE_ID_UNIT,
};

/* The contexts below this number are the same in every dictionary, and in every stream. */
#define WEFT_N_FIXED_CONTEXTS 12

/**
 * WeftDictionary:
 *
 * The attributes, contexts and texts that records refer to. Equal ones get one id. It only grows,
 * and belongs to one thread. Pointers to its attributes and fields last until the next is added.
 */
typedef struct
{
  /*< private >*/
  WeftVector attributes;
  WeftVector fields;
  WeftKeyTable field_ids;
  WeftPathTree contexts;
  GHashTable *ids_by_name;
  GHashTable *ids_by_definition;
  WeftInterner *texts;
} WeftDictionary;

WeftDictionary *weft_dictionary_new (void);
void weft_dictionary_free (WeftDictionary *self);

const char *weft_dictionary_add_text (WeftDictionary *self, const char *text);
WeftAttributeId weft_dictionary_define (WeftDictionary *self, WeftContextId definition);
WeftAttributeId weft_dictionary_add_attribute (WeftDictionary *self,
                                               const char *name,
                                               WeftFieldType type,
                                               WeftAttributeFlags flags,
                                               const char *alias,
                                               const char *unit);
WeftAttributeId weft_dictionary_find_attribute (const WeftDictionary *self, const char *name);
const WeftField *weft_dictionary_find_field (const WeftDictionary *self,
                                             WeftContextId context,
                                             WeftAttributeId attribute);

static inline WeftFieldId
weft_dictionary_add_field (WeftDictionary *self, WeftField field)
{
  const guint64 key[] = { weft_id_pair (field.type, field.attribute), field.number };
  WeftFieldId id = weft_key_table_add (&self->field_ids, key, G_N_ELEMENTS (key));

  if (G_UNLIKELY (id == self->fields.length))
    *weft_vector_push (&self->fields, WeftField) = field;

  return id;
}

/* The context that has @field inside @parent, which may be %WEFT_NONE. */
static inline WeftContextId
weft_dictionary_nest (WeftDictionary *self, WeftContextId parent, WeftFieldId field)
{
  return weft_path_tree_add (&self->contexts, parent, field);
}

static inline WeftContextId
weft_dictionary_add_context (WeftDictionary *self, WeftContextId parent, WeftField field)
{
  return weft_dictionary_nest (self, parent, weft_dictionary_add_field (self, field));
}

static inline const WeftField *
weft_dictionary_get_innermost (const WeftDictionary *self, WeftContextId id)
{
  return &weft_vector_index (&self->fields, WeftField,
                             weft_path_tree_get (&self->contexts, id)->label);
}

/* The context without its innermost value, or %WEFT_NONE. */
static inline WeftContextId
weft_dictionary_get_parent (const WeftDictionary *self, WeftContextId id)
{
  return weft_path_tree_get (&self->contexts, id)->parent;
}

static inline guint32
weft_dictionary_get_n_attributes (const WeftDictionary *self)
{
  return self->attributes.length;
}

static inline const WeftAttribute *
weft_dictionary_get_attribute (const WeftDictionary *self, WeftAttributeId id)
{
  return &weft_vector_index (&self->attributes, WeftAttribute, id);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftDictionary, weft_dictionary_free)

G_END_DECLS
