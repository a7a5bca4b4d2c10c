app_sources += files(
  'weft-flame-canvas.c',
  'weft-statistics-view.c',
)
