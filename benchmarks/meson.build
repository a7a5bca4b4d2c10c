# Generators of inputs. A script finds them in harness.BUILD.
shapes = files('traces/extremes.c', 'traces/halo.c', 'traces/irregular.c', 'traces/run.c')
generate_trace = executable('generate-trace',
  shapes,
  files('traces/generate-trace.c', 'traces/otf-writer.c', 'traces/otf2-writer.c'),
  dependencies: [dependency('glib-2.0'), dependency('otf2'), cc.find_library('m')],
)
recipe_loader = shared_module('recipe', shapes, 'traces/recipe-loader.c',
  name_prefix: '',
  dependencies: libweft_dep,
  gnu_symbol_visibility: 'hidden',
)

measure_ranges = executable('measure-ranges', 'traces/measure-ranges.c', dependencies: libweft_dep)
measure_graphs = executable('measure-graphs', 'graphs/measure-graphs.c', dependencies: libweft_dep)
measure_first_graph = executable('measure-first-graph', 'graphs/measure-first-graph.c',
  dependencies: libweft_dep,
)

scan_json = executable('scan-json', 'scan-json.c', dependencies: dependency('yajl'))

# From NAME, for the script NAME.py, to what it runs besides weft-cli.
benchmarks = {
  'diagnose': [generate_trace],
  'draw-graphs': [measure_graphs],
  'linearity': [],
  'indexes': [generate_trace, weft_mpi],
  'logical-time': [generate_trace],
  'load-graphs': [measure_first_graph],
  'queries': [generate_trace],
  'render-traces': [generate_trace],
  'rir-recordings': [],
  'text-traces': [scan_json],
  'statistics-of-traces': [generate_trace, measure_ranges],
}

if get_option('gui')
  measure_frames = executable('measure-frames', 'window/measure-frames.c', 'window/frame-timer.c',
    dependencies: app_dep,
  )
  measure_graph_view = executable('measure-graph-view', 'window/measure-graph-view.c', 'window/frame-timer.c',
    dependencies: app_dep,
  )
  benchmarks += {'frames': [recipe_loader, measure_frames, measure_graph_view]}
  benchmarks += {
    'launch': [
      executable('first-frame', 'window/first-frame.c', dependencies: app_dep),
      executable('empty-window', 'window/empty-window.c', dependencies: dependency('libadwaita-1')),
    ],
  }
endif

foreach name, programs : benchmarks
  benchmark(name, find_program('python3'),
    args: files(name + '.py'),
    env: {
      'PYTHONDONTWRITEBYTECODE': '1',
      'GSETTINGS_BACKEND': 'memory',
      # Without this, every round after the first would read the index that the first has left.
      'WEFT_CACHE_LIMIT': '0',
      'XDG_CACHE_HOME': meson.current_build_dir() / 'user',
      'XDG_CONFIG_HOME': meson.current_build_dir() / 'user',
      'XDG_DATA_HOME': meson.current_build_dir() / 'user',
      'XDG_STATE_HOME': meson.current_build_dir() / 'user',
      'WEFT_BENCHMARK_BUILD': meson.current_build_dir(),
      'WEFT_CLI': weft_cli.full_path(),
    },
    depends: [weft_cli, weft_reader, loaders, programs],
    timeout: 1800,
    verbose: true,
  )
endforeach
