#pragma once

#include "analysis/findings/weft-waits.h"

G_BEGIN_DECLS

/**
 * WeftSite:
 * @call: that ends the stretch
 * @caller: the function around that call
 * @previous: the call that begins the stretch
 * @is_work: tells the work of a loop from the moments between calls that come in a row
 *
 * The place in the program of a stretch, as far as a trace tells it.
 */
typedef struct
{
  WeftNameId call;
  WeftNameId caller;
  WeftNameId previous;
  gboolean is_work;
} WeftSite;

/**
 * WeftHabit:
 * @median: of the lane's own stretches at the site
 * @spread: half the distance between their quartiles
 * @usual: what the typical lane takes there
 * @has_peers: whether any other lane comes there
 *
 * How long one lane tends to be busy at one site.
 */
typedef struct
{
  WeftSite site;
  guint32 count;
  WeftTime median;
  WeftTime spread;
  WeftTime usual;
  gboolean has_peers;
} WeftHabit;

/* Fewer stretches than this say nothing about what is normal. */
#define WEFT_HABIT_LEAST_COUNT 3

typedef struct
{
  WeftHabit *habits;
  guint32 count;
  guint32 *of_stop;
  WeftTime unrest; /* the most by which a stretch or a waking up took longer than it does */
} WeftLaneHabits;

/**
 * WeftHabits:
 * @noise: a single overrun below this is the ordinary unrest of a machine
 * @work: how long all lanes would be busy if every stretch took its usual time
 *
 * What is normal in a run, so that what is not can be told from it.
 */
typedef struct
{
  guint n_lanes;
  WeftLaneHabits *lanes;
  WeftTime noise;
  double work;
} WeftHabits;

WeftHabits *weft_habits_new (const WeftWaits *waits);
void weft_habits_free (WeftHabits *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WeftHabits, weft_habits_free)

G_END_DECLS
