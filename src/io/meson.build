io_sources = files(
  'arff.c',
  'columns.c',
  'dataset.c',
  'delimited.c',
  'file.c',
  'input.c',
  'json.c',
  'labels.c',
  'latex.c',
  'layout.c',
  'lessons.c',
  'libsvm.c',
  'number.c',
  'numbers-out.c',
  'report-json.c',
  'report-text.c',
  'scene-read.c',
  'scene-write.c',
  'table.c',
)
io_sources += gnome.compile_resources('lesson-resources', '../../data/lessons/lessons.gresource.xml',
  source_dir: '../../data/lessons',
  c_name: 'bl_lessons',
)
io_needs = [study, json_glib, libcsv, uchardet]
io = declare_dependency(
  link_with: static_library('io', io_sources, dependencies: io_needs),
  dependencies: io_needs,
)
