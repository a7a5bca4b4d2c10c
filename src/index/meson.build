libweft_sources += files(
  'weft-cache.c',
  'weft-directory.c',
  'weft-index-places.c',
  'weft-index.c',
  'weft-launch.c',
  'weft-open.c',
  'weft-part-file.c',
  'weft-reader.c',
  'weft-survey.c',
)
libweft_sources += vcs_tag(
  command: [
    find_program(meson.project_source_root() / 'build-aux/digest-sources').full_path(),
    'analysis', 'index', 'loaders', 'loading', 'model', 'util',
  ],
  input: 'weft-index-version.h.in',
  output: 'weft-index-version.h',
)
libweft_deps += dependency('gio-unix-2.0')
