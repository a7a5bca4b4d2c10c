programs = {
  'compare': {'window': true, 'sources': files('random-calls.c')},
  'counter-controls': {'window': true, 'sources': files('random-calls.c')},
  'devices': {'sources': files('random-calls.c')},
  'path-tree': {},
  'range-view': {'window': true},
  'reports': {'sources': files('random-calls.c')},
  'search': {'sources': files('random-calls.c')},
  'search-pane': {'window': true},
  'source': {'window': true, 'sources': files('random-calls.c')},
  'stats-command': {},
}
