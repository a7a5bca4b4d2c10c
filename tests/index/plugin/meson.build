fragile_loader = shared_module('fragile', 'fragile-loader.c', name_prefix: '', dependencies: libweft_dep)
fragile_dep = declare_dependency(
  compile_args: '-DFRAGILE_LOADER_FOLDER="@0@"'.format(meson.current_build_dir()),
)
