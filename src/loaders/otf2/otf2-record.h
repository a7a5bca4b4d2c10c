#pragma once

/* The reading of one location's events, and what its callbacks share. */

#include "loaders/otf2/otf2-archive.h"
#include "model/weft-catalog-cache.h"

/**
 * Otf2Reading:
 * @has_attributes: whether any of the location's records has an attribute list
 * @n_undefined: how many records referred to a definition that does not exist
 */
typedef struct
{
  const Otf2Archive *archive;
  const Otf2Location *location;
  WeftLaneBuilder *lane;
  gboolean has_attributes;
  guint64 n_undefined;
  WeftCatalogCache cache;
  WeftVector scratch; /* WeftProperty */

  /* otf2-communication.c */
  WeftIdTable comms;
  WeftIdMap peers; /* by communicator and rank */

  WeftNameId receive_request_name;
  const char *collective_begin; /* the record that waits for its end */
  WeftTime collective_time;

  /* otf2-threads.c */
  WeftVector forks;
  WeftIdTable locks;
  WeftIdMap started_tasks;

  /* otf2-operations.c */
  WeftIdTable pending;
  WeftVector pending_properties;

  /* otf2-calling-contexts.c */
  WeftVector stack;
  WeftVector path;
} Otf2Reading;

/* An event, as far as all kinds have it in common. @kind is a constant: OTF2's name for it. */
typedef struct
{
  Otf2Reading *reading;
  const char *kind;
  WeftTime time;
  const OTF2_AttributeList *attributes; /* NULL if there are none */
} Otf2Record;

typedef enum
{
  FIELD_END,
  FIELD_VALUE,     /* @detail: a WeftValueType */
  FIELD_REFERENCE, /* @detail: an Otf2Kind */
  FIELD_CONSTANT,  /* @text; if that is NULL, the number */
  FIELD_FLAGS,     /* @flags: the name of each bit, and NULL */
} Otf2FieldKind;

/* A field of an event, on its way to being a property. @key is a constant. */
typedef struct
{
  Otf2FieldKind kind;
  const char *key;
  guint64 value;
  guint detail;
  const char *text;
  const char *const *flags;
} Otf2Field;

/* clang-format off */
#define FIELDS(...)              ((const Otf2Field[]) { __VA_ARGS__ __VA_OPT__ (,) { .kind = FIELD_END } })
#define TYPED(name, type, v)     { FIELD_VALUE, name, v, .detail = WEFT_VALUE_##type }
#define NUMBER(name, v)          TYPED (name, UNSIGNED, v)
#define BYTES(name, v)           TYPED (name, BYTES, v)
#define REFERENCE(name, kind, v) { FIELD_REFERENCE, name, v, .detail = KIND_##kind }
#define CHOICE(name, names, v)   { FIELD_CONSTANT, name, v, .text = otf2_name_in (names, v) }
#define FLAGS(name, names, v)    { FIELD_FLAGS, name, v, .flags = (names) }
#define PARADIGM(v)              { FIELD_CONSTANT, "paradigm", v, .text = otf2_paradigm_get_name (v) }

/* Defines the callback for one kind of event, which evaluates @action with `record` at hand. */
#define EVENT(Kind, parameters, action) \
  static OTF2_CallbackCode \
  on_##Kind (OTF2_LocationRef location, OTF2_TimeStamp stamp, uint64_t position, void *reading, \
             OTF2_AttributeList *attributes EVENT_PARAMETERS parameters) \
  { \
    const Otf2Record *record = &(Otf2Record) { \
      reading, #Kind, otf2_archive_get_time (((Otf2Reading *) reading)->archive, stamp), \
      otf2_reading_filter_attributes (reading, attributes), \
    }; \
    action; \
    return OTF2_CALLBACK_SUCCESS; \
  }
#define EVENT_PARAMETERS(...) __VA_OPT__ (,) __VA_ARGS__

/* Defines the callbacks in a list of events, and a @function that registers them. */
#define DEFINE_EVENTS(LIST, function) \
  LIST (EVENT) \
  void function (OTF2_EvtReaderCallbacks *callbacks) { LIST (SET_EVENT) }
#define SET_EVENT(Kind, ...) OTF2_EvtReaderCallbacks_Set##Kind##Callback (callbacks, on_##Kind);

/* The action for an event that has no better picture. */
#define INSTANT(category, ...) \
  otf2_record_add_instant (record, WEFT_CATEGORY_##category, FIELDS (__VA_ARGS__))
/* clang-format on */

static inline const OTF2_AttributeList *
otf2_reading_filter_attributes (const Otf2Reading *self, const OTF2_AttributeList *list)
{
  return self->has_attributes && OTF2_AttributeList_GetNumberOfElements (list) > 0 ? list : NULL;
}

/* otf2-record.c */
WeftNameId otf2_reading_name_undefined_region (Otf2Reading *self, OTF2_RegionRef id);
void otf2_record_gather (const Otf2Record *self, const Otf2Field *fields, WeftVector *properties);
WeftEventProperties otf2_record_add_properties (const Otf2Record *self, const Otf2Field *fields);
void
otf2_record_add_instant (const Otf2Record *self, WeftCategory category, const Otf2Field *fields);

static inline WeftEventProperties
otf2_record_add_attributes (const Otf2Record *self)
{
  return G_LIKELY (self->attributes == NULL) ? 0 : otf2_record_add_properties (self, FIELDS ());
}

static inline WeftNameId
otf2_reading_get_region (Otf2Reading *self, OTF2_RegionRef id)
{
  const Otf2Region *region = otf2_archive_find (self->archive, KIND_REGION, id);

  return G_LIKELY (region != NULL) ? region->name : otf2_reading_name_undefined_region (self, id);
}

/**
 * Otf2CommView:
 * @peers: the group in which the ranks in events count
 * @rank: this location's, or its process's; the second group of an inter-communicator counts on
 *
 * A communicator as one location sees it.
 */
typedef struct
{
  const Otf2Comm *comm;
  const Otf2Group *peers;
  gboolean is_self;
  guint32 rank;
  guint scopes_made;
  WeftScopeId scopes[WEFT_LINK_CAUSE + 1];
} Otf2CommView;

/* otf2-communication.c */
const char *otf2_collective_get_name (OTF2_CollectiveOp kind);
Otf2CommView *otf2_reading_get_comm (Otf2Reading *self, OTF2_CommRef id);
WeftScopeId otf2_reading_get_scope (Otf2Reading *self, Otf2CommView *view, WeftLinkKind kind);
WeftLaneId otf2_reading_find_peer (Otf2Reading *self, const Otf2CommView *view, guint32 rank);

/* Each family of events registers its callbacks. Those with state set it up, and at the end turn
 * what is still open into instants and free it. */
void otf2_events_set_callbacks (OTF2_EvtReaderCallbacks *callbacks);
void otf2_communication_set_callbacks (OTF2_EvtReaderCallbacks *callbacks);
void otf2_communication_start (Otf2Reading *self);
void otf2_communication_finish (Otf2Reading *self);
void otf2_threads_set_callbacks (OTF2_EvtReaderCallbacks *callbacks);
void otf2_threads_start (Otf2Reading *self);
void otf2_threads_finish (Otf2Reading *self);
void otf2_operations_set_callbacks (OTF2_EvtReaderCallbacks *callbacks);
void otf2_operations_start (Otf2Reading *self);
void otf2_operations_finish (Otf2Reading *self);
void otf2_calling_contexts_set_callbacks (OTF2_EvtReaderCallbacks *callbacks);
void otf2_calling_contexts_finish (Otf2Reading *self);

/* otf2-location.c */
void otf2_archive_read_locations (Otf2Archive *self);
