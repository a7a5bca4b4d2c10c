datadir = get_option('datadir')

# AppStream takes screenshots only from the web, so they are commented out until they have a home.
screenshot_url = get_option('screenshot_url')
names = {
  'APPLICATION_ID': application_id,
  'SETTINGS_PATH': '/@0@/'.format(application_id.replace('.', '/')),
  'SCREENSHOT_URL': screenshot_url,
  'IF_SCREENSHOTS': screenshot_url == '' ? '<!--' : '',
  'END_IF': screenshot_url == '' ? '-->' : '',
}

# Weft reads its own compiled copy. The installed schema is for `gsettings` and dconf Editor.
schema_dir = meson.current_build_dir()
schema = configure_file(
  input: 'weft.gschema.xml.in',
  output: application_id + '.gschema.xml',
  configuration: names,
  install_dir: datadir / 'glib-2.0' / 'schemas',
)

desktop_files = [
  i18n.merge_file(
    input: configure_file(input: 'weft.desktop.in', output: '@PLAINNAME@', configuration: names),
    output: application_id + '.desktop',
    type: 'desktop',
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / 'applications',
  ),
  i18n.merge_file(
    input: configure_file(input: 'weft.metainfo.xml.in', output: '@PLAINNAME@', configuration: names),
    output: application_id + '.metainfo.xml',
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / 'metainfo',
  ),
]

install_data('weft-mime.xml',
  rename: application_id + '.xml',
  install_dir: datadir / 'mime' / 'packages',
)
install_data('weft.svg',
  rename: application_id + '.svg',
  install_dir: datadir / 'icons' / 'hicolor' / 'scalable' / 'apps',
)
install_data('weft-symbolic.svg',
  rename: application_id + '-symbolic.svg',
  install_dir: datadir / 'icons' / 'hicolor' / 'symbolic' / 'apps',
)

import('gnome').post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
