#pragma once

#include "query/weft-record-list.h"

G_BEGIN_DECLS

/* ORDER BY with LIMIT: keeps the first few records of a sorted result, without holding the rest. */
typedef struct _WeftShortlist WeftShortlist;

WeftShortlist *weft_shortlist_new (WeftDictionary *dictionary, const GArray *keys, guint64 size);
void weft_shortlist_free (WeftShortlist *self);

gboolean weft_shortlist_admits (WeftShortlist *self, const WeftRecord *record);
void weft_shortlist_add (WeftShortlist *self, const WeftRecord *record);
const WeftRecordList *weft_shortlist_settle (WeftShortlist *self);

G_END_DECLS
