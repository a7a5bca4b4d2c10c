#pragma once

/* For loaders of traces that are a folder of files, with one anchor file that stands for all. */

#include "loading/weft-source.h"
#include "model/weft-builder.h"

G_BEGIN_DECLS

GFile *weft_folder_find_anchor (GFile *folder, const char *suffix, GError **error);
GFile *weft_folder_find_file (GFile *folder, const char *stem, const char *suffix);
char *weft_anchor_dup_stem (WeftSource *anchor, const char *suffix, GError **error);

void
weft_folder_list (const char *folder, const char *prefix, const GRegex *pattern, GPtrArray *paths);

/**
 * WeftFileReports:
 *
 * What is wrong with the files of one trace. They are read in parallel and there may be thousands,
 * so the reports are gathered, and the first few are passed on in the order of the files. In a
 * team, all ranks have to pass theirs on.
 */
typedef struct _WeftFileReports WeftFileReports;

WeftFileReports *weft_file_reports_new (void);
void weft_file_reports_free (WeftFileReports *self);
void weft_file_reports_add (WeftFileReports *self,
                            guint64 order,
                            WeftSeverity severity,
                            const char *file,
                            const char *format,
                            ...) G_GNUC_PRINTF (5, 6);
void weft_file_reports_pass_on (WeftFileReports *self, WeftBuilder *builder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftFileReports, weft_file_reports_free)

G_END_DECLS
