libweft_sources += files(
  'weft-cells.c',
  'weft-json-sink.c',
  'weft-json-split-sink.c',
  'weft-json-text.c',
  'weft-line-sinks.c',
  'weft-sink.c',
  'weft-stream-sink.c',
  'weft-table-sink.c',
  'weft-tree-sink.c',
)
