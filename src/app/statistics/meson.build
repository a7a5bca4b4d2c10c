app_sources += files(
  'weft-chart-canvas.c',
  'weft-choices.c',
  'weft-flame-canvas.c',
  'weft-report-view.c',
  'weft-statistics-view.c',
)
