otf2_test = {
  'sources': files('lane-dump.c', 'scratch-archive.c'),
  'dependencies': dependency('otf2'),
}

programs = {
  'otf': { 'sources': files('lane-dump.c') },
  'otf2': otf2_test,
  'otf2-damage': otf2_test,
  'otf2-extract': { 'sources': files('lane-dump.c') },
}
