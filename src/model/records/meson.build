libweft_sources += files(
  'weft-cursor.c',
  'weft-dictionary.c',
  'weft-field.c',
  'weft-projection.c',
  'weft-scan-graphs.c',
  'weft-scan-lanes.c',
  'weft-scan.c',
)
