text_test = { 'sources': files('text-test.c') }

programs = {
  'chrome': text_test,
  'chrome-export': text_test,
  'decimal': {},
  'options-window': { 'window': true },
  'paje': text_test,
  'shiviz': text_test,
}
