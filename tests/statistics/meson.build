programs = {
  'range-view': {'window': true},
  'reports': {'sources': files('random-calls.c')},
  'search': {'sources': files('random-calls.c')},
  'search-pane': {'window': true},
  'stats-command': {},
}
