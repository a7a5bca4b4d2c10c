#include "config.h"

#include "model/weft-category.h"

#include <glib/gi18n-lib.h>

/* Untranslated, for queries and files. */
const char *
weft_category_get_name (WeftCategory category)
{
  static const char *const labels[WEFT_N_CATEGORIES] = {
    [WEFT_CATEGORY_NONE] = N_ ("Idle"),         [WEFT_CATEGORY_COMPUTATION] = N_ ("Computation"),
    [WEFT_CATEGORY_LIBRARY] = N_ ("Libraries"), [WEFT_CATEGORY_RUNTIME] = N_ ("Runtime"),
    [WEFT_CATEGORY_DEVICE] = N_ ("Device"),     [WEFT_CATEGORY_COMPILATION] = N_ ("Compilation"),
    [WEFT_CATEGORY_MEMORY] = N_ ("Memory"),     [WEFT_CATEGORY_IO] = N_ ("I/O"),
    [WEFT_CATEGORY_OPENMP] = N_ ("OpenMP"),     [WEFT_CATEGORY_THREADS] = N_ ("Threads"),
    [WEFT_CATEGORY_MPI] = N_ ("MPI"),           [WEFT_CATEGORY_TRANSFER] = N_ ("Transfers"),
    [WEFT_CATEGORY_WAITING] = N_ ("Waiting"),   [WEFT_CATEGORY_MEASUREMENT] = N_ ("Measurement"),
    [WEFT_CATEGORY_OTHER] = N_ ("Other"),       [WEFT_CATEGORY_PROBLEM] = N_ ("Problems"),
  };

  return labels[category];
}

const char *
weft_category_get_label (WeftCategory category)
{
  return _ (weft_category_get_name (category));
}

/* Among the calls of OpenMP and of threads, tells those that only wait. */
WeftCategory
weft_category_refine (WeftCategory category, const char *function)
{
  static const char *const waits[] = { "barrier",        "taskwait",   "pthread_join", "cond_wait",
                                       "cond_timedwait", "mutex_lock", "omp_set_lock" };

  if ((category != WEFT_CATEGORY_OPENMP && category != WEFT_CATEGORY_THREADS)
      || g_str_has_suffix (function, "_init") || g_str_has_suffix (function, "_destroy"))
    return category;

  for (gsize i = 0; i < G_N_ELEMENTS (waits); i++)
    if (strstr (function, waits[i]) != NULL)
      return WEFT_CATEGORY_WAITING;

  return category;
}

/**
 * weft_category_guess:
 *
 * For inputs that name a function without saying what kind it is. Only the prefixes that standards
 * and runtimes reserve are trusted.
 */
WeftCategory
weft_category_guess (const char *function)
{
  static const struct
  {
    const char *prefix;
    WeftCategory category;
  } prefixes[] = {
    { "MPI_File_", WEFT_CATEGORY_IO },
    { "MPI_", WEFT_CATEGORY_MPI },
    { "PMPI_", WEFT_CATEGORY_MPI },
    { "shmem_", WEFT_CATEGORY_TRANSFER },
    { "!$omp", WEFT_CATEGORY_OPENMP },
    { "omp_", WEFT_CATEGORY_OPENMP },
    { "OpenMP ", WEFT_CATEGORY_OPENMP },
    { "GOMP_", WEFT_CATEGORY_OPENMP },
    { "pthread_", WEFT_CATEGORY_THREADS },
    { "cudaMemcpy", WEFT_CATEGORY_TRANSFER },
    { "hipMemcpy", WEFT_CATEGORY_TRANSFER },
    { "cudaLaunch", WEFT_CATEGORY_RUNTIME },
    { "hipLaunch", WEFT_CATEGORY_RUNTIME },
    { "cudaDeviceSynchronize", WEFT_CATEGORY_WAITING },
    { "cudaStreamSynchronize", WEFT_CATEGORY_WAITING },
    { "cudaEventSynchronize", WEFT_CATEGORY_WAITING },
    { "hipDeviceSynchronize", WEFT_CATEGORY_WAITING },
    { "hipStreamSynchronize", WEFT_CATEGORY_WAITING },
    { "hipEventSynchronize", WEFT_CATEGORY_WAITING },
  };

  /* Fortran compilers change the case of a name. */
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_ascii_strncasecmp (function, prefixes[i].prefix, strlen (prefixes[i].prefix)) == 0)
      return weft_category_refine (prefixes[i].category, function);

  return WEFT_CATEGORY_COMPUTATION;
}
