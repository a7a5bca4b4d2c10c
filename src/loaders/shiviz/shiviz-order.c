/* Derives the messages from the clocks, and a place on the axis from the messages.
 *
 * Where a clock has grown by more than its own host's count, the event has heard of others. It has
 * received from those of them that none of the rest had heard of. */

#include "config.h"

#include "loaders/shiviz/shiviz-order.h"

/* A clock with a count for every host, so that it is read in constant time. */
typedef struct
{
  guint32 *counts;
  const ShivizEvent *event;
} Spread;

typedef struct
{
  ShivizExecution *execution;
  Spread present;
  Spread past;
  guint32 *heard;  /* by host: how far the senders so far had heard of it */
  WeftVector news; /* const ShivizEvent * */
} Derivation;

typedef struct
{
  guint32 next_row;
  guint32 n_senders_seen; /* of the next event */
  guint32 wanted_rows;    /* by the host that waits for it; 0 while it is not on the stack */
} Progress;

#define FOREACH_TICK(execution, event, tick)                                                       \
  for (const ShivizTick *tick = /* NOLINT(bugprone-macro-parentheses) */                           \
       &weft_vector_index (&(execution)->ticks, ShivizTick, (event)->first_tick),                  \
                        *end_ = (tick) + (event)->n_ticks;                                         \
       (tick) < end_; (tick)++)

static ShivizEvent *
get_row (ShivizExecution *execution, guint32 host, guint32 row)
{
  return shiviz_execution_get_event (
      execution,
      weft_vector_index (&shiviz_execution_get_host (execution, host)->events, guint32, row));
}

static void
report (ShivizExecution *execution, ShivizFlaw flaw, const ShivizEvent *event, guint32 host)
{
  shiviz_execution_report (execution, flaw, event->file, event->line, host);
}

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer execution)
{
  return WEFT_COMPARE (shiviz_execution_get_event (execution, *(const guint32 *) a)->count,
                       shiviz_execution_get_event (execution, *(const guint32 *) b)->count);
}

static void
sort_host (ShivizExecution *execution, guint32 host)
{
  const WeftVector *events = &shiviz_execution_get_host (execution, host)->events;
  guint32 before = 0;

  if (events->length > 1)
    g_qsort_with_data (events->data, events->length, sizeof (guint32), compare_counts, execution);

  for (guint32 row = 0; row < events->length; row++)
    {
      ShivizEvent *event = get_row (execution, host, row);

      event->row = row;
      if (event->count != before + 1)
        report (execution, event->count == before ? SHIVIZ_FLAW_REPEATED : SHIVIZ_FLAW_GAP, event,
                host);
      before = event->count;
    }
}

static const ShivizEvent *
find_event (ShivizExecution *execution, ShivizTick tick)
{
  guint32 length = shiviz_execution_get_host (execution, tick.host)->events.length;
  guint32 row = 0;

  if (tick.count <= length && get_row (execution, tick.host, tick.count - 1)->count == tick.count)
    return get_row (execution, tick.host, tick.count - 1);

  for (guint32 count = length; count > 0; count /= 2)
    if (get_row (execution, tick.host, row + count / 2)->count < tick.count)
      row += count - count / 2;

  return row < length && get_row (execution, tick.host, row)->count == tick.count
             ? get_row (execution, tick.host, row)
             : NULL;
}

/* @event may be %NULL, for the clock before all events. */
static void
spread (ShivizExecution *execution, Spread *self, const ShivizEvent *event)
{
  if (self->event != NULL)
    FOREACH_TICK (execution, self->event, tick)
  self->counts[tick->host] = 0;

  self->event = event;
  if (event != NULL)
    FOREACH_TICK (execution, event, tick)
  self->counts[tick->host] = tick->count;
}

/* A host that @earlier has heard more of than the present event has, or %WEFT_NONE. */
static guint32
find_forgotten (Derivation *self, const ShivizEvent *earlier)
{
  if (earlier != NULL)
    FOREACH_TICK (self->execution, earlier, tick)
  if (tick->count > self->present.counts[tick->host])
    return tick->host;

  return WEFT_NONE;
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  return WEFT_COMPARE ((*(const ShivizEvent *const *) b)->sum,
                       (*(const ShivizEvent *const *) a)->sum);
}

static void
list_news (Derivation *self, const ShivizEvent *event)
{
  self->news.length = 0;
  FOREACH_TICK (self->execution, event, tick)
  {
    const ShivizEvent *other;

    self->heard[tick->host] = 0;
    if (tick->host == event->host || tick->count <= self->past.counts[tick->host])
      continue;

    other = find_event (self->execution, *tick);
    if (other != NULL)
      *weft_vector_push (&self->news, const ShivizEvent *) = other;
    else
      report (self->execution, SHIVIZ_FLAW_UNKNOWN_EVENT, event, tick->host);
  }

  /* An event has a greater sum than all that it has heard of. */
  weft_sort (self->news.data, self->news.length, sizeof (gpointer), compare_latest_first);
}

/* Returns %FALSE if the clock contradicts that of a sender. */
static gboolean
find_senders (Derivation *self, ShivizEvent *event)
{
  ShivizExecution *execution = self->execution;

  list_news (self, event);
  event->first_sender = execution->senders.length;
  for (gsize i = 0; i < self->news.length; i++)
    {
      const ShivizEvent *other = weft_vector_index (&self->news, const ShivizEvent *, i);

      if (self->heard[other->host] >= other->count)
        continue;
      if (find_forgotten (self, other) != WEFT_NONE)
        {
          report (execution, SHIVIZ_FLAW_FORGETFUL, event, other->host);
          return FALSE;
        }

      FOREACH_TICK (execution, other, tick)
      self->heard[tick->host] = MAX (self->heard[tick->host], tick->count);
      *weft_vector_push (&execution->senders, guint32) =
          other - shiviz_execution_get_event (execution, 0);
      event->n_senders++;
    }

  return TRUE;
}

/* A clock that is at fault is passed over, so that it does not spoil those after it. */
static void
derive_host (Derivation *self, guint32 host)
{
  ShivizExecution *execution = self->execution;
  ShivizEvent *last = NULL, *before_last = NULL;

  for (guint32 row = 0; row < shiviz_execution_get_host (execution, host)->events.length; row++)
    {
      ShivizEvent *event = get_row (execution, host, row);
      guint32 forgotten;

      spread (execution, &self->present, event);
      forgotten = find_forgotten (self, last);
      if (forgotten != WEFT_NONE && find_forgotten (self, before_last) != WEFT_NONE)
        {
          report (execution, SHIVIZ_FLAW_BACKWARDS, event, forgotten);
          continue;
        }
      if (forgotten != WEFT_NONE && last != NULL)
        {
          report (execution, SHIVIZ_FLAW_AHEAD, last, forgotten);
          last->n_senders = 0;
          last = before_last;
        }

      spread (execution, &self->past, last);
      if (find_senders (self, event))
        {
          before_last = last;
          last = event;
        }
    }
}

/* Places the next event of @host after its causes, or returns a sender that has to go first. */
static const ShivizEvent *
place_next (ShivizExecution *execution, Progress *progress, guint32 host)
{
  Progress *own = &progress[host];
  ShivizEvent *event = get_row (execution, host, own->next_row);

  while (own->n_senders_seen < event->n_senders)
    {
      guint32 *senders = &weft_vector_index (&execution->senders, guint32, event->first_sender);
      const ShivizEvent *sender =
          shiviz_execution_get_event (execution, senders[own->n_senders_seen]);

      if (sender->row < progress[sender->host].next_row)
        {
          event->time = MAX (event->time, sender->time);
          own->n_senders_seen++;
        }
      else if (progress[sender->host].wanted_rows == 0)
        {
          return sender;
        }
      else
        {
          report (execution, SHIVIZ_FLAW_CYCLE, event, sender->host);
          senders[own->n_senders_seen] = senders[--event->n_senders];
        }
    }

  if (own->next_row > 0)
    event->time = MAX (event->time, get_row (execution, host, own->next_row - 1)->time);
  event->time++;
  own->next_row++;
  own->n_senders_seen = 0;

  return NULL;
}

/* Gives each event its Lamport time. */
static void
place_events (ShivizExecution *execution)
{
  g_autofree Progress *progress = g_new0 (Progress, execution->hosts.length);
  g_autofree guint32 *stack = g_new (guint32, execution->hosts.length);

  for (guint32 first = 0; first < execution->hosts.length; first++)
    {
      guint32 depth = 0;

      stack[depth++] = first;
      progress[first].wanted_rows = shiviz_execution_get_host (execution, first)->events.length;
      while (depth > 0)
        {
          Progress *top = &progress[stack[depth - 1]];
          const ShivizEvent *sender;

          if (top->next_row >= top->wanted_rows)
            {
              top->wanted_rows = 0;
              depth--;
            }
          else if ((sender = place_next (execution, progress, stack[depth - 1])) != NULL)
            {
              progress[sender->host].wanted_rows = sender->row + 1;
              stack[depth++] = sender->host;
            }
        }
    }
}

void
shiviz_execution_order (ShivizExecution *execution)
{
  gsize n_hosts = execution->hosts.length;
  g_autofree guint32 *counts = g_new0 (guint32, 3 * n_hosts);
  Derivation self = {
    execution, { counts, NULL }, { counts + n_hosts, NULL }, .heard = counts + 2 * n_hosts
  };

  for (guint32 host = 0; host < n_hosts; host++)
    sort_host (execution, host);
  for (guint32 host = 0; host < n_hosts; host++)
    derive_host (&self, host);
  weft_vector_clear (&self.news);

  place_events (execution);
}
