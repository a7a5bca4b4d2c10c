libweft_sources += files(
  'weft-causes.c',
  'weft-clock-drift.c',
  'weft-clock-repair.c',
  'weft-clock-shifts.c',
  'weft-clusters.c',
  'weft-cone.c',
  'weft-logical.c',
  'weft-stages.c',
  'weft-steps.c',
  'weft-sweep.c',
)

subdir('findings')
