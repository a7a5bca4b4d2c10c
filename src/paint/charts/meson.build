libweft_sources += files(
  'weft-chart-bars.c',
  'weft-chart-matrix.c',
  'weft-chart-points.c',
  'weft-chart.c',
  'weft-flame.c',
)
