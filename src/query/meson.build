libweft_sources += files(
  'weft-aggregator.c',
  'weft-groups.c',
  'weft-lets.c',
  'weft-literals.c',
  'weft-matcher.c',
  'weft-query-hints.c',
  'weft-query.c',
  'weft-query-run.c',
  'weft-record-list.c',
  'weft-record-tree.c',
  'weft-shortlist.c',
)

subdir('sinks')
