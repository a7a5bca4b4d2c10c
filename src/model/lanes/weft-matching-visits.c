/* In a team, the ends of a link are brought to the rank that has the receiver, and the members of
 * collectives to the root. Each then gets its partner sent back. */

#include "config.h"

#include "model/lanes/weft-matching-private.h"

/* The rank that matches the endpoints of @queue. */
guint
_weft_matching_get_host (const WeftMatching *self, const WeftQueue *queue)
{
  return queue->receiver == WEFT_NONE
             ? 0
             : _weft_contents_get_owner (self->contents, queue->receiver, self->team->size);
}

/* A queue travels as itself and then its visitors. */
static void
pack_queue (const WeftMatching *self, const WeftQueue *queue, WeftVector *parcel)
{
  const WeftEndpoints *endpoints = _weft_matching_get_endpoints (self, queue->lane);
  WeftQueue *head =
      weft_vector_extend (parcel, sizeof *head + (gsize) queue->count * sizeof (WeftVisitor), 1);
  WeftVisitor *visitors = (WeftVisitor *) (head + 1);

  *head = *queue;
  head->rows = NULL;
  for (guint32 i = 0; i < queue->count; i++)
    {
      guint32 row = queue->rows[i];

      visitors[i] = (WeftVisitor){ weft_column_get (&endpoints->tags, row),
                                   endpoints->times[row],
                                   weft_endpoints_get_start (endpoints, row),
                                   { queue->lane, row } };
    }
}

static WeftQueue *
next_queue (const WeftVector *parcel, gsize *position)
{
  WeftQueue *queue;

  if (*position == parcel->length)
    return NULL;

  queue = (WeftQueue *) ((char *) parcel->data + *position);
  queue->visitors = (WeftVisitor *) (queue + 1);
  *position += sizeof *queue + (gsize) queue->count * sizeof (WeftVisitor);

  return queue;
}

/**
 * _weft_matching_exchange_queues:
 *
 * Sends the absent queues away, and adds those that come.
 *
 * Returns: (transfer full): what holds the visitors
 */
WeftParcels
_weft_matching_exchange_queues (WeftMatching *self)
{
  const WeftQueue *absent = self->absent_queues.data;
  WeftParcels visits = weft_parcels_make (self->team);
  g_autofree gsize *sizes = g_new0 (gsize, self->team->size);

  for (gsize i = 0; i < self->absent_queues.length; i++)
    sizes[_weft_matching_get_host (self, &absent[i])] +=
        sizeof *absent + (gsize) absent[i].count * sizeof (WeftVisitor);
  for (guint rank = 0; rank < self->team->size; rank++)
    weft_vector_reserve (&visits.of[rank], sizes[rank], 1);
  for (gsize i = 0; i < self->absent_queues.length; i++)
    pack_queue (self, &absent[i], &visits.of[_weft_matching_get_host (self, &absent[i])]);

  weft_parcels_exchange (&visits);

  for (guint rank = 0; rank < self->team->size; rank++)
    {
      gsize position = 0;

      for (const WeftQueue *queue; (queue = next_queue (&visits.of[rank], &position)) != NULL;)
        _weft_matching_add_queue (self, queue);
    }

  return visits;
}

void
_weft_matching_return_partners (WeftMatching *self, const WeftParcels *visits)
{
  g_auto (WeftParcels) replies = weft_parcels_make (self->team);
  g_autofree gsize *n_taken = g_new0 (gsize, self->team->size);

  for (guint rank = 0; rank < self->team->size; rank++)
    {
      gsize position = 0;

      for (const WeftQueue *queue; (queue = next_queue (&visits->of[rank], &position)) != NULL;)
        for (guint32 i = 0; i < queue->count; i++)
          weft_vector_append (&replies.of[rank], &queue->visitors[i].ref, sizeof (WeftEndpointRef),
                              1);
    }

  weft_parcels_exchange (&replies);

  for (gsize k = 0; k < self->absent_queues.length; k++)
    {
      const WeftQueue *queue = &weft_vector_index (&self->absent_queues, WeftQueue, k);
      WeftEndpointRef *partners = _weft_contents_get_lane (self->contents, queue->lane)->partners;
      guint host = _weft_matching_get_host (self, queue);

      for (guint32 i = 0; i < queue->count; i++)
        partners[queue->rows[i]] =
            weft_vector_index (&replies.of[host], WeftEndpointRef, n_taken[host]++);
    }
}
