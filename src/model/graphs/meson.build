libweft_sources += files(
  'weft-graph-builder.c',
  'weft-graph-coding.c',
  'weft-graph-labels.c',
  'weft-graph-set.c',
  'weft-graph-store.c',
)
