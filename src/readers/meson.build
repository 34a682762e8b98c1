readers_sources = files(
  'arff.c',
  'binary-kinds.c',
  'classes.c',
  'columns.c',
  'components.c',
  'coordinates.c',
  'dataset.c',
  'delimited.c',
  'first-row.c',
  'formats.c',
  'labels.c',
  'layout.c',
  'libsvm.c',
  'pairs.c',
  'remap.c',
  'summary-rows.c', 'test-set.c',
  'unlabelled.c',
  'workbooks/ods.c',
  'workbooks/sheet.c',
  'workbooks/workbook.c',
  'workbooks/xlsx.c',
)
readers_needs = [io, study]
readers = declare_dependency(
  link_with: static_library('readers', readers_sources, dependencies: readers_needs),
  dependencies: readers_needs,
)
