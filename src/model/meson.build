libweft_sources += files(
  'weft-builder-reports.c',
  'weft-builder-team.c',
  'weft-builder.c',
  'weft-call-tree.c',
  'weft-catalog-cache.c',
  'weft-catalog.c',
  'weft-category.c',
  'weft-contents-coding.c',
  'weft-contents.c',
  'weft-finding.c',
  'weft-navigate.c',
  'weft-profile.c',
  'weft-property.c',
  'weft-ref.c',
  'weft-renumbering.c',
  'weft-string-cache.c',
  'weft-table.c',
  'weft-trace-coding.c',
  'weft-trace.c',
  'weft-transcript.c',
)

subdir('graphs')
subdir('lanes')
subdir('records')
