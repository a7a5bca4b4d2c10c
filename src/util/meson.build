libweft_sources += files(
  'weft-arena.c',
  'weft-decimal.c',
  'weft-error.c',
  'weft-format.c',
  'weft-id-map.c',
  'weft-id-table.c',
  'weft-install.c',
  'weft-interner.c',
  'weft-key-table.c',
  'weft-keyed-rows.c',
  'weft-parallel.c',
  'weft-path-tree.c',
  'weft-text-store.c',
  'weft-vector.c',
)
libweft_deps += dependency('libzstd')
