#include "config.h"

#include "statistics/weft-report-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

void
weft_histogram_merge (WeftHistogram *self, const WeftHistogram *other)
{
  for (guint i = 0; i < WEFT_HISTOGRAM_N_BINS; i++)
    {
      WeftBin *bin = &self->bins[i];
      const WeftBin *more = &other->bins[i];

      for (WeftCategory category = 0; category < WEFT_N_CATEGORIES; category++)
        bin->counts[category] += more->counts[category];
      bin->sum += more->sum;
      if (more->greatest > bin->greatest || bin->example.kind == WEFT_REF_NONE)
        {
          bin->greatest = more->greatest;
          bin->example = more->example;
        }
    }
}

/* A row for each bin from the first that holds something to the last. */
void
_weft_report_add_histogram (WeftReport *self, const WeftHistogram *histogram, WeftUnit unit)
{
  guint first = 0, end = WEFT_HISTOGRAM_N_BINS;

  while (first < end && histogram->bins[first].example.kind == WEFT_REF_NONE)
    first++;
  while (first < end && histogram->bins[end - 1].example.kind == WEFT_REF_NONE)
    end--;

  _weft_report_add_column (self, "from", _ ("From"), unit);
  _weft_report_add_column (self, "below", _ ("Below"), unit);
  _weft_report_add_column (self, "count", _ ("Count"), WEFT_UNIT_PLAIN);
  _weft_report_add_column (self, "sum", _ ("Sum"), unit);
  self->chart = WEFT_CHART_BARS;
  self->value_column = 2;

  for (guint i = first; i < end; i++)
    {
      const WeftBin *bin = &histogram->bins[i];
      WeftBar *bar = _weft_report_add_bar (self);
      guint64 count = 0;

      for (WeftCategory category = 0; category < WEFT_N_CATEGORIES; category++)
        {
          bar->of[category] = bin->counts[category];
          count += bin->counts[category];
        }
      weft_table_add_row (self->table, WEFT_NONE, bin->example,
                          (WeftCell[]){ _weft_cell_amount (floor (ldexp (0.5, (int) i))),
                                        _weft_cell_amount (ldexp (1, (int) i)),
                                        weft_cell_integer ((gint64) count),
                                        _weft_cell_amount (bin->sum) });
    }
}
