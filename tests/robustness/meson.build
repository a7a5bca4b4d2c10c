samples = files('samples.c')

programs = {
  'cuts': { 'sources': samples },
  'ordinary-files': { 'sources': samples },
}
