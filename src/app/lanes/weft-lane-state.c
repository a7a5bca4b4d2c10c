/* What is remembered of how a canvas shows its lanes. The session has the visible range. */

#include "config.h"

#include "app/lanes/weft-lane-canvas-private.h"

#include "app/views/weft-switches.h"

static const char *const switches[] = { "shows-links", "shows-counters" };

static void
save_bytes (GVariantDict *state, const char *key, const GArray *bytes)
{
  if (bytes->len > 0)
    g_variant_dict_insert_value (
        state, key, g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, bytes->data, bytes->len, 1));
}

static void
restore_bytes (GVariant *state, const char *key, GArray *bytes, gsize most)
{
  g_autoptr (GVariant) value = g_variant_lookup_value (state, key, G_VARIANT_TYPE_BYTESTRING);

  g_array_set_size (bytes, 0);
  if (value != NULL)
    g_array_append_vals (bytes, g_variant_get_data (value), MIN (g_variant_get_size (value), most));
}

void
weft_lane_canvas_save_state (WeftLaneCanvas *self, GVariantDict *state)
{
  const WeftViewport *viewport = &self->scene.viewport;
  WeftSort sort = self->arrangement.sort;

  weft_save_switches (self, switches, G_N_ELEMENTS (switches), state);

  /* The id of a property's name need not be the same in the next load. */
  if (sort.kind != WEFT_SORT_PROPERTY)
    g_variant_dict_insert (state, "sort", "(uu)", sort.kind, sort.key);
  if (self->has_chosen_row_height)
    g_variant_dict_insert (state, "rows", "(bd)", self->fits_rows, viewport->row_height);
  g_variant_dict_insert (state, "scroll", "d", viewport->scroll);
  g_variant_dict_insert (state, "n-lanes", "u", weft_trace_get_n_lanes (self->scene.trace));
  save_bytes (state, "lanes", self->arrangement.lane_flags);
  if (self->clusters == NULL)
    save_bytes (state, "groups", self->arrangement.toggled_groups);
}

void
weft_lane_canvas_restore_state (WeftLaneCanvas *self, GVariant *state)
{
  WeftTrace *trace = self->scene.trace;
  guint32 kind, key, n_lanes;
  gboolean is_on;
  double length;

  weft_restore_switches (self, switches, G_N_ELEMENTS (switches), state);

  if (g_variant_lookup (state, "sort", "(uu)", &kind, &key) && kind < WEFT_SORT_PROPERTY
      && key < WEFT_N_CATEGORIES)
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "sort",
                                        g_variant_new ("(uu)", kind, key));

  /* In a run of another size, the same numbers are other lanes. */
  if (!g_variant_lookup (state, "n-lanes", "u", &n_lanes)
      || n_lanes != weft_trace_get_n_lanes (trace))
    return;

  restore_bytes (state, "lanes", self->arrangement.lane_flags, n_lanes);
  restore_bytes (state, "groups", self->arrangement.toggled_groups,
                 weft_trace_get_n_lane_groups (trace));
  _weft_lane_canvas_rearrange (self);

  if (g_variant_lookup (state, "rows", "(bd)", &is_on, &length) && isfinite (length) && length > 0)
    {
      self->scene.viewport.row_height = length;
      g_object_set (self, "fits-rows", is_on, NULL);
    }
  if (g_variant_lookup (state, "scroll", "d", &length) && isfinite (length))
    self->scene.viewport.scroll = length;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}
