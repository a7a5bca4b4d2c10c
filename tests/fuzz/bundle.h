#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A fuzzer's input is one run of bytes, and some traces are folders. In a bundle, each file starts
 * with a line that names it. Bytes that do not start so are a single file. */

/* A file is unpacked, so that changes reach its parser and not only a checksum. */
GBytes *bundle_new (const char *path);

/* Replaces what was written before, in the scratch folder. */
GFile *bundle_write (GBytes *bundle);

G_END_DECLS
