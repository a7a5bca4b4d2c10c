#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * WeftPartFile:
 * @fd: open to read and write
 * @path: (nullable): its hidden name, if it has one
 * @target: the name that it is to get
 *
 * A large file in the making. Under its own name there is only ever a whole one, whoever is killed
 * and however many write at once. Freeing it removes it, unless it was published.
 */
typedef struct
{
  int fd;
  char *path;
  char *target;
} WeftPartFile;

WeftPartFile *
weft_part_file_new (const char *target, int mode, gboolean needs_path, GError **error);
gboolean weft_part_file_publish (WeftPartFile *self, GError **error);
void weft_part_file_free (WeftPartFile *self);

void weft_part_files_sweep (const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftPartFile, weft_part_file_free)

G_END_DECLS
