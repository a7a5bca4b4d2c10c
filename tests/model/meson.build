programs = {
  'track': {},
}
