cli_sources = files(
  'main.c',
  'weft-cli-diff.c',
  'weft-cli-list.c',
  'weft-cli-listen.c',
  'weft-cli-query.c',
  'weft-cli-render-statistics.c',
  'weft-cli-stats.c',
  'weft-cli-subject.c',
  'weft-cli-table.c',
  'weft-cli.c',
  'weft-cli-export.c',
  'weft-cli-graph.c',
  'weft-cli-info.c',
  'weft-cli-render-graph.c',
  'weft-cli-render-lanes.c',
  'weft-cli-render.c',
)

weft_cli = executable('weft-cli', cli_sources,
  dependencies: [libweft_dep, dependency('gio-unix-2.0')],
  install: true,
  install_rpath: program_rpath,
)
