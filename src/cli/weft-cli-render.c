#include "config.h"

#include "cli/weft-cli-render.h"

#include <glib/gi18n.h>

#define LEAST_SIZE 200
#define MOST_SCALE 8

typedef struct
{
  const char *name;
  gboolean (*has_data) (WeftTrace *trace);
  gboolean (*render) (WeftRender *self, WeftTrace *trace, GError **error);
  const char *lack;
} View;

/* The first that has data is the default. */
static const View views[] = {
  { "timeline", weft_trace_has_lanes, weft_render_timeline, N_ ("It has no lanes of events") },
  { "logical", weft_trace_has_communication, weft_render_logical,
    N_ ("It has no messages, collectives or other links") },
  { "graph", weft_trace_has_graphs, weft_render_graph, N_ ("It has no graphs") },
  { "statistics", weft_trace_has_statistics, weft_render_statistics,
    N_ ("It has no calls, messages or profiles") },
};

static void
weft_render_clear (WeftRender *self)
{
  g_free (self->steps);
  g_free (self->colour);
  weft_subject_options_clear (&self->subject);
  weft_graph_options_clear (&self->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WeftRender, weft_render_clear)

gboolean
weft_render_write (WeftRender *self, WeftPaintFunc paint, gpointer user_data, GError **error)
{
  self->picture.paint = paint;
  self->picture.user_data = user_data;

  return weft_call_write (self->call, weft_picture_write, &self->picture, error);
}

static gboolean
parse_size (const char *size, WeftPicture *picture, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (size, "xX", 3);
  gint64 width, height;

  if (picture->scale < 1 || picture->scale > MOST_SCALE)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("--scale takes a whole number from 1 to %d"),
                      MOST_SCALE);

  if (g_strv_length (sides) != 2
      || !g_ascii_string_to_signed (sides[0], 10, LEAST_SIZE,
                                    WEFT_PICTURE_MAX_SIZE / picture->scale, &width, NULL)
      || !g_ascii_string_to_signed (sides[1], 10, LEAST_SIZE,
                                    WEFT_PICTURE_MAX_SIZE / picture->scale, &height, NULL))
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("--size takes WIDTHxHEIGHT, each from %d to %d, not “%s”"), LEAST_SIZE,
                      WEFT_PICTURE_MAX_SIZE / picture->scale, size);

  picture->width = width;
  picture->height = height;

  return TRUE;
}

static const View *
find_view (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    if (g_str_equal (views[i].name, name))
      return &views[i];

  return NULL;
}

static const View *
choose_view (WeftTrace *trace)
{
  const View *preferred = find_view (weft_trace_get_preferred_view (trace));

  if (preferred != NULL && preferred->has_data (trace))
    return preferred;

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    if (views[i].has_data (trace))
      return &views[i];

  return &views[0];
}

gboolean
weft_cli_render (WeftCall *call, GError **error)
{
  g_auto (WeftRender) self = { .call = call, .picture.scale = 1 };
  g_autofree char *view_name = NULL;
  g_autofree char *size = NULL;
  gboolean is_dark = FALSE;
  const GOptionEntry entries[] = {
    { "view", 0, 0, G_OPTION_ARG_STRING, &view_name, N_ ("timeline, logical, graph or statistics"),
      N_ ("VIEW") },
    { "size", 0, 0, G_OPTION_ARG_STRING, &size,
      N_ ("The size of the picture (1920x1080, or what a graph needs)"), N_ ("WxH") },
    { "scale", 0, 0, G_OPTION_ARG_INT, &self.picture.scale,
      N_ ("Draw a PNG this many times as finely"), N_ ("N") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &is_dark, N_ ("Use the dark colours"), NULL },
    { "expand", 0, 0, G_OPTION_ARG_NONE, &self.expands,
      N_ ("Timeline: show call stacks and counters"), NULL },
    { "waiting", 0, 0, G_OPTION_ARG_NONE, &self.shows_waiting,
      N_ ("Shade the time spent waiting for others"), NULL },
    { "critical-path", 0, 0, G_OPTION_ARG_NONE, &self.shows_path, N_ ("Draw the critical path"),
      NULL },
    { "efficiency", 0, 0, G_OPTION_ARG_NONE, &self.shows_efficiency,
      N_ ("Draw the efficiency below the lanes"), NULL },
    { "no-arrows", 0, 0, G_OPTION_ARG_NONE, &self.hides_links,
      N_ ("Leave out messages and collectives"), NULL },
    { "no-overview", 0, 0, G_OPTION_ARG_NONE, &self.hides_overview,
      N_ ("Leave out the strip of the whole run"), NULL },
    { "steps", 0, 0, G_OPTION_ARG_STRING, &self.steps,
      N_ ("Logical view: aligned (the default) or lamport"), N_ ("LAYOUT") },
    { "colour", 0, 0, G_OPTION_ARG_STRING, &self.colour,
      N_ ("Logical view: operation, duration, lateness or differential-lateness"), N_ ("MEASURE") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *more_entries = weft_subject_options_extend (&self.subject, entries);
  g_autofree GOptionEntry *all_entries = weft_graph_options_extend (&self.graph, more_entries);
  g_autoptr (WeftTrace) trace = NULL;
  const View *view = NULL;

  if (!weft_call_parse (call, all_entries, WEFT_CALL_LOADS | WEFT_CALL_WRITES, error))
    return FALSE;
  if (call->output == NULL)
    return weft_fail (error, WEFT_ERROR_USAGE,
                      _ ("Name the picture with -o OUT.png, OUT.svg or OUT.pdf"));
  if (view_name != NULL && (view = find_view (view_name)) == NULL)
    return weft_fail (error, WEFT_ERROR_USAGE, _ ("No view is called “%s”"), view_name);
  if (!weft_picture_format_from_name (call->output, &self.picture.format, error)
      || !parse_size (size != NULL ? size : "1920x1080", &self.picture, error)
      || (trace = weft_call_load (call, call->arguments, error)) == NULL)
    return FALSE;

  if (view == NULL)
    view = self.subject.report != NULL ? find_view ("statistics") : choose_view (trace);
  if (!view->has_data (trace))
    return weft_fail (error, WEFT_ERROR_UNSUPPORTED, _ ("%s has nothing for the %s view. %s"),
                      weft_trace_get_title (trace), view->name, _ (view->lack));

  self.palette = weft_palette_get (is_dark);
  self.has_size = size != NULL;

  return view->render (&self, trace, error);
}
