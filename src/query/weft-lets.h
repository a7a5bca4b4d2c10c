#pragma once

#include "model/records/weft-cursor.h"
#include "query/weft-query.h"

G_BEGIN_DECLS

/* Computes the LET clause of one run. */
typedef struct _WeftLets WeftLets;

WeftLets *weft_lets_new (const WeftQuery *query, WeftDictionary *dictionary);
void weft_lets_free (WeftLets *self);
const WeftRecord *weft_lets_apply (WeftLets *self, const WeftRecord *record);

G_END_DECLS
