programs = {
  'logical-view': {'window': true},
  'tables': {'window': true},
  'timeline-view': {'window': true},
}
