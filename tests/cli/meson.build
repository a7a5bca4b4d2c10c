programs = {
  'answers': {},
  'commands': {},
}
