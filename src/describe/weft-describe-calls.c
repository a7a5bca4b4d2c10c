/* Nodes of profiles. */

#include "config.h"

#include "describe/weft-describe-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/**
 * weft_describe_frame:
 *
 * Returns: (transfer full) (nullable): the metric of @tree at @frame, in one line
 */
char *
weft_describe_frame (const WeftCallTree *tree, guint32 frame)
{
  const WeftFrame *info = &tree->frames[frame];
  g_autofree char *own = weft_profile_format_value (tree->profile, tree->metric, info->own);
  g_autofree char *total = weft_profile_format_value (tree->profile, tree->metric, info->total);

  if (isnan (info->total))
    return isnan (info->own) ? NULL : g_steal_pointer (&own);
  if (isnan (info->own))
    return g_steal_pointer (&total);

  /* Translators: an amount with the calls inside, and without them. */
  return g_strdup_printf (_ ("%s, self %s"), total, own);
}

/* Returns %NULL if the node has no value there. */
static char *
describe_node (WeftProfile *profile, guint32 metric, guint32 part, guint32 node)
{
  g_autoptr (WeftCallTree) tree = weft_call_tree_new (profile, metric, part);
  guint32 frame = weft_call_tree_find_node (tree, node);

  return frame != WEFT_NONE ? weft_describe_frame (tree, frame) : NULL;
}

static void
take_if_known (WeftDescription *self, const char *key, char *value)
{
  if (value != NULL)
    weft_description_take (self, key, value);
}

static void
add_callers (WeftDescription *self, WeftRef ref, const WeftProfileNode *nodes)
{
  guint count = 0;

  weft_description_add_section (self, _ ("Call path"));
  for (ref.index = nodes[ref.index].parent;
       ref.index != WEFT_NONE && ref.index != WEFT_PROFILE_ROOT;
       ref.index = nodes[ref.index].parent)
    if (count++ < WEFT_DESCRIPTION_MAX_LINKS)
      weft_description_take_link (self, count == 1 ? _ ("Parent") : _ ("inside"),
                                  g_strdup (weft_catalog_get_name_text (
                                      weft_trace_get_catalog (self->trace), nodes[ref.index].name)),
                                  ref);
  weft_description_add_remainder (self, count);
}

/* The root stands for the whole run, and has its properties. */
void
_weft_describe_call (WeftDescription *self, WeftRef ref)
{
  WeftProfile *profile = weft_trace_get_attachment (self->trace, WEFT_TYPE_PROFILE, ref.owner);
  gboolean is_root = ref.index == WEFT_PROFILE_ROOT;
  guint32 n_nodes;
  const WeftProfileNode *nodes = weft_profile_get_nodes (profile, &n_nodes);
  guint32 n_parts = weft_profile_get_n_parts (profile);

  self->name = nodes[ref.index].name;
  self->title = g_strdup (
      is_root ? weft_profile_get_title (profile)
              : weft_catalog_get_name_text (weft_profile_get_catalog (profile), self->name));
  self->subtitle = g_strdup (is_root ? _ ("Profile")
                                     : weft_trace_get_category_label (
                                         self->trace, weft_name_id_get_category (self->name)));

  if (n_parts > 1)
    weft_description_add_section (self, ref.series == WEFT_PROFILE_ALL_PARTS
                                            ? _ ("All ranks")
                                            : weft_profile_get_part (profile, ref.series)->label);
  for (guint32 metric = 0; metric < weft_profile_get_n_metrics (profile); metric++)
    take_if_known (self, weft_profile_get_metric_name (profile, metric),
                   describe_node (profile, metric, ref.series, ref.index));

  if (n_parts > 1 && ref.series == WEFT_PROFILE_ALL_PARTS)
    {
      weft_description_add_section (self, weft_profile_get_metric_name (profile, 0));
      for (guint32 part = 0; part < MIN (n_parts, WEFT_DESCRIPTION_MAX_LINKS); part++)
        take_if_known (self, weft_profile_get_part (profile, part)->label,
                       describe_node (profile, 0, part, ref.index));
      weft_description_add_remainder (self, n_parts);
    }

  add_callers (self, ref, nodes);
  weft_description_add_section (self, _ ("Run"));
  weft_description_add_properties (self, is_root ? weft_profile_get_properties (profile) : 0);
}
