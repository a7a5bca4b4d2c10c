#include "config.h"

#include "app/views/weft-view.h"

#include <glib/gi18n.h>

#include "app/base/weft-files.h"
#include "app/views/weft-focus.h"
#include "app/views/weft-toolbar.h"

typedef struct
{
  WeftSession *session;
} WeftViewPrivate;

typedef struct
{
  WeftPicture picture;
  GDestroyNotify free_data;
} Export;

enum
{
  PROP_SESSION = 1
};

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WeftView, weft_view, ADW_TYPE_BIN)

static void
free_export (gpointer data)
{
  Export *export = data;

  export->free_data (export->picture.user_data);
  g_free (export);
}

/* The name of @file chooses the format. */
void
weft_view_export_picture (WeftView *self, GFile *file)
{
  WeftSession *session = weft_view_get_session (self);
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GError) error = NULL;
  Export export = { .picture.scale = gtk_widget_get_scale_factor (GTK_WIDGET (self)) };

  if (!weft_picture_format_from_name (name, &export.picture.format, &error))
    weft_session_tell (session, error->message);
  else if ((export.free_data = WEFT_VIEW_GET_CLASS (self)->prepare_picture (self, &export.picture))
           == NULL)
    weft_session_tell (session, _ ("There is nothing to export yet"));
  else
    weft_save_file (session, file, weft_picture_write, g_memdup2 (&export, sizeof export),
                    free_export);
}

static void
on_picture_chosen (GtkWidget *self, GPtrArray *files)
{
  weft_view_export_picture (WEFT_VIEW (self), files->pdata[0]);
}

static void
weft_view_real_export (WeftView *self)
{
  static const char *const extensions[] = { "png", "svg", "pdf", NULL };

  if (WEFT_VIEW_GET_CLASS (self)->prepare_picture != NULL)
    weft_choose_output (GTK_WIDGET (self), _ ("Export a Picture (PNG, SVG or PDF)"),
                        weft_session_get_trace (weft_view_get_session (self)), extensions,
                        on_picture_chosen);
}

static void
weft_view_finalize (GObject *object)
{
  WeftViewPrivate *priv = weft_view_get_instance_private (WEFT_VIEW (object));

  g_clear_object (&priv->session);

  G_OBJECT_CLASS (weft_view_parent_class)->finalize (object);
}

static void
weft_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, weft_view_get_session (WEFT_VIEW (object)));
}

static void
weft_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WeftViewPrivate *priv = weft_view_get_instance_private (WEFT_VIEW (object));

  priv->session = g_value_dup_object (value);
}

static void
weft_view_class_init (WeftViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  g_type_ensure (WEFT_TYPE_TOOLBAR);

  object_class->finalize = weft_view_finalize;
  object_class->get_property = weft_view_get_property;
  object_class->set_property = weft_view_set_property;
  GTK_WIDGET_CLASS (klass)->focus = weft_focus_through;
  klass->export = weft_view_real_export;

  g_object_class_install_property (
      object_class, PROP_SESSION,
      g_param_spec_object ("session", NULL, NULL, WEFT_TYPE_SESSION,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
weft_view_init (WeftView *self)
{
}

/**
 * weft_view_get_session:
 *
 * Returns: (transfer none)
 */
WeftSession *
weft_view_get_session (WeftView *self)
{
  const WeftViewPrivate *priv = weft_view_get_instance_private (self);

  return priv->session;
}

gboolean
weft_view_can_show (WeftView *self, WeftRef ref)
{
  return WEFT_VIEW_GET_CLASS (self)->can_show != NULL
         && WEFT_VIEW_GET_CLASS (self)->can_show (self, ref);
}

void
weft_view_export (WeftView *self)
{
  WEFT_VIEW_GET_CLASS (self)->export(self);
}
