libweft_sources += files(
  'weft-capture.c',
  'weft-connection.c',
  'weft-listen-options.c',
  'weft-listener.c',
)
