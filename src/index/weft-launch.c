#include "config.h"

#include "index/weft-launch.h"

#include <glib/gi18n-lib.h>

#include "util/weft-error.h"
#include "util/weft-install.h"

/* As Open MPI's mpirun, MPICH's, and Slurm's srun say it. */
static guint64
count_launched (void)
{
  static const char *const variables[] = { "OMPI_COMM_WORLD_SIZE", "PMI_SIZE",
                                           "SLURM_STEP_NUM_TASKS" };

  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++)
    if (g_getenv (variables[i]) != NULL)
      return g_ascii_strtoull (g_getenv (variables[i]), NULL, 10);

  return 1;
}

/**
 * weft_launch_join_team:
 *
 * Returns: (transfer none) (nullable): the processes that were launched with this one. If there are
 *   others, the caller has to leave the team in the end
 */
const WeftTeam *
weft_launch_join_team (GError **error)
{
  g_autofree char *folder = weft_install_dup_library_folder ();
  g_autofree char *path = g_build_filename (folder, "weft-mpi.so", NULL);
  const WeftTeam *(*join) (void) = NULL;
  const WeftTeam *team = NULL;
  GModule *module;

  if (count_launched () <= 1)
    return weft_team_get_alone ();

  /* Its symbols are global, since MPI's own plugins look for those of the library. */
  module = g_module_open (path, G_MODULE_BIND_LAZY);
  if (module == NULL || !g_module_symbol (module, "weft_mpi_join_team", (gpointer *) &join))
    weft_fail (error, WEFT_ERROR_UNSUPPORTED,
               _ ("Several ranks need a Weft that was built with -Dmpi=enabled: %s"),
               g_module_error ());
  else if ((team = join ()) == NULL)
    weft_fail (error, WEFT_ERROR_UNSUPPORTED,
               _ ("The MPI library does not provide MPI_THREAD_MULTIPLE"));

  return team;
}
