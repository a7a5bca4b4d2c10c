#pragma once

#include <gio/gio.h>

#include "util/weft-team.h"

G_BEGIN_DECLS

/**
 * WeftBlockFile:
 *
 * A file that only grows, and whose blocks are read through a mapping. Any thread may add to it,
 * and so may the other ranks of a team. Once a write has failed, all later ones do.
 */
typedef struct _WeftBlockFile WeftBlockFile;

/* Blocks start at multiples of this. */
#define WEFT_BLOCK_ALIGNMENT 8

/* The start of the file is left to its owner, so no block has the offset 0. */
#define WEFT_BLOCK_FILE_HEAD_SIZE 64

/* The bytes of one weft_block_file_append(). */
typedef struct
{
  guint64 offset;
  guint64 size;
  guint64 checksum;
} WeftExtent;

WeftBlockFile *weft_block_file_new (int fd, const WeftTeam *team);
WeftBlockFile *weft_block_file_ref (WeftBlockFile *self);
void weft_block_file_unref (WeftBlockFile *self);

int weft_block_file_get_fd (WeftBlockFile *self);
const WeftTeam *weft_block_file_get_team (WeftBlockFile *self);
GCancellable *weft_block_file_get_cancellable (WeftBlockFile *self);

WeftExtent weft_block_file_append (WeftBlockFile *self, const GOutputVector *blocks, gsize count);
void weft_block_file_write_head (WeftBlockFile *self, gconstpointer head, gsize size);
void weft_block_file_sync (WeftBlockFile *self);
gboolean weft_block_file_check (WeftBlockFile *self, GError **error);
WeftVector weft_block_file_steal_extents (WeftBlockFile *self);

guint64 weft_block_file_update_size (WeftBlockFile *self);
gconstpointer weft_block_file_get (WeftBlockFile *self, guint64 offset, guint64 size);
guint64 weft_block_file_find (WeftBlockFile *self, gconstpointer block);
gboolean weft_block_file_verify (WeftBlockFile *self, const WeftExtent *extent);

static inline guint64
weft_block_align (guint64 size)
{
  return (size + WEFT_BLOCK_ALIGNMENT - 1) / WEFT_BLOCK_ALIGNMENT * WEFT_BLOCK_ALIGNMENT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftBlockFile, weft_block_file_unref)

G_END_DECLS
