#include "config.h"

#include "app/opening/weft-watch.h"

#include "loading/weft-registry.h"

#define QUIET_MS 400

struct _WeftWatch
{
  GObject parent_instance;

  GPtrArray *monitors;
  const WeftLoader *loader;
  guint timeout_id;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (WeftWatch, weft_watch, G_TYPE_OBJECT)

static void
on_quiet (gpointer data)
{
  WeftWatch *self = data;

  self->timeout_id = 0;
  g_signal_emit (self, changed_signal, 0);
}

/* Emits `changed` a moment from now, and not before. */
void
weft_watch_postpone (WeftWatch *self)
{
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  self->timeout_id = g_timeout_add_once (QUIET_MS, on_quiet, self);
}

/* Deleting an input is no reason to let go of what was read from it. */
static void
on_file_changed (WeftWatch *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGED || event == G_FILE_MONITOR_EVENT_CREATED)
    weft_watch_postpone (self);
}

/* Pictures and notes are saved into the folder of a trace too, and those do not count. */
static void
on_folder_changed (WeftWatch *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autofree char *name = g_file_get_basename (file);
  const char *const *pattern = self->loader != NULL ? self->loader->patterns : NULL;

  for (; pattern != NULL && *pattern != NULL; pattern++)
    {
      g_autofree char *packed = g_strconcat (*pattern, ".*", NULL);

      if (g_pattern_match_simple (*pattern, name) || g_pattern_match_simple (packed, name))
        on_file_changed (self, file, other, event);
    }
}

static void
weft_watch_finalize (GObject *object)
{
  WeftWatch *self = WEFT_WATCH (object);

  g_clear_handle_id (&self->timeout_id, g_source_remove);
  g_ptr_array_unref (self->monitors);

  G_OBJECT_CLASS (weft_watch_parent_class)->finalize (object);
}

static void
weft_watch_class_init (WeftWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_watch_finalize;

  changed_signal = g_signal_new ("changed", WEFT_TYPE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
weft_watch_init (WeftWatch *self)
{
  self->monitors = g_ptr_array_new_with_free_func (g_object_unref);
}

/**
 * weft_watch_new:
 * @files: (element-type GFile): pipes, which cannot be read twice, are not watched
 *
 * Returns: (transfer full)
 */
WeftWatch *
weft_watch_new (GPtrArray *files)
{
  WeftWatch *self = g_object_new (WEFT_TYPE_WATCH, NULL);

  for (guint i = 0; i < files->len; i++)
    {
      GFileType type = g_file_is_native (files->pdata[i])
                           ? g_file_query_file_type (files->pdata[i], G_FILE_QUERY_INFO_NONE, NULL)
                           : G_FILE_TYPE_SPECIAL;
      GFileMonitor *monitor =
          type != G_FILE_TYPE_SPECIAL
              ? g_file_monitor (files->pdata[i], G_FILE_MONITOR_NONE, NULL, NULL)
              : NULL;

      if (monitor == NULL)
        continue;

      /* By default GIO holds changes back for longer than we wait for quiet. */
      g_file_monitor_set_rate_limit (monitor, QUIET_MS / 4);
      g_signal_connect_object (
          monitor, "changed",
          G_CALLBACK (type == G_FILE_TYPE_DIRECTORY ? on_folder_changed : on_file_changed), self,
          G_CONNECT_SWAPPED);
      g_ptr_array_add (self->monitors, monitor);
    }

  return self;
}

/* In a folder, only the files that are named like those of @format count. */
void
weft_watch_set_format (WeftWatch *self, const char *format)
{
  self->loader = weft_registry_find (format);
}
