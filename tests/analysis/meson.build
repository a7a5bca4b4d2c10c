programs = {
  'causality': {},
  'clock-repair': {},
}
