gio_dep = dependency('gio-2.0', version: '>= 2.74')

# Each folder adds its files and its libraries, in the order that includes may run.
libweft_sources = []
libweft_deps = [gio_dep, cc.find_library('m')]

subdir('util')
subdir('model')
subdir('loading')
subdir('live')
subdir('graph')
subdir('analysis')
subdir('index')
subdir('search')
subdir('statistics')
subdir('describe')
subdir('paint')
subdir('export')
subdir('query')

libweft = shared_library('weft-1', libweft_sources,
  dependencies: libweft_deps,
  include_directories: root_include,
  install: true,
  install_dir: library_subdir,
)

libweft_dep = declare_dependency(
  link_with: libweft,
  dependencies: libweft_deps,
  include_directories: [root_include, include_directories('.')],
)

subdir('plugin')
subdir('loaders')
subdir('cli')

# The library finds these two beside itself.
weft_reader = executable('weft-reader', 'index/weft-reader-main.c',
  dependencies: libweft_dep,
  install: true,
  install_dir: library_subdir,
  install_rpath: '$ORIGIN',
)

mpi_dep = dependency('mpi', language: 'c', required: get_option('mpi'))
weft_mpi = not mpi_dep.found() ? [] : shared_module('weft-mpi', 'index/weft-mpi.c',
  name_prefix: '',
  dependencies: [libweft_dep, mpi_dep.as_system()],
  install: true,
  install_dir: library_subdir,
  install_rpath: '$ORIGIN',
)

if get_option('gui')
  # Beside the library, the schema is found under any prefix and in the build tree.
  compiled_schema = custom_target(
    output: 'gschemas.compiled',
    command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', schema_dir],
    depend_files: schema,
    install: true,
    install_dir: library_subdir,
  )
  subdir('app')
endif

# All that it takes to run Weft, without the tests and the benchmarks.
alias_target('programs', weft_cli, weft_reader, weft_mpi, loaders, get_option('gui') ? weft : [])
