shell_programs = {'weft-cli': weft_cli} + (get_option('gui') ? {'weft': weft} : {})

manual_pages = []
foreach name, program : shell_programs
  install_data('weft.bash',
    rename: name,
    install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  )

  if meson.can_run_host_binaries()
    manual_pages += custom_target(
      input: name + '.1.in',
      output: name + '.1',
      command: [find_program('fill-in-help.py'), '@INPUT@', program, meson.project_version()],
      depends: loaders,
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endif
endforeach
