app_sources += files(
  'weft-frame-renderer.c',
  'weft-lane-actions.c',
  'weft-lane-canvas.c',
  'weft-lane-extract.c',
  'weft-lane-navigation.c',
  'weft-lane-rows.c',
  'weft-lane-state.c',
  'weft-lane-view.c',
  'weft-logical-view.c',
  'weft-timeline-view.c',
  'weft-transcript-list.c',
)
