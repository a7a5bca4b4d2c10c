#pragma once

#include "graph/weft-filter-book.h"
#include "query/weft-query.h"
#include "search/weft-criteria.h"

G_BEGIN_DECLS

/* What views and exports do with a trace, with the results thrown away. @dice makes the choices. */

/* Visits one of the views that the trace has data for. */
void tour_visit (WeftTrace *trace, GRand *dice);

void tour_ref (WeftTrace *trace, WeftRef ref);
void tour_report (WeftTrace *trace, WeftCriteria *filter, GRand *dice);
void tour_search (WeftCriteria *search);
void tour_query (WeftTrace *trace, const WeftQuery *query, GRand *dice);
void tour_graph (WeftTrace *trace, WeftFilterBook *book, const char *search, GRand *dice);

G_END_DECLS
