#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef void (*WeftParallelFunc) (guint index, gpointer user_data);

guint weft_parallel_get_n_threads (void);
void weft_thread_step_back (int steps);
void weft_parallel_for (guint count, WeftParallelFunc func, gpointer user_data);

G_END_DECLS
