#include "config.h"

#include "paint/lanes/weft-overlay.h"

WeftOverlay
weft_overlay_copy (const WeftOverlay *self)
{
  return (WeftOverlay){
    self->waiting != NULL ? weft_waiting_times_ref (self->waiting) : NULL,
    self->chain != NULL ? weft_waiting_times_ref (self->chain) : NULL,
    self->path != NULL ? weft_diagnosis_ref (self->path) : NULL,
    self->shows_efficiency,
  };
}

void
weft_overlay_clear (WeftOverlay *self)
{
  g_clear_pointer (&self->waiting, weft_waiting_times_unref);
  g_clear_pointer (&self->chain, weft_waiting_times_unref);
  g_clear_pointer (&self->path, weft_diagnosis_unref);
}

gboolean
weft_overlay_equal (const WeftOverlay *a, const WeftOverlay *b)
{
  return a->waiting == b->waiting && a->chain == b->chain && a->path == b->path
         && a->shows_efficiency == b->shows_efficiency;
}
