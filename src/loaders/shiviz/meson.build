sources = files(
  'shiviz-clock.c',
  'shiviz-execution.c',
  'shiviz-layouts.c',
  'shiviz-loader.c',
  'shiviz-order.c',
  'shiviz-pattern.c',
)
