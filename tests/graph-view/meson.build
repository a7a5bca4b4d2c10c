sketch = {'sources': files('sketch.c')}

programs = {
  'filters': sketch,
  'layout': {},
  'schedule': sketch,
  'scene': sketch,
}
