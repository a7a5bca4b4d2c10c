programs = {
  'graph-view': {'window': true},
  'deopts': {'window': true},
  'logical-view': {'window': true},
  'query-view': {'window': true},
  'statistics-view': {'window': true},
  'tables': {'window': true},
  'timeline-view': {'window': true},
}
