#pragma once

#include "model/lanes/weft-lane.h"

/* How the writer spells the model's kinds, and the reader knows them again. Each list ends with
 * %NULL. */
extern const char *const chrome_category_words[WEFT_N_CATEGORIES + 1];
extern const char *const chrome_lane_words[];
extern const char *const chrome_link_words[];
extern const char *const chrome_pattern_words[];

WeftCategory chrome_find_category (const char *categories, const char *name);
