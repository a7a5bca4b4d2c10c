# A loader's folder sets `sources` and `deps`, and becomes one plugin.
loader_ids = [
  'bgv',
  'caliper',
  'chrome',
  'igv-xml',
  'otf',
  'otf2',
  'paje',
  'pir',
  'r-events',
  'rir-recording',
  'rprof',
  'shiviz',
]

subdir('jvm-graphs')

loaders = []
foreach id : loader_ids
  deps = []
  subdir(id)
  loaders += shared_module(id, sources,
    name_prefix: '',
    dependencies: [libweft_dep, deps],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: loader_subdir,
    install_rpath: '$ORIGIN/..',
  )
endforeach
