#pragma once

#include "loaders/otf2/otf2-archive.h"

/**
 * Otf2StandIn:
 *
 * A temporary anchor, with links to the other files beside it, that libotf2 is shown in place of
 * the real one. Making one replaces the archive's stem, so it has to be kept while that is read.
 */
typedef struct _Otf2StandIn Otf2StandIn;

Otf2StandIn *otf2_stand_in_for_name (Otf2Archive *archive);
Otf2StandIn *otf2_stand_in_for_chunks (Otf2Archive *archive);
void otf2_stand_in_free (Otf2StandIn *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Otf2StandIn, otf2_stand_in_free)
