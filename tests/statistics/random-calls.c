#include "config.h"

#include "statistics/random-calls.h"

#include <math.h>

#include "model/weft-builder.h"

#define N_STEPS 300

static void
sample (WeftCatalog *catalog, WeftLaneBuilder *lane, WeftTime time)
{
  WeftCounter work = { .name = weft_catalog_add_string (catalog, "work"),
                       .mode = WEFT_COUNTER_ACCUMULATED };
  WeftCounter load = { .name = weft_catalog_add_string (catalog, "load"),
                       .mode = WEFT_COUNTER_ABSOLUTE };

  weft_lane_builder_add_sample (lane, time, weft_catalog_add_counter (catalog, &work),
                                1000 + 3.0 * time, 0);
  weft_lane_builder_add_sample (lane, time, weft_catalog_add_counter (catalog, &load), 2, 0);
}

static void
fill_lane (WeftBuilder *builder, WeftLaneId id, GArray *calls)
{
  WeftCatalog *catalog = weft_builder_get_catalog (builder);
  WeftLaneBuilder *lane = weft_builder_open_lane (builder, id);
  guint32 open = WEFT_NONE;
  WeftTime time = 0;

  sample (catalog, lane, time);
  for (guint step = 0; step < N_STEPS || open != WEFT_NONE; step++)
    {
      time += g_test_rand_int_range (0, 3) * g_test_rand_int_range (0, 9);
      if (open == WEFT_NONE || (step < N_STEPS && g_test_rand_bit ()))
        {
          Call call = { id, g_test_rand_int_range (0, N_FUNCTIONS), open, { time, time } };
          const char name[] = { 'f', (char) ('0' + call.function), '\0' };
          WeftProperty depth = weft_property_integer (weft_catalog_add_string (catalog, "depth"),
                                                      weft_lane_builder_get_depth (lane));

          weft_lane_builder_enter (
              lane, time,
              weft_catalog_add_plain_name (
                  catalog, name, call.function % 2 ? WEFT_CATEGORY_MPI : WEFT_CATEGORY_COMPUTATION),
              weft_lane_builder_add_properties (lane, &depth, 1));
          open = g_array_append_val (calls, call)->len - 1;
        }
      else
        {
          weft_lane_builder_leave (lane, time, 0, 0);
          g_array_index (calls, Call, open).range.end = time;
          open = g_array_index (calls, Call, open).parent;
        }
      if (step % 7 == 0)
        sample (catalog, lane, time);
    }
  sample (catalog, lane, time);
}

WeftTrace *
make_random_calls (GArray *calls)
{
  g_autoptr (WeftBuilder) builder = weft_builder_new ("random");

  for (guint i = 0; i < N_LANES; i++)
    fill_lane (builder, weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT),
               calls);

  return weft_builder_finish (builder, NULL);
}

double
get_number (WeftTable *table, guint32 row, const char *key)
{
  WeftCell cell;

  g_assert_cmpuint (weft_table_find_column (table, key), !=, WEFT_NONE);
  cell = weft_table_get_cell (table, row, weft_table_find_column (table, key));
  if (cell.type == WEFT_CELL_INTEGER)
    return (double) cell.integer;

  return cell.type == WEFT_CELL_REAL ? cell.real : (double) NAN;
}

guint32
find_row (WeftTable *table, const char *name)
{
  for (guint32 row = 0; row < weft_table_get_n_rows (table); row++)
    if (g_str_equal (weft_table_get_cell (table, row, 0).text, name))
      return row;

  return WEFT_NONE;
}
