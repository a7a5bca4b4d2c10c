#include "config.h"

#include "loaders/chrome/chrome-words.h"

#include "util/weft-names.h"

const char *const chrome_category_words[WEFT_N_CATEGORIES + 1] = {
  [WEFT_CATEGORY_NONE] = "none",       [WEFT_CATEGORY_COMPUTATION] = "computation",
  [WEFT_CATEGORY_LIBRARY] = "library", [WEFT_CATEGORY_RUNTIME] = "runtime",
  [WEFT_CATEGORY_DEVICE] = "device",   [WEFT_CATEGORY_COMPILATION] = "compilation",
  [WEFT_CATEGORY_MEMORY] = "memory",   [WEFT_CATEGORY_IO] = "io",
  [WEFT_CATEGORY_OPENMP] = "openmp",   [WEFT_CATEGORY_THREADS] = "threads",
  [WEFT_CATEGORY_MPI] = "mpi",         [WEFT_CATEGORY_TRANSFER] = "transfer",
  [WEFT_CATEGORY_WAITING] = "waiting", [WEFT_CATEGORY_MEASUREMENT] = "measurement",
  [WEFT_CATEGORY_OTHER] = "other",     [WEFT_CATEGORY_PROBLEM] = "problem",
};

const char *const chrome_lane_words[] = {
  [WEFT_LANE_THREAD] = "thread",
  [WEFT_LANE_DEVICE] = "device",
  [WEFT_LANE_METRIC] = "metric",
  NULL,
};

const char *const chrome_link_words[] = {
  [WEFT_LINK_MESSAGE] = "message",
  [WEFT_LINK_FORK] = "fork",
  [WEFT_LINK_JOIN] = "join",
  [WEFT_LINK_LOCK] = "lock",
  [WEFT_LINK_COPY] = "copy",
  [WEFT_LINK_CAUSE] = "cause",
  NULL,
};

const char *const chrome_pattern_words[] = {
  [WEFT_PATTERN_ALL_TO_ALL] = "all-to-all", [WEFT_PATTERN_ONE_TO_ALL] = "one-to-all",
  [WEFT_PATTERN_ALL_TO_ONE] = "all-to-one", [WEFT_PATTERN_SCAN] = "scan",
  [WEFT_PATTERN_LOCAL] = "local",           NULL,
};

/* @categories is an event's "cat", a list with commas. */
WeftCategory
chrome_find_category (const char *categories, const char *name)
{
  static const struct
  {
    const char *part;
    WeftCategory category;
  } parts[] = {
    { "kernel", WEFT_CATEGORY_DEVICE },      { "gpu_mem", WEFT_CATEGORY_TRANSFER },
    { "cuda_", WEFT_CATEGORY_RUNTIME },      { "overhead", WEFT_CATEGORY_MEASUREMENT },
    { "v8.gc", WEFT_CATEGORY_MEMORY },       { "v8.compile", WEFT_CATEGORY_COMPILATION },
    { "node.fs", WEFT_CATEGORY_IO },         { "node.net", WEFT_CATEGORY_IO },
    { "node.async", WEFT_CATEGORY_RUNTIME }, { "node.environment", WEFT_CATEGORY_RUNTIME },
    { "toplevel", WEFT_CATEGORY_RUNTIME },   { "loading", WEFT_CATEGORY_IO },
  };
  g_autofree char *lower = g_ascii_strdown (categories, -1);
  WeftCategory category = weft_find_name (chrome_category_words, WEFT_N_CATEGORIES, lower);

  if (category != WEFT_CATEGORY_NONE && category != WEFT_N_CATEGORIES)
    return category;

  category = weft_category_guess (name);
  for (gsize i = 0; category == WEFT_CATEGORY_COMPUTATION && i < G_N_ELEMENTS (parts); i++)
    if (strstr (lower, parts[i].part) != NULL)
      category = parts[i].category;

  return category;
}
