#pragma once

#include "util/weft-codec.h"

G_BEGIN_DECLS

/**
 * WeftInterner:
 *
 * Numbers distinct byte strings from 0, in order of first sight. Any thread may add. Reading takes
 * no lock, and what it returns never moves, so snapshots can share an interner that still grows.
 */
typedef struct _WeftInterner WeftInterner;

WeftInterner *weft_interner_new (void);
void weft_interner_free (WeftInterner *self);

guint32 weft_interner_add (WeftInterner *self, gconstpointer data, gsize size);
gboolean weft_interner_find (WeftInterner *self, gconstpointer data, gsize size, guint32 *id);
gconstpointer weft_interner_get (const WeftInterner *self, guint32 id, gsize *size);
guint32 weft_interner_get_count (const WeftInterner *self);

void weft_interner_code (WeftInterner *self, WeftCodec *codec);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftInterner, weft_interner_free)

G_END_DECLS
