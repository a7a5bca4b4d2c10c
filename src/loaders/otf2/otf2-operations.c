/* Remote memory access and I/O. An operation waits here for the record that completes it. If it ran
 * while the program went on, it becomes a span beside the call stack. A blocking one lies within
 * the span of its call, and becomes an instant with a duration. */

#include "config.h"

#include "loaders/otf2/otf2-record.h"
#include "util/weft-hash.h"

/* Several operations may share an id, and end together. The first one counts them. */
typedef struct
{
  WeftTime time;
  WeftNameId name;
  gboolean is_blocking;
  guint n_with_id;
  gsize first_property;
  gsize n_properties;
} Pending;

static const char *const lock_types[] = { "exclusive", "shared" };
static const char *const sync_types[] = { "memory", "notify in", "notify out" };
static const char *const sync_levels[] = { "processes", "memory", NULL };
static const char *const atomic_types[] = {
  "accumulate", "increment",     "test and set",        "compare and swap",
  "swap",       "fetch and add", "fetch and increment", "fetch and accumulate",
};
static const char *const access_modes[] = { "read", "write", "read and write", "execute",
                                            "search" };
static const char *const seek_origins[] = { "start", "current", "end", "data", "hole" };
static const char *const io_modes[] = { "IoRead", "IoWrite", "IoFlush" };
static const char *const creation_flags[] = {
  "create", "truncate",  "directory",  "exclusive", "no terminal", "no follow",
  "path",   "temporary", "large file", "no seek",   "unique",      NULL,
};
static const char *const status_flags[] = {
  "close on exec", "append",   "nonblocking",    "asynchronous",    "sync",
  "data sync",     "no cache", "no access time", "delete on close", NULL,
};

static guint64
make_key (Otf2Kind kind, guint32 owner, guint64 id)
{
  return weft_hash_mix (weft_hash_mix (0, weft_id_pair (kind, owner)), id);
}

static void
begin (const Otf2Record *record,
       guint64 key,
       WeftNameId name,
       gboolean is_blocking,
       const Otf2Field *fields)
{
  Otf2Reading *self = record->reading;
  Pending *first = weft_id_table_ensure (&self->pending, key);
  Pending *pending = weft_id_table_ensure (&self->pending, key + first->n_with_id++);

  pending->time = record->time;
  pending->name = name;
  pending->is_blocking = is_blocking;
  pending->first_property = self->pending_properties.length;
  otf2_record_gather (record, fields, &self->pending_properties);
  pending->n_properties = self->pending_properties.length - pending->first_property;
}

/* @end: (nullable): the record that completes it */
static void
show (Otf2Reading *self, const Pending *pending, const Otf2Record *end, const Otf2Field *fields)
{
  WeftVector *all = &self->scratch;
  WeftEventProperties properties;

  all->length = 0;
  for (gsize i = 0; i < pending->n_properties; i++)
    *weft_vector_push (all, WeftProperty) =
        weft_vector_index (&self->pending_properties, WeftProperty, pending->first_property + i);
  if (end != NULL)
    otf2_record_gather (end, fields, all);
  if (end != NULL && pending->is_blocking)
    *weft_vector_push (all, WeftProperty) = weft_property_number (
        weft_catalog_cache_get_string (&self->cache, "duration"), WEFT_VALUE_DURATION,
        weft_ticks_to_nanoseconds (end->time - pending->time, self->archive->ticks_per_second));
  properties = weft_lane_builder_add_properties (self->lane, all->data, all->length);

  if (end == NULL || pending->is_blocking)
    weft_lane_builder_add_instant (self->lane, pending->time, pending->name, properties);
  else
    weft_lane_builder_add_span (self->lane,
                                (WeftRange){ pending->time, MAX (pending->time, end->time) },
                                pending->name, WEFT_SPAN_ASIDE, properties);
}

/* Returns %FALSE if nothing had begun. */
static gboolean
complete (const Otf2Record *record, guint64 key, const Otf2Field *fields)
{
  Otf2Reading *self = record->reading;
  const Pending *first = weft_id_table_find (&self->pending, key);
  guint count = first != NULL ? first->n_with_id : 0;

  for (guint i = 0; i < count; i++)
    {
      Pending *pending = weft_id_table_find (&self->pending, key + i);

      if (pending == NULL)
        continue;
      show (self, pending, record, fields);
      weft_id_table_remove (&self->pending, pending);
    }

  weft_lane_builder_include_time (self->lane, record->time);
  if (self->pending.length == 0)
    self->pending_properties.length = 0;

  return count > 0;
}

static WeftLaneId
find_target (const Otf2Record *record, OTF2_RmaWinRef id, guint32 rank)
{
  Otf2Reading *self = record->reading;
  const Otf2CommUser *window = otf2_archive_find (self->archive, KIND_RMA_WIN, id);

  if (window == NULL)
    return WEFT_PEER_NOBODY;

  return otf2_reading_find_peer (self, otf2_reading_get_comm (self, window->comm), rank);
}

static void
begin_access (const Otf2Record *record, OTF2_RmaWinRef window, guint64 id, const Otf2Field *fields)
{
  begin (
      record, make_key (KIND_RMA_WIN, window, id),
      weft_catalog_cache_get_name (&record->reading->cache, record->kind, WEFT_CATEGORY_TRANSFER),
      FALSE, fields);
}

static void
complete_access (const Otf2Record *record, OTF2_RmaWinRef window, guint64 id)
{
  if (!complete (record, make_key (KIND_RMA_WIN, window, id), FIELDS ()))
    INSTANT (TRANSFER, REFERENCE ("window", RMA_WIN, window), NUMBER ("id", id));
}

static void
begin_io (const Otf2Record *record,
          OTF2_IoHandleRef handle,
          OTF2_IoOperationMode mode,
          OTF2_IoOperationFlag flags,
          guint64 bytes,
          guint64 id)
{
  const char *name = mode < G_N_ELEMENTS (io_modes) ? io_modes[mode] : record->kind;

  begin (record, make_key (KIND_IO_HANDLE, handle, id),
         weft_catalog_cache_get_name (&record->reading->cache, name, WEFT_CATEGORY_IO),
         (flags & OTF2_IO_OPERATION_FLAG_NON_BLOCKING) == 0,
         FIELDS (REFERENCE ("handle", IO_HANDLE, handle), BYTES ("bytes requested", bytes),
                 TYPED ("collective", BOOLEAN, (flags & OTF2_IO_OPERATION_FLAG_COLLECTIVE) != 0),
                 NUMBER ("id", id)));
}

static void
complete_io (const Otf2Record *record, OTF2_IoHandleRef handle, guint64 id, Otf2Field outcome)
{
  if (!complete (record, make_key (KIND_IO_HANDLE, handle, id), FIELDS (outcome)))
    INSTANT (IO, REFERENCE ("handle", IO_HANDLE, handle), NUMBER ("id", id), outcome);
}

/* clang-format off */
#define WINDOW REFERENCE ("window", RMA_WIN, window)
#define TARGET WINDOW, TYPED ("target", LANE, find_target (record, window, rank))
#define HANDLE REFERENCE ("handle", IO_HANDLE, handle)
#define STATUS FLAGS ("status flags", status_flags, status)

#define RMA_LOCK(X, Kind) \
  X (Kind, (OTF2_RmaWinRef window, uint32_t rank, uint64_t lock, OTF2_LockType type), \
     INSTANT (TRANSFER, TARGET, NUMBER ("lock", lock), CHOICE ("type", lock_types, type)))
#define RMA_ACCESS(X, Kind) \
  X (Kind, (OTF2_RmaWinRef window, uint32_t rank, uint64_t bytes, uint64_t id), \
     begin_access (record, window, id, FIELDS (TARGET, BYTES ("bytes", bytes), NUMBER ("id", id))))
#define RMA_STEP(X, Kind) \
  X (Kind, (OTF2_RmaWinRef window, uint64_t id), INSTANT (TRANSFER, WINDOW, NUMBER ("id", id)))
#define IO_LOCK(X, Kind) \
  X (Kind, (OTF2_IoHandleRef handle, OTF2_LockType type), \
     INSTANT (IO, HANDLE, CHOICE ("type", lock_types, type)))
#define IO_STEP(X, Kind) \
  X (Kind, (OTF2_IoHandleRef handle, uint64_t id), INSTANT (IO, HANDLE, NUMBER ("id", id)))

#define EVENTS(X) \
  RMA_ACCESS (X, RmaPut) RMA_ACCESS (X, RmaGet) \
  RMA_STEP (X, RmaOpTest) RMA_STEP (X, RmaOpCompleteRemote) \
  RMA_LOCK (X, RmaRequestLock) RMA_LOCK (X, RmaAcquireLock) RMA_LOCK (X, RmaTryLock) \
  X (RmaAtomic, (OTF2_RmaWinRef window, uint32_t rank, OTF2_RmaAtomicType type, uint64_t sent, \
                 uint64_t received, uint64_t id), \
     begin_access (record, window, id, \
                   FIELDS (TARGET, CHOICE ("type", atomic_types, type), BYTES ("bytes sent", sent), \
                           BYTES ("bytes received", received), NUMBER ("id", id)))) \
  X (RmaOpCompleteBlocking, (OTF2_RmaWinRef window, uint64_t id), \
     complete_access (record, window, id)) \
  X (RmaOpCompleteNonBlocking, (OTF2_RmaWinRef window, uint64_t id), \
     complete_access (record, window, id)) \
  X (RmaWinCreate, (OTF2_RmaWinRef window), INSTANT (TRANSFER, WINDOW)) \
  X (RmaWinDestroy, (OTF2_RmaWinRef window), INSTANT (TRANSFER, WINDOW)) \
  X (RmaWaitChange, (OTF2_RmaWinRef window), INSTANT (TRANSFER, WINDOW)) \
  X (RmaGroupSync, (OTF2_RmaSyncLevel level, OTF2_RmaWinRef window, OTF2_GroupRef group), \
     INSTANT (TRANSFER, WINDOW, REFERENCE ("group", GROUP, group), \
              FLAGS ("synchronises", sync_levels, level))) \
  X (RmaReleaseLock, (OTF2_RmaWinRef window, uint32_t rank, uint64_t lock), \
     INSTANT (TRANSFER, TARGET, NUMBER ("lock", lock))) \
  X (RmaSync, (OTF2_RmaWinRef window, uint32_t rank, OTF2_RmaSyncType type), \
     INSTANT (TRANSFER, TARGET, CHOICE ("type", sync_types, type))) \
  \
  IO_STEP (X, IoOperationTest) IO_STEP (X, IoOperationIssued) \
  IO_LOCK (X, IoAcquireLock) IO_LOCK (X, IoReleaseLock) IO_LOCK (X, IoTryLock) \
  X (IoOperationBegin, (OTF2_IoHandleRef handle, OTF2_IoOperationMode mode, \
                        OTF2_IoOperationFlag flags, uint64_t bytes, uint64_t id), \
     begin_io (record, handle, mode, flags, bytes, id)) \
  X (IoOperationComplete, (OTF2_IoHandleRef handle, uint64_t bytes, uint64_t id), \
     complete_io (record, handle, id, (Otf2Field) BYTES ("bytes", bytes))) \
  X (IoOperationCancelled, (OTF2_IoHandleRef handle, uint64_t id), \
     complete_io (record, handle, id, (Otf2Field) TYPED ("cancelled", BOOLEAN, TRUE))) \
  X (IoCreateHandle, (OTF2_IoHandleRef handle, OTF2_IoAccessMode mode, OTF2_IoCreationFlag flags, \
                      OTF2_IoStatusFlag status), \
     INSTANT (IO, HANDLE, CHOICE ("access", access_modes, mode), \
              FLAGS ("creation flags", creation_flags, flags), STATUS)) \
  X (IoDestroyHandle, (OTF2_IoHandleRef handle), INSTANT (IO, HANDLE)) \
  X (IoDuplicateHandle, (OTF2_IoHandleRef handle, OTF2_IoHandleRef copy, OTF2_IoStatusFlag status), \
     INSTANT (IO, HANDLE, NUMBER ("new handle", copy), STATUS)) \
  X (IoSeek, (OTF2_IoHandleRef handle, int64_t offset, OTF2_IoSeekOption origin, uint64_t result), \
     INSTANT (IO, HANDLE, TYPED ("offset", INTEGER, offset), CHOICE ("from", seek_origins, origin), \
              NUMBER ("result", result))) \
  X (IoChangeStatusFlags, (OTF2_IoHandleRef handle, OTF2_IoStatusFlag status), \
     INSTANT (IO, HANDLE, STATUS)) \
  X (IoDeleteFile, (OTF2_IoParadigmRef paradigm, OTF2_IoFileRef file), \
     INSTANT (IO, REFERENCE ("file", IO_FILE, file), \
              REFERENCE ("I/O paradigm", IO_PARADIGM, paradigm)))

DEFINE_EVENTS (EVENTS, otf2_operations_set_callbacks)
/* clang-format on */

void
otf2_operations_start (Otf2Reading *self)
{
  self->pending = WEFT_ID_TABLE_INIT (Pending);
}

void
otf2_operations_finish (Otf2Reading *self)
{
  WEFT_ID_TABLE_FOREACH (&self->pending, Pending, pending)
    show (self, pending, NULL, NULL);
  weft_id_table_clear (&self->pending);
  weft_vector_clear (&self->pending_properties);
}
