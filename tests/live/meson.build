clients = files('mock-compiler.c', '../dumps/graph-dump.c')

programs = {
  'listener': {'sources': clients},
  'live-window': {'sources': clients, 'window': true},
}
