app_sources += files(
  'weft-cache-dialog.c',
  'weft-opening.c',
  'weft-option-bar.c',
  'weft-option-editor.c',
  'weft-options-dialog.c',
  'weft-recent.c',
  'weft-start-page.c',
  'weft-watch.c',
)
