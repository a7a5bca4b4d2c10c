app_sources += files(
  'weft-filter-popover.c',
  'weft-graph-actions.c',
  'weft-graph-browser.c',
  'weft-graph-canvas-input.c',
  'weft-graph-canvas.c',
  'weft-graph-inspector.c',
  'weft-graph-state.c',
  'weft-graph-view.c',
  'weft-outline-pane.c',
  'weft-save-graphs.c',
)
