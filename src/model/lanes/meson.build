libweft_sources += files(
  'weft-clock.c',
  'weft-column.c',
  'weft-endpoint-builder.c',
  'weft-grid.c',
  'weft-lane-builder.c',
  'weft-lane-coding.c',
  'weft-lane.c',
  'weft-matching-collectives.c',
  'weft-matching-visits.c',
  'weft-matching.c',
  'weft-track-builder.c',
  'weft-track.c',
)
