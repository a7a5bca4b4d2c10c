app_sources += files(
  'weft-blank-model.c',
  'weft-canvas-input.c',
  'weft-canvas.c',
  'weft-line-list.c',
  'weft-line-row.c',
  'weft-menu.c',
  'weft-switches.c',
  'weft-toolbar.c',
  'weft-view.c',
)
