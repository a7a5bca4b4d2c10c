dumping = {'sources': files('graph-dump.c')}

programs = {
  'bgv': dumping,
  'dump-folders': dumping,
  'graph-diff': dumping,
  'igv-writer': dumping,
  'igv-xml': dumping,
}
