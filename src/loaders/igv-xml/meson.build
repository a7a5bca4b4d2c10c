expat_dep = dependency('expat')

sources = jvm_graph_sources + files('grammar.c', 'igv-xml.c', 'mender.c', 'reader.c', 'tokenizer.c')
deps = [expat_dep]
if cc.has_function('XML_SetReparseDeferralEnabled', dependencies: expat_dep)
  deps += declare_dependency(compile_args: '-DHAVE_XML_REPARSE_DEFERRAL')
endif
