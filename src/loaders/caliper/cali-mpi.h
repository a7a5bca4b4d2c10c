#pragma once

#include "loaders/caliper/cali-run.h"

G_BEGIN_DECLS

/**
 * CaliMpi:
 *
 * The communicators that one thread has used. Set the first three, and leave the rest zero.
 */
typedef struct
{
  CaliRun *run;
  const CaliThread *thread;
  CaliLabels *labels;
  WeftIdMap rows;
  WeftVector communicators;
} CaliMpi;

void cali_mpi_clear (CaliMpi *self);
gboolean cali_mpi_add (CaliMpi *self,
                       WeftLaneBuilder *lane,
                       const CaliFacts *facts,
                       WeftRange call,
                       WeftEventProperties properties);

G_END_DECLS
