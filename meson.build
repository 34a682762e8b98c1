project('boundlab', 'c',
  version: '0.3.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 0.64',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.boundlab.Boundlab'
cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
gnome = import('gnome')
i18n = import('i18n')

libm = cc.find_library('m')
gio = dependency('gio-2.0', version: '>= 2.74')
intl = dependency('intl')
gsl = dependency('gsl')
jansson = dependency('jansson', version: '>= 2.14')
libcsv = cc.find_library('csv', has_headers: ['csv.h'])
libarchive = dependency('libarchive')
expat = dependency('expat')
uchardet = dependency('uchardet')
md4c = [dependency('md4c'), dependency('md4c-html')]
giflib = cc.find_library('gif', has_headers: 'gif_lib.h')
zlib = dependency('zlib')
pangocairo = dependency('pangocairo')
adwaita = [dependency('gtk4', version: '>= 4.8'), dependency('libadwaita-1', version: '>= 1.2')]

add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion', '-Wno-sign-conversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow',
    '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings',
    # These let the loops marked `omp simd` vectorise. None of them changes a result.
    '-fopenmp-simd', '-fno-math-errno', '-fno-trapping-math',
  ),
  '-D_GNU_SOURCE',
  # Pinning the API level keeps newer toolkits from warning about what Debian 12 still needs.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

if is_windows
  # MinGW's isnan and isfinite set it off.
  add_project_arguments('-Wno-float-conversion', language: 'c')
endif

subdir('data')
subdir('po')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
