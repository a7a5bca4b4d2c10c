app_sources += files(
  'weft-query-editor.c',
  'weft-query-history.c',
  'weft-query-job.c',
  'weft-query-view.c',
)
