#pragma once

#include "util/weft-vector.h"

G_BEGIN_DECLS

/**
 * RprofFrame:
 * @name: (nullable): points into the line; %NULL for code at the top level, which has only a place
 * @file: the number of its source file, or 0 if its place is not known
 */
typedef struct
{
  const char *name;
  gsize length;
  guint32 file;
  guint32 line;
} RprofFrame;

typedef enum
{
  RPROF_HEAP_SMALL_VECTORS,
  RPROF_HEAP_LARGE_VECTORS,
  RPROF_HEAP_NODES,
  RPROF_N_HEAPS,
} RprofHeap;

/**
 * RprofSample:
 * @frames: #RprofFrame, innermost first
 * @heaps: in bytes
 * @n_copies: since the sample before
 */
typedef struct
{
  WeftVector frames;
  gboolean has_memory;
  double heaps[RPROF_N_HEAPS];
  double n_copies;
} RprofSample;

typedef enum
{
  RPROF_PARSED,
  RPROF_INSIDE_NAME, /* the text ends in a name, which may go on in the next line */
  RPROF_INVALID,
} RprofResult;

RprofResult rprof_sample_parse (RprofSample *self, const char *text);

G_END_DECLS
