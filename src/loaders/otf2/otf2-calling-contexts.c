/* With sampling or unwinding, each event names its whole call stack. The spans are what changes
 * from one stack to the next. */

#include "config.h"

#include "loaders/otf2/otf2-record.h"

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
  gsize depth = context->depth;
  gsize most = MIN (self->stack.length, depth - MIN (n_new, depth));
  OTF2_RegionRef *path;
  gsize kept = 0;

  self->path.length = 0;
  path = weft_vector_extend (&self->path, depth, sizeof *path);
  for (; context != NULL; context = context->parent)
    path[context->depth - 1] = context->region;

  while (kept < most && weft_vector_index (&self->stack, OTF2_RegionRef, kept) == path[kept])
    kept++;
  unwind_to (record, kept, 0);

  for (gsize i = kept; i < depth; i++)
    {
      *weft_vector_push (&self->stack, OTF2_RegionRef) = path[i];
      weft_lane_builder_enter (self->lane, record->time, otf2_reading_get_region (self, path[i]),
                               i + 1 == depth ? properties : 0);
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
