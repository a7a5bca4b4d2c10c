#include "config.h"

#include "app/weft-place.h"

#include "describe/weft-describe.h"
#include "model/weft-navigate.h"
#include "model/weft-ref.h"

/* Tells the thing that was selected from another that has come to have its number. */
static guint32
get_fingerprint (WeftTrace *trace, WeftRef ref)
{
  g_autoptr (WeftDescription) description = weft_describe (trace, ref);

  return g_str_hash (description->title)
         + (weft_ref_is_event (ref) ? (guint32) weft_trace_get_range (trace, ref).begin : 0);
}

/**
 * weft_place_save:
 *
 * Returns: (transfer floating)
 */
GVariant *
weft_place_save (WeftWorkspace *workspace)
{
  WeftSession *session = weft_workspace_get_session (workspace);
  WeftTrace *trace = weft_session_get_trace (session);
  const char *view = gtk_stack_get_visible_child_name (weft_workspace_get_stack (workspace));
  WeftRange visible = weft_session_get_visible_range (session);
  const WeftRange *measured = weft_session_get_measured_range (session);
  WeftRef ref = weft_session_get_selection (session);
  GVariantDict place;

  g_variant_dict_init (&place, NULL);
  if (view != NULL)
    g_variant_dict_insert (&place, "view", "s", view);
  if (trace != weft_session_get_repaired_trace (session))
    g_variant_dict_insert (&place, "raw-clocks", "b", TRUE);
  if (visible.begin > 0 || visible.end < weft_trace_get_duration (trace))
    g_variant_dict_insert (&place, "visible", "(xx)", visible.begin, visible.end);
  if (measured != NULL)
    g_variant_dict_insert (&place, "measured", "(xx)", measured->begin, measured->end);
  if (ref.kind != WEFT_REF_NONE)
    g_variant_dict_insert (&place, "selection", "(uuuuu)", ref.kind, ref.owner, ref.series,
                           ref.index, get_fingerprint (trace, ref));
  g_variant_dict_insert_value (&place, "views", weft_workspace_save_views (workspace));

  return g_variant_dict_end (&place);
}

static gboolean
look_up_range (GVariant *place, const char *key, WeftTrace *trace, WeftRange *range)
{
  return g_variant_lookup (place, key, "(xx)", &range->begin, &range->end)
         && range->begin < range->end && range->begin < weft_trace_get_duration (trace)
         && range->begin > -WEFT_TIME_LIMIT && range->end < WEFT_TIME_LIMIT;
}

/* Only what the views keep, such as the filter and the query. */
void
weft_place_restore_views (WeftWorkspace *workspace, GVariant *place)
{
  g_autoptr (GVariant) views = g_variant_lookup_value (place, "views", G_VARIANT_TYPE_VARDICT);

  if (views != NULL)
    weft_workspace_restore_views (workspace, views);
}

void
weft_place_restore (WeftWorkspace *workspace, GVariant *place)
{
  WeftSession *session = weft_workspace_get_session (workspace);
  gboolean shows_raw_clocks;
  guint32 fingerprint;
  const char *view;
  WeftTrace *trace;
  WeftRange range;
  WeftRef ref;

  if (g_variant_lookup (place, "raw-clocks", "b", &shows_raw_clocks))
    g_object_set (session, "raw-clocks", shows_raw_clocks, NULL);

  trace = weft_session_get_trace (session);
  if (look_up_range (place, "visible", trace, &range))
    weft_session_set_visible_range (session, range, NULL);
  if (look_up_range (place, "measured", trace, &range))
    weft_session_set_measured_range (session, &range);
  weft_place_restore_views (workspace, place);
  if (g_variant_lookup (place, "view", "&s", &view))
    weft_workspace_show_view (workspace, view);
  if (g_variant_lookup (place, "selection", "(uuuuu)", &ref.kind, &ref.owner, &ref.series,
                        &ref.index, &fingerprint)
      && weft_trace_holds (trace, ref) && get_fingerprint (trace, ref) == fingerprint)
    weft_session_select (session, ref);
}
