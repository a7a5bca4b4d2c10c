#pragma once

#include "support/weft-test.h"

G_BEGIN_DECLS

/**
 * Sample:
 * @path: of the file, or of the anchor
 * @folder: (nullable): of a trace of many files
 * @contents: of @path, unpacked
 * @summary: see summarise()
 */
typedef struct
{
  char *path;
  char *name;
  char *folder;
  const char *format;
  GString *contents;
  gboolean is_text;
  char *summary;
} Sample;

typedef void (*SampleFunc) (const Sample *sample);

/* Adds a test case that calls @func for every fixture and sample of the source tree. */
void samples_add_test (const char *name, SampleFunc func);

/* The counts of a trace, and a checksum of its events and graphs; not its name. */
char *summarise (WeftTrace *trace);

G_END_DECLS
