r_test = { 'sources': files('r-test.c') }

programs = {
  'pir': r_test,
  'r-events': r_test,
  'rir-csv': r_test,
  'rir-stream': r_test,
  'rir-timeline': r_test,
  'rprof': r_test,
}
