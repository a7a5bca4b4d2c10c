names = {
  'APPLICATION_ID': application_id,
  'SETTINGS_PATH': '/@0@/'.format(application_id.replace('.', '/')),
}

# Weft reads its own compiled copy. The installed schema is for `gsettings` and dconf Editor.
schema_dir = meson.current_build_dir()
schema = configure_file(
  input: 'weft.gschema.xml.in',
  output: application_id + '.gschema.xml',
  configuration: names,
  install_dir: get_option('datadir') / 'glib-2.0' / 'schemas',
)
