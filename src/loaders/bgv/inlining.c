#include "config.h"

#include "loaders/bgv/inlining.h"

G_STATIC_ASSERT (WEFT_ID_MAP_MISSING == WEFT_NONE);

void
inlining_clear (Inlining *self)
{
  weft_keyed_rows_clear (&self->calls);
  weft_id_map_clear (&self->positions);
}

static guint32
add_call (Inlining *self, WeftInlinedMethod call)
{
  gsize n_known = self->calls.rows.length;
  guint32 row = weft_keyed_rows_put (&self->calls, &call, sizeof call, sizeof call);

  if (row == n_known)
    weft_graph_store_add_inlined_method (self->store, self->group, &call);

  return row;
}

void
inlining_add_root (Inlining *self, WeftMethodId method)
{
  add_call (self, (WeftInlinedMethod){ method, WEFT_NONE, -1 });
}

static void
add_position (Inlining *self, WeftPositionId id, WeftVector *new_frames)
{
  WeftInlinedMethod call = { .parent = WEFT_NONE, .bci = -1 };

  for (; id != 0; id = weft_graph_store_get_position (self->store, id)->caller)
    {
      call.parent = weft_id_map_lookup (&self->positions, id);
      if (call.parent != WEFT_ID_MAP_MISSING)
        {
          call.bci = weft_graph_store_get_position (self->store, id)->bci;
          break;
        }
      *weft_vector_push (new_frames, WeftPositionId) = id;
    }

  for (; new_frames->length > 0; new_frames->length--)
    {
      const WeftPosition *frame;

      id = weft_vector_last (new_frames, WeftPositionId);
      frame = weft_graph_store_get_position (self->store, id);
      call.method = frame->method;
      call = (WeftInlinedMethod){ .parent = add_call (self, call), .bci = frame->bci };
      weft_id_map_insert (&self->positions, id, call.parent);
    }
}

void
inlining_add_graph (Inlining *self, const WeftGraph *graph)
{
  g_auto (WeftVector) new_frames = { 0 };

  for (guint32 row = 0; row < graph->n_nodes; row++)
    add_position (self, graph->nodes[row].position, &new_frames);
}
