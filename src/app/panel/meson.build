app_sources += files(
  'weft-fact-row.c',
  'weft-listing-window.c',
  'weft-property-panel.c',
)
