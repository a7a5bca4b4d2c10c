#pragma once

#include <glib.h>

G_BEGIN_DECLS

/**
 * WeftCategory:
 *
 * What kind of work a name stands for. It decides the colour, and dense views show the share of
 * time in each. A loader can give any of them a label of its own.
 */
typedef enum
{
  WEFT_CATEGORY_NONE,
  WEFT_CATEGORY_COMPUTATION,
  WEFT_CATEGORY_LIBRARY,
  WEFT_CATEGORY_RUNTIME,
  WEFT_CATEGORY_DEVICE,
  WEFT_CATEGORY_COMPILATION,
  WEFT_CATEGORY_MEMORY,
  WEFT_CATEGORY_IO,
  WEFT_CATEGORY_OPENMP,
  WEFT_CATEGORY_THREADS,
  WEFT_CATEGORY_MPI,
  WEFT_CATEGORY_TRANSFER,
  WEFT_CATEGORY_WAITING,
  WEFT_CATEGORY_MEASUREMENT,
  WEFT_CATEGORY_OTHER,
  WEFT_CATEGORY_PROBLEM, /* its instants stand out at any zoom */
  WEFT_N_CATEGORIES,
} WeftCategory;

/* Runs the statement after it for each category that has its bit in @mask. */
#define WEFT_FOREACH_CATEGORY(category, mask)                                                      \
  for (guint left_ = (mask), category; left_ != 0 && ((category) = __builtin_ctz (left_), TRUE);   \
       left_ &= left_ - 1) /* NOLINT(bugprone-macro-parentheses) */

const char *weft_category_get_name (WeftCategory category);
const char *weft_category_get_label (WeftCategory category);
WeftCategory weft_category_refine (WeftCategory category, const char *function);
WeftCategory weft_category_guess (const char *function);

G_END_DECLS
