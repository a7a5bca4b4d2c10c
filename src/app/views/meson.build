app_sources += files(
  'weft-canvas-input.c',
  'weft-canvas.c',
  'weft-menu.c',
  'weft-switches.c',
  'weft-view.c',
)
