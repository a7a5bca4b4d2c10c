/* With sampling or unwinding, each event names its whole call stack. The spans are what changes
 * from one stack to the next. */

#include "config.h"

#include "loaders/otf2/otf2-record.h"

typedef const Otf2CallingContext *Frame;

static void
unwind_to (const Otf2Record *record, gsize depth, WeftEventProperties properties)
{
  WeftVector *stack = &record->reading->stack;

  for (; stack->length > depth; stack->length--)
    weft_lane_builder_leave (record->reading->lane, record->time, 0, properties);
}

/* Makes @context the stack, with at least @n_new frames entered now. The innermost gets
 * @properties. */
static void
move_to (const Otf2Record *record,
         const Otf2CallingContext *context,
         guint n_new,
         WeftEventProperties properties)
{
  Otf2Reading *self = record->reading;
  gsize most = MIN (self->stack.length, context->depth - MIN (n_new, context->depth));
  Frame *stack = self->stack.data;
  WeftVector *path = &self->path; /* innermost first */
  gsize kept;

  /* Only the part of the path that differs is walked. */
  for (path->length = 0;
       context != NULL && (context->depth > most || stack[context->depth - 1] != context);
       context = context->parent)
    *weft_vector_push (path, Frame) = context;

  /* A function that has moved on to another line is in another context, and in the same call. */
  for (kept = context != NULL ? context->depth : 0;
       kept < most && stack[kept]->region == weft_vector_last (path, Frame)->region; kept++)
    stack[kept] = weft_vector_index (path, Frame, --path->length);
  unwind_to (record, kept, 0);

  while (path->length > 0)
    {
      Frame frame = weft_vector_index (path, Frame, --path->length);

      *weft_vector_push (&self->stack, Frame) = frame;
      weft_lane_builder_enter (self->lane, record->time,
                               otf2_reading_get_region (self, frame->region),
                               path->length == 0 ? properties : 0);
    }
}

static const Otf2CallingContext *
find_context (const Otf2Record *record, OTF2_CallingContextRef id)
{
  Otf2Reading *self = record->reading;
  const Otf2CallingContext *context = otf2_archive_find (self->archive, KIND_CALLING_CONTEXT, id);

  if (context == NULL)
    {
      self->n_undefined += id != OTF2_UNDEFINED_CALLING_CONTEXT;
      INSTANT (OTHER, REFERENCE ("context", CALLING_CONTEXT, id));
    }

  return context;
}

/* The unwind distance counts up to the first frame that was not left since the last event. */
static guint
count_new_frames (guint32 unwind_distance)
{
  return MAX (unwind_distance, 1) - 1;
}

static void
enter (const Otf2Record *record, OTF2_CallingContextRef id, guint32 unwind_distance)
{
  const Otf2CallingContext *context = find_context (record, id);

  if (context != NULL)
    move_to (record, context, MAX (count_new_frames (unwind_distance), 1),
             otf2_record_add_properties (
                 record, FIELDS (REFERENCE ("source", SOURCE_PLACE, context->place))));
}

static void
leave (const Otf2Record *record, OTF2_CallingContextRef id)
{
  const Otf2CallingContext *context = find_context (record, id);

  if (context == NULL)
    return;

  move_to (record, context, 0, 0);
  unwind_to (record, context->depth - 1, otf2_record_add_attributes (record));
}

static void
sample (const Otf2Record *record,
        OTF2_CallingContextRef id,
        guint32 unwind_distance,
        OTF2_InterruptGeneratorRef generator)
{
  const Otf2CallingContext *context = find_context (record, id);

  if (context == NULL)
    return;

  move_to (record, context, count_new_frames (unwind_distance), 0);
  INSTANT (MEASUREMENT, REFERENCE ("function", CALLING_CONTEXT, id),
           REFERENCE ("source", SOURCE_PLACE, context->place),
           REFERENCE ("interrupt", INTERRUPT_GENERATOR, generator));
}

/* clang-format off */
#define EVENTS(X) \
  X (CallingContextEnter, (OTF2_CallingContextRef id, uint32_t distance), \
     enter (record, id, distance)) \
  X (CallingContextLeave, (OTF2_CallingContextRef id), leave (record, id)) \
  X (CallingContextSample, \
     (OTF2_CallingContextRef id, uint32_t distance, OTF2_InterruptGeneratorRef generator), \
     sample (record, id, distance, generator))

DEFINE_EVENTS (EVENTS, otf2_calling_contexts_set_callbacks)
/* clang-format on */

void
otf2_calling_contexts_finish (Otf2Reading *self)
{
  weft_vector_clear (&self->stack);
  weft_vector_clear (&self->path);
}
