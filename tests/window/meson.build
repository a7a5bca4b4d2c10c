programs = {
  'graph-view': {'window': true},
  'logical-view': {'window': true},
  'tables': {'window': true},
  'timeline-view': {'window': true},
}
