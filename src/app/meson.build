app_sources = files(
  'weft-application.c',
  'weft-canvas-input.c',
  'weft-canvas.c',
  'weft-causality.c',
  'weft-fact-row.c',
  'weft-files.c',
  'weft-finding-list.c',
  'weft-job.c',
  'weft-listing-window.c',
  'weft-live-bar.c',
  'weft-menu.c',
  'weft-opening.c',
  'weft-option-bar.c',
  'weft-option-editor.c',
  'weft-options-dialog.c',
  'weft-place.c',
  'weft-property-panel.c',
  'weft-recent.c',
  'weft-save-graphs.c',
  'weft-session.c',
  'weft-settings.c',
  'weft-start-page.c',
  'weft-switches.c',
  'weft-transcript-list.c',
  'weft-view.c',
  'weft-watch.c',
  'weft-window.c',
  'weft-workspace.c',
)

subdir('findings')
subdir('graph')
subdir('lanes')
subdir('query')
subdir('search')
subdir('statistics')
subdir('tables')

app_deps = [
  libweft_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

# The tests and the benchmarks run the real window, so all but main() is a library.
app_dep = declare_dependency(
  link_whole: static_library('weft-app', app_sources, app_resources, dependencies: app_deps),
  dependencies: app_deps,
  sources: compiled_schema,
)

weft = executable('weft', 'main.c',
  dependencies: app_dep,
  install: true,
  install_rpath: program_rpath,
)
