programs = {
  'logical-view': {'window': true},
  'timeline-view': {'window': true},
}
