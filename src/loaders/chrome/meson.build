sources = files(
  'chrome-events.c',
  'chrome-extension.c',
  'chrome-json.c',
  'chrome-loader.c',
  'chrome-pairs.c',
  'chrome-threads.c',
  'chrome-values.c',
  'chrome-words.c',
  'chrome-writer.c',
)
deps = [dependency('yajl', version: '>= 2.1')]
