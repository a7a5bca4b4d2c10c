project('weft', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'app.weft.Weft'

cc = meson.get_compiler('c')
i18n = import('i18n')

# The library is private, and finds its plugins and data by relative paths.
library_subdir = get_option('libdir') / 'weft'
loader_subdir = library_subdir / 'loaders'
prefix = get_option('prefix')
relative_path = [find_program('realpath'), '--canonicalize-missing', '--no-symlinks', '--relative-to']
datadir_from_library = run_command(relative_path, prefix / library_subdir,
  prefix / get_option('datadir'), check: true).stdout().strip()
program_rpath = '$ORIGIN' / run_command(relative_path, prefix / get_option('bindir'),
  prefix / library_subdir, check: true).stdout().strip()

config = configuration_data()
config.set_quoted('APPLICATION_ID', application_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('DATADIR_FROM_LIBRARY', datadir_from_library)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('G_LOG_DOMAIN', 'Weft')
config.set_quoted('WEFT_RESOURCES', '/weft/')
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-fno-semantic-interposition',
    '-ftree-vectorize',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wlogical-op',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)
add_project_link_arguments(cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'), language: 'c')

root_include = include_directories('.')

subdir('data')
if get_option('gui')
  subdir('ui')
endif
subdir('src')
subdir('data/shell')
subdir('po')

if get_option('tests')
  subdir('benchmarks')
  subdir('tests')
endif
