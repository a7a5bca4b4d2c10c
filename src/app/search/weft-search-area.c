#include "config.h"

#include "app/search/weft-search-area.h"

#include <glib/gi18n.h>

#include "app/base/weft-settings.h"
#include "app/search/weft-finder.h"
#include "app/search/weft-search-pane.h"

struct _WeftSearchArea
{
  AdwBin parent_instance;

  GtkWidget *banner;
  GtkLabel *banner_label;
  GtkPaned *paned;
  AdwBin *holder; /* of the pane, which is made when it is first wanted */

  WeftSession *session;
};

enum
{
  PROP_CONTENT = 1
};

G_DEFINE_FINAL_TYPE (WeftSearchArea, weft_search_area, ADW_TYPE_BIN)

static void
on_pane_hidden (WeftSearchArea *self)
{
  GtkWidget *workspace =
      gtk_widget_get_ancestor (gtk_widget_get_parent (GTK_WIDGET (self)), ADW_TYPE_BIN);

  gtk_widget_grab_focus (workspace);
}

/* Returns %NULL, and says why, if there is nothing to search. */
static WeftSearchPane *
get_pane (WeftSearchArea *self)
{
  WeftSearchPane *pane = WEFT_SEARCH_PANE (adw_bin_get_child (self->holder));

  if (!weft_trace_has_lanes (weft_session_get_trace (self->session)))
    {
      weft_session_tell (self->session, _ ("This input has no timeline to search"));
      return NULL;
    }

  if (pane == NULL)
    {
      pane = g_object_new (WEFT_TYPE_SEARCH_PANE, "visible", FALSE, NULL);
      weft_search_pane_set_session (pane, self->session);
      adw_bin_set_child (self->holder, GTK_WIDGET (pane));
      g_object_bind_property (pane, "visible", self->holder, "visible", G_BINDING_DEFAULT);
      g_signal_connect_object (pane, "hide", G_CALLBACK (on_pane_hidden), self, G_CONNECT_SWAPPED);
    }

  return pane;
}

static void
find_similar (WeftSearchArea *self, WeftSearchPane *pane)
{
  g_autofree char *text = weft_criteria_dup_text_like (weft_session_get_trace (self->session),
                                                       weft_session_get_selection (self->session));

  if (text != NULL)
    weft_search_pane_open (pane, text);
  else
    weft_session_tell (self->session, _ ("Select a call, a message or a lane first"));
}

static void
activate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  WeftSearchArea *self = WEFT_SEARCH_AREA (widget);
  WeftFinder *finder = weft_finder_for_session (self->session);
  const char *name = strchr (action, '.') + 1;
  WeftSearchPane *pane;

  if (g_str_equal (name, "remove-filter"))
    weft_finder_set_filter (finder, "", NULL);
  else if ((pane = get_pane (self)) == NULL)
    return;
  else if (g_str_equal (name, "similar"))
    find_similar (self, pane);
  else if (g_str_equal (name, "bookmarks"))
    weft_search_pane_open_bookmarks (pane);
  else if (g_str_equal (name, "next") || g_str_equal (name, "previous"))
    weft_search_pane_step (pane, g_str_equal (name, "next") ? 1 : -1);
  else
    weft_search_pane_open (
        pane, g_str_equal (name, "edit-filter") ? weft_finder_get_filter_text (finder) : NULL);
}

static void
on_filter_changed (WeftSearchArea *self, WeftFinder *finder)
{
  const char *text = weft_finder_get_filter_text (finder);
  g_autofree char *label = g_strdup_printf (_ ("The timeline and the statistics show only: %s"),
                                            text != NULL ? text : "");

  gtk_label_set_text (self->banner_label, label);
  gtk_widget_set_visible (self->banner, text != NULL);
}

static void
weft_search_area_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gtk_paned_set_start_child (WEFT_SEARCH_AREA (object)->paned, g_value_get_object (value));
}

static void
weft_search_area_dispose (GObject *object)
{
  g_clear_object (&WEFT_SEARCH_AREA (object)->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), WEFT_TYPE_SEARCH_AREA);

  G_OBJECT_CLASS (weft_search_area_parent_class)->dispose (object);
}

static void
weft_search_area_class_init (WeftSearchAreaClass *klass)
{
  static const char *const actions[] = { "search.open",         "search.similar",
                                         "search.next",         "search.previous",
                                         "search.bookmarks",    "search.edit-filter",
                                         "search.remove-filter" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = weft_search_area_dispose;
  G_OBJECT_CLASS (klass)->set_property = weft_search_area_set_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_CONTENT,
                                   g_param_spec_object ("content", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, activate);

  gtk_widget_class_set_template_from_resource (widget_class, WEFT_RESOURCES "weft-search-area.ui");
  gtk_widget_class_bind_template_child (widget_class, WeftSearchArea, banner);
  gtk_widget_class_bind_template_child (widget_class, WeftSearchArea, banner_label);
  gtk_widget_class_bind_template_child (widget_class, WeftSearchArea, paned);
  gtk_widget_class_bind_template_child (widget_class, WeftSearchArea, holder);
}

static void
weft_search_area_init (WeftSearchArea *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  weft_settings_keep_pane (self->paned, "search");
}

/* Once, before it is shown. */
void
weft_search_area_set_session (WeftSearchArea *self, WeftSession *session)
{
  self->session = g_object_ref (session);
  g_signal_connect_object (weft_finder_for_session (session), "filter-changed",
                           G_CALLBACK (on_filter_changed), self, G_CONNECT_SWAPPED);
}

/**
 * weft_search_area_save_state:
 *
 * Returns: (transfer floating): an `a{sv}`
 */
GVariant *
weft_search_area_save_state (WeftSearchArea *self)
{
  WeftFinder *finder = weft_finder_for_session (self->session);
  GVariantDict state;

  g_variant_dict_init (&state, NULL);
  if (weft_finder_get_filter_text (finder) != NULL)
    g_variant_dict_insert (&state, "filter", "s", weft_finder_get_filter_text (finder));
  if (weft_finder_get_search_text (finder) != NULL)
    g_variant_dict_insert (&state, "text", "s", weft_finder_get_search_text (finder));

  return g_variant_dict_end (&state);
}

void
weft_search_area_restore_state (WeftSearchArea *self, GVariant *state)
{
  const char *text;

  if (!weft_trace_has_lanes (weft_session_get_trace (self->session)))
    return;

  if (g_variant_lookup (state, "filter", "&s", &text))
    weft_finder_set_filter (weft_finder_for_session (self->session), text, NULL);
  if (g_variant_lookup (state, "text", "&s", &text))
    weft_search_pane_show (get_pane (self), text);
}
