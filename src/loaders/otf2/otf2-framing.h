#pragma once

#include <otf2/otf2.h>

#include "model/weft-types.h"

/**
 * Otf2Framing:
 * @n_records: how many records libotf2 can safely be asked for
 * @damage: (nullable): why there are no more, unless the file is whole
 *
 * libotf2 does not notice where a file ends: it reports success on most cut files, reads on into
 * stale memory, and replays a cut chunk for ever. So every file is first walked record by record,
 * by lengths alone, and the library reads only the part that was found sound.
 */
typedef struct
{
  guint64 n_records;
  gboolean is_missing;
  gboolean has_attributes;
  char *damage;
} Otf2Framing;

Otf2Framing otf2_framing_check_definitions (const char *path, gsize chunk_size);
Otf2Framing otf2_framing_check_events (const char *path, gsize chunk_size, OTF2_TimeStamp origin);
gboolean otf2_framing_check_anchor (const guint8 *bytes, gsize size);
void otf2_framing_set_chunk_sizes (guint8 *anchor, guint64 events, guint64 definitions);
void otf2_framing_clear (Otf2Framing *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Otf2Framing, otf2_framing_clear)
