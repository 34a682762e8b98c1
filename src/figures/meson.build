figures_sources = files(
  'boundary-key.c',
  'boundary-points.c',
  'boundary.c',
  'bounds-chart.c',
  'experiment-chart.c',
  'figure.c',
  'growth-chart.c',
  'margins-chart.c',
  'markers.c',
  'outlines.c',
  'pen.c',
  'plot.c',
  'prior-chart.c',
  'risk-axis.c',
  'sheet.c',
  'theme.c',
)
figures_needs = [study, pangocairo]
figures = declare_dependency(
  link_with: static_library('figures', figures_sources, dependencies: figures_needs),
  dependencies: figures_needs,
)
