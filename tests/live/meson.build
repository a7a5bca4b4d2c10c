mock_compiler = files('mock-compiler.c')

programs = {
  'listener': {'sources': [mock_compiler, files('../dumps/graph-dump.c')]},
}
