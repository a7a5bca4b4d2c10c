programs = {
  'loading': {},
  'matching': {},
  'table': {},
  'track': {},
}
