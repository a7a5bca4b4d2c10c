# What a loader needs to be built against an installed Weft.
header_subdir = 'weft-1'
source_dir = meson.project_source_root() / 'src'

# The compiler knows which of our headers those are. -MG passes over GLib's.
rule = run_command('env', '-C', source_dir, cc.cmd_array(), '-MM', '-MG', '-I.', 'plugin/weft-plugin.h', check: true)
foreach word : rule.stdout().split()
  if word.contains('/weft-')
    install_headers(source_dir / word, subdir: header_subdir / import('fs').parent(word))
  endif
endforeach

import('pkgconfig').generate(
  name: 'Weft',
  filebase: 'weft-1',
  description: 'For loaders of further trace formats',
  subdirs: header_subdir,
  requires: ['gio-2.0', 'gmodule-no-export-2.0'],
  libraries: ['-L${libdir}/weft', '-lweft-1'],
  variables: {'loaderdir': '${libdir}/weft/loaders'},
)
