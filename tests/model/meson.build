programs = {
  'table': {},
  'track': {},
}
