#include "config.h"

#include "export/weft-messages.h"

#include "export/weft-output.h"
#include "export/weft-table-writer.h"
#include "model/weft-navigate.h"
#include "util/weft-format.h"

static void
append_field (GString *csv, guint64 value, char after)
{
  weft_append_unsigned (csv, value);
  g_string_append_c (csv, after);
}

/* An axis of order has no times to give. */
static void
append_time (GString *csv, WeftTrace *trace, WeftEndpointRef endpoint)
{
  if (weft_trace_get_ticks_per_second (trace) != WEFT_AXIS_ORDER)
    weft_append_integer (
        csv, weft_trace_to_nanoseconds (trace, weft_trace_get_endpoint_time (trace, endpoint)));
  g_string_append_c (csv, ',');
}

static void
append_message (GString *csv,
                const WeftCauses *causes,
                const WeftSteps *clocks,
                WeftEndpointRef send)
{
  const WeftEndpoints *endpoints = causes->lanes[send.lane].endpoints;
  const WeftChannel *channel = weft_endpoints_get_channel (endpoints, send.row);
  const WeftScope *scope =
      weft_catalog_get_scope (weft_trace_get_catalog (causes->trace), channel->scope);
  WeftEndpointRef receive = causes->lanes[send.lane].partners[send.row];

  if (channel->role != WEFT_ROLE_SEND || scope->kind != WEFT_LINK_MESSAGE
      || receive.lane == WEFT_NONE)
    return;

  append_field (csv, send.lane, ',');
  append_field (csv, receive.lane, ',');
  append_time (csv, causes->trace, send);
  append_time (csv, causes->trace, receive);
  append_field (csv, weft_column_get (&endpoints->bytes, send.row), ',');
  append_field (csv, weft_column_get (&endpoints->tags, send.row), ',');
  weft_csv_append_text (csv, weft_trace_get_string (causes->trace, scope->name));
  g_string_append_c (csv, ',');
  append_field (csv, clocks->of[send.lane][send.row], ',');
  append_field (csv, clocks->of[receive.lane][receive.row], '\n');
}

/* A CSV row for each matched message, by sender and then in order of sending. */
gboolean
weft_messages_write (const WeftCauses *causes,
                     const WeftSteps *clocks,
                     GOutputStream *output,
                     GError **error)
{
  g_autoptr (GString) csv = g_string_new (
      "sender,receiver,send_ns,receive_ns,bytes,tag,communicator,send_clock,receive_clock\n");

  for (WeftLaneId lane = 0; lane < causes->n_lanes; lane++)
    for (guint32 row = 0; row < causes->lanes[lane].count; row++)
      {
        append_message (csv, causes, clocks, (WeftEndpointRef){ lane, row });
        if (!weft_output_flush_if_full (output, csv, error))
          return FALSE;
      }

  return weft_output_flush (output, csv, error);
}
