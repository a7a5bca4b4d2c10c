sources = files(
  'rprof-loader.c',
  'rprof-sample.c',
  'rprof-totals.c',
)
