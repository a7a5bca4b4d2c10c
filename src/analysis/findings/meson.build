libweft_sources += files(
  'weft-blame.c',
  'weft-critical-path.c',
  'weft-diagnosis.c',
  'weft-efficiency.c',
  'weft-habits.c',
  'weft-self-times.c',
  'weft-skew.c',
  'weft-verdicts.c',
  'weft-waiting-times.c',
  'weft-waits-inferred.c',
  'weft-waits.c',
  'weft-wording.c',
)
