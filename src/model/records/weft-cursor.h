#pragma once

#include "model/records/weft-dictionary.h"

G_BEGIN_DECLS

/**
 * WeftRecord:
 * @contexts: (array length=n_contexts): what it shares with other records
 * @fields: (array length=n_fields): its own values, the *immediates*
 * @n_leading_fields: how many of them come before the contexts, as the key of a group does
 * @event: the thing in a trace that it describes, if it describes one
 *
 * What a query reads. Its *scan order* is each context from the inside out, then the fields.
 */
typedef struct
{
  const WeftContextId *contexts;
  const WeftField *fields;
  guint32 n_contexts;
  guint32 n_fields;
  guint32 n_leading_fields;
  WeftRef event;
} WeftRecord;

/* Walks all values of a record in scan order. */
typedef struct
{
  const WeftDictionary *dictionary;
  const WeftRecord *record;
  guint32 n_entered;
  WeftContextId next;
  gboolean is_in_context; /* whether the last value came from one */
} WeftRecordIter;

#define WEFT_RECORD_ITER(dictionary, record)                                                       \
  {                                                                                                \
    (dictionary), (record), 0, WEFT_NONE, FALSE                                                    \
  }

gboolean weft_record_iter_next (WeftRecordIter *self, WeftField *field);

/**
 * WeftCursor:
 * @dictionary: where the source defines what its records use, before it visits them
 * @wanted: (nullable): the names of the only attributes that will be looked at, with "path" for the
 *   nested ones. A source may leave out the rest
 * @visit: takes a record, which lasts for the call. Returns %FALSE if it needs no more
 * @is_of_events: set by a source whose records describe a trace, and are not those of a file. Its
 *   one nested attribute is called "path"
 * @is_done: @visit has had enough, and the source should stop soon
 *
 * A reader of records. Their source, a loader or a trace, moves it over them in order.
 */
typedef struct _WeftCursor WeftCursor;

struct _WeftCursor
{
  WeftDictionary *dictionary;
  GHashTable *wanted;
  gboolean (*visit) (const WeftRecord *record, gpointer user_data);
  gpointer user_data;
  gboolean is_of_events;
  gboolean is_done;

  /*< private >*/
  WeftVector global_contexts;
  WeftVector global_fields;
  WeftKeyTable known_globals;
  WeftKeyTable global_attributes;
};

void weft_cursor_clear (WeftCursor *self);
gboolean weft_cursor_wants (const WeftCursor *self, const char *name);
void weft_cursor_add_globals (WeftCursor *self, const WeftRecord *globals);
WeftRecord weft_cursor_get_globals (const WeftCursor *self);

static inline void
weft_cursor_visit (WeftCursor *self, const WeftRecord *record)
{
  if (G_LIKELY (!self->is_done))
    self->is_done = !self->visit (record, self->user_data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftCursor, weft_cursor_clear)

G_END_DECLS
