study_sources = files(
  'analysis.c',
  'learned.c',
  'prior-curves.c',
  'rebuild.c',
  'remarks.c',
  'risk.c',
  'scene.c',
  'trials.c',
)
study_needs = [learners, bounds]
study = declare_dependency(
  link_with: static_library('study', study_sources, dependencies: study_needs),
  dependencies: study_needs,
)
