#pragma once

#include <sys/types.h>

#include "loading/weft-load.h"

G_BEGIN_DECLS

/**
 * WeftSurvey:
 * @inputs: (element-type GFile): as the user named them
 * @format: (nullable): as in #WeftLoadOptions
 * @options: (element-type utf8 utf8): for the loader
 * @loader_version: changes with a loader that is not part of Weft; 0 for one that is
 * @anchor: the first input that @loader takes
 * @path: of the file or folder that stands for all the inputs, with no links in it
 * @variant: tells this load from others of @path, such as with other options; 0 for a plain one
 * @files: (element-type filename): every file that the load reads
 * @size: of those together
 * @fingerprint: changes when any of them does, or the order in which they are read
 * @readers: of %S_IRGRP and %S_IROTH, those that hold for all of them
 * @group: the group that is meant there
 *
 * What a load would read, found without reading it. The fields from @files on are whole only after
 * weft_survey_measure().
 */
typedef struct
{
  GPtrArray *inputs;
  char *format;
  GHashTable *options;
  const WeftLoader *loader;
  guint64 loader_version;
  WeftSource *anchor;
  char *path;
  guint64 variant;
  GPtrArray *files;
  guint64 size;
  guint64 fingerprint;
  mode_t readers;
  gid_t group;
} WeftSurvey;

WeftSurvey *weft_survey_new (GFile *const *inputs,
                             guint n_inputs,
                             const WeftLoadOptions *options,
                             GError **error);
WeftSurvey *weft_survey_ref (WeftSurvey *self);
void weft_survey_unref (WeftSurvey *self);

void weft_survey_measure (WeftSurvey *self);
gboolean weft_survey_is_current (const WeftSurvey *self);
char *weft_survey_dup_index_path (const WeftSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftSurvey, weft_survey_unref)

G_END_DECLS
