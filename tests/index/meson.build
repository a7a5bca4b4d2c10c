subdir('plugin')

index_test = {'sources': files('answers.c'), 'dependencies': fragile_dep, 'depends': fragile_loader}

programs = {
  'cache': index_test,
  'index': index_test,
  'index-faults': index_test,
  'index-window': index_test + {'window': true},
  'spill': {'dependencies': fuzz_targets},
}
if mpi_dep.found()
  programs += {'index-mpi': index_test + {'depends': weft_mpi}}
endif
