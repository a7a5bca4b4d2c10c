#pragma once

#include "model/weft-category.h"
#include "model/weft-property.h"

G_BEGIN_DECLS

/**
 * WeftCatalog:
 *
 * The definitions that events refer to by id. Equal definitions get one id. It only grows, any
 * thread may use it, and all snapshots of a load share it. Adding takes a lock: a loader adds a
 * definition once and keeps the id.
 */
typedef struct _WeftCatalog WeftCatalog;

/**
 * WeftName:
 * @colour: 0xAARRGGBB if the input chose one, else 0
 *
 * What spans and instants are called: a function, a region, a kind of record.
 */
typedef struct
{
  WeftStringId text;
  WeftCategory category;
  WeftStringId source_file;
  guint32 source_line;
  WeftPropertiesId properties;
  guint32 colour;
} WeftName;

/* A name's id carries its category, so that summing by category needs no look-up. */
#define WEFT_CATEGORY_BITS 4
#define WEFT_MAX_NAMES (1 << 27)

static inline WeftCategory
weft_name_id_get_category (WeftNameId id)
{
  return id & (WEFT_N_CATEGORIES - 1);
}

/* Counts from 0 without gaps, for tables with an entry for each name. */
static inline guint32
weft_name_id_get_index (WeftNameId id)
{
  return id >> WEFT_CATEGORY_BITS;
}

typedef enum
{
  WEFT_COUNTER_ABSOLUTE,    /* a level, which holds until the next sample */
  WEFT_COUNTER_ACCUMULATED, /* a running total, drawn as its rate */
  WEFT_COUNTER_TRAILING,    /* a level, which has held since the previous sample */
} WeftCounterMode;

typedef struct
{
  WeftStringId name;
  WeftStringId unit;
  WeftCounterMode mode;
  WeftPropertiesId properties;
} WeftCounter;

typedef enum
{
  WEFT_LINK_MESSAGE, /* the only kind that counts as a message or a collective operation */
  WEFT_LINK_FORK,
  WEFT_LINK_JOIN,
  WEFT_LINK_LOCK,
  WEFT_LINK_COPY,
  WEFT_LINK_CAUSE,
} WeftLinkKind;

/**
 * WeftScope:
 * @key: tells apart scopes of one name
 * @is_structure: its links describe a topology, and order no events
 *
 * Where endpoints find each other: a communicator, a team of threads, a lock, a family of flows.
 */
typedef struct
{
  guint64 key;
  WeftLinkKind kind;
  WeftStringId name;
  WeftPropertiesId properties;
  gboolean is_structure;
} WeftScope;

/* Who in a collective has to wait for whom. */
typedef enum
{
  WEFT_PATTERN_ALL_TO_ALL,
  WEFT_PATTERN_ONE_TO_ALL,
  WEFT_PATTERN_ALL_TO_ONE,
  WEFT_PATTERN_SCAN,
  WEFT_PATTERN_LOCAL, /* nobody, as when a communicator is freed */
} WeftPattern;

/**
 * WeftOperation:
 * @root: a lane of the root, or %WEFT_NONE
 *
 * What a collective does.
 */
typedef struct
{
  WeftStringId name;
  WeftPattern pattern;
  WeftLaneId root;
} WeftOperation;

WeftCatalog *weft_catalog_new (void);
WeftCatalog *weft_catalog_ref (WeftCatalog *self);
void weft_catalog_unref (WeftCatalog *self);

WeftStringId weft_catalog_add_string (WeftCatalog *self, const char *text);
WeftStringId weft_catalog_add_string_len (WeftCatalog *self, const char *text, gsize length);
WeftPropertiesId
weft_catalog_add_properties (WeftCatalog *self, const WeftProperty *properties, gsize count);
WeftNameId weft_catalog_add_name (WeftCatalog *self, const WeftName *name);
WeftNameId weft_catalog_add_plain_name (WeftCatalog *self, const char *text, WeftCategory category);
WeftCounterId weft_catalog_add_counter (WeftCatalog *self, const WeftCounter *counter);
WeftScopeId weft_catalog_add_scope (WeftCatalog *self, const WeftScope *scope);
WeftOperationId weft_catalog_add_operation (WeftCatalog *self, const WeftOperation *operation);

/* For listings that together would not fit in memory as strings. Equal ones are not merged, and the
 * bytes come back as they were given. */
guint32 weft_catalog_pack_text (WeftCatalog *self, const char *text, gsize length);
void weft_catalog_unpack_text (const WeftCatalog *self, guint32 id, GString *text);

gboolean weft_catalog_find_string (WeftCatalog *self, const char *text, WeftStringId *id);
const char *weft_catalog_get_string (const WeftCatalog *self, WeftStringId id);
const WeftProperty *
weft_catalog_get_properties (const WeftCatalog *self, WeftPropertiesId id, gsize *count);
const WeftProperty *
weft_catalog_find_property (const WeftCatalog *self, WeftPropertiesId id, WeftStringId key);
void
weft_catalog_append_value (const WeftCatalog *self, const WeftProperty *property, GString *text);
guint32 weft_catalog_get_n_names (const WeftCatalog *self);
WeftNameId weft_catalog_get_nth_name (const WeftCatalog *self, guint32 index);
const WeftName *weft_catalog_get_name (const WeftCatalog *self, WeftNameId id);
const char *weft_catalog_get_name_text (const WeftCatalog *self, WeftNameId id);
const WeftCounter *weft_catalog_get_counter (const WeftCatalog *self, WeftCounterId id);
const WeftScope *weft_catalog_get_scope (const WeftCatalog *self, WeftScopeId id);
const WeftOperation *weft_catalog_get_operation (const WeftCatalog *self, WeftOperationId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftCatalog, weft_catalog_unref)

G_END_DECLS
