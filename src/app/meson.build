app_sources = files(
  'weft-application.c',
  'weft-conversions.c',
  'weft-live-bar.c',
  'weft-place.c',
  'weft-toolkit.c',
  'weft-window.c',
  'weft-workspace.c',
)

subdir('base')
subdir('findings')
subdir('graph')
subdir('lanes')
subdir('opening')
subdir('panel')
subdir('query')
subdir('search')
subdir('statistics')
subdir('tables')
subdir('views')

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
