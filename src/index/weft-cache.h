#pragma once

/* The indexes that Weft makes by itself, in the user's cache folder. Those used longest ago make
 * room for new ones. */

#include "index/weft-survey.h"

G_BEGIN_DECLS

typedef struct
{
  guint count;
  guint64 size;
} WeftCacheUsage;

char *weft_cache_dup_folder (void);
char *weft_cache_dup_index_path (const WeftSurvey *survey);

WeftCacheUsage weft_cache_get_usage (void);
guint64 weft_cache_get_limit (void);
gboolean weft_cache_set_limit (guint64 limit, GError **error);
gboolean weft_cache_shrink (guint64 size, GError **error);
gboolean weft_cache_clear (GError **error);

/* For an index anywhere, open as @fd. */
gboolean weft_cache_knows_sound (const char *path, int fd);
void weft_cache_note_sound (const char *path, int fd);

G_END_DECLS
