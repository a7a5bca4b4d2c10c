#include "config.h"

#include "analysis/findings/weft-habits.h"

#include "util/weft-keyed-rows.h"
#include "util/weft-parallel.h"

/* A median is taken from at most this many stretches, evenly spaced. */
#define MOST_SAMPLES 63

/* However restless a machine is, its scheduler does not hold a process up for longer. */
#define MOST_NOISE_SECONDS 0.04
#define NOISE_MARGIN 8

/* Work takes at least this part of the mean time from one stop to the next. */
#define LEAST_WORK 16

#define CALL_KEY_SIZE offsetof (WeftSite, previous)

typedef struct
{
  const WeftWaits *waits;
  WeftHabits *habits;
  WeftTime least_work;
} Survey;

/* The habit that takes in the rare stretches before a call. */
typedef struct
{
  WeftNameId call;
  WeftNameId caller;
  guint32 habit;
} Host;

typedef struct
{
  WeftSite site;
  guint32 n_lanes;
  gsize end; /* of its medians */
  double total;
  guint64 count;
  WeftTime usual;
} SharedSite;

/* Moves the @n-th smallest of @values to its place, with none greater before it. */
static WeftTime
select_nth (WeftTime *values, gssize count, gssize n)
{
  for (gssize low = 0, high = count - 1; low < high;)
    {
      WeftTime pivot = values[n];
      gssize i = low, j = high;

      while (i <= j)
        {
          WeftTime moved;

          while (values[i] < pivot)
            i++;
          while (values[j] > pivot)
            j--;
          if (i > j)
            break;

          moved = values[i];
          values[i++] = values[j];
          values[j--] = moved;
        }
      low = j < n ? i : low;
      high = n < i ? j : high;
    }

  return values[n];
}

static WeftTime
select_median (WeftTime *values, gsize count)
{
  return count > 0 ? select_nth (values, count, (count - 1) / 2) : 0;
}

static void
find_sites (WeftLaneHabits *self,
            const WeftLaneStops *stops,
            const WeftTrack *track,
            WeftTime least_work)
{
  WeftKeyedRows rows = { 0 };
  WeftHabit new = { 0 };

  for (guint32 i = 0; i < stops->count; i++)
    {
      guint32 n_edges = stops->stops[i].n_edges;
      guint32 row;

      new.site =
          (WeftSite){ n_edges > 0 ? weft_track_get_name (track, n_edges - 1) : 0,
                      n_edges > 1 ? weft_track_get_name (track, n_edges - 2) : 0, new.site.call,
                      weft_lane_stops_get_busy_time (stops, i) >= least_work };
      row = weft_keyed_rows_find (&rows, &new, sizeof new.site, sizeof new);
      if (row == WEFT_KEYED_ROWS_ABSENT)
        row = weft_keyed_rows_put (&rows, &new, sizeof new.site, sizeof new);

      g_assert (rows.rows.data != NULL);
      weft_vector_index (&rows.rows, WeftHabit, row).count++;
      self->of_stop[i] = row;
    }

  self->count = rows.rows.length;
  self->habits = g_memdup2 (rows.rows.data, rows.rows.length * sizeof *self->habits);
  weft_keyed_rows_clear (&rows);
}

static void
measure_habits (WeftLaneHabits *self, const WeftLaneStops *stops)
{
  g_autofree WeftTime *times = g_new (WeftTime, stops->count);
  g_autofree guint32 *ends = g_new (guint32, self->count);

  for (guint32 i = 0, total = 0; i < self->count; total += self->habits[i++].count)
    ends[i] = total;
  for (guint32 i = 0; i < stops->count; i++)
    times[ends[self->of_stop[i]]++] = weft_lane_stops_get_busy_time (stops, i);

  for (guint32 i = 0; i < self->count; i++)
    {
      WeftHabit *habit = &self->habits[i];
      WeftTime *own = times + ends[i] - habit->count;
      guint32 n = MIN (habit->count, MOST_SAMPLES);

      for (guint32 k = 1; k < n; k++)
        own[k] = own[(guint64) k * habit->count / n];

      habit->median = select_median (own, n);
      if (n >= WEFT_HABIT_LEAST_COUNT)
        habit->spread = (select_nth (own, n, (n - 1) * 3 / 4) - select_nth (own, n, n / 4)) / 2;
    }
}

static guint32
find_host (const WeftKeyedRows *hosts, const WeftHabit *habit)
{
  const Host *rows = hosts->rows.data;
  guint32 row = rows != NULL
                    ? weft_keyed_rows_find (hosts, &habit->site, CALL_KEY_SIZE, sizeof *rows)
                    : WEFT_KEYED_ROWS_ABSENT;

  return row != WEFT_KEYED_ROWS_ABSENT ? rows[row].habit : WEFT_NONE;
}

/* The first round of a loop comes from another call than the later ones, but is the same work. */
static void
adopt_rare_stretches (WeftLaneHabits *self, const WeftLaneStops *stops)
{
  g_auto (WeftKeyedRows) hosts = { 0 };

  for (guint32 i = 0; i < self->count; i++)
    {
      const WeftHabit *habit = &self->habits[i];
      guint32 host;

      if (habit->count < WEFT_HABIT_LEAST_COUNT)
        continue;

      host = find_host (&hosts, habit);
      if (host == WEFT_NONE || habit->median > self->habits[host].median)
        weft_keyed_rows_put (&hosts, &(Host){ habit->site.call, habit->site.caller, i },
                             CALL_KEY_SIZE, sizeof (Host));
    }

  for (guint32 i = 0; i < stops->count; i++)
    {
      WeftHabit *habit = &self->habits[self->of_stop[i]];
      guint32 host = habit->count < WEFT_HABIT_LEAST_COUNT ? find_host (&hosts, habit) : WEFT_NONE;

      if (host == WEFT_NONE)
        continue;

      self->of_stop[i] = host;
      self->habits[host].count++;
      habit->count--;
    }
}

static void
measure_unrest (WeftLaneHabits *self, const WeftLaneStops *stops)
{
  WeftRange wakings = { G_MAXINT64, 0 };

  for (guint32 i = 0; i < stops->count; i++)
    {
      const WeftHabit *habit = &self->habits[self->of_stop[i]];
      const WeftStop *stop = &stops->stops[i];

      if (habit->count >= WEFT_HABIT_LEAST_COUNT)
        self->unrest = MAX (self->unrest, weft_lane_stops_get_busy_time (stops, i) - habit->median);
      if (weft_wait_kind_blocks (stop->kind))
        wakings = (WeftRange){ MIN (wakings.begin, stop->end - stop->ready),
                               MAX (wakings.end, stop->end - stop->ready) };
    }

  self->unrest = MAX (self->unrest, wakings.end - wakings.begin);
}

static void
survey_lane (guint id, gpointer data)
{
  const Survey *survey = data;
  const WeftLaneStops *stops = &survey->waits->lanes[id];
  WeftLaneHabits *self = &survey->habits->lanes[id];

  if (stops->count == 0)
    return;

  self->of_stop = g_new (guint32, stops->count);
  find_sites (self, stops, weft_trace_get_lane (survey->waits->trace, id)->tracks,
              survey->least_work);
  measure_habits (self, stops);
  adopt_rare_stretches (self, stops);
  measure_unrest (self, stops);
}

/* Gives, for the habits of all lanes one after another, their rows in @sites. */
static void
list_shared_sites (const WeftHabits *self, WeftKeyedRows *sites, WeftVector *rows)
{
  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    for (guint32 i = 0; i < self->lanes[lane].count; i++)
      {
        const WeftHabit *habit = &self->lanes[lane].habits[i];
        SharedSite new = { .site = habit->site };
        guint32 row = weft_keyed_rows_find (sites, &new, sizeof new.site, sizeof new);

        if (row == WEFT_KEYED_ROWS_ABSENT)
          row = weft_keyed_rows_put (sites, &new, sizeof new.site, sizeof new);

        weft_vector_index (&sites->rows, SharedSite, row).n_lanes += habit->count > 0;
        weft_vector_index (&sites->rows, SharedSite, row).total +=
            (double) habit->median * habit->count;
        weft_vector_index (&sites->rows, SharedSite, row).count += habit->count;
        *weft_vector_push (rows, guint32) = row;
      }
}

/* Where most lanes pass straight through, the few that work are measured against them. */
static void
compare_with_passing (const WeftKeyedRows *table, SharedSite *site)
{
  WeftSite key = { site->site.call, site->site.caller, site->site.previous, FALSE };
  guint32 row = weft_keyed_rows_find (table, &key, sizeof key, sizeof *site);
  const SharedSite *passing =
      row != WEFT_KEYED_ROWS_ABSENT ? &weft_vector_index (&table->rows, SharedSite, row) : NULL;

  if (passing != NULL && passing->n_lanes >= 2 * site->n_lanes)
    {
      site->usual = passing->usual;
      site->n_lanes = passing->n_lanes;
    }
}

/* The shared site that takes most time. Lanes that share no work, like a producer and its consumer,
 * go by the runner-up of the sites that recur. */
static WeftTime
find_main_work (const SharedSite *sites, gsize count)
{
  SharedSite shared = { 0 }, first = { 0 }, second = { 0 };

  for (gsize i = 0; i < count; i++)
    {
      if (sites[i].n_lanes > 1 && sites[i].total > shared.total)
        shared = sites[i];
      if (sites[i].count < WEFT_HABIT_LEAST_COUNT)
        continue;
      if (sites[i].total > second.total)
        second = sites[i].total > first.total ? first : sites[i];
      if (sites[i].total > first.total)
        first = sites[i];
    }

  return shared.total * LEAST_WORK >= second.total ? shared.usual : second.usual;
}

/* Sets what is usual. Where a lane is alone, that is the main work of the others, which it returns.
 */
static WeftTime
compare_lanes (WeftHabits *self)
{
  g_auto (WeftKeyedRows) table = { 0 };
  g_auto (WeftVector) rows = { 0 };
  g_autofree WeftTime *medians = NULL;
  WeftTime main_work;
  SharedSite *sites;
  const guint32 *row;

  list_shared_sites (self, &table, &rows);
  sites = table.rows.data;
  medians = g_new (WeftTime, rows.length);
  for (gsize i = 0, total = 0; i < table.rows.length; total += sites[i++].n_lanes)
    sites[i].end = total;

  row = rows.data;
  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    for (guint32 i = 0; i < self->lanes[lane].count; i++, row++)
      if (self->lanes[lane].habits[i].count > 0)
        medians[sites[*row].end++] = self->lanes[lane].habits[i].median;

  for (gsize i = 0; i < table.rows.length; i++)
    sites[i].usual = select_median (medians + sites[i].end - sites[i].n_lanes, sites[i].n_lanes);
  main_work = find_main_work (sites, table.rows.length);
  for (gsize i = 0; i < table.rows.length; i++)
    compare_with_passing (&table, &sites[i]);

  row = rows.data;
  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    for (guint32 i = 0; i < self->lanes[lane].count; i++, row++)
      {
        WeftHabit *habit = &self->lanes[lane].habits[i];

        habit->has_peers = sites[*row].n_lanes > 1;
        habit->usual = habit->has_peers ? sites[*row].usual : MIN (habit->median, main_work);
        self->work += (double) habit->usual * habit->count;
      }

  return main_work;
}

/* What happens to most lanes at some time is nothing special. Nor is less than one round of work.
 */
static WeftTime
find_noise (const WeftHabits *self, const WeftWaits *waits, WeftTime main_work)
{
  g_autofree WeftTime *overruns = g_new (WeftTime, self->n_lanes);
  double most = MOST_NOISE_SECONDS * weft_trace_get_ticks_per_second (waits->trace);
  gsize count = 0;
  double typical;

  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    if (waits->lanes[lane].count > WEFT_HABIT_LEAST_COUNT)
      overruns[count++] = self->lanes[lane].unrest;
  typical = select_median (overruns, count);

  return MIN (most, MAX (NOISE_MARGIN * typical, main_work));
}

/**
 * weft_habits_new:
 *
 * Returns: (transfer full)
 */
WeftHabits *
weft_habits_new (const WeftWaits *waits)
{
  WeftHabits *self = g_new (WeftHabits, 1);

  *self = (WeftHabits){ waits->n_lanes, g_new0 (WeftLaneHabits, waits->n_lanes), 0, 0 };
  weft_parallel_for (
      self->n_lanes, survey_lane,
      &(Survey){ waits, self, waits->thread_time / MAX (waits->n_stops, 1) / LEAST_WORK });
  self->noise = find_noise (self, waits, compare_lanes (self));

  return self;
}

void
weft_habits_free (WeftHabits *self)
{
  for (WeftLaneId lane = 0; lane < self->n_lanes; lane++)
    {
      g_free (self->lanes[lane].habits);
      g_free (self->lanes[lane].of_stop);
    }
  g_free (self->lanes);
  g_free (self);
}
