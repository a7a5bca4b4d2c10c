samples_dir = meson.current_source_dir() / 'samples'
install_subdir('samples', install_dir: get_option('datadir') / 'weft')
meson.add_devenv({'WEFT_SAMPLES_DIR': samples_dir})

install_subdir('weftrecorder', install_dir: get_option('datadir') / 'weft', exclude_files: '.lintr')
if get_option('gui')
  subdir('desktop')
endif
