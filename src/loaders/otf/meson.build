sources = files(
  'otf-communication.c',
  'otf-definitions.c',
  'otf-events.c',
  'otf-file.c',
  'otf-instants.c',
  'otf-key-values.c',
  'otf-loader.c',
  'otf-processes.c',
  'otf-syntax.c',
)
