app_sources += files(
  'weft-table-rows.c',
  'weft-table-widget.c',
  'weft-tables-view.c',
)
