#pragma once

#include "support/weft-test.h"

G_BEGIN_DECLS

/**
 * write_stream:
 * @name: of the scratch file
 * @records: a line for each snapshot, of `attribute=value` items with spaces between them. A line
 *   that starts with "!" holds the globals
 *
 * Numbers become immediates. Other values form one chain, and `region` and `mpi.function` nest.
 *
 * Returns: the path of a stream that says the same
 */
char *write_stream (const char *name, const char *records);

G_END_DECLS
