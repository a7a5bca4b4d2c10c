sources = files(
  'r-reader.c',
  'r-stream.c',
  'rir-compilations.c',
  'rir-csv-reader.c',
  'rir-csv-rows.c',
  'rir-csv-writer.c',
  'rir-decoder.c',
  'rir-deopts.c',
  'rir-event.c',
  'rir-loader.c',
  'rir-print.c',
  'rir-stream.c',
  'rir-summary.c',
  'rir-timeline.c',
)
deps = [pir_dep, cc.find_library('csv', has_headers: ['csv.h'])]
