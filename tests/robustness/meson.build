samples = files('samples.c')

programs = {
  'cuts': { 'sources': samples },
  'limits': {},
  'ordinary-files': { 'sources': samples },
  # GTK's text view and file chooser leak under such input. The test counts sessions and traces itself.
  'random-input': { 'window': true, 'env': { 'ASAN_OPTIONS': 'detect_leaks=0' } },
}
