bounds_sources = files(
  'bound.c',
  'coefficients.c',
  'compression.c',
  'conditions.c',
  'explain.c',
  'later.c',
  'margin-search.c',
  'margins.c',
  'mistakes.c',
  'tails.c',
)
bounds_needs = [core]
bounds = declare_dependency(
  link_with: static_library('bounds', bounds_sources, dependencies: bounds_needs),
  dependencies: bounds_needs,
)
