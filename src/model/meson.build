libweft_sources += files(
  'weft-builder.c',
  'weft-call-tree.c',
  'weft-catalog-cache.c',
  'weft-catalog.c',
  'weft-category.c',
  'weft-contents.c',
  'weft-finding.c',
  'weft-navigate.c',
  'weft-profile.c',
  'weft-property.c',
  'weft-ref.c',
  'weft-string-cache.c',
  'weft-table.c',
  'weft-trace.c',
  'weft-transcript.c',
)

subdir('graphs')
subdir('lanes')
subdir('records')
