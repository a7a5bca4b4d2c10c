programs = {
  'calql': { 'sources': files('run-query.c'), 'dependencies': dependency('yajl') },
  'scan': { 'sources': files('run-query.c') },
}
