app_sources += files(
  'weft-causality.c',
  'weft-files.c',
  'weft-job.c',
  'weft-session.c',
  'weft-settings.c',
)
