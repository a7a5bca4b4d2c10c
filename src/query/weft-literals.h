#pragma once

#include "model/records/weft-cursor.h"
#include "query/weft-query.h"

G_BEGIN_DECLS

const WeftCondition *weft_query_find_bad_number (const WeftQuery *query,
                                                 WeftDictionary *dictionary);
const WeftCondition *weft_query_find_single_quotes (const WeftQuery *query);

G_END_DECLS
