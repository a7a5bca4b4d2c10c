#pragma once

#include "model/weft-builder.h"

G_BEGIN_DECLS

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
