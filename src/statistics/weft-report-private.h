#pragma once

#include "statistics/weft-histogram.h"
#include "statistics/weft-report.h"

G_BEGIN_DECLS

typedef gboolean WeftReportFunc (WeftReport *self,
                                 const WeftSubject *subject,
                                 GCancellable *cancellable,
                                 GError **error);

WeftReportFunc _weft_report_functions;
WeftReportFunc _weft_report_call_tree;
WeftReportFunc _weft_report_callers;
WeftReportFunc _weft_report_durations;
WeftReportFunc _weft_report_lanes;
WeftReportFunc _weft_report_devices;
WeftReportFunc _weft_report_message_counts;
WeftReportFunc _weft_report_message_bytes;
WeftReportFunc _weft_report_message_times;
WeftReportFunc _weft_report_message_sizes;
WeftReportFunc _weft_report_runs;
WeftReportFunc _weft_report_function_changes;
WeftReportFunc _weft_report_tree_changes;

void _weft_report_note_depth_limit (WeftReport *self, guint32 depth);
void _weft_report_add_column (WeftReport *self, const char *key, const char *title, WeftUnit unit);
WeftBar *_weft_report_add_bar (WeftReport *self);
void _weft_report_add_histogram (WeftReport *self, const WeftHistogram *histogram, WeftUnit unit);
WeftCell _weft_cell_amount (double value);

G_END_DECLS
