programs = {
  'plot': {},
  'sheets': {},
}
