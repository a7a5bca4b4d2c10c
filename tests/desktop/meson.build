programs = {
  'remembering': {'window': true},
}
