#include "config.h"

#include "describe/weft-describe-causality.h"

#include <glib/gi18n-lib.h>

#include "describe/weft-describe.h"
#include "model/weft-navigate.h"
#include "util/weft-format.h"

/* Adds the event's place in logical time, if it has one. */
void
weft_description_add_logical (WeftDescription *self, const WeftLogical *logical, WeftRef event)
{
  WeftPart part = event.kind == WEFT_REF_COMPUTATION ? WEFT_PART_COMPUTATION : WEFT_PART_OPERATION;
  guint32 first, end;
  gboolean is_own = weft_trace_find_own_endpoints (self->trace, event, &first, &end);
  WeftEndpointRef endpoint = { event.owner, is_own ? end - 1 : first };

  if ((!is_own && part == WEFT_PART_OPERATION) || !weft_causes_ticks (logical->causes, endpoint))
    return;

  weft_description_add_section (self, _ ("Logical time"));
  if (part == WEFT_PART_OPERATION)
    {
      weft_description_take (
          self, _ ("Lamport clock"),
          weft_format_count (logical->steps[WEFT_STEPS_LAMPORT]->of[endpoint.lane][endpoint.row]));
      weft_description_take (
          self, _ ("Aligned step"),
          weft_format_count (logical->steps[WEFT_STEPS_ALIGNED]->of[endpoint.lane][endpoint.row]));
    }
  if (weft_trace_get_ticks_per_second (self->trace) != WEFT_AXIS_ORDER)
    {
      weft_description_take (
          self, _ ("Lateness"),
          weft_trace_format_duration (
              self->trace, weft_logical_measure (logical, WEFT_MEASURE_LATENESS, endpoint, part)));
      weft_description_take (
          self, _ ("Differential lateness"),
          weft_trace_format_duration (
              self->trace,
              weft_logical_measure (logical, WEFT_MEASURE_DIFFERENTIAL_LATENESS, endpoint, part)));
    }
  weft_description_add_section (self, NULL);
}

static void
add_event (WeftDescription *self, const char *key, WeftRef event)
{
  g_autoptr (WeftDescription) own = weft_describe (self->trace, event);
  g_autofree char *lane = weft_trace_dup_lane_label (self->trace, event.owner);

  weft_description_take_link (self, key, g_strdup_printf (_ ("%s in %s"), own->title, lane), event);
}

static void
add_chain (WeftDescription *self, const GArray *chain)
{
  weft_description_add_section (self, _ ("Chain of causes"));

  for (guint i = 0; i < MIN (chain->len, WEFT_DESCRIPTION_MAX_LINKS); i++)
    {
      const WeftHop *hop = &g_array_index (chain, WeftHop, i);
      g_autoptr (WeftDescription) own = weft_describe (self->trace, weft_endpoint_to_ref (hop->to));
      g_autofree char *from = weft_trace_dup_lane_label (self->trace, hop->from.lane);
      g_autofree char *to = weft_trace_dup_lane_label (self->trace, hop->to.lane);

      weft_description_take_link (self, own->title, g_strdup_printf ("%s → %s", from, to),
                                  weft_endpoint_to_ref (hop->to));
    }
  weft_description_add_remainder (self, chain->len);
}

/**
 * weft_describe_order:
 *
 * It walks the trace, so the window calls it on a thread.
 *
 * Returns: (transfer full): which of two events happened before the other, and through what
 */
WeftDescription *
weft_describe_order (const WeftCauses *causes, WeftRef a, WeftRef b)
{
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (WeftHop));
  WeftDescription *self = weft_description_new (causes->trace);
  WeftOrder order = weft_causes_compare (causes, a, b, chain);
  gboolean is_ordered = order == WEFT_ORDER_BEFORE || order == WEFT_ORDER_AFTER;
  WeftRef first = order == WEFT_ORDER_AFTER ? b : a;
  WeftRef second = order == WEFT_ORDER_AFTER ? a : b;
  WeftTime apart = weft_trace_get_range (self->trace, second).begin
                   - weft_trace_get_range (self->trace, first).begin;

  self->title = g_strdup (is_ordered                 ? _ ("Happened before")
                          : order == WEFT_ORDER_SAME ? _ ("At the same point")
                                                     : _ ("Concurrent"));
  self->subtitle =
      g_strdup (order == WEFT_ORDER_CONCURRENT ? _ ("No chain of links leads from one to the other")
                : chain->len > 0 ? _ ("A chain of links leads from the first to the second")
                                 : _ ("Both are in one lane"));

  add_event (self, is_ordered ? _ ("First") : _ ("One"), first);
  add_event (self, is_ordered ? _ ("Then") : _ ("The other"), second);
  weft_description_take (self, _ ("Apart"), weft_trace_format_duration (self->trace, ABS (apart)));
  add_chain (self, chain);
  weft_description_add_section (self, NULL);

  return self;
}
