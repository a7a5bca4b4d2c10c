#include "config.h"

#include "search/weft-hits.h"

#include <glib/gi18n-lib.h>

enum
{
  COLUMN_BEGIN,
  COLUMN_LANE,
  COLUMN_NAME,
  COLUMN_DURATION,
  COLUMN_CATEGORY,
  COLUMN_PEER,
  COLUMN_TAG,
  COLUMN_BYTES,
  N_COLUMNS
};

/* Returns: (transfer full) (nullable): the label of the other end's lane. */
static char *
describe_endpoint (WeftTrace *trace, WeftEndpointRef endpoint, WeftCell *cells)
{
  const WeftCatalog *catalog = weft_trace_get_catalog (trace);
  const WeftEndpoints *endpoints = &weft_trace_get_lane (trace, endpoint.lane)->endpoints;
  const WeftChannel *channel = weft_endpoints_get_channel (endpoints, endpoint.row);
  const WeftScope *scope = weft_catalog_get_scope (catalog, channel->scope);
  WeftLaneId peer = weft_trace_get_partner (trace, endpoint).lane;
  guint64 tag = weft_column_get (&endpoints->tags, endpoint.row);
  gboolean is_message = scope->kind == WEFT_LINK_MESSAGE;

  cells[COLUMN_CATEGORY] = weft_cell_text (weft_trace_get_string (trace, scope->name));
  if (is_message)
    cells[COLUMN_BYTES] =
        weft_cell_integer ((gint64) weft_column_get (&endpoints->bytes, endpoint.row));

  if (channel->role == WEFT_ROLE_MEMBER)
    {
      cells[COLUMN_NAME] = weft_cell_text (
          weft_trace_get_string (trace, weft_catalog_get_operation (catalog, tag)->name));
      return NULL;
    }

  cells[COLUMN_NAME] = weft_cell_text (is_message ? _ ("Message") : _ ("Link"));
  if (is_message)
    cells[COLUMN_TAG] = weft_cell_integer ((gint64) tag);

  return peer != WEFT_NONE ? weft_trace_dup_lane_label (trace, peer) : NULL;
}

static void
add_event (WeftTable *table, WeftTrace *trace, WeftRef ref)
{
  WeftRange range = weft_trace_get_range (trace, ref);
  WeftNameId name = weft_trace_get_name (trace, ref);
  g_autofree char *lane = weft_trace_dup_lane_label (trace, ref.owner);
  g_autofree char *peer = NULL;
  WeftCell cells[N_COLUMNS];

  for (guint i = 0; i < N_COLUMNS; i++)
    cells[i] = WEFT_CELL_NONE;

  if (ref.kind != WEFT_REF_INSTANT)
    cells[COLUMN_DURATION] =
        weft_cell_integer (weft_trace_to_nanoseconds (trace, range.end - range.begin));
  if (ref.kind == WEFT_REF_ENDPOINT)
    {
      range.begin = weft_trace_get_endpoint_time (trace, (WeftEndpointRef){ ref.owner, ref.index });
      peer = describe_endpoint (trace, (WeftEndpointRef){ ref.owner, ref.index }, cells);
    }
  else
    {
      cells[COLUMN_NAME] =
          weft_cell_text (weft_catalog_get_name_text (weft_trace_get_catalog (trace), name));
      cells[COLUMN_CATEGORY] =
          weft_cell_text (weft_trace_get_category_label (trace, weft_name_id_get_category (name)));
    }

  /* Without a clock, events go by their numbers. */
  if (weft_trace_get_ticks_per_second (trace) == WEFT_AXIS_ORDER)
    range.begin += weft_trace_get_recorded_range (trace).begin;
  cells[COLUMN_BEGIN] = weft_cell_integer (weft_trace_to_nanoseconds (trace, range.begin));
  cells[COLUMN_LANE] = weft_cell_text (lane);
  cells[COLUMN_PEER] = weft_cell_text (peer);
  weft_table_add_row (table, WEFT_NONE, ref, cells);
}

/**
 * weft_events_to_table:
 * @refs: (element-type WeftRef): spans, instants and endpoints
 *
 * Returns: (transfer full)
 */
WeftTable *
weft_events_to_table (WeftTrace *trace, const GArray *refs)
{
  WeftTable *table = weft_table_new ("events", _ ("Events"));
  gboolean has_clock = weft_trace_get_ticks_per_second (trace) != WEFT_AXIS_ORDER;

  /* A duration is rounded for people, which would make neighbouring times look the same. */
  weft_table_add_column (table, has_clock ? "time_ns" : "event",
                         has_clock ? _ ("Time (ns)") : _ ("Event"), WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "lane", _ ("Lane"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "name", _ ("Name"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, has_clock ? "duration_ns" : "length",
                         has_clock ? _ ("Duration") : _ ("Length"),
                         has_clock ? WEFT_UNIT_NANOSECONDS : WEFT_UNIT_PLAIN);
  weft_table_add_column (table, "kind", _ ("Kind"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "receiver", _ ("Receiver"), WEFT_UNIT_TEXT);
  weft_table_add_column (table, "tag", _ ("Tag"), WEFT_UNIT_ID);
  weft_table_add_column (table, "bytes", _ ("Size"), WEFT_UNIT_BYTES);

  for (guint i = 0; i < refs->len; i++)
    add_event (table, trace, g_array_index (refs, WeftRef, i));

  return table;
}
