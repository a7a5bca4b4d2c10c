libweft_sources += files(
  'weft-info.c',
  'weft-json.c',
  'weft-output.c',
  'weft-picture.c',
  'weft-table-writer.c',
)
libweft_deps += dependency('libpng')
