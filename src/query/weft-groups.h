#pragma once

#include "model/records/weft-projection.h"
#include "query/weft-query.h"

G_BEGIN_DECLS

/* The GROUP BY clause of one run: numbers the groups from 0, in order of creation. */
typedef struct _WeftGroups WeftGroups;

WeftGroups *weft_groups_new (const WeftQuery *query, WeftDictionary *dictionary);
void weft_groups_free (WeftGroups *self);

void weft_groups_bind (WeftGroups *self);
guint32 weft_groups_find (WeftGroups *self, const WeftRecord *record);
void weft_groups_add_ancestors (WeftGroups *self, guint32 group);
guint32 weft_groups_get_parent (const WeftGroups *self, guint32 group);
guint32 weft_groups_get_count (const WeftGroups *self);
WeftRecord weft_groups_get_key (const WeftGroups *self, guint32 group);

G_END_DECLS
