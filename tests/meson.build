test_env = environment({
  'GIO_MODULE_DIR': '/nonexistent',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  'MALLOC_CHECK_': '2',
  'TSAN_OPTIONS': 'halt_on_error=1:ignore_noninstrumented_modules=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'WEFT_SAMPLES_DIR': samples_dir,
})

glib_ordering = shared_module('glib-ordering', 'support/glib-ordering.c',
  dependencies: gio_dep,
  include_directories: root_include,
  override_options: ['b_sanitize=none'],
)
if get_option('b_sanitize') == 'thread'
  test_env.set('LD_PRELOAD', glib_ordering.full_path())
endif
if get_option('b_sanitize') != 'none'
  meson.add_devenv(test_env)
endif

# A run by hand, without this, tries other random cases.
seed = ['--seed=R02S5eed5eed5eed5eed5eed5eed5eed5eed']

test_support = static_library('weft-test',
  files(
    'support/weft-test-program.c',
    'support/weft-test.c',
  ),
  c_args: [
    '-DWEFT_TEST_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    '-DWEFT_TEST_CLI="@0@"'.format(weft_cli.full_path()),
  ],
  dependencies: libweft_dep,
)
test_dep = declare_dependency(
  link_with: test_support,
  include_directories: include_directories('.'),
  dependencies: libweft_dep,
)

if get_option('gui')
  with_display = find_program('support/with-display')
  window_test_dep = declare_dependency(
    link_with: static_library('weft-test-window', 'support/weft-test-window.c',
      dependencies: [test_dep, app_deps],
    ),
    dependencies: app_dep,
  )
endif

# Each folder is a suite. It sets `programs`, a dictionary from NAME, for test-NAME.c, to a
# dictionary of its further `sources`, `dependencies`, `depends` and `env`, and `window` if it drives the real window.
suites = [
  'analysis',
  'cli',
  'lanes',
  'caliper',
  'graph-view',
  'desktop',
  'dumps',
  'findings',
  'fuzz',
  'index',
  'live',
  'model',
  'otf',
  'query',
  'r',
  'robustness',
  'text',
  'statistics',
  'window',
]

foreach suite : suites
  subdir(suite)
  foreach name, extra : programs
    drives_window = extra.get('window', false)
    if drives_window and not get_option('gui')
      continue
    endif

    program = executable('test-' + name, suite / 'test-@0@.c'.format(name), extra.get('sources', []),
      dependencies: [test_dep, extra.get('dependencies', []), drives_window ? window_test_dep : []],
    )
    env = test_env
    foreach key, value : extra.get('env', {})
      env.set(key, value)
    endforeach

    test(name, drives_window ? with_display : program,
      args: (drives_window ? [program] : []) + seed,
      is_parallel: not drives_window,
      suite: suite,
      protocol: 'tap',
      env: env,
      depends: [loaders, weft_cli, weft_reader, glib_ordering, extra.get('depends', [])],
      timeout: 180,
    )
  endforeach
endforeach
