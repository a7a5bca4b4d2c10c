installed = [manual_pages, translations, get_option('gui') ? [weft, desktop_files] : []]

programs = {
  'access': {'window': true},
  'installed': {'depends': installed},
  'manual': {},
  'remembering': {'window': true},
  'wayland': {'window': true},
}
