#pragma once

#include "cli/weft-cli.h"
#include "statistics/weft-subject.h"

G_BEGIN_DECLS

/**
 * WeftSubjectOptions:
 *
 * The options that say what statistics are taken of, as they were given.
 */
typedef struct
{
  char *report;
  char *from;
  char *to;
  char *filter;
  char *metric;
  char *per;
  char *rank;
  char *run;
  char *region;
  char *against;
} WeftSubjectOptions;

GOptionEntry *weft_subject_options_extend (WeftSubjectOptions *self, const GOptionEntry *entries);
void weft_subject_options_clear (WeftSubjectOptions *self);
gboolean weft_subject_options_apply (const WeftSubjectOptions *self,
                                     WeftTrace *trace,
                                     WeftSubject *subject,
                                     GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftSubjectOptions, weft_subject_options_clear)

G_END_DECLS
