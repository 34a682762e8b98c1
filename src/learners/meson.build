# In the order of the menu. Each is NAME.c, which defines bl_learner_NAME.
learner_names = [
  'svm',
  'perceptron',
  'box-perceptron',
  'ensemble',
  'knn',
  'condensed-nn',
  'parzen',
  'halving',
  'rvm',
]

learners_sources = files(
  'fit.c',
  'knn-compression.c',
  'learner.c',
  'neighbour-vote.c',
  'perceptron-rule.c',
  'row-cache.c',
  'rvm-model.c',
  'sites.c',
  'svm-dual.c',
  'svm-pivot.c',
  'svm-smo.c',
  'svm-solver.c',
)
learner_list = ''
foreach name : learner_names
  learners_sources += files(name + '.c')
  learner_list += ' X(@0@)'.format(name.underscorify())
endforeach
configure_file(output: 'learner-list.h', configuration: {'BL_LEARNERS(X)': learner_list})

learners_needs = [core]
learners = declare_dependency(
  link_with: static_library('learners', learners_sources, dependencies: learners_needs),
  dependencies: learners_needs,
)
