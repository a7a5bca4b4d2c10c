libweft_sources += files(
  'weft-criteria.c',
  'weft-event-table.c',
  'weft-hits.c',
  'weft-term.c',
)
