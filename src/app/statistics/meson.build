app_sources += files(
  'weft-chart-canvas.c',
  'weft-choices.c',
  'weft-compare-view.c',
  'weft-flame-canvas.c',
  'weft-report-view.c',
  'weft-source-pane.c',
  'weft-statistics-view.c',
)
