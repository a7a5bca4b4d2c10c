#pragma once

#include <gio/gio.h>

#include "model/graphs/weft-graph-dialect.h"

G_BEGIN_DECLS

/**
 * WeftFilterBook:
 *
 * The user's choices: which filters of each dialect are on, and rules of their own. It never
 * changes, so that layouts can read it in the background; an edit gives a new one.
 */
typedef struct _WeftFilterBook WeftFilterBook;

WeftFilterBook *weft_filter_book_new (void);
WeftFilterBook *weft_filter_book_load (const char *path, GError **error);
gboolean weft_filter_book_save (const WeftFilterBook *self, const char *path, GError **error);
WeftFilterBook *weft_filter_book_ref (WeftFilterBook *self);
void weft_filter_book_unref (WeftFilterBook *self);

GArray *weft_filter_book_list (const WeftFilterBook *self, const WeftGraphDialect *dialect);
GArray *weft_filter_book_list_active (const WeftFilterBook *self, const WeftGraphDialect *dialect);

WeftFilterBook *weft_filter_book_switch (const WeftFilterBook *self,
                                         const WeftGraphDialect *dialect,
                                         const char *title,
                                         gboolean is_on);
WeftFilterBook *
weft_filter_book_add (const WeftFilterBook *self, const WeftGraphRule *rule, GError **error);
WeftFilterBook *weft_filter_book_remove (const WeftFilterBook *self, const char *title);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftFilterBook, weft_filter_book_unref)

G_END_DECLS
