scripted = {'sources': files('script.c')}

programs = {
  'critical-path': scripted,
  'findings': scripted,
  'recorded-findings': {
    'sources': files('../otf/lane-dump.c', '../otf/scratch-archive.c'),
    'dependencies': dependency('otf2'),
  },
  'findings-in-window': scripted + {'window': true},
}
