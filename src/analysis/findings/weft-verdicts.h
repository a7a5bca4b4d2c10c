#pragma once

#include "analysis/findings/weft-blame.h"

G_BEGIN_DECLS

#define WEFT_MAX_VERDICTS 20

typedef enum
{
  WEFT_VERDICT_DELAY,
  WEFT_VERDICT_IMBALANCE,
  WEFT_VERDICT_BOTTLENECK,
  WEFT_VERDICT_SERIAL_CHAIN,
  WEFT_VERDICT_LOCK,
  WEFT_VERDICT_DEVICE,
  WEFT_VERDICT_LATE_START,
} WeftVerdictKind;

/**
 * WeftVerdict:
 * @account: the costliest of those that it sums up; it names the place
 * @cost: of them all
 * @n_culprits: how many lanes those accounts belong to
 * @n_victims: how many lanes waited
 *
 * A cause of waiting that is worth telling.
 */
typedef struct
{
  WeftVerdictKind kind;
  WeftAccount account;
  double cost;
  guint32 n_culprits;
  guint32 n_victims;
  gboolean is_about_ranks;
  guint32 id; /* private */
} WeftVerdict;

/**
 * WeftVerdicts:
 * @verdicts: the worst first
 * @n_left_out: how many more there were
 * @of_account: the position in @verdicts for each account, or %WEFT_NONE
 */
typedef struct
{
  WeftVerdict verdicts[WEFT_MAX_VERDICTS];
  guint count;
  guint n_left_out;
  guint32 *of_account;
} WeftVerdicts;

WeftVerdicts *
weft_verdicts_new (const WeftWaits *waits, const WeftHabits *habits, const WeftBlame *blame);
void weft_verdicts_free (WeftVerdicts *self);

double weft_verdict_get_own_cost (const WeftVerdict *self);

/* The verdict that most of a stop's wait went to, or %WEFT_NONE. */
static inline guint32
weft_verdicts_find (const WeftVerdicts *self, const WeftBlame *blame, WeftLaneId lane, guint32 stop)
{
  guint32 account = blame->account_of[lane][stop];

  return account == WEFT_NONE ? WEFT_NONE : self->of_account[account];
}

G_END_DECLS
