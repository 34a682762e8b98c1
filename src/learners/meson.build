# In the order of the menu. Each is a file that defines bl_learner_NAME, where NAME is the file's.
learner_files = [
  'svm/svm',
  'shapes/rectangle',
  'shapes/hull',
  'shapes/best-line',
  'perceptron/perceptron',
  'perceptron/box-perceptron',
  'perceptron/ensemble',
  'neighbours/knn',
  'neighbours/condensed-nn',
  'boosting/boost',
  'parzen',
  'halving',
  'rvm/rvm',
  'gibbs/gibbs',
  'network',
  'balls/balls',
]

learners_sources = files(
  'balls/ball-search.c',
  'boosting/stumps.c',
  'configuration.c',
  'first-points.c',
  'fit.c',
  'gibbs/line-prior.c',
  'learner.c',
  'neighbours/knn-compression.c',
  'neighbours/neighbour-vote.c',
  'neighbours/site-graph.c',
  'neighbours/sites.c',
  'neighbours/touching-cells.c',
  'perceptron/member-vote.c',
  'perceptron/perceptron-rule.c',
  'perceptron/running-margins.c',
  'pick.c',
  'rvm/rvm-model.c',
  'shapes/enclosure.c',
  'svm/svm-copies.c',
  'svm/svm-dual.c',
  'svm/svm-interior.c',
  'svm/svm-newton.c',
  'svm/svm-pivot.c',
  'svm/svm-smo.c',
  'svm/svm-solver.c',
  'svm/svm-working-set.c',
  'train.c',
)
learner_list = ''
foreach file : learner_files
  learners_sources += files(file + '.c')
  learner_list += ' X(@0@)'.format(file.split('/')[-1].underscorify())
endforeach
configure_file(output: 'learner-list.h', configuration: {'BL_LEARNERS(X)': learner_list})

learners_needs = [core]
learners = declare_dependency(
  link_with: static_library('learners', learners_sources, dependencies: learners_needs),
  dependencies: learners_needs,
)
