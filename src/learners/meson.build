learners_sources = files(
  'box-perceptron.c',
  'condensed-nn.c',
  'ensemble.c',
  'fit.c',
  'halving.c',
  'knn-compression.c',
  'knn.c',
  'learner.c',
  'neighbour-vote.c',
  'parzen.c',
  'perceptron-rule.c',
  'perceptron.c',
  'row-cache.c',
  'rvm-model.c',
  'rvm.c',
  'sites.c',
  'svm-dual.c',
  'svm-pivot.c',
  'svm-smo.c',
  'svm-solver.c',
  'svm.c',
)
learners_needs = [core]
learners = declare_dependency(
  link_with: static_library('learners', learners_sources, dependencies: learners_needs),
  dependencies: learners_needs,
)
