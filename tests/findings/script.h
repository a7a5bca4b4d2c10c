#pragma once

/* Plays a parallel program, one operation after another in an order that respects causality, and
 * records it. Times are nanoseconds. It knows what each lane waits for, and nothing of the
 * analysis.
 */

#include "analysis/findings/weft-diagnosis.h"
#include "support/weft-test.h"

#define MILLISECOND ((WeftTime) 1000000)
#define SCRIPT_MAX_LANES 64

/* What each call takes once it can return. */
#define SCRIPT_OVERHEAD 2

typedef enum
{
  SCRIPT_RANKS,
  SCRIPT_THREADS,
  SCRIPT_HOST_AND_DEVICE,
} ScriptLanes;

typedef struct
{
  WeftBuilder *builder;
  WeftScopeId world;
  guint n_lanes;
  WeftLaneBuilder *lanes[SCRIPT_MAX_LANES];
  WeftTime now[SCRIPT_MAX_LANES];
  WeftTime waited;
} Script;

Script script_begin (guint n_lanes, ScriptLanes kind);
WeftTrace *script_finish (Script *self);

WeftRange script_span (Script *self,
                       WeftLaneId lane,
                       const char *name,
                       WeftCategory category,
                       WeftTime length);
WeftRange script_work (Script *self, WeftLaneId lane, WeftTime length);
/* Returns when the message left, for script_receive(). */
WeftTime script_send (Script *self, WeftLaneId from, WeftLaneId to);
void script_receive (Script *self, WeftLaneId from, WeftLaneId to, WeftTime sent);
void script_synchronous_send (Script *self, WeftLaneId from, WeftLaneId to);
void script_collective (Script *self, WeftPattern pattern, WeftLaneId root);
