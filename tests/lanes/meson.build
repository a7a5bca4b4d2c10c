programs = {
  'plot': {},
}
