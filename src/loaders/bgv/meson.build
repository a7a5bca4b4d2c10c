sources = jvm_graph_sources + files('bgv.c', 'body.c', 'bytecodes.c', 'cursor.c', 'inlining.c', 'labels.c', 'pool.c')
