#pragma once

#include "util/weft-vector.h"

/* A piece of a log, not terminated. */
typedef struct
{
  const char *start;
  const char *end;
} ShivizText;

/* One member of a clock as the log spells it. */
typedef struct
{
  ShivizText host;
  guint64 count;
} ShivizMember;

static inline gsize
shiviz_text_get_length (ShivizText self)
{
  return self.end - self.start;
}

ShivizText shiviz_text_strip (ShivizText self);
ShivizText shiviz_text_take_line (ShivizText *self);

gboolean shiviz_clock_find (ShivizText text, ShivizText *clock, WeftVector *members);
