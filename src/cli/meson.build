cli_sources = files(
  'arguments.c',
  'commands.c',
  'export-command.c',
  'figure-flags.c',
  'invocation.c',
  'lesson-commands.c',
  'opening.c',
  'status-line.c',
)
cli_needs = [export, reports]
cli = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: cli_needs),
  dependencies: cli_needs,
)
