#pragma once

#include "loaders/shiviz/shiviz-execution.h"

/* The common layouts, which need no pattern. */

typedef enum
{
  SHIVIZ_TEXT_GUESSED,
  SHIVIZ_TEXT_ABOVE,
  SHIVIZ_TEXT_BELOW,
} ShivizTextPlace;

WeftConfidence shiviz_layouts_judge (ShivizText text);
void shiviz_layouts_read (ShivizExecution *execution,
                          const ShivizSection *section,
                          ShivizTextPlace place);
