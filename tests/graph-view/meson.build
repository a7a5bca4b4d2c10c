sketch = {'sources': files('sketch.c')}

programs = {
  'browsing': {},
  'filters': sketch,
  'graph-commands': {},
  'layout': {},
  'schedule': sketch,
  'scene': sketch,
}
