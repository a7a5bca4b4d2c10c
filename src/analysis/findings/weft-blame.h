#pragma once

#include "analysis/findings/weft-habits.h"
#include "util/weft-vector.h"

G_BEGIN_DECLS

typedef enum
{
  WEFT_FAULT_DELAY,  /* stretches of a habit that took far longer than they do otherwise */
  WEFT_FAULT_HABIT,  /* the rest of that habit's stretches */
  WEFT_FAULT_TURN,   /* a lane's work, while others waited from its start to its end */
  WEFT_FAULT_LOCK,   /* a lane's work while it held a lock */
  WEFT_FAULT_DEVICE, /* a device's work while its host waited */
  WEFT_FAULT_START,  /* the time before a rank began at all */
  WEFT_N_FAULTS,
} WeftFault;

/**
 * WeftToll:
 * @excess: how much longer the stretch took than the waiting lanes' own
 * @stop: that ends the stretch
 * @kind: of the wait for the stretch itself, which led to any others
 *
 * The waiting that one stretch caused.
 */
typedef struct
{
  double cost;
  WeftTime excess;
  guint32 stop;
  WeftWaitKind kind;
} WeftToll;

/**
 * WeftAccount:
 * @cost: the waiting that was charged to it
 * @n_overruns: how many of its stretches caused any by taking longer than usual
 *
 * One cause of waiting, with its repeats.
 */
typedef struct
{
  WeftFault fault;
  WeftLaneId lane;
  double cost;
  guint32 n_overruns;
  WeftToll worst;
} WeftAccount;

/**
 * WeftBlame:
 * @accounts: (element-type WeftAccount)
 * @account_of: by lane and stop, the account that most of its wait went to, or %WEFT_NONE
 *
 * Each wait, charged to the work that caused it.
 */
typedef struct
{
  WeftVector accounts;
  guint n_lanes;
  guint32 **account_of;
} WeftBlame;

WeftBlame *weft_blame_new (const WeftWaits *waits, const WeftHabits *habits);
void weft_blame_free (WeftBlame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftBlame, weft_blame_free)

G_END_DECLS
