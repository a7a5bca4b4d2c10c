#pragma once

#include "loaders/otf2/otf2-archive.h"

/**
 * Otf2SmallChunks:
 *
 * For every file that it opens, libotf2 clears a chunk of the size that the anchor states, which is
 * often 16 MiB for a few hundred bytes. It cannot be told otherwise. So where no file fills a
 * chunk, it is shown a temporary anchor that states smaller ones, with links to the other files
 * beside it.
 */
typedef struct _Otf2SmallChunks Otf2SmallChunks;

Otf2SmallChunks *otf2_small_chunks_apply (Otf2Archive *archive);
void otf2_small_chunks_free (Otf2SmallChunks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Otf2SmallChunks, otf2_small_chunks_free)
