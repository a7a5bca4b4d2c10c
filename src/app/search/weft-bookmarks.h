#pragma once

#include "app/base/weft-session.h"

G_BEGIN_DECLS

/* Of the stored format, which docs/search.md describes. */
#define WEFT_BOOKMARKS_VERSION 1

/**
 * WeftBookmark:
 * @ref: the event; nothing for a range, or if the input has changed and no longer has it
 */
typedef struct
{
  const char *name;
  WeftRange range;
  WeftRef ref;
} WeftBookmark;

/**
 * WeftBookmarks:
 *
 * A session's named events and ranges. Once it knows the input's files, each change is stored in
 * the settings at once.
 *
 * Signals: `changed`.
 */
#define WEFT_TYPE_BOOKMARKS (weft_bookmarks_get_type ())
G_DECLARE_FINAL_TYPE (WeftBookmarks, weft_bookmarks, WEFT, BOOKMARKS, GObject)

WeftBookmarks *weft_bookmarks_for_session (WeftSession *session);
void weft_bookmarks_set_files (WeftBookmarks *self, GPtrArray *files);

guint weft_bookmarks_get_count (WeftBookmarks *self);
WeftRange weft_bookmarks_get_range (WeftBookmarks *self, guint position);
WeftBookmark weft_bookmarks_get (WeftBookmarks *self, guint position);
void weft_bookmarks_add (WeftBookmarks *self, const WeftBookmark *bookmark);
void weft_bookmarks_remove (WeftBookmarks *self, guint position);

G_END_DECLS
