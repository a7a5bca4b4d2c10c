sources = files(
  'otf2-calling-contexts.c',
  'otf2-communication.c',
  'otf2-definitions.c',
  'otf2-events.c',
  'otf2-extract.c',
  'otf2-framing.c',
  'otf2-lanes.c',
  'otf2-loader.c',
  'otf2-location.c',
  'otf2-markers.c',
  'otf2-operations.c',
  'otf2-record.c',
  'otf2-regions.c',
  'otf2-stand-in.c',
  'otf2-threads.c',
)
deps = [dependency('otf2', version: '>= 3.0')]
