libweft_sources += files(
  'weft-diagnosis-writer.c',
  'weft-graph-export.c',
  'weft-igv-writer.c',
  'weft-info.c',
  'weft-json.c',
  'weft-messages.c',
  'weft-output.c',
  'weft-picture.c',
  'weft-table-writer.c',
)
libweft_deps += dependency('libpng')
