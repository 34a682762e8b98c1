test_env = environment({
  'BOUNDLAB': boundlab.full_path(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  # For a sanitised build:
  'G_SLICE': 'always-malloc',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})
test_needs = [boundlab, schemas, translations, desktop_file, metainfo]

# A private German locale, so that the tests do not depend on which ones are installed.
localedef = find_program('localedef', required: false)
has_german_locale = localedef.found() and run_command(localedef, '-i', 'de_DE', '-f', 'UTF-8',
    meson.project_build_root() / 'de_DE.UTF-8', check: false).returncode() == 0
if has_german_locale
  test_env.set('LOCPATH', meson.project_build_root() + ':/usr/lib/locale')
endif

support = declare_dependency(
  link_with: static_library('support', 'support.c', 'command.c', dependencies: [core, jansson]),
  include_directories: include_directories('.'),
  dependencies: [core, jansson],
)

polls = declare_dependency(sources: 'polls.c', link_args: '-Wl,--wrap=g_cancellable_is_cancelled')

desk = declare_dependency(sources: 'editing/desk.c', dependencies: editing)

# Each links the layers that it tests and those below them.
suites = {
  'maths/core': [core],
  'maths/cache': [core],
  'maths/plane': [core],
  'maths/large': [learners],
  'maths/bounds': [bounds],
  'maths/learners': [learners],
  'maths/classical': [learners, bounds],
  'maths/contract': [learners, polls],
  'study/study': [study],
  'study/geometry': [study],
  'study/risk': [study],
  'study/soundness': [study],
  'study/reuse': [export],
  'study/pick': [study, polls],
  'study/certificates': [study, polls],
  'study/sweep': [study],
  'study/retraining': [study],
  'study/discs': [study],
  'study/copies': [study],
  'study/headline': [study],
  'study/progress': [study],
  'files/reading': [input],
  'files/tables': [input],
  'files/workbooks': [input],
  'files/misreads': [input],
  'files/writing': [io],
  'files/scenes': [export, reports],
  'files/figures': [export],
  'files/pages': [export],
  'files/spaces': [export],
  'files/proofs': [export],
  'files/explanations': [export],
  'lessons/course': [input],
  'lessons/lesson-files': [input],
  'lessons/checking': [input],
  'lessons/marking': [input],
  'lessons/formulas': [input],
  'lessons/gradebooks': [export],
  'lessons/hand-ins': [input],
  'lessons/text': [input],
  'editing/jobs': [editing],
  'editing/document': [editing],
  'editing/canvas': [desk],
  'editing/world': [desk],
  'editing/ghost': [desk],
  'editing/scene-actions': [desk],
  'editing/games': [desk],
  'editing/lesson-run': [desk],
}
# These need a POSIX shell.
if not is_windows
  suites += {
    'commands/lesson-commands': [input],
    'commands/commands': [export],
    'commands/awkward-files': [],
    'commands/certifying': [],
    'commands/exporting': [export],
    'commands/file-safety': [],
    'commands/guarantees': [],
  }
endif

libsvm = cc.find_library('svm', has_headers: ['libsvm/svm.h'], required: false)
if libsvm.found()
  peer = declare_dependency(link_with: static_library('peer', 'peer.c', dependencies: [core, libsvm]))
  suites += {'maths/svm': [learners, peer]}
else
  warning('Without LIBSVM, the solver is not tested against it.')
endif
liblinear = cc.find_library('linear', has_headers: ['linear.h'], required: false)
if libsvm.found() and liblinear.found()
  executable('bench-engine', 'bench-engine.c', 'bench-certificates.c', 'bench-corners.c', 'bench-limits.c', 'bench-proofs.c', 'bench-reading.c',
    'linear-peer.c', dependencies: [support, input, peer, liblinear], build_by_default: false,
  )
endif

foreach path, layers : suites
  folder = path.split('/')[0]
  name = path.split('/')[1]
  program = executable('test-' + name, folder / 'test-' + name + '.c', dependencies: [support, layers])
  test(name, program, suite: folder, env: test_env, depends: test_needs, timeout: 900)
endforeach

executable('write-hand-in', 'packages/write-hand-in.c', dependencies: [support, input])

test('structure', find_program('check-structure'),
  args: [meson.project_source_root(), meson.project_build_root()],
  depends: boundlab,
)

subdir('window')

test('dev', find_program('check-dev'))
test('translations', find_program('check-translations'))
if find_program('appstreamcli', required: false).found() and find_program('desktop-file-validate', required: false).found()
  test('install', find_program('check-install'), args: [meson.project_build_root(), get_option('prefix')],
    env: test_env, depends: test_needs,
  )
endif

if cc.get_id() == 'clang'
  foreach name : ['fuzz-readers', 'fuzz-expression']
    executable(name, name + '.c', dependencies: input, link_args: '-fsanitize=fuzzer', build_by_default: false)
  endforeach
endif
