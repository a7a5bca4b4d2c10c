#pragma once

#include "loaders/rir-recording/rir-csv.h"
#include "util/weft-interner.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 number;
  guint32 content;
} RirCsvRow;

/**
 * RirCsvRows:
 * @rows: #RirCsvRow, in order of their numbers
 * @contents: the other fields of a row, each ended by a NUL
 *
 * The whole CSV in memory, where it is small because most rows differ only in their number.
 */
typedef struct
{
  WeftVector rows;
  WeftInterner *contents;
} RirCsvRows;

gboolean
rir_csv_rows_read (RirCsvRows *self, WeftSource *source, WeftBuilder *builder, GError **error);
void
rir_csv_rows_split (const RirCsvRows *self, guint32 content, const char *fields[RIR_N_COLUMNS]);
void rir_csv_rows_clear (RirCsvRows *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RirCsvRows, rir_csv_rows_clear)

G_END_DECLS
