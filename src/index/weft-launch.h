#pragma once

#include <gmodule.h>

#include "util/weft-team.h"

G_BEGIN_DECLS

const WeftTeam *weft_launch_join_team (GError **error);

/**
 * weft_mpi_join_team:
 *
 * The one symbol of the MPI module, which is all of Weft that is linked with MPI.
 *
 * Returns: (transfer none) (nullable): %NULL if the library does not allow calls from threads
 */
G_MODULE_EXPORT const WeftTeam *weft_mpi_join_team (void);

G_END_DECLS
