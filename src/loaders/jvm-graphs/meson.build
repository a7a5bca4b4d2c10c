# Not a plugin: what the loaders of IGV XML and of BGV both know about C2 and Graal.
jvm_graph_sources = files('c2.c', 'classifier.c', 'graal.c')
