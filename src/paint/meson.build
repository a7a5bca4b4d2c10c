libweft_sources += files(
  'weft-contrast.c',
  'weft-function-label.c',
  'weft-legend.c',
  'weft-palette.c',
  'weft-raster.c',
  'weft-text.c',
)
libweft_deps += dependency('pangocairo')

subdir('graph')
subdir('lanes')
subdir('charts')
