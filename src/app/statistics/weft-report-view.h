#pragma once

#include "app/views/weft-view.h"
#include "statistics/weft-report.h"

G_BEGIN_DECLS

/**
 * WeftReportView:
 *
 * A report's chart beside its table. It is made in the background, and only while it is in sight.
 */
#define WEFT_TYPE_REPORT_VIEW (weft_report_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (WeftReportView, weft_report_view, WEFT, REPORT_VIEW, WeftView)

/**
 * WeftReportViewClass:
 * @choose: fills in @subject, which starts as all zeroes, and returns the report to make of it;
 *   or shows a page of its own and returns %NULL
 */
struct _WeftReportViewClass
{
  WeftViewClass parent_class;

  const WeftReportKind *(*choose) (WeftReportView *self, WeftSubject *subject);
};

void weft_report_view_refresh (WeftReportView *self);
WeftReport *weft_report_view_get_report (WeftReportView *self);

/* For subclasses. */
void weft_report_view_set_controls (WeftReportView *self, GtkWidget *controls);
void weft_report_view_set_remark (WeftReportView *self, const char *remark);
void weft_report_view_show_widget (WeftReportView *self, GtkWidget *widget);
void weft_report_view_show_message (WeftReportView *self, const char *message);

G_END_DECLS
