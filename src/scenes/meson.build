scenes_sources = files(
  'hindsight-json.c',
  'sample-json.c',
  'scene-file.c',
  'scene-json.c',
  'scene-read.c',
  'scene-write.c',
  'table-json.c',
  'view-json.c',
)
scenes_needs = [readers, views]
scenes = declare_dependency(
  link_with: static_library('scenes', scenes_sources, dependencies: scenes_needs),
  dependencies: scenes_needs,
)
