libweft_sources += files(
  'weft-arena.c',
  'weft-error.c',
  'weft-format.c',
  'weft-interner.c',
  'weft-parallel.c',
  'weft-vector.c',
)
