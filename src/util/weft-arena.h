#pragma once

#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * WeftArena:
 *
 * Memory that is handed out from any thread, never moves, and is freed all at once. Every column
 * of a trace comes from an arena, or from a file that an arena keeps.
 */
typedef struct _WeftArena WeftArena;

WeftArena *weft_arena_new (void);
void weft_arena_adopt_all (WeftArena *self);
WeftArena *weft_arena_ref (WeftArena *self);
void weft_arena_unref (WeftArena *self);
void weft_arena_use_huge_pages (WeftArena *self);
void weft_arena_keep (WeftArena *self, gpointer data, GDestroyNotify destroy);
void weft_arena_reset (WeftArena *self);

gpointer weft_arena_alloc (WeftArena *self, gsize size);
gpointer weft_arena_copy (WeftArena *self, gconstpointer data, gsize size);
gpointer weft_arena_take (WeftArena *self, WeftVector *vector, gsize element_size);

#define weft_arena_array(self, Type, count)                                                        \
  ((Type *) weft_arena_alloc ((self), sizeof (Type) * (count)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftArena, weft_arena_unref)

G_END_DECLS
