sources = files(
  'r-events-loader.c',
  'r-events-timeline.c',
)
