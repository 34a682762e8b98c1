support = declare_dependency(link_with: static_library('support', 'support.c', dependencies: core))

# Each test links one layer and those below it.
suites = {
  'core': [core],
  'bounds': [bounds],
  'learners': [learners],
  'contract': [learners],
  'study': [study],
}

libsvm = cc.find_library('svm', has_headers: ['libsvm/svm.h'], required: false)
if libsvm.found()
  peer = declare_dependency(link_with: static_library('peer', 'peer.c', dependencies: [core, libsvm]))
  suites += {'svm': [learners, peer]}
else
  warning('Without LIBSVM, the solver is not tested against it and there are no benchmarks.')
endif

foreach name, layers : suites
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [support, layers])
  test(name, program, protocol: 'tap', timeout: 900)
endforeach
