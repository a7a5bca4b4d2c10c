libweft_sources += files(
  'weft-criteria.c',
  'weft-term.c',
)
