fuzz_targets = declare_dependency(
  link_with: static_library('fuzz-targets', 'bundle.c', 'targets.c', 'tour.c', dependencies: test_dep),
)

fuzzer_main = static_library('fuzzer-main', 'fuzzer.c', dependencies: test_dep)

# Only in the build that build-aux/fuzz sets up.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  runtime = 'libclang_rt.fuzzer_no_main-@0@.a'.format(host_machine.cpu_family())
  executable('fuzzer',
    link_whole: fuzzer_main,
    dependencies: [fuzz_targets, test_dep],
    link_args: [run_command(cc, '-print-file-name=' + runtime, check: true).stdout().strip(), '-lstdc++'],
    export_dynamic: true,
  )
endif

programs = {
  'sweep': { 'dependencies': fuzz_targets },
}
