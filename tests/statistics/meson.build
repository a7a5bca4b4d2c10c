programs = {
  'range-view': {'window': true},
  'reports': {'sources': files('random-calls.c')},
  'stats-command': {},
}
