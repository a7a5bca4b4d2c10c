libweft_sources += files(
  'weft-call-reports.c',
  'weft-call-stats.c',
  'weft-call-walk.c',
  'weft-comparison.c',
  'weft-histogram.c',
  'weft-lane-reports.c',
  'weft-quantity.c',
  'weft-message-reports.c',
  'weft-report.c',
  'weft-runs.c',
  'weft-source-lines.c',
  'weft-subject.c',
)
