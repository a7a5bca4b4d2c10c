libweft_sources += files(
  'weft-graph-boxes.c',
  'weft-graph-colours.c',
  'weft-graph-curve.c',
  'weft-graph-hit.c',
  'weft-graph-map.c',
  'weft-graph-navigate.c',
  'weft-graph-painter.c',
  'weft-graph-pen.c',
  'weft-graph-picture.c',
  'weft-graph-viewport.c',
)
