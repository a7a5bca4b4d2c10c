samples = files('samples.c')

programs = {
  'cuts': { 'sources': samples },
  'limits': {},
  'ordinary-files': { 'sources': samples },
  'random-input': { 'window': true },
}
