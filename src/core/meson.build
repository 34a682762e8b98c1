core_sources = files(
  'classifier.c',
  'error.c',
  'expansion.c',
  'field.c',
  'frame.c',
  'kdtree.c',
  'kernel.c',
  'paths.c',
  'polynomial.c',
  'random.c',
  'sample.c',
  'settings.c',
  'source.c',
  'vector.c',
  'voronoi.c',
)
core_needs = [base]
core = declare_dependency(
  link_with: static_library('core', core_sources, dependencies: core_needs),
  dependencies: core_needs,
)
