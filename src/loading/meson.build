libweft_sources += files(
  'weft-archive-folder.c',
  'weft-feed.c',
  'weft-gunzip.c',
  'weft-file-reports.c',
  'weft-inputs.c',
  'weft-lines.c',
  'weft-load.c',
  'weft-loader-options.c',
  'weft-option.c',
  'weft-origin.c',
  'weft-overwriting.c',
  'weft-registry.c',
  'weft-source.c',
  'weft-unpacker.c',
  'weft-utf16.c',
)
libweft_deps += [
  dependency('gmodule-no-export-2.0'),
  dependency('libarchive'),
  dependency('zlib'),
]
