/* A loader that fails on request, as a library might on a damaged file. Its input is the line
 * "fragile crash", "fragile starve", "fragile hang" or "fragile finish", which says what it does
 * after two of its three lanes. Before it hangs, it writes its process id to INPUT.hangs. */

#include "config.h"

#include <signal.h>

#include "loading/weft-loader.h"

#define N_SPANS 20000

static WeftConfidence
sniff (const char *head, gsize length, const char *name)
{
  return g_str_has_prefix (head, "fragile ") ? WEFT_CONFIDENCE_CERTAIN : WEFT_CONFIDENCE_NONE;
}

static void
fill_lane (WeftBuilder *builder, WeftLaneId id)
{
  WeftLaneBuilder *lane = weft_builder_open_lane (builder, id);
  WeftNameId work = weft_catalog_add_plain_name (weft_builder_get_catalog (builder), "work",
                                                 WEFT_CATEGORY_COMPUTATION);

  for (WeftTime time = 0; time < 2 * N_SPANS; time += 2)
    {
      weft_lane_builder_enter (lane, time, work, 0);
      weft_lane_builder_leave (lane, time + 1, work, 0);
    }
  weft_builder_close_lane (builder, lane);
}

G_GNUC_NORETURN static void
hang (WeftSource *source, WeftBuilder *builder)
{
  g_autofree char *path =
      g_strconcat (g_file_peek_path (weft_source_get_file (source)), ".hangs", NULL);
  g_autofree char *id = g_strdup_printf ("%d", getpid ());

  g_file_set_contents (path, id, -1, NULL);
  for (;;)
    {
      weft_builder_publish (builder);
      g_usleep (50 * G_TIME_SPAN_MILLISECOND);
    }
}

static gboolean
load (const WeftLoadRequest *request, WeftBuilder *builder, GError **error)
{
  WeftLine line;

  if (!weft_source_read_line (request->sources[0], &line, error))
    return FALSE;

  for (guint i = 0; i < 3; i++)
    weft_builder_add_lane (builder, &(WeftLaneInfo) WEFT_LANE_INFO_INIT);
  fill_lane (builder, 0);
  fill_lane (builder, 1);

  /* No sanitizer and no core dump stands between these signals and the end. */
  if (g_str_has_suffix (line.text, "crash"))
    raise (SIGALRM);
  if (g_str_has_suffix (line.text, "starve"))
    raise (SIGKILL);
  if (g_str_has_suffix (line.text, "hang"))
    hang (request->sources[0], builder);
  fill_lane (builder, 2);

  return TRUE;
}

const WeftLoader *
weft_plugin_get_loader (void)
{
  static const WeftLoader loader = {
    WEFT_LOADER_HEADER, .id = "fragile", .title = "Fragile",
    .sniff = sniff,     .load = load,    .flags = WEFT_LOADER_MAY_CRASH,
  };

  return &loader;
}
