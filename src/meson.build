config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('VERSION', meson.project_version())
config.set_quoted('RESOURCES', '/' + app_id.replace('.', '/'))
config.set_quoted('BINDIR', get_option('prefix') / get_option('bindir'))
config.set_quoted('DATADIR', get_option('datadir'))
config.set_quoted('LOCALEDIR', get_option('localedir'))
config.set10('HAVE_TARGET_CLONES', cc.links('''
  __attribute__((target_clones("arch=x86-64-v3", "default"))) int answer(void) { return 0; }
  int main(void) { return answer(); }''', name: 'run-time choice of vector instructions'))
configure_file(output: 'config.h', configuration: config)

# Each layer is a library that names only the layers below it, so a call upwards fails to link.
base = declare_dependency(include_directories: include_directories('.'), dependencies: [libm, gio, gsl])
subdir('core')
subdir('learners')
subdir('bounds')
subdir('study')
subdir('figures')
subdir('io')
subdir('export')
subdir('cli')
subdir('app')

boundlab = executable('boundlab', 'main.c', dependencies: [app], install: true)
