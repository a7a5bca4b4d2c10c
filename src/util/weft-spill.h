#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Memory for what grows with the input. It is ordinary memory until the process has used up its
 * budget. After that, large blocks are mapped from nameless files, which the system can write out
 * and take back. Where no such file can be made, the memory is ordinary again. */

gpointer weft_spill_try_alloc (gsize size);
gpointer weft_spill_resize (gpointer block, gsize used, gsize size);
void weft_spill_free (gpointer block);

gsize weft_spill_get_memory_size (void);

/**
 * WeftThrift:
 *
 * While one exists, the whole process has a small budget, and spills into its folder.
 */
typedef struct _WeftThrift WeftThrift;

WeftThrift *weft_thrift_new (const char *folder, gsize budget);
void weft_thrift_free (WeftThrift *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftThrift, weft_thrift_free)

G_END_DECLS
