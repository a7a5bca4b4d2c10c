#pragma once

#include <gio/gio.h>

#include "model/weft-call-tree.h"
#include "statistics/weft-subject.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_CHART_NONE,
  WEFT_CHART_FLAME,  /* of @tree, whose frames are the first rows */
  WEFT_CHART_BARS,   /* one of @marks for each row, a #WeftBar, labelled by the first column */
  WEFT_CHART_MATRIX, /* one of @marks for each row, a #WeftMatrixCell, in order */
  WEFT_CHART_POINTS, /* one of @marks for each row, a double: where it lies along @axis_column, from
                        0 to 1 */
} WeftChartKind;

typedef struct
{
  double of[WEFT_N_CATEGORIES];
} WeftBar;

/* Positions in the report's @labels. */
typedef struct
{
  guint32 sender;
  guint32 receiver;
} WeftMatrixCell;

/**
 * WeftReport:
 * @table: each row points at the greatest of its events
 * @note: (nullable): says what is left out
 * @value_column: the one that the chart shows
 * @least_row: by that column, or 0 if no row has a value; likewise @greatest_row
 * @is_ranking: the first bars matter most, so the rest may be out of sight
 * @is_logarithmic: the axis of points is
 * @labels: (element-type utf8): along each side of a matrix, or an axis of texts
 *
 * One page of statistics: a table, and what it takes to chart it. It never changes, and any thread
 * may read it.
 */
typedef struct
{
  WeftTrace *trace;
  WeftTable *table;
  char *note;
  WeftChartKind chart;
  guint value_column;
  guint32 least_row;
  guint32 greatest_row;
  guint axis_column;
  gboolean is_ranking;
  gboolean is_logarithmic;
  WeftCallTree *tree;
  WeftVector marks;
  GPtrArray *labels;
} WeftReport;

/**
 * WeftReportKind:
 * @id: for the command line, never translated
 * @title: not yet translated
 * @suits: whether the subject's trace can have anything for it
 */
typedef struct
{
  const char *id;
  const char *title;
  gboolean (*suits) (const WeftSubject *subject);
  gboolean (*fill) (WeftReport *report,
                    const WeftSubject *subject,
                    GCancellable *cancellable,
                    GError **error);
} WeftReportKind;

const WeftReportKind *weft_report_kinds_get (guint *count);
const WeftReportKind *
weft_report_kind_find (const char *id, const WeftSubject *subject, GError **error);

WeftReport *weft_report_new (const WeftReportKind *kind,
                             const WeftSubject *subject,
                             GCancellable *cancellable,
                             GError **error);
WeftReport *weft_report_ref (WeftReport *self);
void weft_report_unref (WeftReport *self);

double weft_report_get_number (const WeftReport *self, guint32 row, guint column);
double weft_report_get_value (const WeftReport *self, guint32 row);
guint32 weft_report_find_row (const WeftReport *self, WeftRef ref);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftReport, weft_report_unref)

G_END_DECLS
