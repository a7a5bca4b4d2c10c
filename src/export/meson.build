libweft_sources += files(
  'weft-info.c',
  'weft-json.c',
  'weft-output.c',
)
