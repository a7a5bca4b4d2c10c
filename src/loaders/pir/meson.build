# Ř's recordings hold the same text, so their loader links this too.
pir_dep = declare_dependency(
  link_with: static_library('pir-text', 'pir-body.c', 'pir-graph.c',
    dependencies: libweft_dep,
    gnu_symbol_visibility: 'hidden',
  ),
)

sources = files('pir-loader.c')
deps = [pir_dep]
