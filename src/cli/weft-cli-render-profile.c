#include "config.h"

#include "cli/weft-cli-render.h"

#include <glib/gi18n.h>

#include "paint/weft-flame.h"

static WeftProfile *
choose_profile (WeftTrace *trace, GError **error)
{
  g_autoptr (GPtrArray) profiles = weft_trace_dup_attachments (trace, WEFT_TYPE_PROFILE);

  if (profiles->len == 1)
    return profiles->pdata[0];

  weft_fail (error, WEFT_ERROR_UNSUPPORTED,
             _ ("%s and %s are profiles of different runs. Render one run at a time"),
             weft_profile_get_title (profiles->pdata[0]),
             weft_profile_get_title (profiles->pdata[1]));

  return NULL;
}

static gboolean
find_metric (WeftProfile *profile, const char *name, guint32 *metric, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (*metric = 0; *metric < weft_profile_get_n_metrics (profile); ++*metric)
    {
      const char *other = weft_profile_get_metric_name (profile, *metric);

      if (name == NULL || g_str_equal (name, other))
        return TRUE;
      g_string_append_printf (names, "%s%s", *metric > 0 ? ", " : "", other);
    }

  return weft_fail (error, WEFT_ERROR_USAGE, _ ("There is no metric “%s”. This profile has: %s"),
                    name, names->str);
}

static gboolean
find_part (WeftProfile *profile, const char *rank, guint32 *part, GError **error)
{
  guint64 number;

  *part = WEFT_PROFILE_ALL_PARTS;
  if (rank == NULL)
    return TRUE;

  if (g_ascii_string_to_unsigned (rank, 10, 0, G_MAXINT32, &number, NULL))
    for (*part = 0; *part < weft_profile_get_n_parts (profile); ++*part)
      if (weft_profile_get_part (profile, *part)->rank == number)
        return TRUE;

  return weft_fail (error, WEFT_ERROR_USAGE, _ ("This profile has no rank “%s”"), rank);
}

gboolean
weft_render_statistics (WeftRender *self, WeftTrace *trace, GError **error)
{
  WeftProfile *profile = choose_profile (trace, error);
  WeftFlame flame = { .palette = self->palette, .selected = WEFT_NONE, .hovered = WEFT_NONE };
  g_autoptr (WeftCallTree) tree = NULL;
  guint32 metric, part;

  if (profile == NULL || !find_metric (profile, self->metric, &metric, error)
      || !find_part (profile, self->rank, &part, error))
    return FALSE;

  flame.tree = tree = weft_call_tree_new (profile, metric, part);
  weft_viewport_show_all (&flame.viewport, WEFT_FLAME_EXTENT);

  return weft_render_write (self, weft_flame_paint_picture, &flame, error);
}
