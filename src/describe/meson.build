libweft_sources += files(
  'weft-describe-calls.c',
  'weft-describe-causality.c',
  'weft-describe-events.c',
  'weft-describe-graphs.c',
  'weft-describe-links.c',
  'weft-describe-trace.c',
  'weft-describe.c',
  'weft-description.c',
)
