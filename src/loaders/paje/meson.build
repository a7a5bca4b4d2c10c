sources = files(
  'paje-containers.c',
  'paje-events.c',
  'paje-loader.c',
  'paje-syntax.c',
)
