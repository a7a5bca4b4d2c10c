app_sources += files(
  'weft-diagnosis-bar.c',
  'weft-diagnostician.c',
  'weft-finding-list.c',
)
