app_sources += files(
  'weft-bookmark-popover.c',
  'weft-bookmarks.c',
  'weft-event-list.c',
  'weft-finder.c',
  'weft-marks.c',
  'weft-search-area.c',
  'weft-search-pane.c',
)
