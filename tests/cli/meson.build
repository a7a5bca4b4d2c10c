programs = {
  'commands': {},
}
